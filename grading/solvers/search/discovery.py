"""Find out, on easy cases, how to call a search. A wrong guess must never become its failure.

So a call is used only if the search answers easy cases under it. A refusal ends in a command.
"""

import re
import shlex
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ....puzzles.errors import flag
from ....puzzles.words import listed
from ..choices import LEAST_COST
from ..flags import Flags
from ..programs import Program
from ..trials import MOST_HANGS, CaseFault
from ..worker import CannotTest, Worker
from .call import HEURISTIC_NAMES, Call
from .graph_objects import calls_with_an_object
from .grids.case import GridCase
from .grids.trials import GridTrials
from .guesses import Guesses, guess_calls
from .problems.trials import ProblemTrials
from .replies import Reply
from .searches import Search
from .tiles.guesses import calls_with_a_node, guess_tile_calls, tile_flags
from .trials import SearchTrials

# A global of these kinds may do for the easy cases, and spoil later ones.
_UNSEEN_BY_EASY_CASES = {"h", "rows", "columns", "size"}
_DICTS_ARGUMENT = re.compile(r"\bdicts(?=[,);])")
_OWN_FAILURE = re.compile(
    r"(?!.*outside the search)(it was still running|its process died"
    r"|it raised ((NotImplemented|Name|Memory|Recursion)Error|.*(No space left|File too large)))"
)


class FindsNoPath(CannotTest):
    """The search gave up on each easy case. ``outcome`` and ``drawing`` are of the first."""

    def __init__(self, message: str, outcome: str = "", drawing: str = "") -> None:
        super().__init__(message)
        self.outcome, self.drawing = outcome, drawing


def discover(worker: Worker, typed: str, flags: Flags, rng: Random) -> SearchTrials[Any]:
    """The trials of a search under the call that it takes. Raises CannotTest if there is none."""
    own = {}
    if flags.on:
        from .own_cases import own_cases  # Our own solvers load slowly.

        own = own_cases(flags, rng)
    has_grids = any(isinstance(case, GridCase) for case in own)
    flags = replace(flags, grid=flags.grid or has_grids)
    if isinstance(worker, Program):
        on_grid = flags.asks_for_grids
        reads = "grid, start, goal" if on_grid else "edges, h, start, goal"
        wall = 1 if flags.wall is None else flags.wall
        guesses = Guesses([Call(reads, on_grid=on_grid, wall=wall, numbered=True)])
    else:
        guesses = worker.call(
            guess_tile_calls if flags.tiles else guess_calls, flags, is_setup=True
        )
    search = Search(worker, flags, typed, guesses.name)
    if flags.tiles and (needed := worker.call(tile_flags, flags)):
        raise search.refusal("its file has another goal than the usual one; try", **needed)
    best = _best_of(search, guesses.calls)
    if not ((best and best.score) or flags.asks_for_grids or search.is_program):
        _refuse_object(search)
        if not flags.tiles:
            _refuse_tile_solver(search)
    _refuse_own_inputs(search, guesses, best)
    if best is None:
        reason = f"cannot tell what to give {guesses.name}; state the call, starting from"
        raise search.refusal(reason, call=guesses.example)
    if isinstance(worker, Program):
        best.called_as = shlex.join(worker.words)
    if not best.score:
        raise _unsolved(best)
    _refuse_unclear_promise(best)
    if own and best.call.on_grid and not has_grids:
        raise CannotTest(f"{best.called_as} takes grids, and {flag('on')} has other problems")
    best.own = own
    best.notes += guesses.notes
    if best.call.style and not flags.style:
        best.notes.append(f"The problem spoke the words of {best.call.style}.")
    if best.call.uses & HEURISTIC_NAMES and not (best.asked_h or search.is_program):
        best.notes.append("It never asked for h.")
    best.prepare()
    return best


def _best_of(search: Search, calls: Iterable[Call]) -> SearchTrials[Any] | None:
    """The first call under which all easy answers are legal, or else the one that gets furthest."""
    tried: list[SearchTrials[Any]] = []
    last_hang = search.worker.hangs + MOST_HANGS
    for call in dict.fromkeys(calls):
        form = call.on_grid, call.numbered
        if any(one.score and (one.call.on_grid, one.call.numbered) != form for one in tried):
            break  # It is known by now what it takes for a state.
        trials = _trials(search, call)
        trials.try_easy_cases()
        tried.append(trials)
        if trials.is_perfect or search.worker.hangs >= last_hang:
            break
    return max(tried, key=_rank, default=None)


def _trials(search: Search, call: Call) -> SearchTrials[Any]:
    """The trials for the kind of case that this call takes."""
    if call.tiles:
        from .tiles.trials import TileTrials  # Its exact model loads slowly.

        return TileTrials(search, call)
    return GridTrials(search, call) if call.on_grid else ProblemTrials(search, call)


def _refuse_object(search: Search) -> None:
    """Suggest a call whose graph or start is an object, if it solves the easy cases under one."""
    flags = search.flags
    guess = partial(calls_with_a_node, flags=flags) if flags.tiles else calls_with_an_object
    other = _best_of(search, [] if flags.call else search.worker.call(guess))
    if other and other.score:
        reason = f"{search.name} takes its {'start' if flags.tiles else 'graph'} as an object; try"
        raise search.refusal(reason, call=other.call.expression)


