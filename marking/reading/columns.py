"""Which of a search file's three columns are f, g and h, and what they are meant to hold.

Three things are settled in turn, each for the whole file: the order of the columns, how f follows
from g and h, and which of the root's numbers were left at a default.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .. import thresholds
from .heads import Triple, close

F_RULES: dict[str, Callable[[float, float], float]] = {
    "g + h": lambda g, h: g + h,
    "h": lambda g, h: h,
    "0": lambda g, h: 0,
}
_ORDERS = ("fgh", "fhg", "gfh", "hfg", "ghf", "hgf")  # Of two that fit as well, the first wins.


class Scores(NamedTuple):
    """The three numbers of one line."""

    f: float
    g: float
    h: float

    def follows(self, f_rule: str) -> bool:
        """Whether f is what the rule makes of g and h."""
        return close(self.f, F_RULES[f_rule](self.g, self.h))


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
    touches: Collection[int],
    algorithm: str,
) -> Columns:
    """Name the numbers of every line, and remark on each way in which they differ from ours."""
    sample = _Sample(triples, boards, touches, algorithm)
    order = sample.best_order()
    named = {triple: triple and _scores(triple, order) for triple in set(triples)}
    rows = tuple(map(named.__getitem__, triples))

    below_root = Counter(filter(None, rows[1:] or rows))
    f_rule = max(sample.f_rules, key=lambda rule: _lines_following(rule, below_root))
    counts_moves = algorithm == "astar" or sample.depths(order) > sample.zeros(order)

    # Programs often leave the root's numbers at 0, or work its f out in another way.
    root = rows[0] or Scores(0, 0, 0)
    second = rows[1] if rows[0] and len(rows) > 1 else None
    h_is_unset = second is not None and root.h == 0 and second.h > 0
    f_is_unset = not root.follows(f_rule) and (root.f == 0 or root.follows("g + h"))
    # A constant added to every later g changes no decision of the search.
    least_g = min((row.g for row in below_root), default=0)
    starts_high = second is not None and second.g == least_g > 1
    is_shifted = counts_moves and h_is_unset and root == (0, 0, 0) and starts_high

    habits = {
        f"has its columns in the order {' '.join(order)}": order != "fgh",
        f"writes f as {f_rule}": f_rule != "g + h",
        "writes the depth as g, where best-first has 0": counts_moves and algorithm == "bfs",
        "starts with g = 1": counts_moves and root.g == 1,
        "gives the root h = 0": h_is_unset,
        f"counts g from {least_g:g} at the first move": is_shifted,
        "leaves the root's f unset": f_is_unset,
    }
    remarks = tuple(remark for remark, applies in habits.items() if applies)
    root_g = least_g - 1 if is_shifted else root.g
    return Columns(rows, f_rule, counts_moves, root_g, f_is_unset, remarks)


def _scores(triple: Triple, order: str) -> Scores:
    """A line's numbers, if its columns are in this order, such as "ghf"."""
    return Scores(triple[order.index("f")], triple[order.index("g")], triple[order.index("h")])


def _lines_following(f_rule: str, lines: Counter[Scores]) -> int:
    """How many of the lines have the f that the rule gives."""
    return sum(count for scores, count in lines.items() if scores.follows(f_rule))


class _Sample:
    """The first lines of a file, and how many of them each order of the columns explains."""

    def __init__(
        self,
        triples: Sequence[Triple | None],
        boards: Sequence[int],
        touches: Collection[int],
        algorithm: str,
    ) -> None:
        numbered = ((row, board) for row, board in zip(triples, boards, strict=True) if row)
        lines = list(islice(numbered, thresholds.COLUMN_SAMPLE_LINES))
        self._rows = [row for row, _ in lines]
        self._parents = [  # For each line, the earlier ones that are one touch away.
            [row for row, earlier in lines[:at] if earlier ^ board in touches]
            for at, (_, board) in enumerate(lines)
        ]
        self._is_best_first = algorithm == "bfs"
        self.f_rules = list(F_RULES) if self._is_best_first else ["g + h"]

    def best_order(self) -> str:
        """Ours, unless another explains both f and g on most lines, and explains more in all."""
        with_a_known_g = 1 + sum(map(bool, self._parents))  # The root, and lines with a parent.
        evidence: dict[str, float] = {}
        for order in _ORDERS:
            right_f, right_g = self._right_f(order), max(self.depths(order), self.zeros(order))
            if order == "fgh" or 2 * min(right_f, right_g) > with_a_known_g:
                penalty = 0 if order[0] == "f" else thresholds.MOVED_F_PENALTY
                evidence[order] = right_f + right_g - penalty
        return max(evidence, key=evidence.__getitem__)

    def depths(self, order: str) -> int:
        """The lines whose g is one more than a parent's, and the root if its g is 0 or 1."""
        g, lines = order.index("g"), zip(self._rows, self._parents, strict=True)
        steps = sum(any(close(parent[g] + 1, row[g]) for parent in own) for row, own in lines)
        return steps + (self._rows[0][g] in (0, 1))

    def zeros(self, order: str) -> int:
        """The lines whose g is 0, which only best-first may write throughout."""
        g = order.index("g")
        return sum(row[g] == 0 for row in self._rows) if self._is_best_first else 0

    def _right_f(self, order: str) -> int:
        """The most lines that one rule for f explains."""
        lines = Counter(_scores(row, order) for row in self._rows)
        return max(_lines_following(rule, lines) for rule in self.f_rules)
