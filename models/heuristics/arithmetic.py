"""Python's arithmetic. What is linear and exact stays a sum, and CPython tabulates the rest."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from .logic import maximum, pick
from .paths import Run
from .tables import in_columns, listed_at, ranked, tabulate
from .terms import FALSE, Sum, Untranslatable, add_up, fixed
from .values import (
    FINEST,
    NUMBERS,
    Entries,
    Number,
    Value,
    as_number,
    bare,
    describe,
    is_plain,
    is_simple,
    kind_of,
    number,
    on_one_scale,
    require_short,
)

Operator = Callable[[Any, Any], Any]
_LARGEST_EXPONENT = 1024


def binary(run: Run, operation: Operator, left: Value, right: Value) -> Value:
    """``left + right`` and the like, for all but containers."""
    if is_simple(left) and is_simple(right) and not fit_one_table(left, right):
        linear = _LINEAR.get(operation)
        if linear and (result := linear(left, right)) is not None:
            run.spend(len(result.sum.terms) // 50 if isinstance(result, Number) else 0)
            return result
    return tabulate(run, _checked(operation), left, right)


def fit_one_table(*values: Value) -> bool:
    """Whether the values are all plain or tables on one atom, so that their result is a table."""
    if any(isinstance(value, Number) for value in values):
        return False
    return all(map(is_plain, values)) or in_columns(values) is not None


def negative(run: Run, value: Value) -> Value:
    """``-value``."""
    if isinstance(value, Number):
        return number(-value.sum, value.scale, value.is_float)
    return tabulate(run, operator.neg, value)


def absolute(run: Run, value: Value, /) -> Value:
    """``abs(value)``."""
    if isinstance(value, Number):
        return number(maximum([value.sum, -value.sum, FALSE]), value.scale, value.is_float)
    return tabulate(run, abs, value)


def whole(run: Run, value: Value) -> Sum:
    """The value as a whole-number sum, for an index or a count. A float counts as an error."""
    is_whole = isinstance(value, Number) and not value.is_float
    found = as_number(value if is_whole else tabulate(run, operator.index, value))
    assert found is not None
    return found.sum


def total(run: Run, entries: Entries) -> Value:
    """Add up numbers. Sums that round are refused, as versions of Python round them differently."""
    run.spend(3 * len(entries))
    scaled = on_one_scale(bare(require_numbers(entries)))
    if scaled is None:
        raise Untranslatable("a sum of rounded floats is not translated")
    sums, scale, is_float = scaled
    parts = [pick(entry.present, own, FALSE) for entry, own in zip(entries, sums, strict=True)]
    return number(add_up(parts), scale, is_float)


def extreme(entries: Entries, sign: int) -> Value:
    """The largest of the numbers that are present, or with a sign of -1 the smallest."""
    items = bare(entries)
    if scaled := on_one_scale(items):
        return number(_extreme_sum(entries, scaled[0], sign), *scaled[1:])
    ranks, listed = ranked(items)
    return listed_at(_extreme_sum(entries, ranks, sign), listed)


def require_numbers(entries: Entries) -> Entries:
    """Return the entries, or refuse them if one is not a number."""
    for _, item in entries:
        if kind_of(item) is not int:
            raise Untranslatable(f"a number is needed where there is {describe(item)}")
    return entries


def _extreme_sum(entries: Entries, sums: Sequence[Sum], sign: int) -> Sum:
    """The largest or smallest sum. An absent entry gets a value that cannot win."""
    signed = [own * sign for own in sums]
    floor = fixed(min(own.bounds[0] for own in signed))
    rivals = [pick(entry.present, own, floor) for entry, own in zip(entries, signed, strict=True)]
    return maximum(rivals) * sign


def _added(left: Value, right: Value, sign: int = 1) -> Value | None:
    """``left + sign * right`` as a sum, if it is one."""
    if not (scaled := on_one_scale([left, right])):
        return None
    (first, second), scale, is_float = scaled
    return number(first + second * sign, scale, is_float)


def _multiplied(left: Value, right: Value) -> Value | None:
    """``left * right`` as a sum, if one factor is a constant or is 0 or 1."""
    first, second = as_number(left), as_number(right)
    if first is None or second is None or first.scale * second.scale > FINEST:
        return None
    units = first.scale * second.scale, first.is_float or second.is_float
    for one, other in (first.sum, second.sum), (second.sum, first.sum):
        if not one.terms:
            return number(other * one.constant, *units)
    for one, other in (first.sum, second.sum), (second.sum, first.sum):
        if one.bounds == (0, 1):
            return number(pick(one, other, FALSE), *units)
    return None


def _halved(left: Value, right: Value) -> Value | None:
    """``left / right`` as a sum, if the divisor is a small power of two, which never rounds."""
    is_exact = type(right) in NUMBERS and right in (1, 2, 4, 8, 16)
    return _multiplied(left, 1 / right) if is_exact else None


_LINEAR: dict[Operator, Callable[[Value, Value], Value | None]] = {
    operator.add: _added,
    operator.sub: lambda left, right: _added(left, right, -1),
    operator.mul: _multiplied,
    operator.truediv: _halved,
}


def _checked(operation: Operator) -> Operator:
    """The operation on plain values, refused where it is huge or a float may be rounded."""

    @wraps(operation, assigned=["__name__"], updated=[])
    def checked(left: Any, right: Any) -> Any:
        """Apply it to one pair of values."""
        if type(left) not in NUMBERS or type(right) not in NUMBERS:
            _check_containers(operation, left, right)
            return operation(left, right)
        if operation in (operator.pow, operator.lshift) and abs(right) > _LARGEST_EXPONENT:
            raise Untranslatable(f"an exponent is over {_LARGEST_EXPONENT:,}")
        result = operation(left, right)
        numbers = left, right, result
        if float in map(type, numbers) and any(2**53 <= abs(n) < math.inf for n in numbers):
            raise Untranslatable("floats this large may be rounded")
        return result

    return checked


def _check_containers(operation: Operator, left: Any, right: Any) -> None:
    """Refuse formatting, and a repetition that would fill the memory."""
    if operation is operator.mod and type(left) is str:
        raise Untranslatable("formatting a string is not translated")
    for items, times in (left, right), (right, left):
        if operation is operator.mul and type(items) in (str, tuple, list) and type(times) is int:
            require_short(len(items) * times)
