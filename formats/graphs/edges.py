"""The edges of a list or a table, which way they go, and the graph that they make."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import networkx as nx

from ...puzzles.errors import flag
from ..reading import Reading
from ..table import Row
from ..words import TRUTHS

_TYPES = {"directed": True, "oneway": True, "undirected": False, "twoway": False, "mutual": False}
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
    if key == "type":
        return _TYPES.get(_letters(cell))
    if key in ("directed", "oneway") and cell.lower() in TRUTHS:
        return TRUTHS[cell.lower()]
    if key in _TYPES or key in ("direction", "bidirectional"):
        raise row.error("expected directions as yes or no under oneway or directed")
    return None


def graph_of_edges(
    vertices: Collection[str],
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
    arcs = []
    for edge in edges:
        if edge.is_one_way is None and True in stated:
            raise edge.row.error("expected a direction, as on the other edges")
        arcs.append((edge.tail, edge.head, edge.data))
        if is_directed and edge.is_one_way is False:
            arcs.append((edge.head, edge.tail, edge.data))
    kinds: Any = (nx.DiGraph, nx.MultiDiGraph) if is_directed else (nx.Graph, nx.MultiGraph)
    for kind in kinds:
        graph: nx.Graph[Any] = nx.empty_graph(vertices, kind)
        graph.add_edges_from(arcs)
        if is_simple or graph.number_of_edges() == len(arcs):  # Else some edges are parallel.
            break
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


@cache
def _letters(word: str) -> str:
    """A word in lower case, without its other marks."""
    return re.sub("[^a-z]", "", word.lower())
