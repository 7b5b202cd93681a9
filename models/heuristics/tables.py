"""Translating an operation as a table: CPython computes its result for every case."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .logic import table_term
from .paths import Run
from .terms import Atom, Sum, Untranslatable, add_up, as_lookup, fixed, require_few
from .values import (
    LONGEST,
    NUMBERS,
    Number,
    Table,
    Value,
    as_table,
    cases_of,
    describe,
    is_plain,
    is_simple,
    require_short,
    table,
)
from .viewpoints import on_one_atom

Columns = tuple[Atom, list[Sequence[Any]]]
_MOST_BITS = 1024
_FAILED = object()


def tabulate(run: Run, function: Callable[..., Any], *arguments: Value) -> Value:
    """The function's result for every case of its arguments, with a note of those that raise."""
    errors: list[str] = []

    def attempt(*plain: Any) -> Any:
        """The result for one case, or a mark if it raises."""
        try:
            result = function(*plain)
        except Untranslatable:
            raise
        except Exception as error:
            errors.append(type(error).__name__)
            return _FAILED
        return _checked(result)

    if all(map(is_plain, arguments)):
        result = attempt(*arguments)
        return run.fail(errors[0]) if errors else result
    for argument in arguments:
        if not is_simple(argument):
            name = function.__name__.strip("_")
            raise Untranslatable(f"{name} of {describe(argument)} is not translated")
    atom, columns = in_columns(arguments) or _all_combinations(arguments)
    run.spend(atom.size // 2)
    results = list(map(attempt, *columns))
    if errors:
        run.fails_if(table_term(atom, [result is _FAILED for result in results]), errors[0])
        stand_in = next(result for result in results if result is not _FAILED)
        results = [stand_in if result is _FAILED else result for result in results]
    return table(atom, results)


def in_columns(values: Sequence[Value]) -> Columns | None:
    """The one atom that the values depend on, and a column of cases for each value; or None."""
    varying = [value for value in values if not is_plain(value)]
    if len(varying) > 1 and any(isinstance(v, Number) and len(v.sum.terms) > 1 for v in varying):
        return None
    tables = map(as_table, varying)
    if not (found := on_one_atom([(own.atom, own.entries) for own in tables])):
        return None
    atom, columns = found[0], iter(found[1])
    return atom, [[value] * atom.size if is_plain(value) else next(columns) for value in values]


def numbered(values: Sequence[Value]) -> tuple[list[Sum], list[Any]]:
    """List all the cases of the values, and give each value as a sum that indexes that list."""
    tables = list(map(as_table, values))
    listed = list({_identity(entry): entry for own in tables for entry in cases_of(own)}.values())
    if all(type(entry) in NUMBERS for entry in listed):
        listed.sort()
    position = {_identity(entry): at for at, entry in enumerate(listed)}
    return [mapped(own, lambda entry: position[_identity(entry)]) for own in tables], listed


def ranked(values: Sequence[Value]) -> tuple[list[Sum], list[Any]]:
    """Replace numbers by their ranks, which compare alike. Also lists the numbers by rank."""
    tables = list(map(as_table, values))
    entries = [e for own in tables for e in cases_of(own)]
    floats_first = sorted(entries, key=lambda entry: type(entry) is not float)
    listed = sorted(dict.fromkeys(floats_first))
    rank = {entry: at for at, entry in enumerate(listed)}
    return [mapped(own, rank.__getitem__) for own in tables], listed


def mapped(value: Value, function: Callable[[Any], int]) -> Sum:
    """Apply a function with whole results to each case of a table or plain value, to get a sum."""
    if isinstance(value, Table):
        return table_term(value.atom, list(map(function, value.entries)))
    return fixed(function(value))


def listed_at(position: Sum, listed: Sequence[Any]) -> Value:
    """``listed[position]``, for a position that is known to be in the list."""
    if not position.terms:
        return listed[position.constant]
    atom, positions = as_lookup(position)
    return table(atom, [listed[min(max(at, 0), len(listed) - 1)] for at in positions])


def _all_combinations(values: Sequence[Value]) -> Columns:
    """``in_columns`` for values on different atoms: a new atom numbers their combinations."""
    digits, combinations = [], 1
    for value in values:
        (position,), listed = numbered([value])
        digits.append((position, listed, combinations))
        combinations *= len(listed)
        require_few(combinations)
    atom, codes = as_lookup(add_up(position * worth for position, _, worth in digits))
    return atom, [
        [listed[code // worth % len(listed)] for code in codes] for _, listed, worth in digits
    ]


def _identity(entry: Any) -> object:
    """A key that two values share only if they are equal and of the same type."""
    if type(entry) is tuple:
        return tuple(map(_identity, entry))
    return (type(entry), entry) if type(entry) in (*NUMBERS, str) else id(entry)


def _checked(result: Any) -> Any:
    """Refuse a result that is too large to go on with, or that is not equal to itself."""
    kind = type(result)
    if kind is int and result.bit_length() > _MOST_BITS:
        raise Untranslatable(f"a number has over {_MOST_BITS:,} bits")
    if kind is complex or (kind is float and math.isnan(result)):
        raise Untranslatable(f"{result} is not a real number")
    if kind in (str, tuple, list, range):  # Even ``0.5 in range(10**15)`` would try every item.
        require_short(len(result[: LONGEST + 1]) if kind is range else len(result))
    return result
