"""``min``, ``max`` and ``sorted``."""

from functools import partial

from .arithmetic import extreme, require_numbers
from .comparisons import arranged, less
from .containers import SETS, items_of, results_of, unless_empty
from .logic import all_of, any_of, negated
from .merging import select
from .paths import UNSET, Run
from .tables import tabulate
from .terms import Untranslatable, add_up
from .values import (
    Box,
    Entries,
    Value,
    all_plain,
    bare,
    container,
    is_certain,
    is_plain,
    kind_of,
    tuple_of,
)


def best(sign: int, run: Run, /, *given: Value, key: Value = None, default: Value = UNSET) -> Value:
    """``max``, or with a sign of -1 ``min``."""
    if not given or (len(given) > 1 and default is not UNSET):
        run.fail("TypeError")
    entries, keys = _with_keys(run, given[0] if len(given) == 1 else tuple_of(given), key)

    def winner() -> Value:
        """The best item, on the states where there is one."""
        if all_plain(entries) and key is None:
            return tabulate(run, max if sign > 0 else min, bare(entries))
        if key is None and all(kind_of(item) is int for _, item in entries):
            return extreme(entries, sign)
        return _first_best(run, entries, keys, sign)

    return unless_empty(run, entries, winner, default, "ValueError")


def sorted_list(run: Run, given: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    """``sorted``. An item's place is the number of those that go before it."""
    if type(reverse) is not bool:
        raise Untranslatable("reverse must be True or False")
    entries, keys = _with_keys(run, given, key)
    if not all(map(_is_ordered, keys)):
        raise Untranslatable("only numbers, strings and tuples of them are sorted")
    if is_certain(entries) and all(map(is_plain, keys)):
        order = tabulate(
            run, lambda: sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
        )
        return container(list, tuple(entries[at] for at in order))
    run.spend(20 * len(entries) ** 2)
    places = []
    for at, own in enumerate(keys):
        before = []
        for other_at, (entry, other) in enumerate(zip(entries, keys, strict=True)):
            pair = (own, other) if reverse else (other, own)
            before.append(all_of([entry.present, less(run, *pair, or_equal=other_at < at)]))
        places.append(add_up(before))
    return container(list, arranged(run, entries, places))


def _with_keys(run: Run, given: Value, key: Value) -> tuple[Entries, list[Value]]:
    """The items, and what each is compared by. The order of a set of numbers does not matter."""
    entries = items_of(run, given, in_any_order=key is None)
    if kind_of(given) in SETS:
        require_numbers(entries)
    if key is None:
        return entries, bare(entries)
    keys, _ = run.watched(lambda: results_of(run, partial(run.call, key), entries))
    if len(keys) < len(entries):
        raise Untranslatable("the key fails on an item")
    return entries, bare(keys)


def _first_best(run: Run, entries: Entries, keys: list[Value], sign: int) -> Value:
    """Go through the items as Python does: a later one must be strictly better."""
    (seen, winner), record = entries[0], keys[0]
    for (present, item), key in zip(entries[1:], keys[1:], strict=True):
        better = less(run, record, key) if sign > 0 else less(run, key, record)
        wins = all_of([present, any_of([negated(seen), better])])
        winner, record = select(run, wins, item, winner), select(run, wins, key, record)
        seen = any_of([seen, present])
    return winner


def _is_ordered(key: Value) -> bool:
    """Whether ``<`` is a total order on such keys, as it is not on sets."""
    if isinstance(key, Box) and key.kind is tuple:
        return all(map(_is_ordered, bare(key.initial)))
    return all(map(_is_ordered, key)) if type(key) is tuple else kind_of(key) in (int, str)
