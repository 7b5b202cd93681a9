"""What a Python expression can stand for, while the state is unknown.

A value that does not depend on the state is the plain Python object, and is never changed. The
others are ``Symbolic``. Two differences are not tracked, and code that could show them is refused:
True may stand for 1, and a whole float for an int (on which fewer operations raise, never more).
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from .logic import all_of, any_of
from .terms import (
    FALSE,
    TRUE,
    Sum,
    Symbolic,
    Table,
    Untranslatable,
    as_lookup,
    common_factor,
    divided,
    serial,
)
from .viewpoints import applied, mapped

Value = Any
NUMBERS = (bool, int, float)
MUTABLE = (list, dict, set)
SEQUENCES = (tuple, list, str)
LONGEST = 70_000  # Items in one container.
FINEST = 1 << 10  # Floats that are multiples of 1 / FINEST add up without rounding,
EXACT_BELOW = 2**26  # as long as they stay below this.

Encoded = tuple[list[Sum], Callable[[Sum], Value]]
"""Some values as sums, and the function that turns such a sum back into a value."""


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
    frozen: bool = False  # It is a list, set or dict that must not change.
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
class Function(Symbolic):
    """A user's function with its scope, or a method with its owner. ``call`` translates a call."""

    call: Callable[..., Value]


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
    return isinstance(value, Table | Number) or is_plain(value)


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


def any_present(entries: Entries) -> Sum:
    """The condition that the container is not empty."""
    return any_of(entry.present for entry in entries)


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
    return value.cases if isinstance(value, Table) else [value]


def container(kind: type, entries: Entries) -> Value:
    """A new container, which is plain if it can neither change nor vary."""
    require_short(len(entries))
    if kind in (tuple, str) and all_plain(entries):
        return tuple(bare(entries)) if kind is tuple else "".join(bare(entries))
    return Box(kind, entries)


def require_short(length: int) -> None:
    """Refuse a container that would take too long to unroll."""
    if length > LONGEST:
        raise Untranslatable(f"a sequence of over {LONGEST:,} items is too long to unroll")


def kind_of(value: Value) -> type:
    """Its type. All numbers count as ``int``."""
    if isinstance(value, Box):
        return value.kind
    if isinstance(value, Table):
        kinds = set(map(kind_of, value.cases))
        return kinds.pop() if len(kinds) == 1 else Table
    return int if isinstance(value, Number) or type(value) in NUMBERS else type(value)


def has_float(value: Value) -> bool:
    """Whether there may be a float anywhere in a number or a tuple."""
    match value:
        case Number():
            return value.is_float
        case Box():
            return has_float(tuple(bare(value.initial)))
        case Table(cases=parts) | tuple(parts) | frozenset(parts):
            return any(map(has_float, parts))
    return type(value) is float


def any_equal(key: Value) -> Value:
    """The key without its exact type, since a cache or ``&`` may swap it for an equal one."""
    if has_float(key):  # An int must never stand for a float.
        raise Untranslatable("a float is not translated in a cache's key, or in & of sets")
    if isinstance(key, Box):
        return container(key.kind, each(any_equal, key.initial))
    return Table(key.atom, key.cases) if isinstance(key, Cell) else key


def describe(value: Value) -> str:
    """The value's kind in words, for a refusal."""
    if isinstance(value, Outside):
        return f"{value.name} (of type {type(value.thing).__name__})"
    if isinstance(value, Instance):
        return f"an object of {value.kind.name}"
    names = {int: "a number", Table: "a value of varying type", Stream: "an iterator"}
    return names.get(kind := kind_of(value), f"a {kind.__name__.lower()}")


def not_translated(what: str, value: Value) -> Untranslatable:
    """The refusal of an operation on this kind of value."""
    return Untranslatable(f"{what} of {describe(value)} is not translated")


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
    totals = as_lookup(value.sum)
    return applied(totals, lambda total: total / value.scale) if value.is_float else totals


def as_number(value: Value) -> Number | None:
    """The value as a sum, if it is a number on which addition is exact."""
    if isinstance(value, Number):
        return value
    cases = cases_of(value)
    kinds = set(map(type, cases))
    if not kinds.issubset(NUMBERS):
        return None
    if float not in kinds:
        return Number(mapped(value, int))
    if max(map(abs, cases)) >= EXACT_BELOW:
        return None
    scale = max(case.as_integer_ratio()[1] for case in cases)
    if scale > FINEST:
        return None
    return Number(mapped(value, lambda case: int(case * scale)), scale, True)


def on_one_scale(values: Sequence[Value]) -> Encoded | None:
    """The values as sums over one scale, on which they add up exactly. None if they do not."""
    numbers = list(filter(None, map(as_number, values)))
    is_float = any(own.is_float for own in numbers)
    may_round = is_float and any(own.sum.magnitude >= EXACT_BELOW for own in numbers)
    if may_round or len(numbers) < len(values):
        return None
    scale = max(own.scale for own in numbers)
    sums = [own.sum * (scale // own.scale) for own in numbers]
    return sums, partial(number, scale=scale, is_float=is_float)
