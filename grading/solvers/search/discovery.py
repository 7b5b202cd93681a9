"""Find out, on easy cases, how to call a search. A wrong guess must never become its failure.

So a call is used only if the search answers easy cases under it. A refusal ends in a command.
"""

import re
import shlex
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from ....puzzles.errors import flag
from ....puzzles.words import listed
from ..choices import ITS_ORDER, LEAST_COST
from ..flags import Flags
from ..programs import Program
from ..trials import MOST_HANGS, CaseFault
from ..worker import CannotTest, Worker
from .call import HEURISTIC_NAMES, Call
from .grids.case import GridCase
from .grids.trials import GridTrials
from .guesses import Guesses, guess_calls
from .literals import tile_flags
from .problems.trials import ProblemTrials
from .replies import Reply
from .searches import Search
from .trials import SearchTrials

Best = SearchTrials[Any] | None

# A global of these kinds may do for the easy cases, and spoil later ones.
_UNSEEN_BY_EASY_CASES = {"h", "rows", "columns", "size"}
_DICTS_ARGUMENT = re.compile(r"\bdicts(?=[,);])")
_OWN_FAILURE = re.compile(
    r"(?!.*outside the search)(it was still running|its process died"
    r"|it raised ((NotImplemented|Name|Memory|Recursion)Error|.*(No space left|File too large)))"
)
_IS_FOR_TILES = "it solves no easy graph or grid, and seems to be for the sliding puzzle; try"
_LESSER_CLAIMS = {
    "reachable": "to judge only whether it knows that there is a path, try",
    "order": "to judge only the order in which it expands states, try",
}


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
        best = _trials_of_program(Search(worker, flags, typed, ""))
        best.called_as = shlex.join(worker.words)
    else:
        best = _trials_of_function(worker, typed, flags)
    if not best.score:
        raise _unsolved(best)
    _refuse_unclear_promise(best)
    if own and best.call.on_grid and not has_grids:
        raise CannotTest(f"{best.called_as} takes grids, and {flag('on')} has other problems")
    best.own = own
    best.prepare()
    return best


def _trials_of_program(search: Search) -> SearchTrials[Any]:
    """A program has only one way to get a case."""
    on_grid, wall = search.flags.asks_for_grids, search.flags.wall
    reads = "grid, start, goal" if on_grid else "edges, h, start, goal"
    call = Call(reads, on_grid=on_grid, wall=1 if wall is None else wall, numbered=True)
    return _tried(search, call)


def _trials_of_function(worker: Worker, typed: str, flags: Flags) -> SearchTrials[Any]:
    """Those under the call that does best. One that needs other flags is only suggested."""
    guesses = worker.call(guess_calls, flags, is_setup=True)
    search = Search(worker, flags, typed, guesses.name)
    if flags.tiles and (needed := worker.call(tile_flags, flags)):
        raise search.refusal("its file has another goal than the usual one; try", **needed)
    best = _best_guess(search, guesses)
    may_be_for_tiles = not (_rank(best)[0] or flags.asks_for_grids or flags.tiles)
    if may_be_for_tiles and (needed := worker.call(tile_flags, flags)):
        raise search.refusal(_IS_FOR_TILES, **needed)
    best = _with_unusual_calls(search, best)
    if may_be_for_tiles and not (flags.call or _rank(best)[0]):
        on_tiles = search.under(tiles=3)
        found = _best_guess(on_tiles, worker.call(guess_calls, on_tiles.flags))
        if _rank(_with_unusual_calls(on_tiles, found))[0]:
            raise search.refusal(_IS_FOR_TILES, tiles=3)
    if best is None:
        raise CannotTest(f"cannot tell what to give {search.name}; state it with {flag('call')}")
    added = [name for name, _ in best.call.assignments()[len(flags.set) :]]
    if best.score and (added or best.call.is_unusual):
        reason = f"the search reads {listed(added)} from its own file, in place of the case's; try"
        if best.call.is_unusual:
            reason = f"{search.name} solves the easy cases only under a call of its own; try"
        raise search.refusal(reason, **best.call.as_flags())
    best.notes += guesses.notes
    if best.call.style and not flags.style:
        best.notes.append(f"The problem spoke the words of {best.call.style}.")
    if best.call.uses & HEURISTIC_NAMES and not best.asked_h:
        best.notes.append("It never asked for h.")
    return best


def _with_unusual_calls(search: Search, best: Best) -> Best:
    """The best of the usual calls, unless it left easy cases unsolved and another does better."""
    if search.flags.call or (best and best.is_perfect):
        return best
    other = _best_guess(search, search.worker.call(guess_calls, search.flags, True))
    return max(best, other, key=_rank)


