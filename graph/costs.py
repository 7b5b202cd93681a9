"""Comparing and adding costs, so that the rounding of floats is never taken for a difference."""

import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Integral, Real

ROUNDING = 1e-11  # Floats that differ by less than this share of their size count as equal.
_EXACT_FLOATS = 2**50  # Below this, rounding does not turn one whole number into another.


def below(cost: float, other: float) -> bool:
    """Whether a cost is really less than another. Whole numbers are compared exactly.

    >>> 0.3 < 0.1 + 0.2, below(0.3, 0.1 + 0.2)
    (True, False)
    >>> below(10**18, 10**18 + 1)
    True
    """
    if cost >= other:
        return False
    if isinstance(other - cost, int) or (cost % 1 == other % 1 == 0 and other < _EXACT_FLOATS):
        return True
    return not math.isclose(cost, other, rel_tol=ROUNDING)


def total(costs: Sequence[float]) -> float:
    """The sum, which does not depend on the order of the costs."""
    plain = sum(costs)
    return plain if isinstance(plain, int) else math.fsum(costs)


def cost_text(cost: float) -> str:
    """A cost for people to read.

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
        return -math.inf if isinstance(value, Real) and value < 0 else math.inf
    except ValueError:
        return None
    if math.isnan(number):
        return None
    if isinstance(value, Integral):
        return int(value)
    return int(number) if number.is_integer() else number
