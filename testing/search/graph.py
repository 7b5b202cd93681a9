"""One case for a search: a small directed graph with a heuristic, and its exact answer."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

START, GOAL = "S", "G"
OTHER_NAMES = "ABCDEFHIJKLMNOPQRTUVWXYZ"


class Edge(NamedTuple):
    source: str
    target: str
    cost: float


@dataclass(frozen=True)
class GraphCase:
    """The order of the edges is the order in which a search is given successors."""

    edges: tuple[Edge, ...]
    estimates: tuple[tuple[str, float], ...]
    goal: str = GOAL

    @cached_property
    def h(self) -> dict[str, float]:
        """Each vertex's estimate."""
        return dict(self.estimates)

    @cached_property
    def network(self) -> "nx.DiGraph[str]":
        """The graph in networkx, which gives the exact answers."""
        network: nx.DiGraph[str] = nx.DiGraph()
        network.add_nodes_from([START, self.goal])
        network.add_weighted_edges_from(self.edges)
        return network

    @cached_property
    def distances(self) -> dict[str, float]:
        """To the goal, from each vertex that can reach it."""
        backwards = self.network.reverse(copy=False)
        return dict(nx.single_source_dijkstra_path_length(backwards, self.goal))

    @property
    def optimum(self) -> float | None:
        """The cost of a cheapest path, or None if there is no path."""
        return self.distances.get(START)

    def optimal_path(self) -> list[str] | None:
        """The vertices of a cheapest path, or None if there is no path."""
        return None if self.optimum is None else nx.dijkstra_path(self.network, START, self.goal)

    def cost(self, path: Sequence[str]) -> float:
        """What a legal path's edges add up to."""
        return tidy(sum(self.network.edges[step]["weight"] for step in pairwise(path)))

    def inconsistent_edge(self) -> Edge | None:
        """The first edge along which h drops by more than the cost, if any."""
        h = self.h
        return next((e for e in self.edges if h[e.source] > e.cost + h[e.target]), None)

    def has_cycle(self) -> bool:
        """Whether a search from the start can run into a cycle."""
        reached = nx.descendants(self.network, START) | {START}
        return not nx.is_directed_acyclic_graph(self.network.subgraph(reached))


def make_case(
    edges: Iterable[tuple[str, str, float]],
    h: Mapping[str, float],
    goal: str = GOAL,
    consistent: bool = False,
) -> GraphCase:
    """Parallel edges give way to the cheapest, and h is lowered until it keeps its promise."""
    costs: dict[tuple[str, str], float] = {}
    for source, target, cost in edges:
        costs[source, target] = min(tidy(cost), costs.get((source, target), math.inf))
    bare = GraphCase(tuple(Edge(*ends, cost) for ends, cost in costs.items()), (), goal)
    vertices = sorted(bare.network, key=lambda name: (name != START, name == goal, name))
    lowered = {v: min(h.get(v, 0), bare.distances.get(v, math.inf)) for v in vertices}
    for _ in vertices if consistent else ():
        for source, target, cost in bare.edges:
            lowered[source] = min(lowered[source], cost + lowered[target])
    return replace(bare, estimates=tuple((v, tidy(value)) for v, value in lowered.items()))


def sketch(edges: str, **h: float) -> GraphCase:
    """A case in shorthand.

    >>> sketch("SA1 AG2 SG4", A=2).optimum
    3
    """
    return make_case([(word[0], word[1], float(word[2:])) for word in edges.split()], h)


def renamed(case: GraphCase, names: Mapping[str, str]) -> GraphCase:
    """Vertices that get one name become one vertex."""
    edges = [(names.get(s, s), names.get(t, t), cost) for s, t, cost in case.edges]
    h = {names.get(vertex, vertex): value for vertex, value in case.estimates}
    return make_case(edges, h, case.goal)


def tidy(number: float) -> float:
    """The number as an int if it is whole, so that it prints without a point."""
    return int(number) if number == int(number) else number
