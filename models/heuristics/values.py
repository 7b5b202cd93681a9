"""What a Python expression can stand for, while the state is unknown.

A value that does not depend on the state is the plain Python object, and is never changed. The
others are ``Symbolic``. Two differences are not tracked, and code that could show them is refused:
True may stand for 1, and a whole float for an int (on which fewer operations raise, never more).
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .logic import all_of, table_term
from .terms import (
    FALSE,
    TRUE,
    Atom,
    Sum,
    Untranslatable,
    as_lookup,
    common_factor,
    divided,
    fixed,
    serial,
)
from .viewpoints import by_cell, same

Value = Any
NUMBERS = (bool, int, float)
MUTABLE = (list, dict, set)
LONGEST = 70_000  # Items in one container.
FINEST = 1 << 10  # Floats that are multiples of 1 / FINEST add up without rounding,
EXACT_BELOW = 2**26  # as long as they stay below this.


class Symbolic:
    """A value that Python must not compute on: it depends on the state, or may run user code."""


@dataclass(eq=False)
class Table(Symbolic):
    """A plain value for each value of one atom. CPython itself computes the entries."""

    atom: Atom
    entries: Sequence[Any]


class Cell(Table):
    """A cell of the state as the function got it. Its type is exact, which ``str`` needs."""


@dataclass(eq=False)
class Number(Symbolic):
    """``sum / scale``, where the scale is a power of two."""

    sum: Sum
    scale: int = 1
    is_float: bool = False


class Entry(NamedTuple):
    """An item that is in its container only on some states. In a dict it is a (key, value)."""

    present: Sum
    item: Value


Entries = tuple[Entry, ...]


@dataclass(eq=False)
class Box(Symbolic):
    """A list, tuple, string, set or dict. Two names for one list share one box, as in Python.

    Changes are kept in the memory of the path that made them.
    """

    kind: type
    initial: Entries
    frozen: bool = False
    born: int = field(default_factory=serial.__next__)


@dataclass(eq=False)
class Stream(Symbolic):
    """A generator, zip or the like, worked out at once although Python is lazy.

    That is the same thing if it is used once, and all that it ``read`` is unchanged by then.
    """

    entries: Entries
    read: dict[Any, Any]
    is_view: bool = False  # Of a dict.
    used: bool = False


@dataclass(eq=False)
class Outside(Symbolic):
    """A function, module or object from outside the call."""

    thing: Any
    name: str


@dataclass(eq=False)
class Instance(Symbolic):
    """An object that the call made. ``attributes`` is its dict."""

    kind: Outside
    attributes: Box


def is_plain(value: Value) -> bool:
    """Whether it is the same on every state, and CPython may work on it."""
    return not isinstance(value, Symbolic)


def is_simple(value: Value) -> bool:
    """Whether the value is plain, a table or a sum, so that a table could list its cases."""
    return isinstance(value, Table | Number) or not isinstance(value, Symbolic)


def always(items: Any) -> Entries:
    """Entries for items that are present on every state."""
    return tuple([Entry(TRUE, item) for item in items])


def bare(entries: Entries) -> list[Value]:
    """The items of the entries, without their conditions."""
    return [item for _, item in entries]


def each(function: Callable[[Value], Value], entries: Entries) -> Entries:
    """The function of each item, present where the item is."""
    return tuple(Entry(present, function(item)) for present, item in entries)


def possible(entries: Iterable[Entry]) -> Entries:
    """The entries, without those that are present on no state."""
    return tuple(entry for entry in entries if entry.present is not FALSE)


def is_certain(entries: Entries) -> bool:
    """Whether every entry is present on every state."""
    return all(entry.present is TRUE for entry in entries)


def all_plain(entries: Entries) -> bool:
    """Whether nothing about the entries depends on the state."""
    return all(present is TRUE and is_plain(item) for present, item in entries)


def only_where(entries: Entries, conditions: Iterable[Sum]) -> Entries:
    """The entries, each present only where its own condition also holds."""
    both = zip(entries, conditions, strict=True)
    return possible(Entry(all_of([present, holds]), item) for (present, item), holds in both)


def tuple_of(items: Iterable[Value]) -> Value:
    """A tuple of the items."""
    return container(tuple, always(items))


def cases_of(value: Value) -> Sequence[Any]:
    """Each plain value that a table or a plain value may be."""
    return value.entries if isinstance(value, Table) else [value]


def container(kind: type, entries: Entries) -> Value:
    """A new container, which is plain if it can neither change nor vary."""
    require_short(len(entries))
    if kind in (tuple, str) and all_plain(entries):
        return tuple(bare(entries)) if kind is tuple else "".join(bare(entries))
    return Box(kind, entries, frozen=kind not in MUTABLE)


def require_short(length: int) -> None:
    """Refuse a container that would take too long to unroll."""
    if length > LONGEST:
        raise Untranslatable(f"a sequence of over {LONGEST:,} items is too long to unroll")


def kind_of(value: Value) -> type:
    """Its type. All numbers count as ``int``."""
    if isinstance(value, Box):
        return value.kind
    if isinstance(value, Table):
        kinds = set(map(kind_of, value.entries))
        return kinds.pop() if len(kinds) == 1 else Table
    return int if isinstance(value, Number) or type(value) in NUMBERS else type(value)


def has_float(value: Value) -> bool:
    """Whether there may be a float anywhere in a number or a tuple."""
    if isinstance(value, Number):
        return value.is_float
    if isinstance(value, Box):
        return any(map(has_float, bare(value.initial)))
    if isinstance(value, Table) or type(value) in (tuple, frozenset):
        return any(map(has_float, value.entries if isinstance(value, Table) else value))
    return type(value) is float


def any_equal(key: Value) -> Value:
    """The key without its exact type, since a cache or ``&`` may swap it for an equal one."""
    if has_float(key):  # An int must never stand for a float.
        raise Untranslatable("a float is not translated in a cache's key, or in & of sets")
    if isinstance(key, Box):
        return container(key.kind, each(any_equal, key.initial))
    return Table(key.atom, key.entries) if isinstance(key, Cell) else key


def describe(value: Value) -> str:
    """The value's kind in words, for a refusal."""
    if isinstance(value, Outside):
        return f"{value.name} (of type {type(value.thing).__name__})"
    if isinstance(value, Instance):
        return f"an object of {value.kind.name}"
    names = {int: "a number", Table: "a value of varying type", Stream: "an iterator"}
    return names.get(kind := kind_of(value), f"a {kind.__name__.lower()}")


