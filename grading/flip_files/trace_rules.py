"""Rules on which boards a search file holds, and how many."""

from collections.abc import Iterator

from ...models.flip.kernels.distance import distances
from ..findings import Finding
from .solution import Solution
from .trace import Trace


def misfit(trace: Trace) -> Iterator[Finding]:
    """Each line needs an earlier one that generates its board and its g.

    One wrong line leaves all its children without a parent, so only the first is named.
    """
    at = trace.first_misfit
    if at is None:
        return
    code = trace.tree.misfits[at]
    if code == "bad-g":
        g = trace.step * (trace.costs[trace.tree.parents[at] or 0] + trace.root_g + 1)
        message = f"expected g = {g:g}, by its parent's g, found {trace.rows[at].g:g}"
    else:
        message = (
            f"expected an open board, found {trace.tokens(at)}, which no earlier line generates, "
            "or not this often"
        )
    yield trace.finding(code, at, message)


def solution_not_searched(trace: Trace, solution: Solution) -> Iterator[Finding]:
    """Every board of the solution was searched. Many programs stop before they write the goal."""
    for at, board in enumerate(solution.boards[:-1]):
        if board not in trace.first_at:
            message = (
                f"expected every board of the solution to be searched, but {solution.tokens(at)}, "
                f"on line {solution.lines[at]} of {solution.name}, is not here"
            )
            yield trace.finding("goal-not-searched", -1, message)
            return
    if trace.goal_at is None:
        trace.note("leaves out the goal's line")


def past_goal(trace: Trace) -> Iterator[Finding]:
    """A search ends when it takes the goal."""
    if (at := trace.goal_at) is not None:
        message = f"expected the search to end with the goal on line {trace.lines[at]}, found more"
        yield from trace.findings("past-goal", range(at + 1, len(trace.boards)), lambda _: message)


def too_deep(trace: Trace) -> Iterator[Finding]:
    """DFS stays within max_d. This goes by true distance, as a line's parent is only inferred."""
    max_d = trace.puzzle.max_d
    distance = distances(trace.size).distance

    def moves_to(at: int) -> int:
        return distance(trace.boards[at] ^ trace.boards[0]) or 0

    return trace.findings(
        "too-deep",
        [at for at in trace.tree.deep if moves_to(at) >= max_d],
        lambda at: (
            f"expected a board within the {max_d} levels of max_d, found {trace.tokens(at)}, "
            f"which is {moves_to(at)} moves from the start; the root is level 1"
        ),
    )


def too_long(trace: Trace) -> Iterator[Finding]:
    """Best-first and A* search at most max_l nodes."""
    searched, max_l = len(trace.boards), trace.puzzle.max_l
    if searched > max_l:
        message = f"expected at most max_l = {max_l:,} lines with the root's, found {searched:,}"
        yield trace.finding("too-long", max_l, message)


def repeats(trace: Trace) -> Iterator[Finding]:
    """Warn if over half of max_l goes on boards again. To reopen with a smaller g is no repeat."""
    max_l = trace.puzzle.max_l
    again = [at for at in trace.tree.repeats if at < max_l]
    is_spent = (trace.goal_at or len(trace.boards)) >= max_l
    if is_spent and 2 * len(again) > max_l:
        message = "over half of max_l goes on repeats; skip a board that was searched before"
        yield from trace.findings("repeats", again, lambda _: message)
