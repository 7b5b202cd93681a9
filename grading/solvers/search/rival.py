"""A user's own search as a row of a comparison. It is called just as ``test`` calls it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any

from ....puzzles.errors import BoardproofError, InputError, flag
from ....solve.compare.jobs import shipped
from ....solve.compare.rivals import Attempt
from ....solve.compare.searches import Prepared, fitted
from ....solve.instances.grid import GridInstance
from ....solve.instances.instance import Instance
from ....solve.instances.tiles import TilesInstance
from ....solve.run import Setup
from ..choices import MOST_SECONDS
from ..flags import Flags
from ..loading import function_worker
from ..worker import CannotTest, NoAnswer
from .discovery import discover
from .grids.case import cell_at
from .grids.files import grid_case
from .problems.case import ProblemCase
from .tiles.case import TileCase
from .trials import SearchTrials

_EASY_SECONDS = 2
# It promises nothing, and whatever rules it has in mind, its path is replayed under the problem's.
_ANY_SEARCH = Flags(claims="complete", undirected=True)


class OwnSearch:
    """A function or ``FILE.py:NAME``, which runs in a worker for up to ``seconds`` on a problem."""

    def __init__(self, name: str, search: str | Callable[..., Any], seconds: float | None) -> None:
        self.name, self._search = name, search
        self._worker = function_worker(search, seconds or MOST_SECONDS)
        self._discovered = cache(self._discover)

    def stop(self) -> None:
        """End its process."""
        self._worker.stop()

    def is_informed(self, instance: Instance) -> bool:
        """Whether it uses the heuristic that it gets. Raises InputError if it cannot be called."""
        trials = self._trials_for(instance)
        return trials.asked_h and not trials.call.on_grid

    def _trials_for(self, instance: Instance) -> SearchTrials[Any]:
        """How to call it: as a search of graphs or grids, or else as a solver of these tiles."""
        found = self._discovered(_ANY_SEARCH)
        is_for_grids = isinstance(found, SearchTrials) and found.call.on_grid
        if isinstance(instance, TilesInstance) and (is_for_grids or isinstance(found, CannotTest)):
            side, goal = instance.problem.side, ",".join(map(str, instance.problem.goal))
            found = self._discovered(replace(_ANY_SEARCH, tiles=side, goal=goal))
        elif isinstance(instance, GridInstance):
            if isinstance(found, CannotTest):  # It may fit only this grid's own rules.
                found = self._discovered(replace(_ANY_SEARCH, moves=instance.trip.moves))
        elif is_for_grids:
            raise InputError(f"{self.name} takes grids, and {instance.name} is {instance.kind}")
        if isinstance(found, CannotTest):
            raise InputError(
                f"cannot compare {self.name}, which must return a path when it is called as test "
                f"calls it. A function of your own can stand in for --call and --set. {found}"
            )
        return found

    def _discover(self, flags: Flags) -> SearchTrials[Any] | CannotTest:
        """The call that its answers to easy cases show, or why there is none."""
        worker = function_worker(self._search, _EASY_SECONDS)
        try:
            trials = discover(worker, self.name, flags, Random(0))
            _ = trials.shows_order  # Found out now, while that worker runs.
            return trials
        except CannotTest as refusal:
            return refusal
        finally:
            worker.stop()

    def attempt(self, setup: Setup, heuristic: Prepared) -> Attempt:
        """Run it on one problem. Raises an error if it crashes, or gives no legal path."""
        trials = self._trials_for(setup.instance)
        case, own_state = _case(trials, setup, heuristic)
        search = replace(trials.search, worker=self._worker)
        try:
            reply = search.reply(trials.call, case, trials.format.is_printed)
            answer = trials.format.read(reply, case)
        except NoAnswer as failure:
            if failure.code == "timeout":
                return Attempt(stopped_by=f"Raise {flag('time-limit')}, as {failure.message}.")
            raise BoardproofError(failure.message) from None
        if answer is None:
            raise BoardproofError(f"cannot read its answer, which is {reply.shown}")
        path, searched, generated = answer.path or (), None, None
        if path and (fault := case.path_fault(path)):
            raise BoardproofError(fault)
        if trials.shows_order:
            # We count the goal as searched, though it is not expanded.
            searched = dict.fromkeys(path[-1:], 1) | reply.order
            generated = 1 + sum(len(case.leaving(state)) * n for state, n in reply.order.items())
        return Attempt([*map(own_state, path)], searched, generated, reply.seconds)


def _case(
    trials: SearchTrials[Any], setup: Setup, heuristic: Prepared
) -> tuple[Any, Callable[[Any], Any]]:
    """The problem as the search takes it, and the way from its states back to the problem's."""
    instance = setup.instance
    if isinstance(instance, TilesInstance) and trials.call.tiles:
        make_heuristic = shipped(partial(fitted, heuristic, setup))
        return TileCase(instance.problem, trials.call.tiles, make_heuristic), tuple
    if isinstance(instance, GridInstance) and trials.call.on_grid:
        trip = instance.trip
        if len(trip.goals) > 1:
            raise InputError(f"it takes one goal, and the grid has {len(trip.goals):,}")
        grid = trials.given(grid_case(trip, instance.name))
        grid = replace(grid, moves=trip.moves, diagonal=trip.diagonal)
        return grid, cell_at
    case = trials.given(ProblemCase(setup, heuristic))
    return case, case.states.__getitem__
