"""Truth, equality and order, each as a condition on the state."""

import operator
from collections.abc import Callable, Iterable
from itertools import accumulate

from .logic import all_of, any_of, is_zero, negated, not_negative
from .merging import contents, select
from .paths import Run
from .tables import as_sums, fit_one_table, tabulate
from .terms import FALSE, TRUE, Sum, Table, Untranslatable, add_up, fixed
from .values import (
    SEQUENCES,
    Box,
    Entries,
    Entry,
    Number,
    Value,
    any_present,
    bare,
    describe,
    is_certain,
    is_plain,
    is_simple,
    kind_of,
    not_translated,
    only_where,
)
from .viewpoints import mapped


def truth(run: Run, value: Value) -> Sum:
    """``bool(value)``."""
    if isinstance(value, Number):
        return value.sum if value.sum.bounds == (0, 1) else negated(is_zero(value.sum))
    if isinstance(value, Box):
        return any_present(contents(run, value))
    if not is_simple(value):
        raise not_translated("the truth", value)
    return mapped(value, bool)


def identical(run: Run, left: Value, right: Value) -> Sum:
    """``left is right``, where one is None. Any other depends on where objects lie."""
    if left is not None and right is not None:
        raise Untranslatable("'is' is translated only with None")
    return mapped(right if left is None else left, lambda case: case is None)


def equal(run: Run, left: Value, right: Value) -> Sum:
    """``left == right``."""
    if is_plain(left) and is_plain(right):
        return fixed(left == right)
    if _is_tile(left) and _is_tile(right):  # Two cells never hold the same tile.
        return fixed(left.atom is right.atom)
    if is_simple(left) and is_simple(right):
        return _compared(run, operator.eq, left, right)
    kinds = kind_of(left), kind_of(right)
    if not set(kinds) <= {*SEQUENCES, int, type(None)}:
        raise Untranslatable(f"{describe(left)} is compared with {describe(right)}")
    if kinds[0] is not kinds[1]:
        return FALSE
    first, second = packed(run, contents(run, left)), packed(run, contents(run, right))
    run.spend(min(len(first), len(second)))
    items = (
        any_of([negated(one.present), equal(run, one.item, other.item)])
        for one, other in zip(first, second, strict=False)
    )
    return all_of([is_zero(length(first) - length(second)), *items])


def less(run: Run, left: Value, right: Value, or_equal: bool = False) -> Sum:
    """``left < right``, or ``left <= right``."""
    if is_simple(left) and is_simple(right):
        return _compared(run, operator.le if or_equal else operator.lt, left, right)
    if kind_of(left) is not kind_of(right) or kind_of(left) not in SEQUENCES:
        raise Untranslatable(f"{describe(left)} is ordered against {describe(right)}")
    first, second = certain(contents(run, left)), certain(contents(run, right))
    holds = fixed(len(first) < len(second) + or_equal)
    for one, other in reversed(list(zip(first, second, strict=False))):
        holds = any_of([less(run, one, other), all_of([equal(run, one, other), holds])])
    return holds


def length(entries: Entries) -> Sum:
    """The number of entries that are present."""
    return add_up(entry.present for entry in entries)


def positions(entries: Entries) -> list[Sum]:
    """For each entry, how many are present before it."""
    return list(accumulate((entry.present for entry in entries), initial=FALSE))[:-1]


def certain(entries: Entries) -> list[Value]:
    """The items of the entries. Refused if the state decides which of them are present."""
    if not is_certain(entries):
        raise Untranslatable("a length that depends on the state is not translated here")
    return bare(entries)


def packed(run: Run, entries: Entries) -> Entries:
    """The same sequence with its gaps closed, so that the k-th entry is the k-th item."""
    if is_certain(entries):
        return entries
    run.spend(len(entries) ** 2)
    return arranged(run, entries, positions(entries))


def arranged(run: Run, entries: Entries, places: list[Sum]) -> Entries:
    """The items that are present, with each moved to its place in a sequence without gaps."""
    count = length(entries)
    return tuple(
        Entry(not_negative(count - at - 1), item_where(run, entries, standing_at(places, at)))
        for at in range(len(entries))
    )


def standing_at(places: list[Sum], index: Sum | int) -> list[Sum]:
    """For each of the places, the condition that it equals the index."""
    return [is_zero(place - index) for place in places]


def item_where(run: Run, entries: Entries, chosen: Iterable[Sum]) -> Value:
    """The first item that is present and whose condition holds. Where none does, any item."""
    cases = only_where(entries, chosen)
    last = next((at for at, case in enumerate(cases) if case.present is TRUE), -1)
    value = (cases or entries)[last].item
    for condition, item in reversed(cases[:last]):
        value = select(run, condition, item, value)
    return value


def _compared(run: Run, operation: Callable[..., bool], left: Value, right: Value) -> Sum:
    """``==``, ``<`` or ``<=`` on simple values: by a table, or by the sign of their difference."""
    if fit_one_table(left, right) or {kind_of(left), kind_of(right)} != {int}:
        return truth(run, tabulate(run, operation, left, right))
    (first, second), _ = as_sums([left, right])
    if operation is operator.eq:
        return is_zero(first - second)
    return not_negative(second - first - (operation is operator.lt))


def _is_tile(value: Value) -> bool:
    """Whether it is the tile in some cell of a sliding puzzle."""
    if not isinstance(value, Table) or value.atom.kind != "cell" or not value.atom.duals:
        return False
    return list(value.cases) == list(range(value.atom.size))
