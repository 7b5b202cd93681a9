"""Computing on tables, and finding the one atom on which several of them depend.

"Cell 3 holds tile 7" is about cell 3, and equally about the place of tile 7. Seen the second way,
a loop that searches the cells for a tile depends on one variable alone.
"""

from collections.abc import Callable, Sequence
from typing import Any

from .terms import Atom, Sum, Table, look_up


def identity(case: Any) -> object:
    """A key that two plain values share only if they can stand for each other.

    1 and 1.0 cannot, as only one is an index. Nor can two equal lists.
    """
    if type(case) is tuple:
        return tuple(map(identity, case))
    return (type(case), case) if type(case) in (int, float, str) else id(case)


def same(first: Any, second: Any) -> bool:
    """Whether two values can stand for each other."""
    return first is second or (first == second and identity(first) == identity(second))


def applied(value: Any, function: Callable[[Any], Any]) -> Any:
    """The function of a plain value, or of each case of a table.

    The result is plain if all its cases are the same. It is about a cell, and not a tile's place,
    if it can be, so that equal terms match.
    """
    if not isinstance(value, Table):
        return function(value)
    cases = list(map(function, value.cases))
    if all(same(case, cases[0]) for case in cases):
        return cases[0]
    table = Table(value.atom, cases)
    return _from_the_dual(table) if table.atom.kind == "place" else table


def mapped(value: Any, function: Callable[[Any], int]) -> Sum:
    """``applied`` for a function with whole results, which gives a sum."""
    return look_up(applied(value, function))


def joint(values: Sequence[Any]) -> Table | None:
    """Tables and plain values as one table of tuples, or None if no one atom indexes them all."""
    first = next(value for value in values if isinstance(value, Table))
    return _on_atom(first.atom, values) or _on_atom(_from_the_dual(first).atom, values)


def _on_atom(atom: Atom, values: Sequence[Any]) -> Table | None:
    """``joint`` on this atom."""
    columns = []
    for value in values:
        table = value if isinstance(value, Table) else Table(atom, [value] * atom.size)
        if table.atom is not atom and (table := _from_the_dual(table)).atom is not atom:
            return None
        columns.append(table.cases)
    return Table(atom, list(zip(*columns, strict=True)))


def _from_the_dual(table: Table) -> Table:
    """Restate a table from the other viewpoint if all cases but one are equal, or else keep it."""
    atom, cases = table.atom, table.cases
    if not atom.duals:
        return table
    usual = cases[0] if same(cases[0], cases[1]) else cases[2]
    odd = [value for value, case in enumerate(cases) if not same(case, usual)]
    if len(odd) != 1:
        return table
    turned = [usual] * atom.size
    turned[atom.index] = cases[odd[0]]
    return Table(atom.duals[odd[0]], turned)
