"""A networkx graph as a problem: a state is a vertex, and a move is named after where it leads."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from itertools import accumulate, chain, count, pairwise
from reprlib import repr as short_repr
from typing import TYPE_CHECKING, Any

from ...puzzles.collector import collector_paused
from ...puzzles.errors import InputError
from ...puzzles.neighbours import in_order_of
from ..costs import EXACT_FLOATS, as_number

if TYPE_CHECKING:
    import networkx as nx

MOST_VERTICES, MOST_EDGES = 64, 200  # Of a graph that is drawn.


class GraphProblem:
    """Walking on a graph. An edge costs its ``weight``, or 1; of parallel ones, the cheapest.

    The edges are read once, into the flat lists ``heads`` and ``costs``. The ``vertices`` are in
    order of their names, and the one at place i has the edges from ``firsts[i]`` to the next first.
    """

    successors: Callable[[Hashable], list[tuple[Any, Any, float]]]

    @collector_paused()
    def __init__(self, graph: nx.Graph[Any], start: Hashable, goals: Collection[Hashable]) -> None:
        self.start = start
        self.goals = frozenset(goals)
        self.is_goal = self.goals.__contains__
        self.vertices = _by_name(graph)
        self.tie_key = self.place = dict(zip(self.vertices, count())).__getitem__
        self._read_edges(_with_plain_weights(graph) if graph.is_multigraph() else graph)
        if not self.fits_floats:
            self._read_edges(_with_plain_weights(graph))  # A copy takes a while.
        moves = [*zip(self.heads, self.heads, self.costs, strict=True)]
        own_moves = [moves[first:last] for first, last in pairwise(self.firsts)]
        self.successors = dict(zip(self.vertices, own_moves, strict=True)).__getitem__

    def _read_edges(self, graph: nx.Graph[Any]) -> None:
        """List the edges. Note whether all have weights, and whether floats can add those."""
        rows: list[Any] = [*map(dict(graph.adjacency()).__getitem__, self.vertices)]
        self.graph, self.heads = graph, [*chain.from_iterable(rows)]
        self.firsts = [0, *accumulate(map(len, rows))]
        try:
            costs = [edge["weight"] for row in rows for edge in row.values()]
            self.is_weighted = True
        except KeyError:
            costs = [edge.get("weight", 1) for row in rows for edge in row.values()]
            self.is_weighted = False
        self.costs, self.fits_floats = costs, False
        if set(map(type, costs)) <= {int, float}:
            with suppress(OverflowError):
                self.fits_floats = sum(costs) < EXACT_FLOATS and min(costs, default=0) >= 0


def fits_a_map(problem: GraphProblem) -> bool:
    """Whether the graph is small enough to be worth drawing."""
    return len(problem.graph) <= MOST_VERTICES and problem.graph.number_of_edges() <= MOST_EDGES


def _by_name(graph: nx.Graph[Any]) -> list[Any]:
    """The vertices in order, or in that of their text if they cannot be compared."""
    try:
        return sorted(graph)
    except TypeError:
        return sorted(graph, key=str)


def _with_plain_weights(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """Copy a graph with one edge for each pair, and a checked number as its weight."""
    import networkx as nx  # It loads slowly.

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