def _best_guess(search: Search, guesses: Guesses) -> Best:
    """The best call. It also sets globals, if the search reads a part of the case from those."""
    best, roles = _best_of(search, guesses.calls), set(guesses.own_roles)
    if not best or not best.score or best.asked_h or best.call.on_grid:
        roles.discard("h")
    is_risky = bool(roles & _UNSEEN_BY_EASY_CASES)
    if best and best.is_perfect and not is_risky:
        return best
    other = _best_of(search, guesses.calls_with_sets)
    if other and ("h" in roles or _rank(other) > _rank(best) or (is_risky and other.is_perfect)):
        return other
    return best


def _best_of(search: Search, calls: Iterable[Call]) -> Best:
    """The first call under which all easy answers are legal, or else the one that gets furthest."""
    tried: list[SearchTrials[Any]] = []
    last_hang = search.worker.hangs + MOST_HANGS
    for call in dict.fromkeys(calls):
        states = call.on_grid, call.numbered
        if search.states not in (None, states) or (call.is_unusual and not call.gives_the_case):
            continue
        tried.append(trials := _tried(search, call))
        if trials.score:
            search.states = states
        elif call.gives_the_case and not trials.first_reply.failed:
            search.calls_that_ran.append(call)
        if trials.is_perfect or search.worker.hangs >= last_hang:
            break
    return max(tried, key=_rank, default=None)


def _tried(search: Search, call: Call) -> SearchTrials[Any]:
    """The trials for the kind of case that this call takes, after their easy cases."""
    kind: type[SearchTrials[Any]] = GridTrials if call.on_grid else ProblemTrials
    if call.tiles:
        from .tiles.trials import TileTrials  # Its exact model loads slowly.

        kind = TileTrials
    trials = kind(search, call)
    trials.try_easy_cases()
    return trials


def _rank(trials: Best) -> tuple[int, int]:
    """How well a call did: its score, or without one how many lines ran on the first easy case."""
    if trials is None:
        return 0, -1
    return trials.score, 0 if trials.score else trials.first_reply.lines_run


def _unsolved(trials: SearchTrials[Any]) -> CannotTest:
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
    refusal = _with_a_lesser_claim(search, reason) or search.refusal(
        f"{reason} if that is not its mistake, change the call in",
        call=call.expression,
        set=call.sets,
    )
    if not all(map(_gives_up, trials.replies.values())):
        return refusal
    drawing = case.exhibit(CaseFault("crash", outcome)).drawing
    return FindsNoPath(str(refusal), outcome, "\n".join(map(str.rstrip, drawing)))


def _with_a_lesser_claim(search: Search, reason: str) -> CannotTest | None:
    """Suggest what can still be judged of a search that gives no path, if anything can."""
    for claims, words in () if search.flags.claims else _LESSER_CLAIMS.items():
        lesser = search.under(claims=claims)
        best = _best_of(lesser, search.calls_that_ran)
        if best and best.score:
            return lesser.refusal(f"{reason} {words}", **best.call.as_flags())
    return None


def _gives_up(reply: Reply) -> bool:
    """Whether it said that there is no path, or ended in a way that no wrong call brings about."""
    if reply.failed:
        return bool(_OWN_FAILURE.match(reply.shown))
    return not (reply.blanks.isdisjoint([(), (0,)]) or any(reply.paths.values()))


def _refuse_unclear_promise(best: SearchTrials[Any]) -> None:
    """Refuse a search whose name or form leaves open what it should find."""
    search, call, flags = best.search, best.call, best.search.flags
    is_bfs = best.counts_moves and not flags.algorithm and "breadth" not in search.name.lower()
    if is_bfs and best.asked_h:
        reason = "bfs may be breadth-first or best-first, and this one uses h; if it is greedy, try"
        raise search.refusal(reason, algorithm="greedy")
    if best.promise == ITS_ORDER and not best.algorithm:
        reason = f"the name {search.name} says no algorithm; give the one that is meant, as in"
        raise search.refusal(reason, algorithm="greedy" if best.asked_h else "breadth")
    if flags.call or best.promise != LEAST_COST:
        return
    # A dict of costs also serves as a list of neighbours. If the search is known to promise the
    # least cost, ignoring them is its mistake.
    bare = replace(call, expression=_DICTS_ARGUMENT.sub("neighbours", call.expression))
    may_ignore_costs = bare.is_costless and not (call == bare or search.stated_promise)
    if may_ignore_costs and _tried(search, bare).score >= best.score:
        call = bare
    if call.is_costless and not call.on_grid:
        if best.asked_h:  # Then it would not have the order of breadth-first search.
            reason = f"{search.name} reads no costs; if every move is meant to cost 1, try"
            raise search.refusal(reason, call=call.expression)
        reason = (
            f"{search.name} reads no costs, so it cannot find the least cost; say what it is with "
            "--algorithm, which may be dfs, or for the fewest moves"
        )
        raise search.refusal(reason, algorithm="breadth", claims=None)
