"""Changing a list, set or dict. Only one that this call made may change, so h keeps no state."""

import operator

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
    describe,
    is_certain,
    is_plain,
    kind_of,
    only_where,
    possible,
    require_short,
)
from .viewpoints import same


def change(run: Run, owner: Value, entries: Entries) -> None:
    """Give a container new contents, on this path."""
    if not isinstance(owner, Box):
        raise Untranslatable(f"{describe(owner)} that may outlive the call is changed")
    if owner.frozen:
        raise Untranslatable(
            f"{describe(owner)} that is cached, or chosen by the state, is changed"
        )
    require_short(len(entries))
    run.store(owner, possible(entries))


def set_item(run: Run, owner: Value, index: Value, value: Value) -> None:
    """``owner[index] = value``."""
    kind = kind_of(owner)
    if kind not in (list, dict):
        raise Untranslatable(f"an item of {describe(owner)} is set")
    entries = contents(run, owner)
    if kind is dict:
        change(run, owner, with_pair(run, entries, Entry(TRUE, index), value))
    elif is_certain(entries) and is_plain(index):
        at = tabulate(run, operator.getitem, range(len(entries)), index)
        change(run, owner, entries[:at] + always([value]) + entries[at + 1 :])
    else:
        hits = zip(entries, indexed(run, entries, index), strict=True)
        new = (Entry(present, select(run, hit, value, item)) for (present, item), hit in hits)
        change(run, owner, tuple(new))


def with_pair(run: Run, pairs: Entries, key: Entry, value: Value) -> Entries:
    """A dict's pairs after ``d[key] = value``. A key that is there keeps its place."""
    require_hashable(run, key.item)
    hits = [all_of([key.present, hit]) for hit in matches(run, halves(run, pairs, 0), key.item)]
    new = list(pairs)
    for at, hit in enumerate(hits):
        if hit is not FALSE:
            (_, old_key), (_, old) = contents(run, pairs[at].item)
            new[at] = Entry(pairs[at].present, _pair(old_key, select(run, hit, value, old)))
    return tuple(new) + _unless(hits, Entry(key.present, _pair(key.item, value)))


def with_members(run: Run, members: Entries, more: Entries) -> Entries:
    """A set's members after adding some."""
    for entry in more:
        require_hashable(run, entry.item)
        twin = next((at for at, (_, item) in enumerate(members) if same(item, entry.item)), None)
        hits = matches(run, members, entry.item)
        if twin is None:
            members += _unless(hits, entry)
        else:  # A set has no order, so one entry can stand for both.
            others = _unless(hits[:twin] + hits[twin + 1 :], entry)
            present = any_of(own.present for own in (members[twin], *others))
            members = (*members[:twin], Entry(present, entry.item), *members[twin + 1 :])
    return members


def extend(run: Run, owner: Value, more: Value, /) -> None:
    """``owner.extend(more)``, where ``more`` must not be reading ``owner``."""
    stream = run.lazily(lambda: items_of(run, more))
    change(run, owner, contents(run, owner) + stream.entries)
    run.require_unchanged(stream)


def drop(run: Run, owner: Value, hits: list[Sum]) -> None:
    """Remove each entry from the container, on the states where its condition in ``hits`` holds."""
    change(run, owner, only_where(contents(run, owner), map(negated, hits)))


def _unless(hits: list[Sum], entry: Entry) -> Entries:
    """The entry, present only on the states where none of the conditions in ``hits`` holds."""
    return only_where((entry,), [negated(any_of(hits))])


def _pair(key: Value, value: Value) -> Box:
    """A dict's item. It is never a plain tuple, so that key and value are merged separately."""
    return Box(tuple, always([key, value]), frozen=True)
