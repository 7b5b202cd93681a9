"""Reading containers: loops, indices, slices, keys and ``in``."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from .arithmetic import binary, whole
from .comparisons import (
    certain,
    equal,
    item_where,
    length,
    packed,
    positions,
    standing_at,
    truth,
)
from .logic import all_of, any_of, is_zero, negated, not_negative, pick, within
from .merging import contents, select
from .paths import UNSET, Run
from .tables import tabulate
from .terms import FALSE, Sum, Untranslatable
from .values import (
    SEQUENCES,
    Box,
    Entries,
    Entry,
    Number,
    Stream,
    Value,
    all_plain,
    any_equal,
    any_present,
    bare,
    cases_of,
    container,
    describe,
    each,
    is_certain,
    is_plain,
    is_simple,
    kind_of,
    not_translated,
    only_where,
)

SETS = (set, frozenset)


def items_of(run: Run, value: Value, in_any_order: bool = False) -> Entries:
    """The entries that a loop over the value would get. A dict gives its keys."""
    kind = kind_of(value)
    if kind in SETS and not in_any_order:
        raise Untranslatable("the order of a set is not translated")
    entries = contents(run, value)
    return halves(run, entries, 0) if kind is dict else entries


def halves(run: Run, pairs: Entries, side: int) -> Entries:
    """A dict's keys (0) or values (1)."""
    return each(lambda pair: contents(run, pair)[side].item, pairs)


def spread(run: Run, parts: Entries) -> Entries:
    """The entries of all the parts, each present only where its part is."""
    return tuple(
        Entry(all_of([present, own]), item)
        for present, part in parts
        for own, item in items_of(run, part)
    )


def for_each(run: Run, value: Value, body: Callable[[Value], object]) -> None:
    """Unroll a loop. What it runs over must not change meanwhile."""
    stream = run.lazily(lambda: items_of(run, value))
    for present, item in stream.entries:
        run.only_if(present, partial(body, item))
        run.require_unchanged(stream)


def results_of(run: Run, function: Callable[[Value], Value], entries: Entries) -> Entries:
    """``each`` for a function that runs the user's code, so only where the item is present."""
    run.spend(len(entries))
    return tuple(
        Entry(present, result)
        for present, item in entries
        for result in run.only_if(present, partial(function, item))
    )


def unless_empty(
    run: Run, entries: Entries, choose: Callable[[], Value], default: Value, error: str
) -> Value:
    """The chosen item. Where no entry is present, the default, or without one the error."""
    some = any_present(entries)
    if default is UNSET:
        run.fails_if(negated(some), error)
        return choose()
    return default if some is FALSE else select(run, some, choose(), default)


def unpacked(run: Run, value: Value, count: int) -> list[Value]:
    """The items for ``a, b = value``."""
    entries = packed(run, items_of(run, value))
    run.fails_if(negated(is_zero(length(entries) - count)), "ValueError")
    return bare(entries[:count])


def subscript(run: Run, owner: Value, index: Value) -> Value:
    """``owner[index]``."""
    if is_simple(owner):
        return tabulate(run, operator.getitem, owner, _as_one_value(run, index))
    if kind_of(owner) is dict:
        found, value = looked_up(run, owner, index)
        run.fails_if(negated(found), "KeyError")
        return value
    if kind_of(owner) not in SEQUENCES:
        raise not_translated("an item", owner)
    entries = contents(run, owner)
    if is_certain(entries) and is_plain(index):
        return tabulate(run, operator.getitem, entries, index).item
    if all_plain(entries):
        return tabulate(run, operator.getitem, bare(entries), index)
    return item_where(run, entries, indexed(run, entries, index))


def indexed(run: Run, entries: Entries, index: Value) -> list[Sum]:
    """For each entry, the condition that the index picks it. A negative one counts from the end."""
    count = length(entries)
    at = _from_the_start(whole(run, index), count)
    run.fails_if(negated(within(at, FALSE, count)), "IndexError")
    run.spend(4 * len(entries))
    return standing_at(positions(entries), at)


def sliced(run: Run, owner: Value, start: Value, stop: Value, step: Value) -> Value:
    """``owner[start:stop:step]``."""
    kind, bounds = kind_of(owner), (start, stop, step)
    if is_simple(owner) and kind is not list and all(map(is_simple, bounds)):
        return tabulate(run, _slice, owner, *bounds)
    if kind not in SEQUENCES:
        raise not_translated("a slice", owner)
    entries = contents(run, owner)
    if all(map(is_plain, bounds)) and (is_certain(entries) or bounds == (None, None, -1)):
        return container(kind, tabulate(run, _slice, entries, *bounds))
    if step is not None:
        raise Untranslatable("a slice with a step must not depend on the state")
    count = length(entries)
    low = FALSE if start is None else _from_the_start(whole(run, start), count)
    high = count if stop is None else _from_the_start(whole(run, stop), count)
    inside = (within(at, low, high) for at in positions(entries))
    return container(kind, only_where(entries, inside))


