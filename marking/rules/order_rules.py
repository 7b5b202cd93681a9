"""Judge the order of a best-first or A* file by its own numbers, never by our trace.

We do not know the author's heuristic, so the evidence is in the file itself: a board was open
from its parent's line until its own, and no line between the two may have a larger key.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from .. import thresholds
from ..findings import Fault, on_each
from ..reading.columns import Scores
from ..reading.trace import Trace

Key = tuple[float, ...]


class Overtaking(NamedTuple):
    """Positions in the trace: the line that came too early, and the best one that was open."""

    early: int
    waiting: int
    open_since: int


def order(trace: Trace) -> Iterator[Fault]:
    """No line comes while a later one, with a smaller key, is open."""
    if not (trace.rows and trace.is_whole) or trace.has_wrong_touch:
        return
    rows, lines, boards = trace.rows, trace.lines, trace.boards
    is_astar = trace.algorithm == "astar"
    name = "f" if is_astar else "h"
    rank = {r: round(r.g + r.h, thresholds.F_DECIMALS) if is_astar else r.h for r in set(rows)}
    faults, ties = _overtakings(trace, rows, {row: (key,) for row, key in rank.items()})
    for rule in _other_tie_rules(rank) if is_astar else ():
        if ties:
            ties = min(ties, _overtakings(trace, rows, rule)[1], key=len)
    slips = set(trace.slips.causes)  # A line with a wrong board or g has a wrong key too.
    faults, ties = ([one for one in own if slips.isdisjoint(one[:2])] for own in (faults, ties))
    ties = [tie for tie in ties if boards[tie.early] != boards[tie.early - 1]]  # A doubled line.

    def is_early(index: int) -> str:
        """With the line that should have come first."""
        at, waiting, parent = faults[index]
        return (
            f"expected the open board of smallest {name}, found {name} = {rank[rows[at]]:g} "
            f"while line {lines[waiting]}, with {name} = {rank[rows[waiting]]:g}, "
            f"had been open since line {lines[parent]}"
        )

    def loses_tie(index: int) -> str:
        """With the board that should have won."""
        at, waiting, parent = ties[index]
        message = (
            f"among equal {name}, expected {trace.tokens(waiting)} first (line "
            f"{lines[waiting]}, open since line {lines[parent]}), found {trace.tokens(at)}; "
            "ties go to the smaller token string"
        )
        if boards[at] < boards[waiting]:
            first = "h" if rows[at].h > rows[waiting].h else "unrounded f"
            message += f", after the smaller {first} as on most lines of this file"
        return message

    yield from on_each("order", [lines[fault.early] for fault in faults], is_early)
    yield from on_each("tie-break", [lines[tie.early] for tie in ties], loses_tie)


def _other_tie_rules(rank: dict[Scores, float]) -> Iterator[dict[Scores, Key]]:
    """A* may break ties by h. It may also see no tie, where two floats differ by rounding."""
    yield {row: (f, row.h) for row, f in rank.items()}
    if any(row.g + row.h != f for row, f in rank.items()):
        yield {row: (f, row.g + row.h) for row, f in rank.items()}
        yield {row: (f, row.g + row.h, row.h) for row, f in rank.items()}


def _overtakings(
    trace: Trace, rows: Sequence[Scores], keys: Mapping[Scores, Key]
) -> tuple[list[Overtaking], list[Overtaking]]:
    """The faults in the key's first part, and those that only break a tie, in file order."""
    boards, open_since = trace.boards, trace.lineage.open_since
    by_rank: list[Overtaking] = []
    by_tie: list[Overtaking] = []
    later: list[tuple[Key, int, int]] = []
    for at in reversed(range(len(open_since))):
        key, since = (*keys[rows[at]], boards[at]), open_since[at]
        while later and later[0][2] >= at:
            heappop(later)
        if later and later[0][0] < key:
            best, waiting, opened = later[0]
            (by_rank if best[0] < key[0] else by_tie).append(Overtaking(at, waiting, opened))
        if since is not None and since < at - 1:
            heappush(later, (key, at, since))
    return by_rank[::-1], by_tie[::-1]
