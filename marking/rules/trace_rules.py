"""Rules on which boards a search file holds, and how many."""

from bisect import bisect_left
from collections.abc import Iterator

from ...models.flip.kernels.distance import distances
from .. import thresholds
from ..findings import Fault, on_each
from ..reading.trace import Trace


def unreachable(trace: Trace) -> Iterator[Fault]:
    """Each line needs an earlier one that generates it. Past a lost line, that is unknown."""
    if trace.boards[0] != trace.puzzle.board:
        return
    known = bisect_left(trace.lines, trace.lost[0].line) if trace.lost else len(trace.lines)
    orphans, followers = trace.own_faults([at for at in trace.orphans if at < known])
    surplus = [at for at in trace.lineage.surplus if at < known and at not in trace.slips.cause_of]

    def is_orphan(index: int) -> str:
        """With the board that may have been meant."""
        at = orphans[index]
        message = f"expected a board one touch from an earlier line, found {trace.tokens(at)}"
        if trace.has_wrong_touch:
            return (
                f"{message}; with so many, either lines are left out or a touch flips other tokens"
            )
        return message + trace.nearest_legal(at)

    def is_surplus(index: int) -> str:
        """With the line that had the board first."""
        at = surplus[index]
        first = trace.lines[trace.boards.index(trace.boards[at])]
        return (
            f"expected an open board, found {trace.tokens(at)} again, as on line {first}; "
            "no earlier line generates it again"
        )

    yield from on_each("unreachable-node", trace.lines_at(orphans), is_orphan, followers)
    yield from on_each("unreachable-node", trace.lines_at(surplus), is_surplus)


def past_goal(trace: Trace) -> Iterator[Fault]:
    """A search ends when it takes the goal."""
    if (at := trace.goal_at) is not None:
        message = f"expected the search to end with the goal on line {trace.lines[at]}, found more"
        yield from on_each("past-goal", trace.lines[at + 1 :], lambda _: message)


def too_deep(trace: Trace) -> Iterator[Fault]:
    """By true distance, so that no guess at a line's parent can make a false error."""
    if not trace.lineage.deep or trace.boards[0] != trace.puzzle.board or trace.has_wrong_touch:
        return
    start, max_d = trace.puzzle.board, trace.puzzle.max_d
    distance = distances(trace.puzzle.size).distance
    known = ((at, distance(trace.boards[at] ^ start)) for at in trace.lineage.deep)
    moves = {at: away for at, away in known if away is not None and away >= max_d}
    far, is_off_by_one = list(moves), max(moves.values(), default=None) == max_d

    def explain(index: int) -> str:
        """With the board's true distance from the start."""
        at = far[index]
        return (
            f"expected a board within the {max_d} levels of max_d, found {trace.tokens(at)}, "
            f"which is {moves[at]} moves from the start"
        ) + "; max_d is off by one, as the root is level 1" * is_off_by_one

    yield from on_each("too-deep", trace.lines_at(far), explain)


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

        def explain(index: int) -> str:
            """A later repeat names the line that had its board first."""
            first = trace.lines[trace.boards.index(trace.boards[again[index]])]
            return f"expected a new board, found that of line {first}" if index else message

        yield from on_each("repeats", trace.lines_at(again), explain)
