"""A networkx graph as a problem: a state is a vertex, and a move is named after where it leads."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable
from operator import methodcaller
from reprlib import repr as short_repr
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError
from ...puzzles.neighbours import in_order_of
from ..costs import as_number

MOST_VERTICES, MOST_EDGES = 64, 200  # Of a graph that is drawn.
_WEIGHT = methodcaller("get", "weight", 1)


class GraphProblem:
    """Walking on a graph. An edge costs its ``weight``, or 1; of parallel ones, the cheapest."""

    def __init__(self, graph: nx.Graph[Any], start: Hashable, goals: Collection[Hashable]) -> None:
        is_plain = not graph.is_multigraph() and _has_plain_weights(graph)
        self.graph = graph if is_plain else _with_plain_weights(graph)  # A copy takes a while.
        self.start = start
        self.goals = frozenset(goals)
        self.is_goal = self.goals.__contains__
        self.tie_key = {vertex: place for place, vertex in enumerate(_by_name(graph))}.__getitem__
        self._neighbours: dict[Any, Any] = dict(self.graph.adjacency())

    def successors(self, vertex: Hashable) -> Iterable[tuple[Any, Any, float]]:
        """Each neighbour, as the move and as the state, with the edge's cost."""
        near = self._neighbours[vertex]
        # A keyword would double the cost of this call.
        return zip(near, near, map(_WEIGHT, near.values()))  # noqa: B905


def fits_a_map(problem: GraphProblem) -> bool:
    """Whether the graph is small enough to be worth drawing."""
    return len(problem.graph) <= MOST_VERTICES and problem.graph.number_of_edges() <= MOST_EDGES


def _by_name(graph: nx.Graph[Any]) -> list[Any]:
    """The vertices in order, or in that of their text if they cannot be compared."""
    try:
        return sorted(graph)
    except TypeError:
        return sorted(graph, key=str)


def _has_plain_weights(graph: nx.Graph[Any]) -> bool:
    """Whether every edge has a weight that can be used as it is."""
    weights = [edge.get("weight", 1) for _, near in graph.adjacency() for edge in near.values()]
    return set(map(type, weights)) <= {int, float} and all(0 <= w < math.inf for w in set(weights))


def _with_plain_weights(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """Copy a graph with one edge for each pair, and a checked number as its weight."""
    plain: nx.Graph[Any] = nx.DiGraph() if graph.is_directed() else nx.Graph()
    plain.add_nodes_from(graph.nodes(data=True))
    for source, target, weight in graph.edges(data="weight", default=1):
        cost = as_number(weight)
        if cost is None or not 0 <= cost < math.inf:
            raise InputError(
                f"the edge from {source} to {target}: expected a finite cost of 0 or more, "
                f"found {short_repr(weight)}"
            )
        if not plain.has_edge(source, target) or cost < plain[source][target]["weight"]:
            plain.add_edge(source, target, weight=cost)
    return in_order_of(graph, plain)
