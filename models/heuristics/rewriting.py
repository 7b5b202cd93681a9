"""Evaluating a sum on one state, and rewriting it as the sum that it becomes after a move."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from .logic import all_of, either, maximum, not_negative, pick
from .tables import listed_at
from .terms import Atom, Kind, Sum, Weight, add_up, look_up, sum_of

State = tuple[int, ...]
"""What each cell holds, row by row."""

_MEANING: dict[Kind, Callable[[list[int]], int]] = {
    "total": lambda parts: parts[0],
    "not negative": lambda parts: parts[0] >= 0,
    "all": all,
    "pick": either,
    "max": max,
}
_BUILDER: dict[Kind, Callable[[list[Sum]], Sum]] = {
    "total": lambda parts: parts[0],
    "not negative": lambda parts: not_negative(parts[0]),
    "all": all_of,
    "pick": lambda parts: pick(*parts),
    "max": maximum,
}


def atoms_below(
    sums: Iterable[Sum], is_known: Callable[[Atom], bool] = lambda atom: False
) -> list[Atom]:
    """The atoms that the sums need, each after its parts. The search stops at known ones."""
    found: set[Atom] = set()
    waiting = list(sums)
    while waiting:
        for atom in waiting.pop().terms:
            if atom not in found and not is_known(atom):
                found.add(atom)
                waiting += atom.parts
    return sorted(found, key=lambda atom: atom.born)


class Evaluation:
    """Sums on one state, by plain arithmetic."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._values: dict[Atom, int] = {}

    def of(self, number: Sum) -> int:
        """The sum's value."""
        for atom in atoms_below([number], self._values.__contains__):
            if atom.kind == "cell":
                value = self._state[atom.index]
            elif atom.kind == "place":
                value = self._state.index(atom.index)
            else:
                value = _MEANING[atom.kind](list(map(self._added, atom.parts)))
            self._values[atom] = value
        return self._added(number)

    def _added(self, number: Sum) -> int:
        """The value of a sum whose atoms are known."""
        total, values = number.constant, self._values
        for atom, weight in number.terms.items():
            total += weight * values[atom] if isinstance(weight, int) else weight[values[atom]]
        return total


class Substitution:
    """Sums with some variables replaced. Only the atoms above those are built again."""

    def __init__(self, atoms: Sequence[Atom], replacements: Mapping[Atom, Sum]) -> None:
        self._new = dict(replacements)
        changed = sum(variable.uses for variable in replacements)
        for atom in atoms:
            if atom.uses & changed and atom.parts:
                parts = list(map(self.of, atom.parts))
                if atom.kind == "max":
                    parts = _with_rest_as_one(parts, set(atom.parts))
                self._new[atom] = _BUILDER[atom.kind](parts)

    def of(self, number: Sum) -> Sum:
        """The sum afterwards. Its atoms must be among those that were given."""
        changed = [atom for atom in number.terms if atom in self._new]
        if not changed:
            return number
        kept = dict(number.terms)
        new = [_weighted(self._new[atom], kept.pop(atom)) for atom in changed]
        return add_up([sum_of(kept, number.constant), *new])


def _with_rest_as_one(parts: list[Sum], old: set[Sum]) -> list[Sum]:
    """Group a maximum's unchanged parts into one, which both sides of the move then share."""
    rest = [part for part in parts if part in old]
    return [maximum(rest), *(part for part in parts if part not in old)] if rest else parts


def _weighted(number: Sum, weight: Weight) -> Sum:
    """Apply the coefficient or table of an atom to the sum that has replaced it."""
    return number * weight if isinstance(weight, int) else look_up(listed_at(weight, number))
