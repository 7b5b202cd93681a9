"""Find out, on easy cases, how to call a search. A wrong guess must never become its failure.

So a call is used only if the search answers easy cases under it. A refusal ends in a command.
"""

import re
import shlex
from dataclasses import replace
from random import Random

from ....puzzles.errors import flag
from ....puzzles.words import listed
from ..choices import LEAST_COST
from ..flags import Flags
from ..programs import Program
from ..trials import CaseFault
from ..worker import CannotTest, Worker
from .best_call import Tried, best_guess, best_of, tried
from .call import HEURISTIC_NAMES, Call
from .grids.case import GridCase
from .guesses import name_and_notes
from .literals import tile_flags
from .replies import Reply
from .roles import PLACES
from .searches import Search

_DICTS_ARGUMENT = re.compile(r"\bdicts(?=[,);])")
_OWN_FAILURE = re.compile(
    r"(?!.*outside the solver)(it was still running|its process died"
    r"|it raised ((NotImplemented|Name|Memory|Recursion)Error|.*(No space left|File too large)))"
)
_LINES_OF_A_STUB = 2
_IS_FOR_TILES = "it solves no easy graph or grid, and seems to be for the sliding puzzle; try"


class FindsNoPath(CannotTest):
    """The search gave up on each easy case. ``outcome`` and ``drawing`` are of the first."""

    def __init__(self, message: str, outcome: str = "", drawing: str = "") -> None:
        super().__init__(message)
        self.outcome, self.drawing = outcome, drawing


def discover(worker: Worker, typed: str, flags: Flags, rng: Random) -> Tried:
    """The trials of a search under the call that it takes. Raises CannotTest if there is none."""
    own = {}
    if flags.on:
        from .own_cases import own_cases  # Our own solvers load slowly.

        own = own_cases(flags, rng)
    has_grids = any(isinstance(case, GridCase) for case in own)
    flags = replace(flags, grid=flags.grid or has_grids)
    if isinstance(worker, Program):
        best = tried(Search(worker, flags, typed), _call_of_a_program(flags))
        best.called_as = shlex.join(worker.words)
    else:
        best = _trials_of_function(worker, typed, flags)
    if not best.score:
        # A hang leaves no count of lines to rank it by, yet says more than another call's error.
        raise _unsolved((best.first_reply.failed and best.search.hung) or best)
    _refuse_unclear_promise(best)
    if own and best.call.on_grid and not has_grids:
        raise CannotTest(f"{best.called_as} takes grids, and {flag('on')} has other problems")
    best.own = own
    best.prepare()
    return best


def _call_of_a_program(flags: Flags) -> Call:
    """A program has only one way to get a case."""
    reads = "grid, start, goal" if flags.asks_for_grids else "edges, h, start, goal"
    wall = 1 if flags.wall is None else flags.wall
    return Call(reads, on_grid=flags.asks_for_grids, wall=wall, numbered=True)


def _trials_of_function(worker: Worker, typed: str, flags: Flags) -> Tried:
    """Those under the call that does best. One that needs other flags is only suggested."""
    name, notes = worker.call(name_and_notes, is_setup=True)
    search = Search(worker, flags, typed, name or " ".join(flags.searches_called()))
    best = _best_call(search)
    if not best.replies:
        raise CannotTest(f"cannot tell what to give {search.name}; state it with {flag('call')}")
    added = [name for name, _ in best.call.assignments()[len(flags.set) :]]
    if best.score and (added or best.call.is_unusual):
        _refuse_unclear_promise(best)  # Once the call is stated, that is not asked.
        reason = f"the search reads {listed(added)} from its own file, in place of the case's; try"
        if best.call.is_unusual:
            reason = f"{search.name} does best under a call of its own; if that is as meant, try"
        raise search.refusal(reason, **best.call.as_flags())
    best.notes += notes
    if best.call.style and not flags.style:
        best.notes.append(f"The problem spoke the words of {best.call.style}.")
    if best.call.uses & HEURISTIC_NAMES and not best.asked_h:
        best.notes.append("It never asked for h.")
    return best


