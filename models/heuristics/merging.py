"""One value in place of two: ``a if condition else b``, for every kind of value."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from .logic import all_of, negated, pick
from .paths import UNSET, Either, Run
from .tables import in_columns, listed_at, mapped, numbered
from .terms import FALSE, TRUE, Sum, Untranslatable
from .values import (
    MUTABLE,
    Box,
    Entries,
    Entry,
    Number,
    Stream,
    Table,
    Value,
    always,
    describe,
    is_plain,
    is_simple,
    kind_of,
    number,
    on_one_scale,
    possible,
    require_short,
    table,
)
from .viewpoints import same

CONTAINERS = (tuple, list, str, range, dict, set, frozenset)


def select(run: Run, condition: Sum, then: Value, otherwise: Value) -> Value:
    """The value that is ``then`` on the states where the condition holds."""
    if not condition.terms or then is otherwise:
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


def recall(run: Run, key: Any) -> Value:
    """Read a variable, and note the states on which it is still unset."""
    value, unset = _resolved(run, run.load(key), select)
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
        raise Untranslatable(f"the items of {describe(value)} are not translated")
    elif isinstance(value, Table):
        entries = _contents_of_table(value)
        run.spend(len(entries) * len(value.entries) // 4)
    else:
        entries = always(_items(value))
        run.spend(len(entries) // 4)
    run.spend(len(entries) // 20)
    return entries


def _items(plain: Any) -> list[Any]:
    """The items of a plain container."""
    require_short(len(plain))
    return list(plain.items() if type(plain) is dict else plain)


def _contents_of_table(value: Table) -> Entries:
    """The entries of a table of containers. Each is present where the container is long enough."""
    cases = Table(value.atom, [_items(case) for case in value.entries])
    longest = max(cases.entries, key=len)
    return tuple(
        Entry(
            mapped(cases, lambda case, at=at: len(case) > at),  # type: ignore[misc]
            table(value.atom, [case[at] if len(case) > at else spare for case in cases.entries]),
        )
        for at, spare in enumerate(longest)
    )


def _select_simple(run: Run, condition: Sum, then: Value, otherwise: Value) -> Value:
    """``select`` for two values that are no boxes: as a table, a sum, or an index into a list."""
    if is_plain(then) and same(then, otherwise):
        return then
    numbers = [value.sum for value in (then, otherwise) if isinstance(value, Number)]
    run.spend(3 + sum(len(own.terms) for own in numbers) // 20)
    if not numbers and (found := in_columns([Number(condition), then, otherwise])):
        atom, columns = found
        return table(atom, [a if holds else b for holds, a, b in zip(*columns, strict=True)])
    if scaled := on_one_scale([then, otherwise]):
        return number(pick(condition, *scaled[0]), *scaled[1:])
    positions, listed = numbered([then, otherwise])
    run.spend(len(listed))
    return listed_at(pick(condition, *positions), listed)


def _select_entries(run: Run, condition: Sum, then: Entries, otherwise: Entries) -> Entries:
    """Merge item by item. What only one side has is present only on that side."""
    merged = []
    for first, second in zip_longest(then, otherwise):
        if first is second:
            merged.append(first)
        elif second is None:
            merged.append(Entry(all_of([condition, first.present]), first.item))
        elif first is None:
            merged.append(Entry(all_of([negated(condition), second.present]), second.item))
        else:
            present = pick(condition, first.present, second.present)
            merged.append(Entry(present, select(run, condition, first.item, second.item)))
    return possible(merged)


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