def _refuse_tile_solver(search: Search) -> None:
    """Suggest --tiles, if its file spells out a board or it solves an easy 8-puzzle."""
    needed = search.worker.call(tile_flags, search.flags)
    if not needed:
        flags = replace(search.flags, tiles=3)
        calls = search.worker.call(guess_tile_calls, flags).calls
        if not _rank(_best_of(replace(search, flags=flags), calls))[0]:
            return
    reason = "it solves no easy graph or grid, and seems to be for the sliding puzzle; try"
    raise search.refusal(reason, **needed or {"tiles": 3})


def _rank(trials: SearchTrials[Any] | None) -> tuple[int, int]:
    """How well a call did: its score, or without one how many lines ran on the first easy case."""
    if trials is None:
        return 0, 0
    return trials.score, 0 if trials.score else trials.replies[trials.easy[0]].lines_run


def _unsolved(trials: SearchTrials[Any]) -> CannotTest:
    """Say what came of the first easy case, under a call that solved none."""
    call, search = trials.call, trials.search
    ((case, reply),) = trials.ask(trials.easy[:1]).items()
    path = reply.paths.get(())
    if not call.uses & {"start", "problem"}:
        outcome = "it takes no start, and a case may start anywhere"
    elif reply.failed:
        outcome = reply.shown
    elif path and (fault := case.path_fault(path)):
        outcome = f"its answer is {reply.shown}, but {fault}"
    elif reply.shown == "None" and reply.paths:
        outcome = "it prints states, but not a path for every easy case, so it should return one"
    else:
        outcome = f"it gave {reply.shown}, where there is a path of {case.in_words(case.optimum)}"
    reason = (
        f"no easy case was solved by {trials.called_as}: {outcome}; if that is not its mistake,"
    )
    if search.is_program:
        other = "graphs" if call.on_grid else "grids"
        return search.refusal(f"{reason} and it is for {other}, try", grid=not call.on_grid)
    refusal = search.refusal(f"{reason} change the call in", call=call.expression, set=call.sets)
    if not all(map(_gives_up, trials.replies.values())):
        return refusal
    drawing = case.exhibit(CaseFault("crash", outcome)).drawing
    return FindsNoPath(str(refusal), outcome, "\n".join(map(str.rstrip, drawing)))


def _gives_up(reply: Reply) -> bool:
    """Whether it said that there is no path, or ended in a way that no wrong call brings about."""
    if reply.failed:
        return bool(_OWN_FAILURE.match(reply.shown))
    return not (reply.blanks.isdisjoint([(), (0,)]) or any(reply.paths.values()))


def _refuse_own_inputs(search: Search, guesses: Guesses, best: SearchTrials[Any] | None) -> None:
    """Refuse a search that reads a part of the case from its own file, such as h or a size."""
    roles = set(guesses.own_roles)
    if not best or not best.score or best.asked_h or best.call.on_grid:
        roles.discard("h")
    is_risky = bool(roles & _UNSEEN_BY_EASY_CASES)
    if best and best.is_perfect and not is_risky:
        return
    other = _best_of(search, guesses.calls_with_sets)
    if other and ("h" in roles or _rank(other) > _rank(best) or (is_risky and other.is_perfect)):
        if not other.score:
            raise _unsolved(other)
        names = listed(name for name, _ in other.call.assignments()[len(search.flags.set) :])
        reason = f"the search reads {names} from its own file, in place of the case's; try"
        raise search.refusal(reason, set=other.call.sets)


def _refuse_unclear_promise(best: SearchTrials[Any]) -> None:
    """Refuse a search whose name or form leaves open what it should find."""
    search, call, flags = best.search, best.call, best.search.flags
    is_bfs = best.counts_moves and not flags.algorithm and "breadth" not in search.name.lower()
    if is_bfs and best.asked_h:
        reason = "bfs may be breadth-first or best-first, and this one uses h; if it is greedy, try"
        raise search.refusal(reason, algorithm="greedy")
    if flags.call or best.promise != LEAST_COST:
        return
    # A dict of costs also serves as a list of neighbours. If the search is known to promise the
    # least cost, ignoring them is its mistake.
    bare = replace(call, expression=_DICTS_ARGUMENT.sub("neighbours", call.expression))
    if bare.is_costless and not (call == bare or search.stated_promise):
        trials = type(best)(search, bare)
        trials.try_easy_cases()
        call = bare if trials.score >= best.score else call
    if call.is_costless and not call.on_grid:
        if best.asked_h:  # Then it would not have the order of breadth-first search.
            reason = f"{search.name} reads no costs; if every move is meant to cost 1, try"
            raise search.refusal(reason, call=call.expression)
        reason = (
            f"{search.name} reads no costs, so it cannot find the least cost; say what it is with "
            "--algorithm, which may be dfs, or for the fewest moves"
        )
        raise search.refusal(reason, algorithm="breadth", claims=None)
