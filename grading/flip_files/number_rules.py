"""Rules on the f, g and h that a best-first or A* file writes."""

from collections.abc import Iterator

from ...graph.flip.heuristics import TunedHeuristic
from ...models.flip.kernels.distance import distances
from ...solve.audit.result import exceeds
from ..findings import Finding
from .columns import F_RULES, close
from .trace import Trace


def bad_numbers(trace: Trace, heuristic: TunedHeuristic | None) -> Iterator[Finding]:
    """g begins at 0 or 1, h is the author's heuristic's, and f follows from the two.

    Where g or h is wrong, f is not blamed too. The root's h and f decide nothing, and many programs
    leave them at 0.
    """
    rows = trace.rows
    rule = trace.f_rule
    if not rows:
        return
    root = rows[0]
    excused = set(trace.tree.misfits)
    if root.f == 0 or root.follows("g + h"):
        excused.add(0)
    if root.g not in (0, trace.step):
        excused.add(0)
        yield trace.finding("bad-g", 0, f"expected g = 0, found {root.g:g}")
    if heuristic:
        true = list(map(heuristic.estimate, trace.boards))
        wrong_h = [
            at for at, row in enumerate(rows) if (at or row.h) and not close(row.h, true[at])
        ]
        excused.update(wrong_h)
        yield from trace.findings(
            "bad-h",
            wrong_h,
            lambda at: f"expected h = {true[at]:g}, by the named heuristic, found {rows[at].h:g}",
        )

    def explain(at: int) -> str:
        f, g, h = rows[at]
        expected = F_RULES[rule](g, h)
        return f"expected f = {rule}, which is {expected:g}, found f = {f:g} and h = {h:g}"

    wrong = {row for row in set(rows) if not row.follows(rule)}
    wrong_f = [at for at, row in enumerate(rows) if row in wrong and at not in excused]
    yield from trace.findings("bad-f", wrong_f, explain)


def overestimate(trace: Trace) -> Iterator[Finding]:
    """Warn where the h of A* is above its board's true distance from the goal."""
    rows, boards = trace.rows, trace.boards
    distance = distances(trace.size).distance
    positions = [
        at
        for at, row in enumerate(rows)
        if row.h > (boards[at].bit_count() + 4) // 5  # No board is nearer than that.
        and (true := distance(boards[at])) is not None
        and exceeds(row.h, true)
    ]
    return trace.findings(
        "overestimate",
        positions,
        lambda at: (
            f"expected h of at most {distance(boards[at])}, the true distance of "
            f"{trace.tokens(at)}, found {rows[at].h:g}; A* may then miss the optimum"
        ),
    )
