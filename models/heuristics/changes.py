"""Changing a list, set or dict. Only one that this call made may change, so h keeps no state."""

import operator
from collections.abc import Iterable

from .containers import halves, indexed, items_of, matches, require_hashable
from .logic import all_of, any_of, negated
from .merging import contents, select
from .paths import Run
from .tables import tabulate
from .terms import FALSE, TRUE, Sum, Untranslatable
from .values import (
    Box,
    Entries,
    Entry,
    Value,
    always,
    any_present,
    bare,
    container,
    describe,
    is_certain,
    is_plain,
    kind_of,
    not_translated,
    only_where,
    possible,
    require_short,
)
from .viewpoints import same


def change(run: Run, owner: Value, entries: Iterable[Entry]) -> None:
    """Give a container new contents, on this path."""
    if not isinstance(owner, Box):
        raise Untranslatable(f"{describe(owner)} that may outlive the call is changed")
    if owner.frozen:
        raise Untranslatable(
            f"{describe(owner)} that is cached, or chosen by the state, is changed"
        )
    require_short(len(kept := possible(entries)))
    run.store(owner, kept)


def set_item(run: Run, owner: Value, index: Value, value: Value) -> None:
    """``owner[index] = value``."""
    kind = kind_of(owner)
    if kind not in (list, dict):
        raise not_translated("setting an item", owner)
    entries = contents(run, owner)
    new: Iterable[Entry]
    if kind is dict:
        new = _with_pair(run, entries, TRUE, index, value)
    elif is_certain(entries) and is_plain(index):
        new = list(entries)
        tabulate(run, operator.setitem, new, index, Entry(TRUE, value))
    else:
        hits = zip(entries, indexed(run, entries, index), strict=True)
        new = (Entry(present, select(run, hit, value, item)) for (present, item), hit in hits)
    change(run, owner, new)


def dict_of(run: Run, pairs: Entries) -> Value:
    """A dict of these (key, value) entries."""
    known: Entries = ()
    for present, pair in pairs:
        known = _with_pair(run, known, present, *pair)
    return container(dict, known)


def with_members(run: Run, members: Entries, more: Entries) -> Entries:
    """A set's members after adding some."""
    for present, item in more:
        require_hashable(run, item)
        # A set has no order, so a member with the very same item can stand for both.
        at = next((at for at, own in enumerate(members) if same(own.item, item)), len(members))
        before, twin, after = members[:at], members[at : at + 1], members[at + 1 :]
        is_new = all_of([present, negated(any_of(matches(run, before + after, item)))])
        members = before + possible([Entry(any_of([is_new, any_present(twin)]), item)]) + after
    return members


def extend(run: Run, owner: Value, more: Value, /) -> None:
    """``owner.extend(more)``, where ``more`` must not be reading ``owner``."""
    stream = run.lazily(lambda: items_of(run, more))
    change(run, owner, contents(run, owner) + stream.entries)
    run.require_unchanged(stream)


def drop(run: Run, owner: Value, hits: list[Sum]) -> None:
    """Remove each entry from the container, on the states where its condition in ``hits`` holds."""
    change(run, owner, only_where(contents(run, owner), map(negated, hits)))


def _with_pair(run: Run, pairs: Entries, present: Sum, key: Value, value: Value) -> Entries:
    """A dict's pairs after ``d[key] = value`` where ``present`` holds. A key keeps its place."""
    require_hashable(run, key)
    hits = [all_of([present, hit]) for hit in matches(run, halves(run, pairs, 0), key)]
    new = [*pairs, Entry(all_of([present, negated(any_of(hits))]), _pair(key, value))]
    for at, hit in enumerate(hits):
        if hit is not FALSE:
            old_key, old = bare(contents(run, pairs[at].item))
            new[at] = Entry(pairs[at].present, _pair(old_key, select(run, hit, value, old)))
    return possible(new)


def _pair(key: Value, value: Value) -> Box:
    """A dict's item. It is never a plain tuple, so that key and value are merged separately."""
    return Box(tuple, always([key, value]))
