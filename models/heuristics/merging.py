"""One value in place of two: ``a if condition else b``, for every kind of value."""

from collections.abc import Callable
from itertools import starmap, zip_longest
from typing import Any

from .logic import all_of, either, negated, pick
from .paths import UNSET, Either, Local, Run
from .tables import as_sums
from .terms import FALSE, TRUE, Sum, Table, Untranslatable, as_lookup
from .values import (
    MUTABLE,
    Box,
    Entries,
    Entry,
    Number,
    Stream,
    Value,
    always,
    cases_of,
    describe,
    is_simple,
    kind_of,
    not_translated,
    possible,
    require_short,
)
from .viewpoints import applied, joint, mapped, same

CONTAINERS = (tuple, list, str, range, dict, set, frozenset)


def select(run: Run, condition: Sum, then: Value, otherwise: Value) -> Value:
    """The value that is ``then`` on the states where the condition holds."""
    if not condition.terms or same(then, otherwise):
        return otherwise if condition is FALSE else then
    if is_simple(then) and is_simple(otherwise):
        return _select_simple(run, condition, then, otherwise)
    kind = kind_of(then)
    if kind is not kind_of(otherwise) or kind not in CONTAINERS:
        raise Untranslatable(f"a value is either {describe(then)} or {describe(otherwise)}")
    # The result is a copy of both. That cannot be told from the real thing if none ever changes.
    run.copies += kind in MUTABLE
    for source in then, otherwise:
        if isinstance(source, Box):
            source.frozen = True
    merged = _select_entries(run, condition, contents(run, then), contents(run, otherwise))
    return Box(kind, merged, frozen=True)


def recall(run: Run, variable: Local) -> Value:
    """Read a variable, and note the states on which it is still unset."""
    value, unset = _resolved(run, run.load(variable), select)
    run.fails_if(unset, "UnboundLocalError")
    return value


def contents(run: Run, value: Value) -> Entries:
    """What a container holds now. A dict holds (key, value) pairs."""
    entries: Entries
    if isinstance(value, Box):
        stored = run.load(value) if value.kind in MUTABLE else value.initial
        entries = _resolved(run, stored, _select_entries)[0]
    elif isinstance(value, Stream):
        if value.used:
            raise Untranslatable("an iterator is used twice")
        run.require_unchanged(value)
        value.used, entries = True, value.entries
    elif kind_of(value) not in CONTAINERS:
        raise not_translated("reading the items", value)
    else:
        entries = _contents_of_table(value) if isinstance(value, Table) else always(_items(value))
        run.spend(len(entries) * len(cases_of(value)) // 4)
    run.spend(len(entries) // 20)
    return entries


def _items(plain: Any) -> list[Any]:
    """The items of a plain container."""
    require_short(len(plain))
    return list(plain.items() if type(plain) is dict else plain)


def _contents_of_table(value: Table) -> Entries:
    """The entries of a table of containers. Each is present where the container is long enough."""
    lists = applied(value, _items)

    def entry(at: int, spare: Any) -> Entry:
        """The item at one position. The spare one stands in where there is none."""
        item = applied(lists, lambda items: items[at] if len(items) > at else spare)
        return Entry(mapped(lists, lambda items: len(items) > at), item)

    return tuple(starmap(entry, enumerate(max(lists.cases, key=len))))


def _select_simple(run: Run, condition: Sum, then: Value, otherwise: Value) -> Value:
    """``select`` for two values that are no boxes: as a table if it can be, or else by sums."""
    run.spend(3)
    has_sum = Number in (type(then), type(otherwise))
    if not has_sum and (rows := joint([as_lookup(condition), then, otherwise])):
        return applied(rows, either)
    sums, as_value = as_sums([then, otherwise])
    value = as_value(pick(condition, *sums))
    run.spend(len(sums[0].terms) // 10 + len(cases_of(value)))
    return value


def _select_entries(run: Run, condition: Sum, then: Entries, otherwise: Entries) -> Entries:
    """Merge item by item. What only one side has is absent on the other."""

    def merged(first: Entry, second: Entry) -> Entry:
        """The two entries at one position, of which one may be None."""
        if first is second:
            return first
        first, second = first or Entry(FALSE, second.item), second or Entry(FALSE, first.item)
        present = pick(condition, first.present, second.present)
        return Entry(present, select(run, condition, first.item, second.item))

    return possible(starmap(merged, zip_longest(then, otherwise)))


def _resolved(run: Run, stored: Any, merge: Callable[..., Any]) -> tuple[Any, Sum]:
    """Merge what the paths stored into one value. Also gives the condition that none was stored."""
    if not isinstance(stored, Either):
        return stored, TRUE if stored is UNSET else FALSE
    if stored.merged:
        return stored.merged
    copies = run.copies
    cases, last = _cases(stored)
    value, unset = _resolved(run, last, merge)
    for condition, case in reversed(cases):
        own, own_unset = _resolved(run, case, merge)
        unset = pick(condition, own_unset, unset)
        if own is not UNSET:
            value = own if value is UNSET else merge(run, condition, own, value)
    if run.copies == copies:  # A copied list is right for this path only.
        stored.merged = value, unset
    return value, unset


def _cases(stored: Any) -> tuple[list[tuple[Sum, Any]], Any]:
    """Flatten nested ``Either``s into (condition, value) cases and a last value for "else"."""
    cases: list[tuple[Sum, Any]] = []
    remaining = TRUE
    while isinstance(stored, Either) and not stored.merged:
        condition, case, stored = stored.condition, stored.then, stored.otherwise
        if isinstance(case, Either) and not case.merged:
            condition, case, stored = negated(condition), stored, case
        remaining = all_of([remaining, negated(condition)])
        if remaining is FALSE:
            return cases, case
        cases.append((condition, case))
    return cases, stored