def table(atom: Atom, entries: Sequence[Any]) -> Value:
    """A table, or its one value if the atom makes no difference."""
    first = entries[0]
    if all(same(entry, first) for entry in entries):
        return first
    return Table(*by_cell((atom, entries)))


def number(total: Sum, scale: int = 1, is_float: bool = False) -> Value:
    """``total / scale`` in lowest terms, and plain if it is constant."""
    if (is_float or total.terms) and total.magnitude >= EXACT_BELOW:
        raise Untranslatable(f"a number may pass {EXACT_BELOW // scale:,}")
    if not total.terms:
        return total.constant / scale if is_float else total.constant
    factor = math.gcd(scale, total.constant, common_factor(total)) if scale > 1 else 1
    return Number(divided(total, factor), scale // factor, is_float)


def as_table(value: Value) -> Value:
    """A sum as a table of all its cases. A table or a plain value stays as it is."""
    if not isinstance(value, Number):
        return value
    atom, totals = as_lookup(value.sum)
    return Table(atom, [total / value.scale for total in totals] if value.is_float else totals)


def as_number(value: Value) -> Number | None:
    """The value as a sum, if it is a number on which addition is exact."""
    if isinstance(value, Number):
        return value
    entries = cases_of(value)
    kinds = set(map(type, entries))
    if not kinds.issubset(NUMBERS):
        return None
    scale = 1
    if float in kinds:
        if not all(abs(entry) < EXACT_BELOW for entry in entries):
            return None
        scale = max(float(entry).as_integer_ratio()[1] for entry in entries)
        if scale > FINEST:
            return None
        entries = [int(entry * scale) for entry in entries]
    total = table_term(value.atom, entries) if isinstance(value, Table) else fixed(entries[0])
    return Number(total, scale, float in kinds)


def on_one_scale(values: Sequence[Value]) -> tuple[list[Sum], int, bool] | None:
    """The values as sums over one scale, and whether any is a float. None if one is no sum."""
    numbers = []
    for value in values:
        if (found := as_number(value)) is None:
            return None
        numbers.append(found)
    scale, is_float = max(n.scale for n in numbers), any(n.is_float for n in numbers)
    if is_float and any(n.sum.magnitude >= EXACT_BELOW for n in numbers):
        return None
    return [n.sum * (scale // n.scale) for n in numbers], scale, is_float
