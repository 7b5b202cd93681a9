"""The edges of a list or a table, which way they go, and the graph that they make."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError, flag
from ..reading import Reading
from ..table import Row

_ONE_WAY, _TWO_WAY = ("directed", "oneway"), ("undirected", "twoway", "bidirectional")
_DIRECTIONS = dict.fromkeys(_ONE_WAY, True) | dict.fromkeys([*_TWO_WAY, "mutual", "both"], False)
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SAYS_DIRECTED = re.compile(r"(?i)(?<!not )(?<!non-)\b(directed|digraph|one.way|asym|arcs)\b")


@dataclass(slots=True)
class Edge:
    """``data`` has its row's other cells, by their names. ``is_one_way`` is None if not stated."""

    row: Row
    tail: str
    head: str
    data: dict[str, Any]
    is_one_way: bool | None = None
    has_dict: bool = False


def direction_in(row: Row, name: str, cell: str) -> bool | None:
    """Whether a column makes its edge one-way. Gephi's Type does, but a road's type does not."""
    key = _letters(name)
    if key not in (*_ONE_WAY, *_TWO_WAY, "type", "direction"):
        return None
    if _letters(cell) in _DIRECTIONS or key == "type":
        return _DIRECTIONS.get(_letters(cell))
    if key == "direction" or cell.lower() not in _YES_OR_NO:
        raise row.refusal(f"directed or undirected under {name}")
    return _YES_OR_NO[cell.lower()] == (key in _ONE_WAY)


def graph_of_edges(
    vertices: Sequence[str], edges: Sequence[Edge], reading: Reading, notes: Sequence[Row]
) -> nx.Graph[Any]:
    """A multigraph. ``notes`` are the file's titles and comments, which may call it directed."""
    stated = {edge.is_one_way for edge in edges}
    if None in stated and len(stated) > 1:
        silent = next(edge for edge in edges if edge.is_one_way is None)
        raise silent.row.refusal("a direction, as on the other edges")
    if stated <= {None} and not reading.directed and not reading.undirected:
        _refuse_signs_of_direction(edges, notes)
    is_directed = True in stated or (reading.directed and False not in stated)
    graph: nx.Graph[Any] = nx.MultiDiGraph() if is_directed else nx.MultiGraph()
    graph.add_nodes_from(vertices)
    for edge in edges:
        graph.add_edges_from([(edge.tail, edge.head, edge.data)])
        if is_directed and edge.is_one_way is False and edge.tail != edge.head:
            graph.add_edges_from([(edge.head, edge.tail, edge.data)])
    return graph


def _refuse_signs_of_direction(edges: Sequence[Edge], notes: Sequence[Row]) -> None:
    """A list is undirected by default, unless its words or its costs speak against that."""

    def refusal(row: Row, sign: str) -> InputError:
        """Name the sign, and the two flags."""
        return row.error(f"{sign}; add {flag('directed', True)} or {flag('undirected', True)}")

    for row in notes:
        if _SAYS_DIRECTED.search(row.head):
            raise refusal(row, "this calls the graph directed, but its edges state no direction")
    cheapest: dict[tuple[str, str], Any] = {}
    for edge in edges:
        ends, cost = (edge.tail, edge.head), edge.data.get("weight", 1)
        if not isinstance(cost, str):  # It is still text where costs do not count.
            cheapest[ends] = min(cost, cheapest.get(ends, math.inf))
    for edge in edges:
        there, back = cheapest.get((edge.tail, edge.head)), cheapest.get((edge.head, edge.tail))
        if back is not None and there != back:
            sign = f"{edge.tail} to {edge.head} costs {there}, and the way back {back}"
            raise refusal(edge.row, sign)


def _letters(word: str) -> str:
    """A word in lower case, without its other marks."""
    return re.sub("[^a-z]", "", word.lower())
