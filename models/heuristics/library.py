"""The built-in and library functions that are translated. Calling any other is refused."""

import itertools
import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from . import iterators
from .arithmetic import Operator, absolute, binary, total
from .changes import with_members, with_pair
from .comparisons import certain, equal, length, truth
from .containers import combined, items_of, unpacked
from .logic import all_of, any_of, negated
from .merging import CONTAINERS, contents
from .methods import copy
from .objects import namespace
from .ordering import best, sorted_list
from .outside import library_name
from .paths import Run
from .tables import tabulate
from .terms import Untranslatable
from .values import (
    MUTABLE,
    Box,
    Cell,
    Entries,
    Entry,
    Number,
    Outside,
    Value,
    always,
    container,
    describe,
    each,
    has_float,
    is_simple,
    kind_of,
    number,
    tuple_of,
)

_KINDS = {kind.__name__: kind for kind in (*CONTAINERS, int)}
_ROUNDERS = (int, round, math.floor, math.ceil, math.trunc)
_PURE = (float, ord, math.sqrt, math.isqrt, math.fabs, math.hypot, math.pow, math.gcd)
_PURE += (math.log, math.log2, math.exp)  # type: ignore[assignment]


def operate(operation: Operator, run: Run, left: Value, right: Value, /) -> Value:
    """Translate a binary operator, on containers or on anything else."""
    if isinstance(left, Box) or isinstance(right, Box) or list in (type(left), type(right)):
        return combined(run, operation, left, right)
    return binary(run, operation, left, right)


def dict_of(run: Run, pairs: Entries) -> Value:
    """A dict of these (key, value) entries."""
    known: Entries = ()
    for present, (key, value) in pairs:
        known = with_pair(run, known, Entry(present, key), value)
    return container(dict, known)


def _tabulated(function: Callable[..., Any], run: Run, /, *arguments: Value) -> Value:
    """Translate a pure function such as ``math.sqrt``, by a table of its results."""
    if function in _ROUNDERS and len(arguments) == 1:
        (value,) = arguments
        if isinstance(value, Number) and value.scale == 1:
            return Number(value.sum)
    # Rounding to tens would tell a large int from the float that stands for it.
    if function is round and not all(type(n) is int and 0 <= n < 20 for n in arguments[1:]):
        raise Untranslatable("round is translated only to a few fixed digits after the point")
    return tabulate(run, function, *arguments)


def _len(run: Run, items: Value, /) -> Value:
    """``len``."""
    if isinstance(items, Box):
        return number(length(contents(run, items)))
    return tabulate(run, len, items)


def _sum(run: Run, items: Value, /, start: Value = 0) -> Value:
    """``sum`` of numbers, or of rows to make one sequence."""
    if kind_of(start) not in (list, tuple):
        return total(run, always([start]) + items_of(run, items, in_any_order=True))
    for row in certain(items_of(run, items)):
        start = combined(run, operator.add, start, row)
    return start


def _any(run: Run, items: Value, /) -> Value:
    """``any``."""
    entries = items_of(run, items, in_any_order=True)
    return number(any_of([all_of([present, truth(run, item)]) for present, item in entries]))


def _all(run: Run, items: Value, /) -> Value:
    """``all``."""
    entries = items_of(run, items, in_any_order=True)
    return number(all_of([any_of([negated(there), truth(run, item)]) for there, item in entries]))


def _divmod(run: Run, left: Value, right: Value, /) -> Value:
    """``divmod``."""
    return tuple_of(binary(run, part, left, right) for part in (operator.floordiv, operator.mod))


def _collected(kind: type, run: Run, items: Value = (), /) -> Value:
    """``list``, ``tuple``, ``set`` or ``frozenset``."""
    if kind in (list, tuple):
        return container(kind, items_of(run, items))
    return container(kind, with_members(run, (), items_of(run, items, in_any_order=True)))


def _dict(run: Run, given: Value = (), /) -> Value:
    """``dict``."""
    if kind_of(given) is dict:
        return copy(run, given)
    return dict_of(run, each(lambda pair: unpacked(run, pair, 2), items_of(run, given)))


