"""Sums as a CP-SAT model: a variable for each atom, and constraints that define it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from ortools.sat.python import cp_model

from .rewriting import atoms_below
from .spaces import Space
from .terms import Atom, Sum, Weight, cases_of_term, require_small

Expression = Any  # OR-Tools has a class for each shape of expression.
_SHORT_SUM = 5


class Model:
    """The model of the states that meet some conditions, or only of the ``solvable`` ones.

    ``steady`` atoms are those that a move leaves alone. With ``relaxed``, they lose their
    definitions and may take any value. That model is far smaller, and has a solution for every
    state that meets the conditions. So if it has none, no state does.
    """

    def __init__(
        self,
        space: Space,
        conditions: Sequence[Sum],
        steady: Container[Atom],
        relaxed: bool = False,
        solvable: bool = False,
    ) -> None:
        self.model = model = cp_model.CpModel()
        # For each (cell, value), whether the cell holds the value.
        self.choices: dict[tuple[int, int], Any] = defaultdict(lambda: model.new_bool_var(""))
        self._steady, self._relaxed = steady, relaxed
        self._atoms: dict[Atom, Expression] = {}
        self._names: dict[object, Expression] = {}
        self._lumps: list[tuple[Sum, Expression]] = []
        self._shared_table = cache(self._table)
        for condition in conditions:
            model.add_bool_or(self._prepared(condition))
        for parity in space.parities() if solvable else ():
            model.add_bool_xor(list(map(self._prepared, parity)))
        if space.cells[0].duals:
            self._keep_tiles_apart(len(space.cells))

    def _keep_tiles_apart(self, tiles: int) -> None:
        """No cell holds two tiles, and no tile is in two cells.

        That each tile is somewhere follows, but only by a pigeonhole argument, which is slow.
        """
        groups = defaultdict(list)
        for (cell, tile), holds in self.choices.items():
            groups["cell", cell].append(holds)
            groups["tile", tile].append(holds)
        for group in groups.values():
            if len(group) == tiles:
                self.model.add_exactly_one(group)
            else:
                self.model.add_at_most_one(group)

    def _prepared(self, condition: Sum) -> Expression:
        """The condition's Boolean. Its atoms come lowest first, as recursion would go too deep."""
        require_small(condition)
        for atom in atoms_below([condition], lambda own: own in self._atoms or self._is_free(own)):
            self._atom(atom)
        return self._literal(condition)

    def _is_free(self, atom: Atom) -> bool:
        """Whether the model leaves out the definition of this atom."""
        return not atom.parts or (self._relaxed and atom in self._steady)

    def _atom(self, atom: Atom) -> Expression:
        """The atom's variable. A tile or its place has none, but a Boolean for each value."""
        if not atom.parts:
            return self._has_value(atom, 1)
        if atom not in self._atoms:
            self._atoms[atom] = variable = self.model.new_int_var(0, atom.size - 1, "")
            if not self._is_free(atom):
                self._define(atom, variable)
        return self._atoms[atom]

    def _has_value(self, variable: Atom, value: int) -> Expression:
        """The Boolean for "this cell holds this value". Both viewpoints share it."""
        pair = variable.index, value
        return self.choices[pair if variable.kind == "cell" else pair[::-1]]

    def _define(self, atom: Atom, variable: cp_model.IntVar) -> None:
        """The constraints that give an atom its meaning."""
        model, parts = self.model, atom.parts
        if atom.kind == "total":
            model.add(variable == self._linear(parts[0]))
        elif atom.kind == "not negative":
            number = self._linear(parts[0])
            model.add(number >= 0).only_enforce_if(variable)
            model.add(number < 0).only_enforce_if(~variable)
        elif atom.kind == "all":
            literals = [self._literal(part) for part in parts]
            model.add_bool_and(literals).only_enforce_if(variable)
            model.add_bool_or([variable, *(~literal for literal in literals)])
        elif atom.kind == "pick":
            holds = self._literal(parts[0])
            model.add(variable == self._linear(parts[1])).only_enforce_if(holds)
            model.add(variable == self._linear(parts[2])).only_enforce_if(~holds)
        else:
            model.add_max_equality(variable, [self._named(part) for part in parts])

    def _literal(self, condition: Sum) -> Expression:
        """A Boolean that is true just when the condition is."""
        if len(condition.terms) == 1:
            ((atom, weight),) = condition.terms.items()
            if atom.size == 2 and condition.bounds == (0, 1):
                return self._atom(atom) if weight == 1 else ~self._atom(atom)
        return self._named(condition)

    def _named(self, number: Sum) -> Expression:
        """One variable that equals the sum."""
        if number.key not in self._names:
            self._names[number.key] = variable = self.model.new_int_var(*number.bounds, "")
            self.model.add(variable == self._linear(number))
        return self._names[number.key]

    def _linear(self, number: Sum) -> Expression:
        """The sum as a linear expression. Many steady terms become one variable for both sides."""
        steady = {atom: w for atom, w in number.terms.items() if atom in self._steady}
        if len(steady) < _SHORT_SUM:
            return self._added(number.terms) + number.constant
        others = {atom: w for atom, w in number.terms.items() if atom not in steady}
        return self._lump(Sum(steady, 0)) + self._added(others) + number.constant

    def _lump(self, steady: Sum) -> Expression:
        """One variable for some steady terms. An earlier one is reused if few terms differ."""
        for earlier, lump in self._lumps:
            difference = steady - earlier
            if 2 * len(difference.terms) < len(steady.terms):
                return lump + self._added(difference.terms)
        self._lumps.append((steady, lump := self.model.new_int_var(*steady.bounds, "")))
        if not self._relaxed:
            self.model.add(lump == self._added(steady.terms))
        return lump

    def _added(self, terms: Mapping[Atom, Weight]) -> Expression:
        """The terms added up, as a linear expression."""
        return cp_model.LinearExpr.sum([self._term(atom, w) for atom, w in terms.items()])

    def _term(self, atom: Atom, weight: Weight) -> Expression:
        """A coefficient times the atom, or a table of it."""
        if atom.duals:
            literals = [self._has_value(atom, value) for value in range(atom.size)]
            return cp_model.LinearExpr.weighted_sum(literals, cases_of_term(atom, weight))
        if isinstance(weight, int):
            return self._atom(atom) * weight
        return self._shared_table(atom, weight)

    def _table(self, atom: Atom, table: tuple[int, ...]) -> Expression:
        """``table[atom]``: two inequalities if it is a rounded division, else piece by piece."""
        index, entry = self._atom(atom), self.model.new_int_var(min(table), max(table), "")
        if division := _as_division(table):
            rise, run, low, high = division
            self.model.add_linear_constraint(run * entry - rise * index, low, high)
            return entry
        pieces = []
        for first, last, slope in _straight_pieces(table):
            pieces.append(inside := self.model.new_bool_var(""))
            self.model.add_linear_constraint(index, first, last).only_enforce_if(inside)
            self.model.add(entry == table[first] + slope * (index - first)).only_enforce_if(inside)
        self.model.add_exactly_one(pieces)
        return entry


@lru_cache(maxsize=256)
def _as_division(table: tuple[int, ...]) -> tuple[int, int, int, int] | None:
    """Numbers such that ``low <= run * y - rise * x <= high`` holds only for ``y = table[x]``.

    >>> _as_division((0, 1, 1, 1, 2, 2, 2, 3))
    (1, 3, 0, 2)
    """
    for run in range(2, 17):
        rise = round((table[-1] - table[0]) * run / (len(table) - 1))
        gaps = [run * y - rise * x for x, y in enumerate(table)]
        if max(gaps) - min(gaps) < run:
            return rise, run, min(gaps), max(gaps)
    return None


def _straight_pieces(table: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The first index, last index and slope of each stretch that is a straight line.

    >>> list(_straight_pieces([0, 0, 0, 1, 2, 3, 9]))
    [(0, 2, 0), (3, 5, 1), (6, 6, 0)]
    """
    first = 0
    while first < len(table):
        last = min(first + 1, len(table) - 1)
        slope = table[last] - table[first]
        while last + 1 < len(table) and table[last + 1] - table[last] == slope:
            last += 1
        yield first, last, slope
        first = last + 1
