"""Try calls of a search on the easy cases, and choose the one under which it does best."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from ..trials import MOST_HANGS
from .call import Call
from .grids.trials import GridTrials
from .guesses import guess_calls
from .problems.trials import ProblemTrials
from .searches import Search
from .trials import SearchTrials

Tried = SearchTrials[Any]

_SIZES = {"rows", "columns", "size"}


def best_guess(search: Search, are_unusual: bool = False) -> Tried:
    """The best of the usual calls, or of the unusual ones.

    It also sets globals, if the search reads a part of the case from those.
    """
    guesses = search.worker.call(guess_calls, search.flags, are_unusual, is_setup=True)
    best, roles = best_of(search, guesses.calls), guesses.own_roles
    # A heuristic or a size of its own may do for the easy cases, and spoil later ones.
    has_own_h = "h" in roles and best.score and not (best.asked_h or best.call.on_grid)
    has_own_size = roles & _SIZES
    if best.is_perfect and not (has_own_h or has_own_size):
        return best
    with_sets = best_of(search, guesses.calls_with_sets)
    if has_own_h or with_sets.rank > best.rank or (has_own_size and with_sets.is_perfect):
        return with_sets
    return best


def best_of(search: Search, calls: Iterable[Call]) -> Tried:
    """The first call under which all easy answers are legal, or else the one that gets furthest.

    If there is no call to try, the result has no score and no replies.
    """
    best: Tried = ProblemTrials(search, Call("0"))
    last_hang = search.worker.hangs + MOST_HANGS
    for call in dict.fromkeys(calls):
        states = call.on_grid, call.numbered
        if search.states not in (None, states) or (call.is_unusual and not call.gives_the_case):
            continue
        trials = tried(search, call)
        best = max(best, trials, key=attrgetter("rank"))
        if trials.score:
            search.states = states
            search.hung = None
        elif call.gives_the_case:
            reply = trials.first_reply
            if not reply.failed:
                search.calls_that_ran.append(call)
            elif "still running" in reply.shown and not (call.is_unusual or call.tiles):
                search.hung = trials  # On tiles, a right search may be that slow.
        if trials.is_perfect or search.worker.hangs >= last_hang:
            break
    return best


def tried(search: Search, call: Call) -> Tried:
    """The trials for the kind of case that this call takes, after their easy cases."""
    kind: type[Tried] = GridTrials if call.on_grid else ProblemTrials
    if call.tiles:
        from .tiles.trials import TileTrials  # Its exact model loads slowly.

        kind = TileTrials
    trials = kind(search, call)
    trials.try_easy_cases()
    if trials.score:
        trials.rank = trials.score, True, 0
    else:  # A wrong call may run more lines, on its way to finding no path.
        reply = trials.first_reply
        found_one = reply.shown == "True" or (() in reply.numbers and not reply.blanks)
        trials.rank = 0, found_one, reply.lines_run
    return trials
