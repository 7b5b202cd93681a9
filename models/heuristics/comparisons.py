"""Truth, equality and order, each as a condition on the state."""

import operator
from itertools import accumulate

from .arithmetic import fit_one_table
from .logic import all_of, any_of, is_zero, negated, not_negative
from .merging import contents, select
from .paths import Run
from .tables import mapped, ranked, tabulate
from .terms import FALSE, TRUE, Sum, Untranslatable, Variable, add_up, fixed
from .values import (
    Box,
    Entries,
    Entry,
    Number,
    Table,
    Value,
    bare,
    describe,
    is_certain,
    is_plain,
    is_simple,
    kind_of,
    on_one_scale,
)

SEQUENCES = (tuple, list, str)


def truth(run: Run, value: Value) -> Sum:
    """``bool(value)``."""
    if isinstance(value, Number):
        return value.sum if value.sum.bounds == (0, 1) else negated(is_zero(value.sum))
    if isinstance(value, Box):
        return any_of(entry.present for entry in contents(run, value))
    if not is_simple(value):
        raise Untranslatable(f"the truth of {describe(value)} is not translated")
    return mapped(value, bool)


def is_none(value: Value) -> Sum:
    """``value is None``, which is the only ``is`` that does not depend on where objects lie."""
    return mapped(value, lambda case: case is None)


def equal(run: Run, left: Value, right: Value) -> Sum:
    """``left == right``."""
    if is_plain(left) and is_plain(right):
        return fixed(left == right)
    if _are_two_tiles(left, right):
        return FALSE
    if is_simple(left) and is_simple(right):
        difference = _difference(left, right)
        if difference is None:
            return truth(run, tabulate(run, operator.eq, left, right))
        return is_zero(difference)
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
        difference = _difference(right, left)
        if difference is None:
            return truth(run, tabulate(run, operator.le if or_equal else operator.lt, left, right))
        return not_negative(difference - (not or_equal))
    if kind_of(left) is not kind_of(right) or kind_of(left) not in SEQUENCES:
        raise Untranslatable(f"{describe(left)} is ordered against {describe(right)}")
    first, second = certain(contents(run, left)), certain(contents(run, right))
    holds = fixed(len(first) < len(second) + or_equal)
    for one, other in reversed(list(zip(first, second, strict=False))):
        holds = any_of([less(run, one, other), all_of([equal(run, one, other), holds])])
    return holds


def length(entries: Entries) -> Sum:
    """The number of entries that are present."""
    return fixed(len(entries)) if is_certain(entries) else add_up(e.present for e in entries)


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


def item_where(run: Run, entries: Entries, chosen: list[Sum]) -> Value:
    """The first item that is present and whose condition holds. Where none does, any item."""
    cases = []
    for (present, item), own in zip(entries, chosen, strict=True):
        if (condition := all_of([present, own])) is not FALSE:
            cases.append((condition, item))
        if condition is TRUE:
            break
    _, value = cases.pop() if cases else entries[-1]
    for condition, item in reversed(cases):
        value = select(run, condition, item, value)
    return value


def _difference(left: Value, right: Value) -> Sum | None:
    """A sum with the sign of ``left - right``. None where a table is better, or is needed."""
    if fit_one_table(left, right) or kind_of(left) is not int or kind_of(right) is not int:
        return None
    scaled = on_one_scale([left, right])
    first, second = (scaled or ranked([left, right]))[0]
    return first - second


def _are_two_tiles(left: Value, right: Value) -> bool:
    """Whether they are two cells of a sliding puzzle, which never hold the same tile."""
    if not (isinstance(left, Table) and isinstance(right, Table)) or left.atom is right.atom:
        return False
    return all(
        isinstance(own.atom, Variable)
        and own.atom.is_cell
        and own.atom.duals
        and list(own.entries) == list(range(own.atom.size))
        for own in (left, right)
    )
