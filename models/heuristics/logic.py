"""Conditions, choices and maxima of sums. Each is simplified at once wherever it can be."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .terms import (
    FALSE,
    LARGEST_TABLE,
    TRUE,
    Sum,
    as_lookup,
    common_factor,
    define,
    divided,
    fixed,
    sum_of,
    value_of,
)
from .viewpoints import joint, mapped


def negated(condition: Sum) -> Sum:
    """``not condition``."""
    return -condition + 1


def not_negative(number: Sum) -> Sum:
    """``number >= 0``."""
    low, high = number.bounds
    if low >= 0 or high < 0:
        return fixed(low >= 0)
    if table := _pointwise(lambda row: row[0] >= 0, [number]):
        return table
    # A condition and its opposite should share an atom, so the oldest term is always made to rise.
    weight = number.terms[min(number.terms, key=lambda atom: atom.born)]
    if (weight if isinstance(weight, int) else next(filter(None, weight))) < 0:
        return negated(not_negative(-number - 1))
    return value_of(define("not negative", [divided(number, common_factor(number))]))


def is_zero(number: Sum) -> Sum:
    """``number == 0``."""
    return all_of([not_negative(number), not_negative(-number)])


def within(number: Sum, start: Sum, stop: Sum) -> Sum:
    """``start <= number < stop``."""
    return all_of([not_negative(number - start), not_negative(stop - number - 1)])


def all_of(conditions: Iterable[Sum]) -> Sum:
    """The condition that all the conditions hold. Those on one atom become one table."""
    by_atom: dict[object, list[Sum]] = {}
    # A loop's path repeats its condition for every turn.
    for condition in _distinct(conditions):
        for part in _conjuncts(condition):
            by_atom.setdefault(tuple(part.terms), []).append(part)
    parts = []
    for group in by_atom.values():
        table = len(group) > 1 and _pointwise(min, group)
        parts += [table] if table else group
    if FALSE in parts:
        return FALSE
    if len(parts) < 2:
        return parts[0] if parts else TRUE
    return _pointwise(min, parts) or value_of(define("all", parts))


def any_of(conditions: Iterable[Sum]) -> Sum:
    """The condition that at least one holds, by De Morgan's law."""
    return negated(all_of(map(negated, conditions)))


def pick(condition: Sum, then: Sum, otherwise: Sum) -> Sum:
    """``then if condition else otherwise``. What the two have in common stays outside."""
    if not condition.terms:
        return then if condition is TRUE else otherwise
    shared, (then, otherwise) = _factored([then, otherwise])
    if not then.terms:
        condition, then, otherwise = negated(condition), otherwise, then
    gain = then - otherwise
    if not gain.terms:
        return shared + otherwise + condition * gain.constant
    if table := _pointwise(either, [condition, then, otherwise]):
        return shared + table
    if not otherwise.terms and gain.bounds in ((0, 1), (-1, 0)):
        sign = sum(gain.bounds)  # Between a bit and a constant, a choice is an "and".
        return shared + otherwise + all_of([condition, gain * sign]) * sign
    ends = then.bounds + otherwise.bounds
    low, high = min(ends), max(ends)
    atom = define("pick", [condition, then - low, otherwise - low], high - low + 1)
    return shared + Sum({atom: 1}, low)


def maximum(numbers: Sequence[Sum]) -> Sum:
    """The largest of the sums. Shared terms stay outside, and sums that cannot win drop out."""
    shared, rests = _factored(_distinct(numbers))
    leader = max(rests, key=lambda rest: rest.bounds)
    low = leader.bounds[0]
    rests = [rest for rest in rests if rest is leader or rest.bounds[1] > low]
    if len(rests) == 1:
        return shared + leader
    if table := _pointwise(max, rests):
        return shared + table
    size = max(rest.bounds[1] for rest in rests) - low + 1
    return shared + Sum({define("max", [rest - low for rest in rests], size): 1}, low)


def either(row: Sequence[Any]) -> Any:
    """``pick`` on a plain condition and two plain values."""
    return row[1] if row[0] else row[2]


def _distinct(numbers: Iterable[Sum]) -> list[Sum]:
    """The sums, without repeats."""
    return list({number.key: number for number in numbers}.values())


def _conjuncts(condition: Sum) -> Sequence[Sum]:
    """The parts of a conjunction, so that ``(a and b) and c`` is ``a and b and c``."""
    if len(condition.terms) == 1 and condition.constant == 0:
        (atom,) = condition.terms
        if atom.kind == "all":
            return atom.parts
    return () if condition is TRUE else (condition,)


def _pointwise(function: Callable[[Any], int], numbers: Sequence[Sum]) -> Sum | None:
    """The function of the numbers' tuple as a table, if they all depend on one small atom."""
    for number in numbers:
        if len(number.terms) > 1 or any(atom.size > LARGEST_TABLE for atom in number.terms):
            return None
    rows = joint(list(map(as_lookup, numbers)))
    return mapped(rows, function) if rows else None


def _factored(numbers: Sequence[Sum]) -> tuple[Sum, list[Sum]]:
    """The terms that all the numbers have, and what is left of each."""
    common = numbers[0].terms
    for number in numbers[1:]:
        common = {atom: w for atom, w in common.items() if number.terms.get(atom) == w}
    return sum_of(common, 0), [
        sum_of({atom: w for atom, w in number.terms.items() if atom not in common}, number.constant)
        for number in numbers
    ]
