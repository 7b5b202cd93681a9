"""A CP-SAT model as an integer linear program, written for people or as an LP or MPS file.

OR-Tools has writers of its own, but they round to six digits, which would change the puzzle.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from textwrap import wrap
from typing import Any, NamedTuple

from ..models.linear import INFINITE
from ..puzzles.errors import InputError, flag

_EXACT_IN_FLOATS = 2**53
_OUR_VARIABLE = re.compile(r"(visit|take|move|press|pairs)_\w+", re.ASCII)
_ONE = "one"  # A variable that is fixed at 1, as LP files have no constants and no empty sums.

Terms = dict[str, int]


class NamedRow(NamedTuple):
    """One constraint, such as ``capacity: 2 take_0 + 4 take_1 <= 9``."""

    family: str
    name: str
    terms: Terms
    relation: str
    limit: int


class LinearProgram:
    """The variables, objective and rows of a model. ``families`` has a sentence for each name."""

    def __init__(self, proto: Any, families: Mapping[str, str]) -> None:
        self.families = {**families, "added": "Constraints that were added to the model."}
        self.bounds: dict[str, list[int]] = {}
        for at, variable in enumerate(proto.variables):
            is_ours = _OUR_VARIABLE.fullmatch(variable.name) and variable.name not in self.bounds
            self.bounds[variable.name if is_ours else f"added_{at}"] = list(variable.domain)
        self._names = list(self.bounds)
        if proto.has_floating_point_objective() or max(map(len, self.bounds.values())) > 2:
            raise _not_linear("a fractional objective, or a variable with gaps in its range")
        # CP-SAT stores a maximum as the minimum of the negation.
        self.maximises = proto.objective.scaling_factor < 0
        terms = self._terms(proto.objective, constant=int(proto.objective.offset))
        self.objective = {name: -c if self.maximises else c for name, c in terms.items()}
        rows = [row for at, one in enumerate(proto.constraints) for row in self._rows(at, one)]
        self.rows = sorted(rows, key=lambda row: list(self.families).index(row.family))

    def _terms(self, linear: Any, constant: int = 0) -> Terms:
        """A sum, as the coefficient of each variable's name."""
        terms = {self._names[at]: c for at, c in zip(linear.vars, linear.coeffs, strict=True)}
        if constant or not terms:
            terms[_ONE], self.bounds[_ONE] = constant, [1, 1]
        return terms

    def _rows(self, at: int, constraint: Any) -> Iterator[NamedRow]:
        """The row of one of the model's constraints, or two if it has two limits."""
        name, family = constraint.name, re.sub(r"_[A-Z]*\d+$", "", constraint.name)
        if family not in self.families:
            name, family = f"added_{at}", "added"
        is_linear = constraint.has_linear() and not list(constraint.enforcement_literal)
        match is_linear and list(constraint.linear.domain):
            case [low, high]:
                limits = {"=": low} if low == high else {">=": low, "<=": high}
            case [low, below, above, high] if below + 2 == above:
                limits = {">=": low, "<=": high, "!=": below + 1}
            case _:
                raise _not_linear("a constraint that is not linear")
        terms = self._terms(constraint.linear)
        finite = [relation for relation in limits if abs(limits[relation]) < INFINITE]
        for relation, suffix in zip(finite, ("", "b", "c"), strict=False):
            yield NamedRow(family, name + suffix, terms, relation, limits[relation])

    def as_text(self, variables: Mapping[str, str]) -> Iterator[str]:
        """The lines of the model as a textbook prints it."""
        yield "Variables"
        yield from (f"  {name}: {meaning}" for name, meaning in variables.items())
        for name, (low, high) in self.bounds.items():
            if not _OUR_VARIABLE.fullmatch(name):
                yield f"  {name}: a whole number from {low} to {high}"
        sense = "Maximise" if self.maximises else "Minimise"
        yield from ("", sense, *_wrapped(self.objective), "", "Subject to")
        for family, rows in groupby(self.rows, key=lambda row: row.family):
            yield from ("", f"{family}: {self.families[family]}")
            for row in rows:
                yield from _wrapped(row.terms, "", f"{row.relation} {row.limit}")

    def as_lp(self) -> Iterator[str]:
        """The lines of a file in CPLEX's LP format."""
        self._require_floats()
        yield "Maximize" if self.maximises else "Minimize"
        yield from _wrapped(self.objective, "objective:")
        yield "Subject To"
        for row in self.rows:
            yield from _wrapped(row.terms, f"{row.name}:", f"{row.relation} {row.limit}")
        yield "Bounds"
        yield from (f"  {low} <= {name} <= {high}" for name, (low, high) in self.bounds.items())
        yield from ("Generals", *(f"  {name}" for name in self.bounds), "End")

    def as_mps(self) -> Iterator[str]:
        """The lines of a file in free MPS format, which lists the coefficients by variable."""
        self._require_floats()
        columns = {name: [("objective", self.objective.get(name, 0))] for name in self.bounds}
        yield "NAME boardproof FREE"
        if self.maximises:
            yield from ("OBJSENSE", " MAX")
        yield from ("ROWS", " N objective")
        for row in self.rows:
            kind = {"<=": "L", "=": "E", ">=": "G"}[row.relation]
            yield f" {kind} {row.name}"
            for name, coefficient in row.terms.items():
                columns[name].append((row.name, coefficient))
        yield from ("COLUMNS", " first 'MARKER' 'INTORG'")
        yield from (f" {name} {row} {c}" for name, column in columns.items() for row, c in column)
        yield from (" last 'MARKER' 'INTEND'", "RHS")
        yield from (f" limits {row.name} {row.limit}" for row in self.rows)
        yield "BOUNDS"
        for name, (low, high) in self.bounds.items():
            yield from (f" LO range {name} {low}", f" UP range {name} {high}")
        yield "ENDATA"

    def _require_floats(self) -> None:
        """Refuse what LP and MPS solvers cannot hold: a != and a number that no float equals."""
        numbers = [*self.objective.values()]
        for row in self.rows:
            if row.relation == "!=":
                raise _not_linear(f"the != of `{self.families[row.family]}`")
            numbers += [row.limit, *row.terms.values()]
        if abs(largest := max(numbers, key=abs)) > _EXACT_IN_FLOATS:
            raise _not_linear(f"the number {largest}, which is too long for a float")


def _wrapped(terms: Terms, before: str = "", after: str = "") -> list[str]:
    """A sum on lines of limited length."""
    spelled = [
        f"{'-' if c < 0 else '+'} {name if abs(c) == 1 else f'{abs(c)} {name}'}"
        for name, c in terms.items()
    ]
    text = f"{before} {' '.join(spelled).removeprefix('+ ')} {after}".strip()
    return wrap(text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)


def _not_linear(what: str) -> InputError:
    """The refusal of something that only CP-SAT's own format can hold."""
    return InputError(f"this format cannot hold {what}; use {flag('format', 'cpsat')}")
