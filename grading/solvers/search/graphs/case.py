"""One case for a search: a small directed graph with a heuristic, and its exact answer."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import networkx as nx

from .....puzzles.words import tidy
from ...trials import CaseFault, Exhibit, text_of
from ..case import Edge, SearchCase, State

START, GOAL = "S", "G"
OTHER_NAMES = "ABCDEFHIJKLMNOPQRTUVWXYZ"
Link = tuple[State, State, float]


@dataclass(frozen=True)
class GraphCase(SearchCase):
    """The order of the edges is the order in which a search is given successors."""

    edges: tuple[Edge, ...] = ()
    estimates: tuple[tuple[State, float], ...] = ()
    start: State = START
    goals: tuple[State, ...] = (GOAL,)
    counts_moves: bool = False

    @cached_property
    def h(self) -> dict[State, float]:
        """Each vertex's estimate."""
        return dict(self.estimates)

    @cached_property
    def states(self) -> dict[State, list[Edge]]:
        """Each vertex, in the order of the names, with the edges that leave it."""
        ends = [end for edge in self.edges for end in edge[:2]]
        leaving: dict[State, list[Edge]] = {v: [] for v in sorted({self.start, *self.goals, *ends})}
        for edge in self.edges:
            leaving[edge.source].append(edge)
        return leaving

    @cached_property
    def network(self) -> "nx.DiGraph[State]":
        """The graph in networkx, which gives the exact answers."""
        network: nx.DiGraph[State] = nx.DiGraph()
        network.add_nodes_from(self.states)
        for source, target, cost in cheapest(self.edges):
            network.add_edge(source, target, weight=1 if self.counts_moves else cost)
        return network

    @cached_property
    def distances(self) -> dict[State, float]:
        """To the nearest goal, from each vertex that can reach one."""
        backwards = self.network.reverse(copy=False)
        return dict(nx.multi_source_dijkstra_path_length(backwards, set(self.goals)))

    @property
    def optimum(self) -> float | None:
        return tidy(self.distances[self.start]) if self.start in self.distances else None

    def optimal_path(self) -> list[State] | None:
        paths = nx.single_source_dijkstra_path(self.network, self.start)
        return min((paths[g] for g in self.goals if g in paths), key=self.length, default=None)

    def leaving(self, state: State) -> Sequence[Edge]:
        return self.states.get(state, ())

    def estimate(self, state: State, other: Any = None) -> float:
        is_goal_first = state in self.goals and self.as_state(other) in self.h
        return self.h[other if is_goal_first else state]

    def inconsistent_edge(self) -> Edge | None:
        """The first edge along which h drops by more than the cost, if any."""
        h = self.h
        return next((e for e in self.edges if h[e.source] > e.cost + h[e.target]), None)

    def has_fractions(self) -> bool:
        """Whether any cost or estimate is not a whole number."""
        return any(number % 1 for number in [*(e.cost for e in self.edges), *self.h.values()])

    def has_cycle(self) -> bool:
        """Whether a search from the start can run into a cycle."""
        reached = nx.descendants(self.network, self.start) | {self.start}
        return not nx.is_directed_acyclic_graph(self.network.subgraph(reached))

    def redrawn(
        self, edges: Iterable[Link], h: Mapping[State, float], consistent: bool = False
    ) -> "GraphCase":
        """The same start and goals with other edges. h is lowered until it keeps its promise."""
        distinct = dict.fromkeys(Edge(source, target, tidy(cost)) for source, target, cost in edges)
        case = replace(self, edges=tuple(distinct))
        lowered = {v: min(h.get(v, 0), case.distances.get(v, math.inf)) for v in case.states}
        for _ in case.states if consistent else ():
            for source, target, cost in case.edges:
                lowered[source] = min(lowered[source], cost + lowered[target])
        order = sorted(lowered, key=lambda vertex: (vertex != self.start, vertex in self.goals))
        finished = replace(case, estimates=tuple((v, tidy(lowered[v])) for v in order))
        vars(finished)["distances"] = case.distances  # They do not depend on h.
        return finished

    def renamed(self, names: Mapping[State, State]) -> "GraphCase":
        """The same graph, where these vertices have new names."""
        new = {vertex: names.get(vertex, vertex) for vertex in self.states}
        return GraphCase(
            tuple(Edge(new[source], new[target], cost) for source, target, cost in self.edges),
            tuple((new[vertex], h) for vertex, h in self.estimates),
            new[self.start],
            tuple(new[goal] for goal in self.goals),
            self.counts_moves,
        )

    def program_input(self, wall: int) -> Iterator[Sequence[object]]:
        yield len(self.states), len(self.edges), self.start, self.goals[0]
        yield [self.h[vertex] for vertex in self.states]
        yield from self.edges

    def exhibit(self, fault: CaseFault) -> Exhibit:
        """The graph with both paths, and its edges and h as CSV."""
        data = {"edges": [list(edge) for edge in self.edges], "h": dict(self.h)}
        data |= {"start": self.start, "goal": self.goals[0]}
        if len(self.goals) > 1:
            data["goals"] = [*self.goals]
        files = {
            ".csv": text_of(["from,to,cost", *(",".join(map(str, edge)) for edge in self.edges)]),
            "-h.csv": text_of(["vertex,h", *(f"{vertex},{h}" for vertex, h in self.estimates)]),
        }
        replay = ["search", "{}.csv", "--directed", "--start", str(self.start), "--goal"]
        replay += [",".join(map(str, self.goals)), "--steps", "--algorithm"]
        replay += ["breadth"] if self.counts_moves else ["astar", "--heuristic", "{}-h.csv"]
        drawing = [*self._drawing(), "", *self.routes(fault)]
        return Exhibit(data, self.optimum, drawing, files, replay)

    def _drawing(self) -> Iterator[str]:
        """Each vertex with its h and its moves."""
        labels = {vertex: f"{vertex} (h {h})" for vertex, h in self.estimates}
        width = max(map(len, labels.values()))
        for vertex, label in labels.items():
            words = [f"--{cost}--> {target}" for _, target, cost in self.leaving(vertex)]
            if vertex == self.start:
                words.append("[the start]")
            if vertex in self.goals:
                words.append("[a goal]" if len(self.goals) > 1 else "[the goal]")
            yield f"{label:<{width}}  {'   '.join(words)}"
        if edge := self.inconsistent_edge():
            yield f"h is admissible, but not consistent from {edge.source} to {edge.target}"


def cheapest(edges: Iterable[Link]) -> list[Edge]:
    """The edges, where parallel ones give way to the cheapest."""
    costs: dict[tuple[State, State], float] = {}
    for source, target, cost in edges:
        costs[source, target] = min(cost, costs.get((source, target), math.inf))
    return [Edge(*ends, cost) for ends, cost in costs.items()]


def sketch(edges: str, start: str = START, goals: str = GOAL, **h: float) -> GraphCase:
    """A case in shorthand.

    >>> sketch("SA1 AG2 SG4", A=2).optimum
    3
    """
    links = [(word[0], word[1], float(word[2:])) for word in edges.split()]
    return GraphCase(start=start, goals=tuple(goals)).redrawn(links, h)
