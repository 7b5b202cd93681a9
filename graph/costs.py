"""Comparing and adding costs, so that the rounding of floats is never taken for a difference."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from numbers import Integral, Rational, Real
from typing import Any

from ..puzzles.arguments import Item
from ..puzzles.words import tidy

ROUNDING = 1e-11  # Floats that differ by less than this share of their size count as equal.
EXACT_FLOATS = 2**50  # Below this, rounding does not turn one whole number into another.


def _exactly(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """Make a method of ``Ratio`` that applies the operation to exact fractions where it can."""

    def method(self: "Ratio", other: Any) -> Any:
        """Work on the fractions, where both numbers have one."""
        if not isinstance(other, int | Ratio):
            return operation(float(self), other)
        result = operation(self.exact, getattr(other, "exact", other))
        return result if isinstance(result, bool) else _from_fraction(result)

    return method


class Ratio(float):
    """A user's Fraction or Decimal. It adds and compares exactly, and is printed as a float.

    >>> third = as_number(Fraction(1, 3))
    >>> third + third + third, below(third, third + as_number(Decimal("1e-30")))
    (1, True)
    """

    exact: Fraction

    __add__ = __radd__ = _exactly(operator.add)
    __sub__, __rsub__ = _exactly(operator.sub), _exactly(lambda ours, other: other - ours)
    __eq__, __ne__ = _exactly(operator.eq), _exactly(operator.ne)
    __lt__, __le__ = _exactly(operator.lt), _exactly(operator.le)
    __gt__, __ge__ = _exactly(operator.gt), _exactly(operator.ge)
    __hash__ = float.__hash__


def _from_fraction(exact: Fraction) -> float:
    """An int if it is whole, and else a ``Ratio``."""
    if exact.denominator == 1:
        return exact.numerator
    ratio = Ratio(exact)
    ratio.exact = exact
    return ratio


def built_in(number: float) -> float:
    """The number in a built-in type, for a library that knows no other."""
    return float(number) if isinstance(number, Ratio) else number


def below(cost: float, other: float) -> bool:
    """Whether a cost is really less than another. Only plain floats may be rounded.

    >>> 0.3 < 0.1 + 0.2, below(0.3, 0.1 + 0.2)
    (True, False)
    >>> below(10**18, 10**18 + 1)
    True
    """
    if cost >= other:
        return False
    if type(other - cost) in (int, Ratio) or (cost % 1 == other % 1 == 0 and other < EXACT_FLOATS):
        return True
    return not math.isclose(cost, other, rel_tol=ROUNDING)


def total(costs: Sequence[float]) -> float:
    """The sum, which does not depend on the order of the costs."""
    in_order = sum(costs)
    return in_order if isinstance(in_order, int | Ratio) else math.fsum(costs)


def by_cost(items: Iterable[Item], cost: Callable[[Item], float]) -> list[list[Item]]:
    """The items in groups of rising cost. Costs that differ only by rounding share a group."""
    groups: list[list[Item]] = []
    for value, same in groupby(sorted(items, key=cost), cost):
        if not groups or below(cost(groups[-1][0]), value):
            groups.append([])
        groups[-1] += same
    return groups


def short_texts(*costs: float) -> list[str]:
    """Costs for people to read: six digits or three decimals, or as many as tell them apart.

    >>> short_texts(11.65685424949, 1234.56789), short_texts(1.0000001, 1.0000002, 1.0000002)
    (['11.6569', '1234.568'], ['1.0000001', '1.0000002', '1.0000002'])
    """
    in_full = [*map(cost_text, costs)]
    for digits in range(6, 12):
        texts = [short_text(cost, digits) for cost in costs]
        if len(set(texts)) == len(set(in_full)):
            return texts
    return in_full


def short_text(cost: float, digits: int = 6) -> str:
    """One cost for people to read: this many digits, or three decimals if that is more."""
    if isinstance(cost, int) or not abs(cost) < 10**8:
        return cost_text(cost)
    return f"{cost:.{max(digits, len(str(int(abs(cost)))) + 3)}g}"


def cost_text(cost: float) -> str:
    """A cost in full, but for the rounding of floats.

    >>> cost_text(0.1 + 0.2), cost_text(10**18), cost_text(4.0)
    ('0.3', '1000000000000000000', '4')
    """
    return str(cost) if isinstance(cost, int) else f"{cost:.12g}"


def as_number(value: object) -> float | None:
    """Any kind of number as an int, or a float where it is not whole. NaN is no number."""
    if hasattr(value, "dtype") and getattr(value, "shape", None) == ():
        value = value.item()  # type: ignore[attr-defined]
    if not isinstance(value, Real | Decimal):
        return None
    try:
        number = float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf
    except ValueError:
        return None
    if math.isnan(number):
        return None
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational | Decimal) and 0 < abs(number) < math.inf:
        return _from_fraction(Fraction(value))
    return tidy(number)