def _str(run: Run, value: Value, /) -> Value:
    """``str``, only of a value whose exact type is known: 1, 1.0 and True print differently."""
    if kind_of(value) is str:
        return value
    if isinstance(value, Cell) or (type(value) is int and value not in (0, 1)):
        return tabulate(run, str, value)
    raise Untranslatable("str is translated only for an unchanged cell of the state")


def _isinstance(run: Run, value: Value, kinds: Value, /) -> bool:
    """``isinstance`` with types of containers, and with int where no float could stand for one."""
    listed = certain(contents(run, kinds)) if kind_of(kinds) is tuple else [kinds]
    names = [library_name(own.thing) if isinstance(own, Outside) else None for own in listed]
    if kind_of(value) not in _KINDS.values() or not all(name in _KINDS for name in names):
        raise Untranslatable("isinstance is translated only for int and for containers")
    if "int" in names and has_float(value):
        raise Untranslatable("isinstance of a float is not translated")
    return kind_of(value).__name__ in names


def _copied(run: Run, value: Value, /) -> Value:
    """``copy.copy``."""
    kind = kind_of(value)
    if kind not in (*CONTAINERS, int):
        raise Untranslatable(f"a copy of {describe(value)} is not translated")
    return copy(run, value) if kind in MUTABLE else value


def _deeply_copied(run: Run, value: Value, /) -> Value:
    """``copy.deepcopy``. A list that occurs twice is copied once, as in Python."""
    copies: dict[int, tuple[Value, Value]] = {}

    def copied(part: Value) -> Value:
        """Copy one part of the value, and all that it holds."""
        kind = kind_of(part)
        if kind in (int, str, type(None)):
            return part
        if kind not in (list, tuple) or (is_simple(part) and type(part) is not kind):
            raise Untranslatable(f"a deep copy of {describe(part)} is not translated")
        if id(part) not in copies:
            entries = each(copied, contents(run, part))
            copies[id(part)] = part, container(kind, entries)
            if isinstance(part, Box) and part.frozen and kind is list:
                raise Untranslatable("a deep copy of a list chosen by the state is not translated")
        return copies[id(part)][1]

    return copied(value)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    **{str(library_name(pure)): partial(_tabulated, pure) for pure in (*_ROUNDERS, *_PURE)},
    **{kind.__name__: partial(_collected, kind) for kind in (list, tuple, set, frozenset)},
    "abs": absolute,
    "all": _all,
    "any": _any,
    "bool": lambda run, value, /: number(truth(run, value)),
    "dict": _dict,
    "divmod": _divmod,
    "enumerate": iterators.enumerated,
    "filter": iterators.filtered,
    "isinstance": _isinstance,
    "len": _len,
    "map": iterators.mapped_over,
    "max": partial(best, 1),
    "min": partial(best, -1),
    "next": iterators.first_item,
    "pow": partial(operate, operator.pow),
    "range": iterators.range_of,
    "reversed": iterators.backwards,
    "sorted": sorted_list,
    "str": _str,
    "sum": _sum,
    "zip": iterators.zipped,
    "copy.copy": _copied,
    "copy.deepcopy": _deeply_copied,
    "itertools.chain": iterators.chained,
    "itertools.chain.from_iterable": iterators.flattened,
    "itertools.combinations": partial(iterators.selections, itertools.combinations),
    "itertools.permutations": partial(iterators.selections, itertools.permutations),
    "itertools.pairwise": iterators.pairwise,
    "itertools.product": iterators.product,
    "types.SimpleNamespace": namespace,
    "operator.add": partial(operate, operator.add),
    "operator.sub": partial(operate, operator.sub),
    "operator.mul": partial(operate, operator.mul),
    "operator.eq": lambda run, left, right, /: number(equal(run, left, right)),
    "operator.ne": lambda run, left, right, /: number(negated(equal(run, left, right))),
}
