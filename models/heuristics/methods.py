"""The methods of containers that are translated. Each takes the run, its owner and arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .changes import change, drop, extend, with_members
from .comparisons import certain, equal, item_where, positions
from .containers import (
    halves,
    indexed,
    items_of,
    looked_up,
    matches,
    require_character,
    require_hashable,
    spread,
)
from .logic import all_of, any_of, negated
from .merging import contents, select
from .ordering import sorted_list
from .paths import Run
from .tables import tabulate
from .terms import FALSE, Sum, Untranslatable, add_up
from .values import (
    Stream,
    Value,
    always,
    container,
    each,
    is_simple,
    kind_of,
    number,
)


def count(run: Run, owner: Value, wanted: Value, /) -> Value:
    """``owner.count(wanted)``."""
    if is_simple(owner) and is_simple(wanted):
        return tabulate(run, lambda items, item: items.count(item), owner, wanted)
    return number(add_up(_hits(run, owner, wanted)))


def index(run: Run, owner: Value, wanted: Value, /) -> Value:
    """``owner.index(wanted)``."""
    if is_simple(owner) and is_simple(wanted):
        return tabulate(run, lambda items, item: items.index(item), owner, wanted)
    hits = _hits(run, owner, wanted)
    run.fails_if(negated(any_of(hits)), "ValueError")
    return item_where(run, always(map(number, positions(contents(run, owner)))), hits)


def append(run: Run, owner: Value, item: Value, /) -> None:
    """``owner.append(item)``."""
    change(run, owner, contents(run, owner) + always([item]))


def insert(run: Run, owner: Value, at: Value, item: Value, /) -> None:
    """``owner.insert(at, item)``."""
    items = certain(contents(run, owner))
    if type(at) is not int:
        raise Untranslatable("insert is translated only at a fixed place")
    items.insert(at, item)
    change(run, owner, always(items))


def pop(run: Run, owner: Value, at: Value = -1, /) -> Value:
    """``owner.pop(at)``."""
    entries = contents(run, owner)
    hits = indexed(run, entries, at)
    drop(run, owner, hits)
    return item_where(run, entries, hits)


def remove(run: Run, owner: Value, wanted: Value, /) -> None:
    """``owner.remove(wanted)``, which takes out only the first."""
    if kind_of(owner) is set:
        require_hashable(run, wanted)
    seen, firsts = FALSE, []
    for hit in _hits(run, owner, wanted):
        firsts.append(all_of([hit, negated(seen)]))
        seen = any_of([seen, hit])
    run.fails_if(negated(seen), "an error")
    drop(run, owner, firsts)


def discard(run: Run, owner: Value, wanted: Value, /) -> None:
    """``owner.discard(wanted)``."""
    require_hashable(run, wanted)
    drop(run, owner, _hits(run, owner, wanted))


def add(run: Run, owner: Value, item: Value, /) -> None:
    """``owner.add(item)``."""
    change(run, owner, with_members(run, contents(run, owner), always([item])))


def sort(run: Run, owner: Value, /, *, key: Value = None, reverse: Value = False) -> None:
    """``owner.sort()``. Python empties the list meanwhile, which a key might see."""
    items = copy(run, owner)
    change(run, owner, ())
    change(run, owner, contents(run, sorted_list(run, items, key=key, reverse=reverse)))


def reverse(run: Run, owner: Value, /) -> None:
    """``owner.reverse()``."""
    change(run, owner, contents(run, owner)[::-1])


def copy(run: Run, owner: Value, /) -> Value:
    """``owner.copy()``."""
    return container(kind_of(owner), contents(run, owner))


def get(run: Run, owner: Value, key: Value, default: Value = None, /) -> Value:
    """``owner.get(key, default)``."""
    if all(map(is_simple, (owner, key, default))):
        return tabulate(run, dict.get, owner, key, default)
    found, value = looked_up(run, owner, key)
    return select(run, found, value, default)


def join(run: Run, glue: Value, parts: Value, /) -> Value:
    """``glue.join(parts)``."""
    entries = items_of(run, parts)
    if type(glue) is not str or any(kind_of(part) is not str for _, part in entries):
        raise Untranslatable("join is translated only for strings")
    if glue:
        entries = always(piece for part in certain(entries) for piece in (glue, part))[1:]
    return container(str, spread(run, entries))


def replace(run: Run, text: Value, old: Value, new: Value, /) -> Value:
    """``text.replace(old, new)``, of one character by one or none."""
    require_character(old)
    if new != "":
        require_character(new)
    parts = each(lambda own: select(run, equal(run, own, old), new, own), contents(run, text))
    run.spend(len(parts))
    return container(str, spread(run, parts))


def view(side: int | None, run: Run, owner: Value, /) -> Stream:
    """``keys`` (0), ``values`` (1) or ``items``. The dict must not change while it is read."""
    pairs, read = run.watched(lambda: contents(run, owner))
    return Stream(pairs if side is None else halves(run, pairs, side), read, is_view=True)


def _hits(run: Run, owner: Value, wanted: Value) -> list[Sum]:
    """For each entry, the condition that it is the wanted item."""
    if kind_of(owner) is str:
        require_character(wanted)
    return matches(run, contents(run, owner), wanted)


_SEARCHES: dict[str, Callable[..., Any]] = {"count": count, "index": index}
METHODS: dict[type, dict[str, Callable[..., Any]]] = {
    tuple: _SEARCHES,
    range: _SEARCHES,
    str: {**_SEARCHES, "join": join, "replace": replace},
    list: {
        **_SEARCHES,
        "append": append,
        "extend": extend,
        "insert": insert,
        "pop": pop,
        "remove": remove,
        "sort": sort,
        "reverse": reverse,
        "copy": copy,
    },
    set: {"add": add, "remove": remove, "discard": discard, "copy": copy},
    dict: {
        "get": get,
        "keys": partial(view, 0),
        "values": partial(view, 1),
        "items": partial(view, None),
        "copy": copy,
    },
}