def _best_call(search: Search) -> Tried:
    """Try the usual calls, and if need be the unusual ones. Refuse a solver of other puzzles."""
    flags = search.flags
    if flags.tiles:
        _require_tile_flags(search, "its file has another goal than the usual one; try")
    best = best_guess(search)
    may_be_for_tiles = not (best.score or flags.asks_for_grids or flags.tiles or flags.goal)
    if may_be_for_tiles:
        _require_tile_flags(search, _IS_FOR_TILES)
    is_a_stub = (
        best.replies and best.rank <= (0, False, _LINES_OF_A_STUB) and _gives_up(best.first_reply)
    )
    if flags.call or best.is_perfect or is_a_stub:
        return best
    has_run = bool(search.calls_that_ran)
    unusual = best_guess(search, are_unusual=True)
    # To make an object runs more lines too, which shows nothing if a usual call ran to its end.
    if unusual.rank > best.rank and (unusual.score or not has_run):
        best = unusual
    if may_be_for_tiles and not (best.score or flags.set):
        on_tiles = search.under(tiles=3)
        # Unusual calls take long, and a solver of tiles seldom runs to its end on a graph.
        if best_guess(on_tiles).score or (
            not search.calls_that_ran and best_guess(on_tiles, are_unusual=True).score
        ):
            raise on_tiles.refusal(_IS_FOR_TILES)
    return best


def _require_tile_flags(search: Search, reason: str) -> None:
    """Refuse a search whose file has sliding puzzles of a side or a goal that no flag states."""
    if needed := search.worker.call(tile_flags, search.flags, is_setup=True):
        raise search.refusal(reason, **needed)


def _unsolved(trials: Tried) -> CannotTest:
    """Say what came of the first easy case, under a call that solved none."""
    call, search, reply = trials.call, trials.search, trials.first_reply
    case, path = trials.given(trials.easy[0]), reply.paths.get(())
    if not call.gives_the_case:
        outcome = "it takes no start or no graph, and a case has its own"
    elif reply.failed:
        outcome = reply.shown
    elif path and (fault := case.path_fault(path)):
        outcome = f"its answer is {reply.shown}, but {fault}"
    elif reply.shown == "None" and reply.paths:
        outcome = "it prints states, but not a path for every easy case, so it should return one"
    else:
        outcome = f"it gave {reply.shown}, where there is a path of {case.in_words(case.optimum)}"
    reason = f"no easy case was solved by {trials.called_as}: {outcome};"
    if search.is_program:
        other = "graphs" if call.on_grid else "grids"
        reason += f" if that is not its mistake, and it is for {other}, try"
        return search.refusal(reason, grid=not call.on_grid)
    yes_or_no = search.under(claims="reachable")
    if reply.shown == "True" and (best := best_of(yes_or_no, search.calls_that_ran)).score:
        reason = f"{search.name} gives True or False, and no path; to judge only that, try"
        return yes_or_no.refusal(reason, **best.call.as_flags())
    reason += " if that is not its mistake, change the call in"
    refusal = search.refusal(reason, call=call.expression, set=call.sets)
    if not all(map(_gives_up, trials.replies.values())):
        return refusal
    return FindsNoPath(str(refusal), outcome, case.exhibit(CaseFault("crash", outcome)).picture)


def _gives_up(reply: Reply) -> bool:
    """Whether it said that there is no path, or ended in a way that no wrong call brings about."""
    if reply.failed:
        return bool(_OWN_FAILURE.match(reply.shown))
    return not (reply.blanks.isdisjoint([(), (0,)]) or any(reply.paths.values()))


def _refuse_unclear_promise(best: Tried) -> None:
    """Refuse a search whose name or form leaves open what it should find."""
    search, call, flags = best.search, best.call, best.search.flags
    is_bfs = best.counts_moves and not flags.algorithm and "breadth" not in search.name.lower()
    if is_bfs and best.asked_h:
        reason = "bfs may be breadth-first or best-first, and this one uses h; if it is greedy, try"
        raise search.refusal(reason, algorithm="greedy")
    if flags.call or best.promise != LEAST_COST:
        return
    # A dict of costs also serves as a list of neighbours. If the search is known to promise the
    # least cost, ignoring them is its mistake, unless it may measure them between places.
    bare = replace(call, expression=_DICTS_ARGUMENT.sub("neighbours", call.expression))
    has_places = PLACES in call.expression
    may_ignore_costs = bare.is_costless and (has_places or not search.stated_promise)
    if may_ignore_costs and call != bare and tried(search, bare).score >= best.score:
        call = bare
    if call.is_costless and not call.on_grid:
        if has_places:
            raise CannotTest(f"{search.name} takes its costs from places, and ours give only h")
        if best.asked_h:  # Then it would not have the order of breadth-first search.
            reason = f"{search.name} reads no costs; if every move is meant to cost 1, try"
            raise search.refusal(reason, call=call.expression)
        reason = (
            f"{search.name} reads no costs, so it cannot find the least cost; say what it is with "
            "--algorithm, which may be dfs, or for the fewest moves"
        )
        raise search.refusal(reason, algorithm="breadth", claims=None)
