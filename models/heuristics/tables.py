"""Translating an operation as a table: CPython computes its result for every case."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from .paths import Run
from .terms import FALSE, Sum, Table, Untranslatable, as_lookup, require_few
from .values import (
    LONGEST,
    NUMBERS,
    Encoded,
    Number,
    Value,
    as_table,
    cases_of,
    is_plain,
    is_simple,
    not_translated,
    on_one_scale,
    require_short,
)
from .viewpoints import applied, identity, joint, mapped

_MOST_BITS = 1024
_FAILED = object()


def tabulate(run: Run, function: Callable[..., Any], *arguments: Value) -> Value:
    """The function's result for every case of its arguments, with a note of those that raise."""
    errors: list[str] = []

    def attempt(row: Sequence[Any]) -> Any:
        """The result for one case, or a mark if it raises."""
        try:
            return _checked(function(*row))
        except Untranslatable:
            raise
        except Exception as error:
            errors.append(type(error).__name__)
            return _FAILED

    rows: Value = arguments
    if not all(map(is_plain, arguments)):
        for argument in arguments:
            if not is_simple(argument):
                raise not_translated(function.__name__, argument)
        tables = list(map(as_table, arguments))
        rows = joint(tables) or _all_combinations(tables)
        run.spend(len(cases_of(rows)) // 2)
    results = applied(rows, attempt)
    if not errors:
        return results
    run.fails_if(mapped(results, lambda case: case is _FAILED), errors[0])
    stand_in = next(case for case in results.cases if case is not _FAILED)
    return applied(results, lambda case: stand_in if case is _FAILED else case)


def fit_one_table(left: Value, right: Value) -> bool:
    """Whether two simple values are plain or tables on one atom, so that a result is a table."""
    if isinstance(left, Table) and isinstance(right, Table):
        return bool(joint([left, right]))
    return Number not in (type(left), type(right))


def as_sums(values: Sequence[Value]) -> Encoded:
    """Simple values as sums, which compare as they do if they are numbers."""
    if scaled := on_one_scale(values):
        return scaled
    positions, listed = _numbered(list(map(as_table, values)))
    return positions, partial(listed_at, listed)


def listed_at(listed: Sequence[Any], position: Sum) -> Value:
    """``listed[position]``. Bounds are generous, so any item will do for a position outside."""
    return applied(as_lookup(position), lambda at: listed[min(max(at, 0), len(listed) - 1)])


def _numbered(tables: Sequence[Value]) -> tuple[list[Sum], list[Any]]:
    """List all the cases of the tables, and give each table as a sum that indexes that list.

    Numbers are listed in order, and a float stands for the int that it equals.
    """
    cases, key = [case for table in tables for case in cases_of(table)], identity
    if all(type(case) in NUMBERS for case in cases):
        cases.sort(key=lambda case: (case, type(case) is float))
        key = lambda case: case  # noqa: E731
    listed = {key(case): case for case in cases}
    position = {own: at for at, own in enumerate(listed)}
    return [mapped(table, lambda case: position[key(case)]) for table in tables], [*listed.values()]


def _all_combinations(tables: Sequence[Value]) -> Value:
    """``joint`` for tables on different atoms: a new atom numbers their combinations."""
    code = FALSE
    rows: list[tuple[Any, ...]] = [()]
    for table in tables:
        (position,), listed = _numbered([table])
        require_few(len(rows) * len(listed))
        code += position * len(rows)
        rows = [(*row, case) for case in listed for row in rows]
    return listed_at(rows, code)


def _checked(result: Any) -> Any:
    """Refuse a result that is too large to go on with, or that is not equal to itself."""
    kind = type(result)
    if kind is int and result.bit_length() > _MOST_BITS:
        raise Untranslatable(f"a number has over {_MOST_BITS:,} bits")
    if kind is complex or (kind is float and math.isnan(result)):
        raise Untranslatable(f"{result} is not a real number")
    if kind in (str, tuple, list, range):  # Even ``0.5 in range(10**15)`` would try every item.
        require_short(len(result[: LONGEST + 1]))  # A huge range has no ``len``.
    return result
