"""Random graphs for exercises: a plan with costs, then h, then names, each drawn until it fits."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import networkx as nx

from ..formats.exercise import GOAL, START
from ..graph.algorithms import search
from ..graph.problems.network import GraphProblem
from .lessons import SEARCHES, Trial, names_fit, numbers_fit
from .plans import Place, draw_plan

FEWEST_VERTICES, MOST_VERTICES = 6, 12
_NAMES = "ABCDEFJKLM"  # H would be taken for h, and I for 1.
_DEAREST = 9
_SHARE_TAKEN = {"dfs": 0.7, "breadth": 1, "ucs": 0.9, "bfs": 0.55, "astar": 0.7}  # Of the vertices.
_TRIES_OF_H, _TRIES_OF_NAMES, _MOST_REPEATS = 12, 30, 5


@dataclass(frozen=True)
class Exercise:
    """A graph from S to G, with its h and the place of each vertex."""

    edges: Sequence[tuple[str, str, int]]
    h: Mapping[str, int]
    places: Mapping[str, Place]
    directed: bool
    orders: tuple[tuple[str, ...], ...] = ()  # Of the five searches.

    @cached_property
    def graph(self) -> nx.Graph[Any]:
        """As a reader makes it of the file."""
        graph: nx.Graph[Any] = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_nodes_from(self.places)
        graph.add_weighted_edges_from(self.edges)
        return graph

    def renamed(self, new: Mapping[str, str]) -> Exercise:
        """With other names, and with the edges in their order."""
        edges = [(new[a], new[b], cost) for a, b, cost in self.edges]
        if not self.directed:
            edges = [(min(a, b), max(a, b), cost) for a, b, cost in edges]
        return Exercise(
            edges=sorted(edges),
            h={new[vertex]: h for vertex, h in self.h.items()},
            places={new[vertex]: place for vertex, place in self.places.items()},
            directed=self.directed,
        )


def draw_exercises(
    vertices: int, shows: Sequence[str], directed: bool, draw: random.Random
) -> Iterator[Exercise]:
    """Exercises without end, no two with the same costs in the same places.

    Their answers differ too, for as long as new ones are easily found.
    """
    seen: set[Hashable] = set()
    repeats = 0
    while True:
        bare = _with_costs(vertices, directed, draw)
        costs = frozenset((bare.places[a], bare.places[b], cost) for a, b, cost in bare.edges)
        if costs in seen or not (exercise := _completed(bare, shows, draw)):
            continue
        if exercise.orders in seen and repeats < _MOST_REPEATS:
            repeats += 1
            continue
        if exercise.orders not in seen:
            repeats = 0
        seen |= {costs, exercise.orders}
        yield exercise


def is_of_usual_length(trial: Trial, algorithms: Sequence[str], shows: Sequence[str]) -> bool:
    """Whether each search takes about as many steps as in any other exercise of its kind."""
    return all(
        len(trial.order(name)) in _usual_steps(name, len(trial.h), shows) for name in algorithms
    )


def _usual_steps(algorithm: str, vertices: int, shows: Sequence[str]) -> range:
    """Up to three lengths, round those that are drawn most often. Reopening adds steps."""
    middle = round(_SHARE_TAKEN[algorithm] * vertices)
    middle += 2 * (algorithm == "astar" and "reopening" in shows)
    return range(max(4, middle - 1), middle + 2)


def _with_costs(vertices: int, directed: bool, draw: random.Random) -> Exercise:
    """A plan with costs, and no h yet."""
    edges = 5 * vertices // 3 - 2
    while len((plan := draw_plan(vertices, edges, directed, draw)).edges) < edges:
        pass
    name = dict(zip(plan.places, [START, *_NAMES[: vertices - 2], GOAL], strict=True))
    costed = [(name[tail], name[head], draw.randint(1, _DEAREST)) for tail, head in plan.edges]
    return Exercise(costed, {}, {own: place for place, own in name.items()}, directed)


def _completed(bare: Exercise, shows: Sequence[str], draw: random.Random) -> Exercise | None:
    """The graph with an h and names that fit, if a few tries find them."""
    graph = bare.graph
    if min(degree for _, degree in graph.degree) < 2:
        return None
    distance: dict[str, Any] = dict(nx.shortest_path_length(graph, target=GOAL, weight="weight"))
    if len(distance) < len(graph) or len(nx.descendants(graph, START)) < len(graph) - 1:
        return None  # Every vertex must lie on some way from the start to the goal.
    problem = GraphProblem(graph, START, [GOAL])
    blind = _trial(problem, dict.fromkeys(graph, 0), distance)
    if not (is_of_usual_length(blind, ["ucs"], shows) and blind.meets_no_tie("ucs")):
        return None
    best = blind.run("ucs").path or []
    raisable = _before_shortcuts(blind) if "reopening" in shows else best[1:-1]
    if not raisable:
        return None
    for _ in range(_TRIES_OF_H):
        h = _draw_h(graph, distance, draw.choice(raisable), shows, draw)
        trial = _trial(problem, h, distance)
        if is_of_usual_length(trial, ["astar", "bfs"], shows) and numbers_fit(trial, shows):
            return _named(replace(bare, h=h), distance, shows, draw)
    return None


def _before_shortcuts(blind: Trial) -> list[str]:
    """Where the cheapest path leads on to a vertex that an earlier one reaches at a higher cost.

    A high h there lets A* close that vertex too soon.
    """
    best, order = blind.run("ucs").path or [], blind.order("ucs")
    moves = {vertex: [near for _, near, _ in blind.problem.successors(vertex)] for vertex in order}
    return [
        tail
        for tail, head in pairwise(best[1:-1])
        if any(head in moves[other] for other in order[: order.index(head)] if other != tail)
    ]


def _draw_h(
    graph: nx.Graph[Any],
    distance: Mapping[str, int],
    raised: str,
    shows: Sequence[str],
    draw: random.Random,
) -> dict[str, int]:
    """A consistent h, raised at this vertex of the cheapest path if a lesson needs that."""
    h = {vertex: draw.randint((far + 2) // 3, far) for vertex, far in distance.items()}
    edges = [(tail, head, edge["weight"]) for tail in graph for head, edge in graph[tail].items()]
    while steep := [
        (tail, cost + h[head]) for tail, head, cost in edges if h[tail] > cost + h[head]
    ]:
        for tail, most in steep:
            h[tail] = min(h[tail], most)
    if "reopening" in shows:
        h[raised] = distance[raised] - draw.randint(0, min(1, distance[raised] - 1))
    if "overestimate" in shows:
        h[raised] = distance[raised] + draw.randint(2, 6)
    return h


def _named(
    exercise: Exercise, distance: Mapping[str, int], shows: Sequence[str], draw: random.Random
) -> Exercise | None:
    """With its letters shuffled until DFS and breadth-first fit too."""
    letters = _NAMES[: len(exercise.h) - 2]
    for _ in range(_TRIES_OF_NAMES):
        new = dict(zip(letters, draw.sample(letters, len(letters)), strict=True))
        new |= {START: START, GOAL: GOAL}
        named, far = exercise.renamed(new), {new[vertex]: distance[vertex] for vertex in new}
        trial = _trial(GraphProblem(named.graph, START, [GOAL]), named.h, far)
        if is_of_usual_length(trial, ["dfs", "breadth"], shows) and names_fit(trial, shows):
            return replace(named, orders=tuple(map(trial.order, SEARCHES)))
    return None


def _trial(problem: GraphProblem, h: Mapping[str, int], distance: Mapping[str, int]) -> Trial:
    """The searches of a draft, which is not yet worth a proof."""
    return Trial(
        problem, h, distance, lambda name, rules: search(problem, name, h.__getitem__, rules)
    )
