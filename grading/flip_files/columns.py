"""Find f, g and h among the fields of a search file's lines."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...puzzles.flip import touches

ROUNDING = 0.0051  # Fractions may be printed with two decimals.
_SAMPLE_LINES = 100  # These show which column is g.

# How f may follow from g and h. Only best-first may use any but the first.
F_RULES: dict[str, Callable[[float, float], float]] = {
    "g + h": lambda g, h: g + h,
    "h": lambda g, h: h,
    "0": lambda g, h: 0,
}
_NUMBER = re.compile(r"(?i)-?(\d+\.?\d*(e[-+]?\d+)?|inf)")


class Numbers(NamedTuple):
    """The three numbers of one line."""

    f: float
    g: float
    h: float

    def follows(self, f_rule: str) -> bool:
        """Whether f is what the rule makes of g and h."""
        return close(self.f, F_RULES[f_rule](self.g, self.h))

    def swapped(self) -> "Numbers":
        """The numbers of a line whose columns are f h g."""
        return Numbers(self.f, self.h, self.g)


def close(found: float, expected: float) -> bool:
    """Whether a printed number stands for the expected one."""
    return math.isclose(found, expected, rel_tol=1e-12, abs_tol=ROUNDING)


def numbers_of(heads: Sequence[str]) -> list[Numbers | None]:
    """Each line's three numbers in the order written, or None if it has more or fewer.

    >>> numbers_of(["0 3 0 3", "B2", "A1 3 1 2"])
    [Numbers(f=3.0, g=0.0, h=3.0), None, Numbers(f=3.0, g=1.0, h=2.0)]
    """
    rows = list(map(cache(_three_numbers), heads))
    root = heads[0].split()
    if len(root) == 4:  # Its label is a number too, and stands where the last line's does.
        is_label_last = root[0] != "0" or not _NUMBER.fullmatch(heads[-1].rpartition(" ")[2])
        rows[0] = _three_numbers(" ".join(root[:3] if is_label_last else root[1:]))
    return rows


def _three_numbers(head: str) -> Numbers | None:
    """The numbers among a line's fields, if there are exactly three."""
    numbers = list(map(float, filter(_NUMBER.fullmatch, head.split())))
    return Numbers(*numbers) if len(numbers) == 3 else None


def is_h_before_g(
    rows: Sequence[Numbers], boards: Sequence[int], size: int, may_be_zero: bool
) -> bool:
    """Whether the last column looks more like g than the second does, on a file's first lines.

    A g begins at 0 or 1 and is one more than a neighbour's, or in best-first ``may_be_zero``.
    """

    def lines_like_g(column: tuple[float, ...]) -> int:
        count = int(column[0] in (0, 1))
        earlier = set()
        for board, g in zip(boards, column, strict=False):
            count += any((board ^ touch, g - 1) in earlier for touch in touches(size))
            earlier.add((board, g))
        return max(count, column.count(0)) if may_be_zero else count

    _, second, last = zip(*rows[:_SAMPLE_LINES], strict=True)
    if may_be_zero and lines_like_g(last) == lines_like_g(second) == len(last):
        # Zeros stand beside depths. If the depths were h, best-first would never let them fall.
        return any(later.h < earlier.h for earlier, later in pairwise(rows))
    return lines_like_g(last) > lines_like_g(second)


def commonest_f_rule(rows: Counter[Numbers]) -> str:
    """The rule for f that most of these lines follow."""
    return max(F_RULES, key=lambda rule: sum(rows[row] for row in rows if row.follows(rule)))