def looked_up(run: Run, owner: Value, key: Value) -> tuple[Sum, Value]:
    """Whether a dict has the key, and if so its value."""
    require_hashable(run, key)
    pairs = contents(run, owner)
    hits = matches(run, halves(run, pairs, 0), key)
    return any_of(hits), item_where(run, halves(run, pairs, 1), hits) if pairs else None


def matches(run: Run, entries: Entries, wanted: Value) -> list[Sum]:
    """For each entry, the condition that it is present and equals the wanted value."""
    run.spend(len(entries))
    return [all_of([present, equal(run, item, wanted)]) for present, item in entries]


def is_in(run: Run, wanted: Value, owner: Value) -> Sum:
    """``wanted in owner``."""
    if is_simple(owner) and is_simple(wanted):
        return truth(run, tabulate(run, operator.contains, owner, wanted))
    kind = kind_of(owner)
    if kind is str and type(wanted) is str and len(wanted) != 1:
        return _has_text(run, certain(contents(run, owner)), wanted)
    if kind is str:
        require_character(wanted)
    if kind in (dict, *SETS) or (isinstance(owner, Stream) and owner.is_view):
        require_hashable(run, wanted)
    return any_of(matches(run, items_of(run, owner, in_any_order=True), wanted))


def require_hashable(run: Run, value: Value) -> None:
    """Record the states on which Python would not take the value as a key."""
    if isinstance(value, Box) and value.kind in (tuple, str):
        for _, item in value.initial:
            require_hashable(run, item)
    elif not isinstance(value, Number):
        tabulate(run, hash, value)


def require_character(value: Value) -> None:
    """Refuse the value unless it is always a string of one character."""
    if not all(type(case) is str and len(case) == 1 for case in cases_of(value)):
        raise Untranslatable("only single characters are translated here")


def combined(run: Run, operation: object, left: Value, right: Value) -> Value:
    """``+`` and ``*`` on sequences, and ``-``, ``&`` and ``|`` on sets."""
    kinds = kind_of(left), kind_of(right)
    if set(kinds) <= set(SETS) and operation in (operator.sub, operator.or_, operator.and_):
        return container(kinds[0], _set_of(run, operation, left, right))
    if operation is operator.add and kinds[0] is kinds[1] and kinds[0] in SEQUENCES:
        return container(kinds[0], contents(run, left) + contents(run, right))
    items, times = (right, left) if kinds[0] is int else (left, right)
    if operation is operator.mul and kind_of(items) in SEQUENCES and type(times) is int:
        entries = binary(run, operator.mul, contents(run, items), times)
        run.spend(len(entries) // 20)
        return container(kind_of(items), entries)
    raise Untranslatable(
        f"this operator on {describe(left)} and {describe(right)} is not translated"
    )


def _set_of(run: Run, operation: object, left: Value, right: Value) -> Entries:
    """The members of a difference, a union or an intersection."""
    first, second = contents(run, left), contents(run, right)
    if operation is operator.or_:
        return first + _set_of(run, operator.sub, right, left)
    if operation is operator.and_:  # Python keeps the members of whichever set is smaller.
        first, second = each(any_equal, first), each(any_equal, second)
    shared = [any_of(matches(run, second, item)) for _, item in first]
    return only_where(first, shared if operation is operator.and_ else map(negated, shared))


def _has_text(run: Run, letters: list[Value], wanted: str) -> Sum:
    """Whether the wanted text occurs among the letters."""
    run.spend(len(letters) * len(wanted))
    return any_of(
        all_of(equal(run, letters[start + at], letter) for at, letter in enumerate(wanted))
        for start in range(len(letters) - len(wanted) + 1)
    )


def _slice(items: Any, *bounds: Any) -> Any:
    """``items[start:stop:step]``, for plain bounds."""
    return items[slice(*bounds)]


def _from_the_start(index: Sum, count: Sum) -> Sum:
    """The index, with a negative one turned into the position that it means."""
    return pick(not_negative(index), index, index + count)


def _as_one_value(run: Run, key: Value) -> Value:
    """A tuple such as ``(row, tile)`` as one table, so that CPython can look it up."""
    if not (isinstance(key, Box) and key.kind in (tuple, str)):
        return key
    parts = [_as_one_value(run, item) for item in certain(key.initial)]
    return tabulate(run, lambda *plain: plain if key.kind is tuple else "".join(plain), *parts)
