"""The edges of a list or a table, which way they go, and the graph that they make."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx

from ...puzzles.errors import flag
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
    vertices: Sequence[str],
    edges: Sequence[Edge],
    reading: Reading,
    notes: Sequence[Row],
    is_simple: bool = False,
) -> nx.Graph[Any]:
    """The graph, with its parallel edges unless it ``is_simple``.

    ``notes`` are the file's titles and comments, which may call it directed.
    """
    stated = {edge.is_one_way for edge in edges}
    if stated <= {None} and not reading.directed and not reading.undirected:
        _refuse_signs_of_direction(edges, notes)
    is_directed = True in stated or (reading.directed and False not in stated)
    is_simple = is_simple or len({frozenset((e.tail, e.head)) for e in edges}) == len(edges)
    kinds: Any = (nx.DiGraph, nx.MultiDiGraph) if is_directed else (nx.Graph, nx.MultiGraph)
    graph: nx.Graph[Any] = nx.empty_graph(vertices, kinds[0] if is_simple else kinds[1])
    for edge in edges:
        if edge.is_one_way is None and True in stated:
            raise edge.row.refusal("a direction, as on the other edges")
        graph.add_edges_from([(edge.tail, edge.head, edge.data)])
        if is_directed and edge.is_one_way is False and edge.tail != edge.head:
            graph.add_edges_from([(edge.head, edge.tail, edge.data)])
    return graph


def _refuse_signs_of_direction(edges: Sequence[Edge], notes: Sequence[Row]) -> None:
    """A list is undirected by default, unless its words or its costs speak against that."""
    advice = f"add {flag('directed', True)} or {flag('undirected', True)}"
    for row in notes:
        if _SAYS_DIRECTED.search(row.head):
            raise row.error(f"this calls the graph directed, but its edges do not; {advice}")
    costs = defaultdict(set)
    for edge in edges:
        costs[edge.tail, edge.head].add(str(edge.data.get("weight")).removesuffix(".0"))
    for edge in edges:
        there = costs[edge.tail, edge.head]
        if costs.get((edge.head, edge.tail), there) != there:
            raise edge.row.error(
                f"the way from {edge.head} to {edge.tail} has another cost; {advice}"
            )


def _letters(word: str) -> str:
    """A word in lower case, without its other marks."""
    return re.sub("[^a-z]", "", word.lower())
