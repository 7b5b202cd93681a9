"""Judge the order of a best-first or A* file by its own numbers, never by our trace."""

from collections.abc import Iterator, Sequence

from .. import thresholds
from ..findings import Fault
from ..reading.columns import Scores
from ..reading.trace import Trace
from .overtaking import Key, Overtaking, find_overtaking


def order(trace: Trace) -> Iterator[Fault]:
    """No line comes while a later one, with a smaller key, is open."""
    if not (trace.rows and trace.is_whole) or trace.has_wrong_touch:
        return
    rows, lines, boards, is_astar = (
        trace.rows,
        trace.lines,
        trace.boards,
        trace.algorithm == "astar",
    )
    name = "f" if is_astar else "h"
    rank = {r: round(r.g + r.h, thresholds.F_DECIMALS) if is_astar else r.h for r in set(rows)}
    faults, ties = find_overtaking(
        lambda at: (rank[rows[at]], boards[at]), trace.lineage.open_since
    )
    if faults:
        at, waiting, parent = faults[0]
        message = (
            f"expected the open board of smallest {name}, found {name} = {rank[rows[at]]:g} "
            f"while line {lines[waiting]}, with {name} = {rank[rows[waiting]]:g}, "
            f"had been open since line {lines[parent]}"
        )
        yield Fault("order", [lines[fault.early] for fault in faults], message)
    for rule in _other_tie_rules(rank) if is_astar else ():
        if ties:
            ties = min(ties, _ties_under(rule, trace, rows), key=len)
    if ties:
        at, waiting, parent = ties[0]
        message = (
            f"among equal {name}, expected {trace.tokens(waiting)} first (line "
            f"{lines[waiting]}, open since line {lines[parent]}), found {trace.tokens(at)}; "
            "ties go to the smaller token string"
        )
        if boards[at] < boards[waiting]:
            first = "h" if rows[at].h > rows[waiting].h else "unrounded f"
            message += f", after the smaller {first} as on most lines of this file"
        yield Fault("tie-break", [lines[tie.early] for tie in ties], message)


def _other_tie_rules(rank: dict[Scores, float]) -> Iterator[dict[Scores, Key]]:
    """A* may break ties by h. It may also see no tie, where two floats differ by rounding."""
    yield {row: (f, row.h) for row, f in rank.items()}
    if any(row.g + row.h != f for row, f in rank.items()):
        yield {row: (f, row.g + row.h) for row, f in rank.items()}
        yield {row: (f, row.g + row.h, row.h) for row, f in rank.items()}


def _ties_under(rule: dict[Scores, Key], trace: Trace, rows: Sequence[Scores]) -> list[Overtaking]:
    boards = trace.boards
    return find_overtaking(lambda at: (*rule[rows[at]], boards[at]), trace.lineage.open_since)[1]
