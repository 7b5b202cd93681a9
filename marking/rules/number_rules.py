"""Rules on the f, g and h that a best-first or A* file writes."""

from collections.abc import Iterator

from ...graph.flip.heuristics import TunedHeuristic
from ...models.flip.kernels.distance import distances
from ...verify.audit.result import exceeds
from ..findings import Fault, on_each
from ..reading.columns import F_RULES
from ..reading.heads import close
from ..reading.trace import Trace


def bad_f(trace: Trace) -> Iterator[Fault]:
    """Each f follows from g and h, by the rule that most of the file keeps."""
    if not (columns := trace.columns):
        return
    wrong = {row for row in set(columns.rows) if row and not row.follows(columns.f_rule)}
    rows = enumerate(columns.rows if wrong else ())
    faults = [
        (at, row)
        for at, row in rows
        if row and row in wrong and (at or not columns.root_f_is_unset)
    ]

    def explain(index: int) -> str:
        """With the f that belongs there."""
        f, g, h = faults[index][1]
        expected = F_RULES[columns.f_rule](g, h)
        return f"expected f = {columns.f_rule}, which is {expected:g}, found {f:g}"

    yield from on_each("bad-f", [trace.lines[at] for at, _ in faults], explain)


def bad_g(trace: Trace) -> Iterator[Fault]:
    """Each g is one more than a parent's, or 0 throughout where best-first counts no moves."""
    columns, rows = trace.columns, trace.rows
    if not (columns and rows and trace.is_whole) or trace.has_wrong_touch:
        return
    root = columns.rows[0]
    if root and root.g not in (0, int(columns.counts_moves)):
        yield Fault("bad-g", trace.lines[:1], f"expected g = 0, found {root.g:g}")
    faults, followers = trace.own_faults(trace.lineage.off_g)

    def explain(index: int) -> str:
        """With the g that belongs there. If the board is the slip, its g is right."""
        at = faults[index]
        if not columns.counts_moves:
            return f"expected g = 0, found {rows[at].g:g}"
        repair = trace.slips.repair(at)
        parent = (
            repair.parent
            if repair and repair.board == trace.boards[at]
            else trace.lineage.parents[at]
        )
        expected = f"{rows[parent or 0].g + 1:g}, one more than its parent's"
        return f"expected g = {expected}, found {rows[at].g:g}{trace.nearest_legal(at)}"

    yield from on_each("bad-g", trace.lines_at(faults), explain, followers)


def bad_h(trace: Trace, heuristic: TunedHeuristic) -> Iterator[Fault]:
    """Each h is what the author's named heuristic gives for that board."""
    if not (columns := trace.columns):
        return
    faults = {
        at: row.h
        for at, (board, row) in enumerate(zip(trace.boards, columns.rows, strict=True))
        if row and not close(row.h, heuristic.estimate(board))
    }
    if faults.get(0) == 0:  # Many programs never ask for the root's h, as it decides nothing.
        del faults[0]
    places = list(faults)

    def explain(index: int) -> str:
        """With the h that belongs there."""
        at = places[index]
        return (
            f"expected h = {heuristic.estimate(trace.boards[at]):g}, which the named heuristic "
            f"gives for {trace.tokens(at)}, found {faults[at]:g}"
        )

    yield from on_each("bad-h", trace.lines_at(places), explain)


def overestimate(trace: Trace) -> Iterator[Fault]:
    """No h is above its board's true distance from the goal."""
    if not trace.columns:
        return
    distance = distances(trace.puzzle.size).distance
    faults = {
        at: row.h
        for at, (board, row) in enumerate(zip(trace.boards, trace.columns.rows, strict=True))
        if row
        and row.h > (board.bit_count() + 4) // 5  # No board is nearer than that.
        and (true := distance(board)) is not None
        and exceeds(row.h, true)
    }
    places = list(faults)

    def explain(index: int) -> str:
        """With the largest h that is allowed there."""
        at = places[index]
        return (
            f"expected h of at most {distance(trace.boards[at])}, the true distance of "
            f"{trace.tokens(at)}, found {faults[at]:g}; A* may then miss the optimum"
        )

    yield from on_each("overestimate", trace.lines_at(places), explain)
