"""Python's arithmetic. What is linear and exact stays a sum, and CPython tabulates the rest."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from .logic import maximum, pick
from .paths import Run
from .tables import as_sums, fit_one_table, tabulate
from .terms import FALSE, Sum, Untranslatable, add_up, fixed, look_up
from .values import (
    FINEST,
    NUMBERS,
    SEQUENCES,
    Entries,
    Number,
    Value,
    as_number,
    bare,
    describe,
    kind_of,
    number,
    on_one_scale,
    require_short,
)

Operator = Callable[[Any, Any], Any]
_LARGEST_EXPONENT = 1024


def binary(run: Run, operation: Operator, left: Value, right: Value) -> Value:
    """``left + right`` and the like, for simple values."""
    result = None if fit_one_table(left, right) else _linear(operation, left, right)
    if result is None:
        return tabulate(run, partial(_checked, operation), left, right)
    run.spend(len(result.sum.terms) // 50 if isinstance(result, Number) else 0)
    return result


def negative(run: Run, value: Value) -> Value:
    """``-value``."""
    if isinstance(value, Number):
        return _multiplied(value, -1)
    return tabulate(run, operator.neg, value)


def absolute(run: Run, value: Value, /) -> Value:
    """``abs(value)``."""
    if isinstance(value, Number):
        return number(maximum([value.sum, -value.sum, FALSE]), value.scale, value.is_float)
    return tabulate(run, abs, value)


def whole(run: Run, value: Value) -> Sum:
    """The value as a whole-number sum, for an index or a count. A float counts as an error."""
    if isinstance(value, Number) and not value.is_float:
        return value.sum
    return look_up(tabulate(run, operator.index, value))


def total(run: Run, entries: Entries) -> Value:
    """Add up numbers. Sums that round are refused, as versions of Python round them differently."""
    run.spend(3 * len(entries))
    if not (scaled := on_one_scale(require_numbers(entries))):
        raise Untranslatable("a sum of rounded floats is not translated")
    sums, as_value = scaled
    return as_value(add_up(_or_else(entries, sums, FALSE)))


def extreme(entries: Entries, sign: int) -> Value:
    """The largest of the numbers that are present, or with a sign of -1 the smallest."""
    sums, as_value = as_sums(bare(entries))
    signed = [own * sign for own in sums]
    floor = fixed(min(own.bounds[0] for own in signed))  # It cannot win.
    return as_value(maximum(_or_else(entries, signed, floor)) * sign)


def require_numbers(entries: Entries) -> list[Value]:
    """The items of the entries. Refused if one is not a number."""
    for _, item in entries:
        if kind_of(item) is not int:
            raise Untranslatable(f"a number is needed where there is {describe(item)}")
    return bare(entries)


def _or_else(entries: Entries, sums: list[Sum], absent: Sum) -> list[Sum]:
    """Each entry's sum where the entry is present, and ``absent`` elsewhere."""
    return [pick(entry.present, own, absent) for entry, own in zip(entries, sums, strict=True)]


def _linear(operation: Operator, left: Value, right: Value) -> Value | None:
    """The result as a sum, if it is one."""
    if operation in (operator.add, operator.sub) and (scaled := on_one_scale([left, right])):
        sums, as_value = scaled
        return as_value(operation(*sums))
    if operation is operator.truediv and right in (1, 2, 4, 8, 16):  # These never round.
        return _multiplied(left, 1 / right)
    return _multiplied(left, right) if operation is operator.mul else None


def _multiplied(left: Value, right: Value) -> Value | None:
    """``left * right`` as a sum, if one factor is a constant or is 0 or 1."""
    first, second = as_number(left), as_number(right)
    if not first or not second or (scale := first.scale * second.scale) > FINEST:
        return None
    as_value = partial(number, scale=scale, is_float=first.is_float or second.is_float)
    for one, other in (first.sum, second.sum), (second.sum, first.sum):
        if not one.terms:
            return as_value(other * one.constant)
        if one.bounds == (0, 1) and other.terms:
            return as_value(pick(one, other, FALSE))
    return None


def _checked(operation: Operator, left: Any, right: Any) -> Any:
    """The operation on plain values, refused where it is huge or a float may be rounded."""
    if type(left) not in NUMBERS or type(right) not in NUMBERS:
        if operation is operator.mod and type(left) is str:
            raise Untranslatable("formatting a string is not translated")
        if operation is operator.mul:  # A repetition may fill the memory.
            sizes = (len(own) if type(own) in SEQUENCES else own for own in (left, right))
            require_short(math.prod(sizes))
        return operation(left, right)
    if operation in (operator.pow, operator.lshift) and abs(right) > _LARGEST_EXPONENT:
        raise Untranslatable(f"an exponent is over {_LARGEST_EXPONENT:,}")
    result = operation(left, right)
    numbers = left, right, result
    if float in map(type, numbers) and any(2**53 <= abs(n) < math.inf for n in numbers):
        raise Untranslatable("floats this large may be rounded")
    return result
