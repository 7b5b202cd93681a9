"""Which of a search file's three columns are f, g and h, and what they are meant to hold."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations
from typing import NamedTuple

from .. import thresholds
from .heads import Triple, close

F_RULES: dict[str, Callable[[float, float], float]] = {
    "g + h": lambda g, h: g + h,
    "h": lambda g, h: h,
    "0": lambda g, h: 0,
}
_STANDARD = (0, 1, 2)


class Scores(NamedTuple):
    f: float
    g: float
    h: float


@dataclass(frozen=True)
class Columns:
    """The numbers of a best-first or A* file as they were written, and what they mean."""

    rows: tuple[Scores | None, ...]  # None on a line of another form.
    f_rule: str
    counts_moves: bool  # Whether g is a depth, and not always 0.
    root_g: float  # What the root's children count from, whatever its own line says.
    root_f_is_unset: bool
    remarks: tuple[str, ...]


def read_columns(
    triples: Sequence[Triple | None],
    boards: Sequence[int],
    moves: Collection[int],
    algorithm: str,
) -> Columns:
    """Decide for the whole file. Another reading must fit most lines, and fit better than ours."""
    sample = _Sample(triples, boards, moves, algorithm)
    order = sample.best_order()
    f, g, h = order
    named = {row: row and Scores(row[f], row[g], row[h]) for row in set(triples)}
    rows = tuple(map(named.__getitem__, triples))
    later = Counter(filter(None, rows[1:] or rows))
    f_rule = max(
        sample.f_rules,
        key=lambda rule: sum(n for r, n in later.items() if close(r.f, F_RULES[rule](r.g, r.h))),
    )
    counts_moves = algorithm == "astar" or sample.depth_fit(g) > sample.zero_fit(g)

    # Programs often leave the root's numbers at their defaults.
    root = rows[0] or Scores(0, 0, 0)
    second = rows[1] if rows[0] and len(rows) > 1 else None
    h_is_unset = bool(second and root.h == 0 and second.h > 0)
    f_is_unset = not close(root.f, F_RULES[f_rule](root.g, root.h)) and (
        root.f == 0 or close(root.f, root.g + root.h)
    )
    first_g = min((row.g for row in later), default=0)
    # A constant added to every g changes no decision of the search.
    shifted = second and h_is_unset and counts_moves and not any(root) and second.g == first_g > 1
    root_g = first_g - 1 if shifted else root.g

    def remarks() -> Iterator[str]:
        if order != _STANDARD:
            yield "has its columns in the order " + " ".join(
                "fgh"[order.index(c)] for c in range(3)
            )
        if f_rule != "g + h":
            yield f"writes f as {f_rule}"
        if algorithm == "bfs" and counts_moves:
            yield "writes the depth as g, where best-first has 0"
        if root.g == 1 and counts_moves:
            yield "starts with g = 1"
        if h_is_unset:
            yield "gives the root h = 0"
        if shifted:
            yield f"counts g from {first_g:g} at the first move"
        if f_is_unset:
            yield "leaves the root's f unset"

    return Columns(rows, f_rule, counts_moves, root_g, f_is_unset, tuple(remarks()))


class _Sample:
    """The first lines of a file, and how many of them each reading of the columns explains."""

    def __init__(
        self,
        triples: Sequence[Triple | None],
        boards: Sequence[int],
        moves: Collection[int],
        algorithm: str,
    ) -> None:
        numbered = ((row, board) for row, board in zip(triples, boards, strict=True) if row)
        lines = list(islice(numbered, thresholds.COLUMN_SAMPLE_LINES))
        self._rows = [row for row, _ in lines]
        self._parents = [
            [row for row, earlier in lines[:at] if earlier ^ board in moves]
            for at, (_, board) in enumerate(lines)
        ]
        self._is_best_first = algorithm == "bfs"
        self.f_rules = list(F_RULES) if self._is_best_first else ["g + h"]

    def best_order(self) -> tuple[int, ...]:
        """The columns of f, g and h."""
        fits, reachable = cache(self._fits), 1 + sum(map(bool, self._parents))
        plausible = [order for order in permutations(range(3)) if 2 * min(fits(order)) > reachable]
        return max(
            [_STANDARD, *plausible],
            key=lambda order: sum(fits(order)) - (order[0] != 0) * thresholds.MOVED_F_PENALTY,
        )

    def depth_fit(self, g: int) -> int:
        lines = zip(self._rows, self._parents, strict=True)
        steps = sum(any(close(parent[g] + 1, row[g]) for parent in own) for row, own in lines)
        return steps + (self._rows[0][g] in (0, 1))

    def zero_fit(self, g: int) -> int:
        return sum(row[g] == 0 for row in self._rows) if self._is_best_first else 0

    def _fits(self, order: tuple[int, ...]) -> tuple[int, int]:
        f, g, h = order
        rules = [F_RULES[rule] for rule in self.f_rules]
        f_fit = max(sum(close(r[f], rule(r[g], r[h])) for r in self._rows) for rule in rules)
        return f_fit, max(self.depth_fit(g), self.zero_fit(g))
