"""The built-in and library functions that are translated. Calling any other is refused."""

import math
import operator
from collections.abc import Callable
from functools import partial
from itertools import combinations, permutations
from math import ceil, exp, fabs, floor, gcd, hypot, isqrt, log, log2, sqrt, trunc
from typing import Any

from . import iterators, methods
from .arithmetic import Operator, absolute, binary, total
from .changes import dict_of, with_members
from .comparisons import certain, equal, length, truth
from .containers import combined, items_of, unpacked
from .logic import all_of, any_of, negated
from .merging import CONTAINERS, contents
from .objects import namespace
from .ordering import best, sorted_list
from .outside import is_any, library_name
from .paths import Run
from .tables import tabulate
from .terms import Table, Untranslatable
from .values import (
    MUTABLE,
    Box,
    Cell,
    Number,
    Outside,
    Value,
    always,
    container,
    each,
    has_float,
    is_simple,
    kind_of,
    not_translated,
    number,
    tuple_of,
)

_KINDS = (*CONTAINERS, int)
_ROUNDERS = (int, round, floor, ceil, trunc)
_PURE = (float, ord, sqrt, isqrt, fabs, hypot, math.pow, gcd, log, log2, exp)


def operate(operation: Operator, run: Run, left: Value, right: Value, /) -> Value:
    """Translate a binary operator, on containers or on anything else."""
    if is_simple(left) and is_simple(right) and list not in (type(left), type(right)):
        return binary(run, operation, left, right)
    return combined(run, operation, left, right)


def _tabulated(function: Callable[..., Any], run: Run, /, *arguments: Value) -> Value:
    """Translate a pure function such as ``math.sqrt``, by a table of its results."""
    match arguments:
        case [Number(whole, scale=1)] if function in _ROUNDERS:
            return Number(whole)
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
    return tuple_of(operate(part, run, left, right) for part in (operator.floordiv, operator.mod))


def _collected(kind: type, run: Run, items: Value = (), /) -> Value:
    """``list``, ``tuple``, ``set`` or ``frozenset``."""
    if kind in (list, tuple):
        return container(kind, items_of(run, items))
    return container(kind, with_members(run, (), items_of(run, items, in_any_order=True)))


def _dict(run: Run, given: Value = (), /) -> Value:
    """``dict``."""
    if kind_of(given) is dict:
        return methods.copy(run, given)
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
    types = [own.thing if isinstance(own, Outside) else None for own in listed]
    if not all(is_any(own, _KINDS) for own in (kind_of(value), *types)):
        raise Untranslatable("isinstance is translated only for int and for containers")
    if int in types and has_float(value):
        raise Untranslatable("isinstance of a float is not translated")
    return kind_of(value) in types


def _copied(run: Run, value: Value, /) -> Value:
    """``copy.copy``."""
    if kind_of(value) not in _KINDS:
        raise not_translated("a copy", value)
    return methods.copy(run, value) if kind_of(value) in MUTABLE else value


def _deeply_copied(run: Run, value: Value, /) -> Value:
    """``copy.deepcopy``. A list that occurs twice is copied once, as in Python."""
    copies: dict[int, tuple[Value, Value]] = {}

    def copied(part: Value) -> Value:
        """Copy one part of the value, and all that it holds."""
        kind = kind_of(part)
        if kind in (int, str, type(None)):
            return part
        if kind not in (list, tuple) or isinstance(part, Table):
            raise not_translated("a deep copy", part)
        if isinstance(part, Box) and part.frozen and kind is list:
            raise Untranslatable("a deep copy of a list chosen by the state is not translated")
        if id(part) not in copies:
            copies[id(part)] = part, container(kind, each(copied, contents(run, part)))
        return copies[id(part)][1]

    return copied(value)


# By ``library_name``. A pure function that was replaced has none, and so is never found here.
FUNCTIONS: dict[object, Callable[..., Value]] = {
    **{str(library_name(pure)): partial(_tabulated, pure) for pure in (*_ROUNDERS, *_PURE)},
    **{library_name(kind): partial(_collected, kind) for kind in (list, tuple, set, frozenset)},
    "builtins.abs": absolute,
    "builtins.all": _all,
    "builtins.any": _any,
    "builtins.bool": lambda run, value, /: number(truth(run, value)),
    "builtins.dict": _dict,
    "builtins.divmod": _divmod,
    "builtins.enumerate": iterators.enumerated,
    "builtins.filter": iterators.filtered,
    "builtins.isinstance": _isinstance,
    "builtins.len": _len,
    "builtins.map": iterators.mapped_over,
    "builtins.max": partial(best, 1),
    "builtins.min": partial(best, -1),
    "builtins.next": iterators.first_item,
    "builtins.pow": partial(operate, operator.pow),
    "builtins.range": iterators.range_of,
    "builtins.reversed": iterators.backwards,
    "builtins.sorted": sorted_list,
    "builtins.str": _str,
    "builtins.sum": _sum,
    "builtins.zip": iterators.zipped,
    "copy.copy": _copied,
    "copy.deepcopy": _deeply_copied,
    "itertools.chain": iterators.chained,
    "itertools.chain.from_iterable": iterators.flattened,
    "itertools.combinations": partial(iterators.selections, combinations),
    "itertools.permutations": partial(iterators.selections, permutations),
    "itertools.pairwise": iterators.pairwise,
    "itertools.product": iterators.product,
    "types.SimpleNamespace": namespace,
    "_operator.add": partial(operate, operator.add),
    "_operator.sub": partial(operate, operator.sub),
    "_operator.mul": partial(operate, operator.mul),
    "_operator.eq": lambda run, left, right, /: number(equal(run, left, right)),
    "_operator.ne": lambda run, left, right, /: number(negated(equal(run, left, right))),
}
