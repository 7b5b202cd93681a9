"""Conditions, choices and maxima of sums. Each is simplified at once wherever it can be."""

from collections.abc import Callable, Iterable, Sequence

from .terms import (
    FALSE,
    LARGEST_TABLE,
    TRUE,
    Atom,
    Sum,
    as_lookup,
    common_factor,
    define,
    divided,
    fixed,
    look_up,
    sum_of,
)
from .viewpoints import by_cell, on_one_atom


def table_term(atom: Atom, table: Sequence[int]) -> Sum:
    """``table[atom]`` as a sum. If possible it is about a cell, and not a tile's place."""
    return look_up(*by_cell((atom, table)))


def negated(condition: Sum) -> Sum:
    """``not condition``."""
    return -condition + 1


def not_negative(number: Sum) -> Sum:
    """``number >= 0``."""
    low, high = number.bounds
    if low >= 0 or high < 0:
        return fixed(low >= 0)
    if (table := _pointwise(lambda value: value >= 0, [number])) is not None:
        return table
    # A condition and its opposite should share an atom, so the oldest term is always made to rise.
    weight = number.terms[min(number.terms, key=lambda atom: atom.born)]
    if (weight if isinstance(weight, int) else next(filter(None, weight))) < 0:
        return negated(not_negative(-number - 1))
    return Sum({define("not negative", [divided(number, common_factor(number))], 2): 1}, 0)


def is_zero(number: Sum) -> Sum:
    """``number == 0``."""
    return all_of([not_negative(number), not_negative(-number)])


def within(number: Sum, start: Sum, stop: Sum) -> Sum:
    """``start <= number < stop``."""
    return all_of([not_negative(number - start), not_negative(stop - number - 1)])


def all_of(conditions: Iterable[Sum]) -> Sum:
    """The condition that all the conditions hold. Those on one atom become one table."""
    by_atom: dict[object, list[Sum]] = {}
    seen = set()  # A loop's path repeats its condition for every turn.
    for condition in conditions:
        if condition is FALSE:
            return FALSE
        if condition.key in seen:
            continue
        seen.add(condition.key)
        for part in _conjuncts(condition):
            about = next(iter(part.terms)) if len(part.terms) == 1 else part.key
            by_atom.setdefault(about, []).append(part)
    parts = [_conjoined(group) for group in by_atom.values()]
    if FALSE in parts:
        return FALSE
    if len(parts) < 2:
        return parts[0] if parts else TRUE
    if (table := _pointwise(min, parts)) is not None:
        return table
    return Sum({define("all", parts, 2): 1}, 0)


def any_of(conditions: Iterable[Sum]) -> Sum:
    """The condition that at least one holds, by De Morgan's law."""
    return negated(all_of(map(negated, conditions)))


def pick(condition: Sum, then: Sum, otherwise: Sum) -> Sum:
    """``then if condition else otherwise``. What the two have in common stays outside."""
    if not condition.terms:
        return then if condition is TRUE else otherwise
    if (table := _pointwise(_either, [condition, then, otherwise])) is not None:
        return table
    shared, (then, otherwise) = _factored([then, otherwise])
    gain = then - otherwise
    if not gain.terms:
        return shared + otherwise + condition * gain.constant
    for holds, other, one in (condition, then, otherwise), (negated(condition), otherwise, then):
        if not one.terms and (flag := other - one).bounds in ((0, 1), (-1, 0)):
            sign = sum(flag.bounds)  # Between a constant and a bit, a choice is an "and".
            return shared + one + all_of([holds, flag * sign]) * sign
    if (table := _pointwise(int.__mul__, [condition, gain])) is not None:
        return shared + otherwise + table
    low = min(then.bounds[0], otherwise.bounds[0])
    size = max(then.bounds[1], otherwise.bounds[1]) - low + 1
    return shared + Sum({define("pick", [condition, then - low, otherwise - low], size): 1}, low)


def maximum(numbers: Sequence[Sum]) -> Sum:
    """The largest of the sums. Shared terms stay outside, and sums that cannot win drop out."""
    shared, rests = _factored(list({number.key: number for number in numbers}.values()))
    leader = max(rests, key=lambda rest: rest.bounds)
    low = leader.bounds[0]
    rests = [rest for rest in rests if rest is leader or rest.bounds[1] > low]
    if len(rests) == 1:
        return shared + leader
    if (table := _pointwise(max, rests)) is not None:
        return shared + table
    size = max(rest.bounds[1] for rest in rests) - low + 1
    return shared + Sum({define("max", [rest - low for rest in rests], size): 1}, low)


def _either(holds: int, then: int, otherwise: int) -> int:
    """``pick`` on plain numbers."""
    return then if holds else otherwise


def _conjuncts(condition: Sum) -> Sequence[Sum]:
    """The parts of a conjunction, so that ``(a and b) and c`` is ``a and b and c``."""
    if len(condition.terms) == 1 and condition.constant == 0:
        (atom,) = condition.terms
        if atom.kind == "all":
            return atom.parts
    return () if condition is TRUE else (condition,)


def _conjoined(group: list[Sum]) -> Sum:
    """The conjunction of conditions that are on one atom, or are all the same."""
    if len(group) == 1 or len(group[0].terms) > 1:
        return group[0]
    lookups = [as_lookup(condition) for condition in group]
    return table_term(lookups[0][0], list(map(min, *(table for _, table in lookups))))


def _pointwise(function: Callable[..., int], numbers: Sequence[Sum]) -> Sum | None:
    """The function as a table, if all the numbers depend on one small atom."""
    varying = [number for number in numbers if number.terms]
    for number in varying:
        if len(number.terms) > 1 or next(iter(number.terms)).size > LARGEST_TABLE:
            return None
    if not (found := on_one_atom(list(map(as_lookup, varying)))):
        return None
    atom, tables = found[0], iter(found[1])
    columns = [next(tables) if n.terms else [n.constant] * atom.size for n in numbers]
    return table_term(atom, list(map(function, *columns)))


def _factored(numbers: Sequence[Sum]) -> tuple[Sum, list[Sum]]:
    """The terms that all the numbers have, and what is left of each."""
    common = numbers[0].terms
    for number in numbers[1:]:
        common = {atom: w for atom, w in common.items() if number.terms.get(atom) == w}
    if not common:
        return FALSE, list(numbers)
    return Sum(common, 0), [
        sum_of({atom: w for atom, w in number.terms.items() if atom not in common}, number.constant)
        for number in numbers
    ]
