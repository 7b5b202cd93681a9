"""Whole numbers that depend on the state: a constant, plus a term for each of some atoms.

An atom is a number from 0 to ``size - 1``. It is a variable of the state, or is defined from other
sums. A term is the atom times a coefficient, or a table with an entry for each of its values.
Equal definitions give the same atom, which is why equal parts of two sums cancel.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from itertools import count
from typing import Any, Literal
from weakref import WeakValueDictionary

LARGEST_TABLE = 5_000
LARGEST_NUMBER = 2**24  # Far below where CP-SAT's 64-bit sums, or its floats, could go wrong.

Kind = Literal["cell", "place", "total", "not negative", "all", "pick", "max"]
Weight = int | tuple[int, ...]
"""A coefficient, or a table that starts with 0 and is no straight line."""

serial = count()


class Untranslatable(Exception):
    """The meaning of some code cannot be captured exactly, so nothing about it will be proved."""


class Symbolic:
    """A value that Python must not compute on: it depends on the state, or may run user code."""


@dataclass(eq=False, repr=False)
class Atom:
    """A number from 0 to ``size - 1``: a variable of the state, or one defined from its ``parts``.

    A variable is what the cell ``index`` holds, or the place of the tile ``index``. These are two
    viewpoints of one sliding puzzle, and ``duals`` is the channel between them: a variable is v
    exactly when ``duals[v]`` is its ``index``.
    """

    kind: Kind
    size: int
    uses: int  # A bit for each variable that it depends on.
    parts: Sequence[Sum] = ()
    index: int = 0
    duals: Sequence[Atom] = ()
    born: int = field(default_factory=serial.__next__)  # Sorts each atom after its parts.


@dataclass(eq=False)
class Table(Symbolic):
    """A plain value for each value of one atom."""

    atom: Atom
    cases: Sequence[Any]


@dataclass(eq=False)
class Sum:
    """A constant plus terms. It is immutable, and one that is always 0 or 1 is a condition."""

    terms: dict[Atom, Weight]
    constant: int

    @cached_property
    def key(self) -> object:
        """A hashable key that equal sums share."""
        return frozenset(self.terms.items()), self.constant

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that it could be, if its atoms were independent."""
        low = high = self.constant
        for atom, weight in self.terms.items():
            if isinstance(weight, tuple):
                low, high = low + min(weight), high + max(weight)
            elif weight < 0:
                low += weight * (atom.size - 1)
            else:
                high += weight * (atom.size - 1)
        return low, high

    @property
    def magnitude(self) -> int:
        """The farthest from 0 that it could be."""
        return max(map(abs, self.bounds))

    def __add__(self, other: Sum | int) -> Sum:
        if isinstance(other, int):
            return sum_of(self.terms, self.constant + other)
        return add_up([self, other])

    def __sub__(self, other: Sum | int) -> Sum:
        return self + -other

    def __neg__(self) -> Sum:
        return self * -1

    def __mul__(self, factor: int) -> Sum:
        if factor in (0, 1):
            return self if factor else FALSE
        return self.rescaled(partial(operator.mul, factor))

    def rescaled(self, scale: Callable[[int], int]) -> Sum:
        """The sum with ``scale`` applied to its constant, its coefficients and its tables."""
        terms: dict[Atom, Weight] = {
            atom: scale(weight) if isinstance(weight, int) else tuple(map(scale, weight))
            for atom, weight in self.terms.items()
        }
        return sum_of(terms, scale(self.constant))


FALSE, TRUE = Sum({}, 0), Sum({}, 1)
_atoms: WeakValueDictionary[object, Atom] = WeakValueDictionary()


def sum_of(terms: dict[Atom, Weight], constant: int) -> Sum:
    """Make a sum. 0 and 1 are always FALSE and TRUE themselves, so ``is`` can test for them."""
    return Sum(terms, constant) if terms or constant not in (0, 1) else (FALSE, TRUE)[constant]


def fixed(number: int) -> Sum:
    """A number that does not depend on the state."""
    return sum_of({}, int(number))


def add_up(sums: Iterable[Sum]) -> Sum:
    """Add the sums, and merge the terms that are on the same atom."""
    terms: dict[Atom, Weight] = {}
    constant = 0
    for part in sums:
        constant += part.constant
        if not terms:
            terms.update(part.terms)
            continue
        for atom, weight in part.terms.items():
            known = terms.get(atom)
            if isinstance(known, int) and isinstance(weight, int):
                weight += known
            elif known is not None:
                both = cases_of_term(atom, known), cases_of_term(atom, weight)
                weight = _weight(list(map(operator.add, *both)))
            if weight:
                terms[atom] = weight
            else:
                del terms[atom]
    return sum_of(terms, constant)


def value_of(atom: Atom) -> Sum:
    """The atom as a sum."""
    return Sum({atom: 1}, 0)


def define(kind: Kind, parts: Sequence[Sum], size: int = 2) -> Atom:
    """The atom with this definition. Equal definitions give the very same object."""
    keys = [part.key for part in parts]
    key = kind, frozenset(keys) if kind in ("all", "max") else tuple(keys)
    if (atom := _atoms.get(key)) is None:
        for part in parts:
            require_small(part)
        uses = reduce(operator.or_, (own.uses for part in parts for own in part.terms))
        atom = _atoms[key] = Atom(kind, size, uses, parts)
    return atom


def require_small(number: Sum) -> None:
    """Refuse numbers on which we would not trust the solver."""
    if number.magnitude > LARGEST_NUMBER:
        raise Untranslatable(f"a number may pass {LARGEST_NUMBER:,}")


def look_up(table: Table | int) -> Sum:
    """A table of whole numbers, or one such number, as a sum."""
    if not isinstance(table, Table):
        return fixed(table)
    atom, first = table.atom, int(table.cases[0])
    weight = _weight([case - first for case in table.cases])
    if atom.kind == "total" and isinstance(weight, int):
        return atom.parts[0] * weight + first
    return sum_of({atom: weight} if weight else {}, first)


def as_lookup(number: Sum) -> Table | int:
    """The reverse of ``look_up``. A sum of several terms gets an atom for its total."""
    if not number.terms:
        return number.constant
    if len(number.terms) == 1:
        ((atom, weight),) = number.terms.items()
        require_few(atom.size)
        return Table(atom, [case + number.constant for case in cases_of_term(atom, weight)])
    (low, high), step = number.bounds, common_factor(number)
    size = (high - low) // step + 1
    require_few(size)
    return Table(define("total", [divided(number - low, step)], size), range(low, high + 1, step))


def require_few(values: int) -> None:
    """Refuse a table that would be too long."""
    if values > LARGEST_TABLE:
        raise Untranslatable(
            f"this needs a table of over {LARGEST_TABLE:,} cases, as sums of rounded floats do"
        )


def common_factor(number: Sum) -> int:
    """The greatest divisor of all the terms."""
    weights = number.terms.values()
    return math.gcd(*(w if isinstance(w, int) else math.gcd(*w) for w in weights))


def divided(number: Sum, factor: int) -> Sum:
    """``number // factor``, for a factor that all the terms have."""
    return number if factor == 1 else number.rescaled(lambda value: value // factor)


def cases_of_term(atom: Atom, weight: Weight) -> Sequence[int]:
    """A term's value for each value of its atom."""
    return weight if isinstance(weight, tuple) else range(0, weight * atom.size, weight)


def _weight(table: list[int]) -> Weight:
    """A table that starts with 0, or its slope if it is a straight line."""
    slope = table[1]
    straight = table == list(range(0, slope * len(table), slope)) if slope else not any(table)
    return slope if straight else tuple(table)
