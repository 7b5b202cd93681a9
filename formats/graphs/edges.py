"""One row of an edge table, as an edge: its ends, its direction and its other cells."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from ..cells import cell_at
from ..sheet import Row
from .ends import Header

# The names of columns that give a direction, and what their cells may say.
_ONE_WAY, _TWO_WAY = ("directed", "oneway"), ("undirected", "twoway", "bidirectional")
_KINDS = ("type", "direction")
_DIRECTED = {"directed": True, "oneway": True} | dict.fromkeys([*_TWO_WAY, "mutual", "both"], False)
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(slots=True)
class Edge:
    """``names`` are those of the row's columns, and ``used`` those that it has obeyed so far."""

    row: Row
    tail: str
    head: str
    names: list[str]
    used: set[int]
    data: dict[str, Any]
    directed: bool | None = None  # None if the file does not say.
    has_dict: bool = False


def edge_of(row: Row, header: Header) -> Edge:
    """The edge in a row. A dict at its end, as networkx writes one, counts as more columns."""
    names, braced = header.names, {}
    has_dict = len(row.cells) > max(2, len(names)) and row.cells[-1].startswith("{")
    if has_dict:
        braced = _braced_data(row, row.cells.pop())
    if len(row.cells) > len(names) or braced:
        spare = [f"column {at + 1}" for at in range(len(names), len(row.cells))]
        names = [*names, *spare, *braced]
        row.cells += map(str, braced.values())
    tail, head = cell_at(row, header.tail), cell_at(row, header.head)
    edge = Edge(row, tail, head, names, {header.tail, header.head}, {}, has_dict=has_dict)
    for at, name in enumerate(names):
        if at in edge.used or name in ("", "-"):
            continue
        if name.lower() == "lit":
            raise row.refusal("a table of edges", "an edge cannot be lit; use --lit")
        if name in edge.data:
            raise row.refusal("columns with different names", "the header repeats one")
        if name not in braced and (way := _direction(row, name, cell_at(row, at))) is not None:
            edge.directed = way
            edge.used.add(at)
        else:
            edge.data[name] = braced.get(name, cell_at(row, at))
    return edge


def _direction(row: Row, name: str, cell: str) -> bool | None:
    """Whether a column makes its edge one-way. Gephi's Type does, but a road's type does not."""
    key = _letters(name)
    if key not in _ONE_WAY + _TWO_WAY + _KINDS or not cell:
        return None
    if _letters(cell) in _DIRECTED or key in _KINDS:
        return _DIRECTED.get(_letters(cell))
    if cell.lower() not in _YES_OR_NO:
        raise row.refusal(f"yes or no under {name}")
    return _YES_OR_NO[cell.lower()] == (key in _ONE_WAY)


def _letters(word: str) -> str:
    return re.sub("[^a-z]", "", word.lower())


def _braced_data(row: Row, text: str) -> dict[str, Any]:
    """A Python dict, in which NumPy's numbers print as np.float64(1.5)."""
    try:
        data = ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text))
        return {str(name): value for name, value in data.items()}
    except (ValueError, SyntaxError, TypeError, AttributeError):
        raise row.refusal("an edge's data as a Python dict") from None
