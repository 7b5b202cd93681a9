"""``range``, ``zip`` and the other functions that give something to loop over."""

import itertools
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from .arithmetic import whole
from .comparisons import certain, item_where, length, packed, positions, truth
from .containers import items_of, results_of, spread, unless_empty
from .logic import all_of, is_zero, negated, within
from .paths import UNSET, Run
from .tables import tabulate
from .terms import FALSE, TRUE, Sum, Untranslatable, fixed
from .values import (
    LONGEST,
    SEQUENCES,
    Box,
    Entries,
    Entry,
    Stream,
    Value,
    always,
    bare,
    each,
    is_plain,
    kind_of,
    not_translated,
    number,
    possible,
    require_short,
    tuple_of,
)


def range_of(run: Run, first: Value, last: Value = UNSET, step: Value = 1, /) -> Value:
    """``range``. If its ends depend on the state, it is each number that might lie between them."""
    if last is UNSET:
        first, last = 0, first
    if all(map(is_plain, (first, last, step))):
        return tabulate(run, range, first, last, step)
    if type(step) is not int or not step or (abs(step) > 1 and not is_plain(first)):
        raise Untranslatable("this range's step is not translated")
    sign = 1 if step > 0 else -1
    start, stop = whole(run, first) * sign, whole(run, last) * sign
    require_short(stop.bounds[1] - start.bounds[0])
    candidates = range(start.bounds[0], stop.bounds[1], abs(step))
    run.spend(10 * len(candidates))
    entries = (Entry(within(fixed(at), start, stop), at * sign) for at in candidates)
    return Box(range, tuple(entries))


def enumerated(run: Run, items: Value, /, start: Value = 0) -> Stream:
    """``enumerate``."""
    first = whole(run, start)

    def pairs() -> Entries:
        """Each item with the count of those before it."""
        entries = items_of(run, items)
        both = zip(entries, positions(entries), strict=True)
        return tuple(Entry(e.present, tuple_of([number(at + first), e.item])) for e, at in both)

    return run.lazily(pairs)


def zipped(run: Run, /, *given: Value, strict: Value = False) -> Stream:
    """``zip``."""
    is_strict = truth(run, strict)
    return run.lazily(lambda: each(tuple_of, _rows(run, given, is_strict)))


def mapped_over(run: Run, function: Value, first: Value, /, *more: Value) -> Stream:
    """``map``."""
    given = first, *more
    return run.lazily(
        lambda: results_of(run, lambda row: run.call(function, *row), _rows(run, given))
    )


def filtered(run: Run, function: Value, items: Value, /) -> Stream:
    """``filter``."""

    def kept(item: Value) -> Box:
        """The item alone in a tuple, where it passes the test."""
        test = item if function is None else run.call(function, item)
        return Box(tuple, (Entry(truth(run, test), item),))

    return run.lazily(lambda: possible(spread(run, results_of(run, kept, items_of(run, items)))))


def backwards(run: Run, items: Value, /) -> Stream:
    """``reversed``."""
    if kind_of(items) not in (*SEQUENCES, range):
        raise not_translated("reversed", items)
    return run.lazily(lambda: items_of(run, items)[::-1])


def first_item(run: Run, stream: Value, default: Value = UNSET, /) -> Value:
    """``next``. It uses the iterator up, so a second ``next`` on it is refused."""
    if not isinstance(stream, Stream) or stream.is_view:
        raise not_translated("next", stream)
    entries = items_of(run, stream)
    first = partial(item_where, run, entries, [TRUE] * len(entries))
    return unless_empty(run, entries, first, default, "StopIteration")


def flattened(run: Run, parts: Value, /) -> Stream:
    """``itertools.chain.from_iterable``."""
    return run.lazily(lambda: spread(run, items_of(run, parts)))


def chained(run: Run, /, *parts: Value) -> Stream:
    """``itertools.chain``."""
    return flattened(run, tuple_of(parts))


def product(run: Run, /, *given: Value, repeat: Value = 1) -> Stream:
    """``itertools.product``."""
    pools = [items_of(run, items) for items in given]
    return _tuples(run, itertools.product(*pools, repeat=_small(repeat)))


def selections(choose: Callable[..., Any], run: Run, items: Value, size: Value, /) -> Stream:
    """``itertools.combinations`` or ``permutations``."""
    return _tuples(run, choose(items_of(run, items), _small(size)))


def pairwise(run: Run, items: Value, /) -> Stream:
    """``itertools.pairwise``."""
    return run.lazily(
        lambda: always(map(tuple_of, itertools.pairwise(certain(items_of(run, items)))))
    )


def _rows(run: Run, given: Iterable[Value], strict: Sum = FALSE) -> Entries:
    """Rows of the first items, the second items and so on, as ``zip`` would give them."""
    columns = [items_of(run, items) for items in given]
    if len(columns) > 1:
        even = all_of(is_zero(length(column) - length(columns[0])) for column in columns)
        run.fails_if(all_of([strict, negated(even)]), "ValueError")
        columns = [packed(run, column) for column in columns]
    return tuple(map(_row, zip(*columns, strict=False)))


def _row(entries: Entries) -> Entry:
    """Several entries as one, which is present when all are."""
    return Entry(all_of(entry.present for entry in entries), bare(entries))


def _tuples(run: Run, choices: Iterable[Entries]) -> Stream:
    """A stream of tuples. These functions copy their input at once, so it may change later."""
    rows = tuple(map(_row, itertools.islice(choices, LONGEST + 1)))
    require_short(len(rows))
    run.spend(len(rows))
    return Stream(each(tuple_of, rows), {})


def _small(count: Value) -> int:
    """Return the length of the tuples to make, or refuse it unless it is a small constant."""
    if type(count) is not int or not 0 <= count <= 32:
        raise Untranslatable("the length of these tuples must be a small fixed number")
    return count
