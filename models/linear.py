"""Linear expressions and constraints over numbered 0-1 variables, with whole coefficients.

Unlike OR-Tools' own, these never have a truth value. So whatever Python would decide before the
solver has chosen the variables, as ``and`` and ``max`` do, is an error and no silent mistake.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partialmethod
from numbers import Real
from typing import Any, NoReturn

from ..puzzles.board import NUMBER_LIMIT

INFINITE = 2**63 - 1  # In CP-SAT's domains. No sum comes within half of it.


def _refuse_truth(*_: object) -> NoReturn:
    """Stand in for the truth value that an expression of variables does not have yet."""
    raise ValueError(
        "it needs a variable's value too soon, as and, or, not, if, in, max and a < b < c do. "
        "List comparisons that must all hold, as in [a < b, b < c], or compare a sum"
    )


def _whole(number: Any) -> int:
    """A number as an int. The solver has no fractions."""
    if not isinstance(number, int):
        raise ValueError(f"expected a whole number, found {number!r:.40}; multiply fractions out")
    return int(number)


@dataclass(frozen=True, eq=False)
class Row:
    """The constraint that a sum of coefficients times variables lies in some intervals."""

    terms: Mapping[int, int]
    domain: list[int]  # The ends of the intervals, as CP-SAT writes them.

    __bool__ = __eq__ = _refuse_truth


@dataclass(frozen=True, eq=False)
class Linear:
    """A constant, plus a coefficient times each of some variables.

    >>> x, y = Linear({0: 1}), Linear({1: 1})
    >>> 2 * x + 1 == 4 - y
    Row(terms={0: 2, 1: 1}, domain=[3, 3])
    """

    terms: Mapping[int, int]
    constant: int = 0

    __bool__ = _refuse_truth

    def __add__(self, other: Any) -> Any:
        return total([self, other])

    def __mul__(self, factor: Any) -> "Linear":
        if isinstance(factor, Linear):
            raise ValueError("a product of variables is not linear")
        times = _whole(factor)
        return Linear({at: c * times for at, c in self.terms.items()}, self.constant * times)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Linear":
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def _within(self, rounded: Callable[[Any], int], ends: list[int], other: Any) -> Row:
        """The constraint that ``self - other`` lies in the intervals with these ends.

        The variables' sum is whole, so a bound such as 4.5 can be ``rounded`` with no change.
        """
        difference = self - (rounded(other) if isinstance(other, Real) else other)
        if sum(map(abs, difference.terms.values())) >= NUMBER_LIMIT:
            raise ValueError("its coefficients must have an absolute sum below 2^62")
        constant = max(-NUMBER_LIMIT, min(difference.constant, NUMBER_LIMIT))  # Beyond every sum.
        domain = [end if abs(end) == INFINITE else end - constant for end in ends]
        return Row(difference.terms, domain)

    __le__ = partialmethod(_within, math.floor, [-INFINITE, 0])
    __lt__ = partialmethod(_within, math.ceil, [-INFINITE, -1])
    __ge__ = partialmethod(_within, math.ceil, [0, INFINITE])
    __gt__ = partialmethod(_within, math.floor, [1, INFINITE])
    __eq__ = partialmethod(_within, _whole, [0, 0])
    __ne__ = partialmethod(_within, _whole, [-INFINITE, -1, 1, INFINITE])


def total(parts: Iterable[Any], start: Any = 0) -> Any:
    """Python's ``sum``, in linear time. An empty one is an expression, which can be compared."""
    parts = list(parts)
    if parts and not any(isinstance(part, Linear) for part in parts):
        return sum(parts, start)
    terms, constant = Counter[int](), 0
    for part in (start, *parts):
        if isinstance(part, Linear):
            terms.update(part.terms)
            constant += part.constant
        else:
            constant += _whole(part)
    return Linear(dict(terms), constant)


def variables(count: int) -> list[Linear]:
    """The variables numbered from 0."""
    return [Linear({at: 1}) for at in range(count)]


def weighted_sum(coefficients: Iterable[int], values: Iterable[Any]) -> Any:
    """The sum of products, of variables or of their values."""
    return total(map(operator.mul, coefficients, values))
