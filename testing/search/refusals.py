"""Words for a search that we could not call or read. Each ends in a command to try next."""

from .attempt import Attempt
from .family import ORDER, why_no_path
from .flags import SearchFlags
from .guesses import Guesses
from .posing import Posing
from .replies import Reply
from .searches import Search

_ONLY_AN_ORDER = (
    "it prints the states in the order in which it searched them, and returns no path to test"
)


def why_untested(search: Search, flags: SearchFlags, guesses: Guesses, best: Attempt | None) -> str:
    """What came of the nearest guess, unless none was near."""
    if best and (flags.call is not None or best.replies or best.posing.on_grid == guesses.on_grid):
        return unsolved(search, best)
    name, data = guesses.signature.partition("(")[0], "grid" if guesses.on_grid else "pairs"
    owner, _, method = name.rpartition(".")
    call = f"{owner}({data}).{method}(start, goal)" if owner else f"{name}({data}, start, goal)"
    command = search.command(Posing(call, flags.sets), with_call=True)
    return f"cannot tell what to give {guesses.signature}; state the call, starting from: {command}"


def unsolved(search: Search, attempt: Attempt) -> str:
    """What came of a call that solved no easy case."""
    posing = attempt.posing
    if posing.is_program:
        advice = f"mend that, or if it is for {'graphs' if posing.on_grid else 'grids'}, try"
    else:
        advice = "mend that, or change the call in"
    return (
        f"no easy case was solved by {posing.call}: {_outcome(search, attempt)}; "
        f"{advice}: {search.command(posing, with_call=True)}"
    )


def unread(reply: Reply, search: Search) -> str:
    """What a reply that holds no answer holds instead."""
    if reply.raised:
        return f"it raised {reply.shown}"
    return f"expected {search.expected}, found {reply.shown}"


def _outcome(search: Search, attempt: Attempt) -> str:
    """What went wrong on the first easy case. The reply may be an answer of a kind."""
    posing, case = attempt.posing, attempt.family.posed(attempt.family.easy[0])
    if not (posing.is_program or posing.uses & {"start", "problem"}):
        return "it takes no start, and a case may start anywhere"
    if known := attempt.doubt or attempt.failures.get(case):
        return known
    reply = attempt.replies[case]
    if () in reply.blanks and not posing.is_program:
        is_an_order = _prints_its_order(attempt)
        return _ONLY_AN_ORDER if is_an_order else f"it gave {reply.shown}, where there is a path"
    if () in reply.numbers:
        return f"it gave {reply.shown}, where a cheapest path costs {case.optimum}"
    fault = (path := reply.paths.get(())) and case.path_fault(path)
    return f"its answer is {reply.shown}, but {fault}" if fault else unread(reply, search)


def _prints_its_order(attempt: Attempt) -> bool:
    return any(
        why_no_path(case, path) == ORDER
        for case, reply in attempt.replies.items()
        for path in reply.paths.values()
    )
