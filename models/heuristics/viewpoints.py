"""Finding the one variable on which several tables depend.

"Cell 3 holds tile 7" is about cell 3, and equally about the place of tile 7. Seen the second way,
a loop that searches the cells for a tile depends on one variable alone.
"""

from collections.abc import Sequence
from typing import Any

from .terms import Atom, Variable

Lookup = tuple[Atom, Sequence[Any]]


def same(first: Any, second: Any) -> bool:
    """Whether two plain values can stand for each other. 1 and 1.0 cannot: only one is an index."""
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if type(first) is tuple:
        return len(first) == len(second) and all(map(same, first, second))
    return type(first) in (int, float, str) and bool(first == second)


def on_one_atom(lookups: Sequence[Lookup]) -> tuple[Atom, list[Sequence[Any]]] | None:
    """Restate the tables so that one atom indexes them all, or give None if none does."""
    atom = lookups[0][0]
    if all(other is atom for other, _ in lookups):
        return atom, [table for _, table in lookups]
    for target, _ in filter(None, (lookups[0], _from_the_dual(lookups[0]))):
        tables = []
        for lookup in lookups:
            seen = lookup if lookup[0] is target else _from_the_dual(lookup)
            if seen is None or seen[0] is not target:
                break
            tables.append(seen[1])
        else:
            return target, tables
    return None


def by_cell(lookup: Lookup) -> Lookup:
    """Restate a table of a tile's place as one of a cell if possible, so equal terms match."""
    atom = lookup[0]
    is_place = isinstance(atom, Variable) and not atom.is_cell
    return (_from_the_dual(lookup) or lookup) if is_place else lookup


def _from_the_dual(lookup: Lookup) -> Lookup | None:
    """Restate a table from the other viewpoint. That works if all entries but one are equal."""
    atom, table = lookup
    if not isinstance(atom, Variable) or not atom.duals:
        return None
    usual = table[0] if same(table[0], table[1]) else table[2]
    odd = [value for value, entry in enumerate(table) if not same(entry, usual)]
    if len(odd) != 1:
        return None
    turned = [usual] * atom.size
    turned[atom.index] = table[odd[0]]
    return atom.duals[odd[0]], turned
