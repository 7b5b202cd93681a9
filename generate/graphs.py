"""Random graphs for exercises: a plan with costs, then h, then names, each drawn until it fits."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import networkx as nx

from ..formats.exercise import GOAL, START
from ..graph.algorithms import search
from ..graph.problems.network import GraphProblem
from .heuristics import heuristics
from .lessons import SEARCHES, Trial, names_fit, numbers_fit
from .plans import Place, draw_plan

FEWEST_VERTICES, MOST_VERTICES = 6, 12
_NAMES = "ABCDEFJKLM"  # H would be taken for h, and I for 1.
_DEAREST = 9
_SHARE_TAKEN = {"dfs": 0.7, "breadth": 1, "ucs": 0.9, "bfs": 0.55, "astar": 0.7}  # Of the vertices.
_TRIES_OF_COSTS, _TRIES_OF_H, _TRIES_OF_NAMES = 25, 4, 30
_MOST_REPEATS = 5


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
    """Exercises without end, no two with the same graph.

    Their answers differ too, for as long as new ones are easily found.
    """
    seen: set[Hashable] = set()
    repeats = 0
    while True:
        exercise = _completed(_bare(vertices, directed, draw), shows, draw)
        if exercise is None or tuple(exercise.edges) in seen:
            continue
        if exercise.orders in seen and repeats < _MOST_REPEATS:
            repeats += 1
            continue
        if exercise.orders not in seen:
            repeats = 0
        seen |= {tuple(exercise.edges), exercise.orders}
        yield exercise


def is_of_usual_length(trial: Trial, algorithms: Sequence[str], shows: Sequence[str]) -> bool:
    """Whether each search takes about as many steps as in any other exercise of its kind."""
    return all(
        len(trial.order(name)) in _usual_steps(name, len(trial.h), shows) for name in algorithms
    )


def _usual_steps(algorithm: str, vertices: int, shows: Sequence[str]) -> range:
    """Up to three lengths, round those that are drawn most often. Some lessons add steps."""
    middle = round(_SHARE_TAKEN[algorithm] * vertices)
    if algorithm == "astar":
        middle += 2 if "reopening" in shows else "early-goal" in shows
    return range(max(4, middle - 1), middle + 2)


def _bare(vertices: int, directed: bool, draw: random.Random) -> Exercise:
    """A plan with no costs or h yet, in which every vertex lies on a way from start to goal."""
    edges = 5 * vertices // 3 - 2
    while True:
        plan = draw_plan(vertices, edges, directed, draw)
        ends = Counter(place for edge in plan.edges for place in edge)
        if len(plan.edges) < edges or any(ends[place] < 2 for place in plan.places):
            continue
        name = dict(zip(plan.places, [START, *_NAMES[: vertices - 2], GOAL], strict=True))
        joined = [(name[tail], name[head], 1) for tail, head in plan.edges]
        bare = Exercise(joined, {}, {own: place for place, own in name.items()}, directed)
        reached, reaching = nx.descendants(bare.graph, START), nx.ancestors(bare.graph, GOAL)
        if len(reached) == len(reaching) == vertices - 1:
            return bare


def _completed(bare: Exercise, shows: Sequence[str], draw: random.Random) -> Exercise | None:
    """The plan with costs, an h and names that fit, if some tries find them.

    Costs that suit uniform-cost are rare, so the next try changes just one of the last that did.
    """
    suiting = None
    for _ in range(_TRIES_OF_COSTS):
        edges = list((suiting or bare).edges)
        for at in draw.sample(range(len(edges)), 1 if suiting else len(edges)):
            edges[at] = *edges[at][:2], draw.randint(1, _DEAREST)
        graph = (costed := replace(bare, edges=edges)).graph
        problem = GraphProblem(graph, START, [GOAL])
        distance: dict[str, Any] = dict(nx.shortest_path_length(graph, None, GOAL, "weight"))
        blind = _trial(problem, dict.fromkeys(graph, 0), distance)
        if not (is_of_usual_length(blind, ["ucs"], shows) and blind.meets_no_tie("ucs")):
            continue
        tried = list(islice(heuristics(graph, blind, shows, draw), _TRIES_OF_H))
        suiting = costed if tried else suiting
        for h in tried:
            trial = _trial(problem, h, distance)
            if is_of_usual_length(trial, ["astar", "bfs"], shows) and numbers_fit(trial, shows):
                return _named(replace(costed, h=h), distance, shows, draw)
    return None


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
