"""Rules on which boards a search file holds, and how many."""

from collections.abc import Iterator
from dataclasses import replace

from ...models.flip.kernels.distance import distances
from ...puzzles.flip import touches
from ..findings import Finding
from .columns import close
from .solution import Solution
from .trace import Trace

# Unreachable boards beyond both this count and this share mean that a touch is wrong.
_STRAY_BOARDS, _STRAY_SHARE = 2, 0.05


def has_wrong_touch(trace: Trace) -> bool:
    """Whether so many boards are unreachable that the others are neighbours only by chance."""
    return len(trace.orphans) > max(_STRAY_BOARDS, _STRAY_SHARE * len(trace.boards))


def misfit(trace: Trace) -> Iterator[Finding]:
    """Each line needs an earlier one that generates its board and its g.

    One wrong line leaves all its children without a parent, so only the first is named.
    """
    at = trace.first_misfit
    if at is None:
        return
    expected = "expected a board one touch from an earlier line"
    if has_wrong_touch(trace):
        at = trace.orphans[0]
        message = f"{expected}, found {trace.tokens(at)}; lines are left out, or a touch is wrong"
        yield replace(trace.finding("unreachable-node", at, message), count=len(trace.orphans))
    elif at in trace.tree.surplus:
        first = trace.lines[trace.boards.index(trace.boards[at])]
        message = f"expected an open board, found {trace.tokens(at)} again, as on line {first}"
        yield trace.finding(
            "unreachable-node", at, f"{message}; no earlier line generates it again"
        )
    elif at in trace.orphans:
        message = f"{expected}, found {trace.tokens(at)}{_nearest_legal(trace, at)}"
        yield trace.finding("unreachable-node", at, message)
    else:
        yield trace.finding("bad-g", at, _expected_g(trace, at))


def _expected_g(trace: Trace, at: int) -> str:
    """Say which g belongs on a line. If its f fits a g that a parent gives, it is that one."""
    f, g, h = trace.rows[at]
    if not trace.step:
        return f"expected g = 0, found {g:g}"
    parents = {trace.boards[at] ^ touch for touch in touches(trace.size)}
    possible = [trace.costs[i] + trace.root_g + 1 for i in range(at) if trace.boards[i] in parents]
    fitting = [one for one in possible if close(one + h, f)]
    message = f"expected g = {min(fitting or possible):g}, one more than its parent's, found {g:g}"
    return message if fitting else message + _nearest_legal(trace, at)


def _nearest_legal(trace: Trace, at: int) -> str:
    """The end of a message on a line, if a change of one token would make it legal."""
    board, written = trace.boards[at], set(trace.boards)
    near = [
        (trace.boards[parent] ^ touch, parent)
        for parent in range(at)
        if (trace.boards[parent] ^ board).bit_count() <= 6  # A touch flips five tokens at most.
        and (not trace.rows or trace.costs[parent] + trace.step == trace.costs[at])
        for touch in touches(trace.size)
        if (trace.boards[parent] ^ touch ^ board).bit_count() == 1
    ]
    if not near:
        return ""
    likeliest = min(near, key=lambda child: child[0] in written)
    return f"; the nearest legal board is {trace.origin(*likeliest)}"


def solution_not_searched(trace: Trace, solution: Solution) -> Iterator[Finding]:
    """Every board of the solution was searched. Many programs stop before they write the goal."""
    searched = set(trace.boards)
    for at, board in enumerate(solution.boards[:-1]):
        if board not in searched:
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
    if not trace.tree.deep or has_wrong_touch(trace):
        return
    start, max_d = trace.puzzle.board, trace.puzzle.max_d
    distance = distances(trace.size).distance
    known = ((at, distance(trace.boards[at] ^ start)) for at in trace.tree.deep)
    moves = {at: away for at, away in known if away is not None and away >= max_d}
    is_off_by_one = set(moves.values()) == {max_d}
    hint = "; max_d is off by one, as the root is level 1" if is_off_by_one else ""
    yield from trace.findings(
        "too-deep",
        list(moves),
        lambda at: (
            f"expected a board within the {max_d} levels of max_d, found {trace.tokens(at)}, "
            f"which is {moves[at]} moves from the start{hint}"
        ),
    )


def too_long(trace: Trace) -> Iterator[Finding]:
    """Best-first and A* search at most max_l nodes."""
    searched, max_l = len(trace.boards), trace.puzzle.max_l
    if searched > max_l:
        hint = "; max_l is off by one, as the root counts" if searched == max_l + 1 else ""
        message = f"expected at most max_l = {max_l:,} lines, found {searched:,}{hint}"
        yield trace.finding("too-long", max_l, message)


def repeats(trace: Trace) -> Iterator[Finding]:
    """Warn if over half of max_l goes on boards again. To reopen with a smaller g is no repeat."""
    max_l = trace.puzzle.max_l
    again = [at for at in trace.tree.repeats if at < max_l]
    is_spent = (trace.goal_at or len(trace.boards)) >= max_l
    if is_spent and 2 * len(again) > max_l:
        message = (
            f"expected max_l = {max_l:,} to be spent on new boards, found only "
            f"{max_l - len(again):,} new; skip a board that was searched before"
        )
        yield from trace.findings("repeats", again, lambda _: message)
