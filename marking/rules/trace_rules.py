"""Rules on which boards a search file holds, and how many."""

from bisect import bisect_left
from collections.abc import Iterator

from ...models.flip.kernels.distance import distances
from .. import thresholds
from ..findings import Fault
from ..reading.trace import Trace


def unreachable(trace: Trace) -> Iterator[Fault]:
    """Each line needs an earlier one that generates it. Past a lost line, that is unknown."""
    if trace.boards[0] != trace.puzzle.board:
        return
    known = bisect_left(trace.lines, trace.lost[0].line) if trace.lost else len(trace.lines)
    if orphans := [at for at in trace.orphans if at < known]:
        message = (
            f"expected a board one touch from an earlier line, found {trace.tokens(orphans[0])}"
        )
        if trace.has_wrong_touch:
            message += "; with so many, either lines are left out or a touch flips other tokens"
        yield Fault("unreachable-node", trace.lines_at(orphans), message)
    if surplus := [at for at in trace.lineage.surplus if at < known]:
        at = surplus[0]
        first = trace.lines[trace.boards.index(trace.boards[at])]
        message = (
            f"expected an open board, found {trace.tokens(at)} again, as on line {first}; "
            "no earlier line generates it again"
        )
        yield Fault("unreachable-node", trace.lines_at(surplus), message)


def past_goal(trace: Trace) -> Iterator[Fault]:
    """A search ends when it takes the goal."""
    at = trace.goal_at
    if at is not None and at + 1 < len(trace.lines):
        message = f"expected the search to end with the goal on line {trace.lines[at]}, found more"
        yield Fault("past-goal", trace.lines[at + 1 :], message)


def too_deep(trace: Trace) -> Iterator[Fault]:
    """By true distance, so that no guess at a line's parent can make a false error."""
    if not trace.lineage.deep or trace.boards[0] != trace.puzzle.board or trace.has_wrong_touch:
        return
    start, max_d = trace.puzzle.board, trace.puzzle.max_d
    distance = distances(trace.puzzle.size).distance
    moves = {at: distance(trace.boards[at] ^ start) for at in trace.lineage.deep}
    if far := {at: away for at, away in moves.items() if away is not None and away >= max_d}:
        at = min(far)
        message = (
            f"expected a board within the {max_d} levels of max_d, found {trace.tokens(at)}, "
            f"which is {far[at]} moves from the start"
        )
        if max(far.values()) == max_d:
            message += "; max_d is off by one, as the root is level 1"
        yield Fault("too-deep", trace.lines_at(list(far)), message)


def too_long(trace: Trace) -> Iterator[Fault]:
    """Best-first and A* search at most max_l nodes."""
    searched, max_l = len(trace.boards), trace.puzzle.max_l
    if searched > max_l:
        hint = "; max_l is off by one, as the root counts" if searched == max_l + 1 else ""
        message = f"expected at most max_l = {max_l:,} lines, found {searched:,}{hint}"
        yield Fault("too-long", [trace.lines[max_l]], message)


def repeats(trace: Trace) -> Iterator[Fault]:
    """A board that A* reopens with a smaller g is no repeat."""
    max_l = trace.puzzle.max_l
    spent = len(trace.boards) >= max_l and (trace.goal_at is None or trace.goal_at >= max_l)
    again = [at for at in trace.lineage.repeats if at < max_l]
    if spent and len(again) > thresholds.REPEATED_SHARE * max_l:
        message = (
            f"expected max_l = {max_l:,} to be spent on new boards, found only "
            f"{max_l - len(again):,} new; skip a board that was searched before"
        )
        yield Fault("repeats", trace.lines_at(again), message)
