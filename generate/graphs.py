"""Random graphs for exercises: a plan, then names, then costs and h, each drawn until it fits."""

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
from ..graph.algorithms import PlainSearch, search
from ..graph.options import Rules
from ..graph.problems.network import GraphProblem
from .heuristics import heuristics
from .lessons import SEARCHES, Trial, names_fit, numbers_fit
from .plans import Place, Plan, draw_plan

FEWEST_VERTICES, MOST_VERTICES = 6, 12
_NAMES = "ABCDEFJKLM"  # H would be taken for h, and I for 1.
_DEAREST = 9
_SHARE_TAKEN = {"dfs": 0.7, "breadth": 1, "ucs": 0.9, "bfs": 0.55, "astar": 0.7}  # Of the vertices.
_TRIES_OF_NAMES, _TRIES_OF_COSTS, _TRIES_OF_H = 10, 100, 4
_MOST_REPEATS = 5


@dataclass(frozen=True)
class Exercise:
    """A graph from S to G, with its h and the place of each vertex. The edges are in order."""

    edges: Sequence[tuple[str, str, int]]
    h: Mapping[str, int]
    places: Mapping[str, Place]
    directed: bool
    orders: tuple[tuple[str, ...], ...] = ()  # Of the five searches.

    @cached_property
    def graph(self) -> nx.Graph[Any]:
        """As a reader makes it of the file."""
        graph: nx.Graph[Any] = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_weighted_edges_from(self.edges)
        return graph


def draw_exercises(
    vertices: int, shows: Sequence[str], directed: bool, draw: random.Random
) -> Iterator[Exercise]:
    """Exercises without end, no two with the same graph.

    Their answers differ too, for as long as new ones are easily found.
    """
    seen: set[Hashable] = set()
    repeats = 0
    while True:
        named = _with_names(_plan(vertices, directed, draw), directed, draw)
        exercise = named and _with_numbers(named, shows, draw)
        if exercise is None or tuple(exercise.edges) in seen:
            continue
        repeats = repeats + 1 if exercise.orders in seen else 0
        if not 0 < repeats <= _MOST_REPEATS:
            seen |= {tuple(exercise.edges), exercise.orders}
            yield exercise


def is_of_usual_length(trial: Trial, algorithms: Sequence[str], shows: Sequence[str] = ()) -> bool:
    """Whether each search takes about as many steps as in any other exercise of its kind."""
    size = len(trial.h)
    return all(len(trial.order(name)) in _usual_steps(name, size, shows) for name in algorithms)


def _usual_steps(algorithm: str, vertices: int, shows: Sequence[str]) -> range:
    """Up to three lengths, round those that are drawn most often. Some lessons add steps."""
    middle = round(_SHARE_TAKEN[algorithm] * vertices)
    if algorithm == "astar":
        middle += 2 if "reopening" in shows else "early-goal" in shows
    return range(max(4, middle - 1), middle + 2)


def _plan(vertices: int, directed: bool, draw: random.Random) -> Plan:
    """One with the usual number of edges, in which every vertex lies on a way to the goal."""
    edges = 5 * vertices // 3 - 2
    while True:
        plan = draw_plan(vertices, edges, directed, draw)
        ends = Counter(place for edge in plan.edges for place in edge)
        if len(plan.edges) < edges or any(ends[place] < 2 for place in plan.places):
            continue
        graph: nx.Graph[Place] = nx.DiGraph() if directed else nx.Graph()
        graph.add_edges_from(plan.edges)
        reached = nx.descendants(graph, plan.places[0])
        if len(reached) == len(nx.ancestors(graph, plan.places[-1])) == vertices - 1:
            return plan


def _with_names(plan: Plan, directed: bool, draw: random.Random) -> Exercise | None:
    """The plan with letters that suit DFS and breadth-first, if some shuffles find them."""
    letters = _NAMES[: len(plan.places) - 2]
    for _ in range(_TRIES_OF_NAMES):
        names = [START, *draw.sample(letters, len(letters)), GOAL]
        name = dict(zip(plan.places, names, strict=True))
        ends = [(name[tail], name[head]) for tail, head in plan.edges]
        edges = sorted((a, b, 1) if directed or a < b else (b, a, 1) for a, b in ends)
        named = Exercise(edges, {}, dict(zip(names, plan.places, strict=True)), directed)
        zero = dict.fromkeys(names, 0)  # These two searches look at no numbers.
        trial = _trial(GraphProblem(named.graph, START, [GOAL]), zero, zero)
        if is_of_usual_length(trial, ["dfs", "breadth"]) and names_fit(trial):
            return named
    return None


def _with_numbers(named: Exercise, shows: Sequence[str], draw: random.Random) -> Exercise | None:
    """The graph with costs and an h that show the lessons, if some tries find them.

    Costs that suit uniform-cost are rare, so the next try changes just one of the last that did.
    """
    suiting = None
    for _ in range(_TRIES_OF_COSTS):
        edges = list((suiting or named).edges)
        for at in draw.sample(range(len(edges)), 1 if suiting else len(edges)):
            edges[at] = *edges[at][:2], draw.randint(1, _DEAREST)
        costed = replace(named, edges=edges)
        problem = GraphProblem(costed.graph, START, [GOAL])
        distance: dict[str, Any] = dict(nx.shortest_path_length(costed.graph, None, GOAL, "weight"))
        blind = _trial(problem, dict.fromkeys(distance, 0), distance)
        if not (is_of_usual_length(blind, ["ucs"]) and blind.meets_no_tie("ucs")):
            continue
        for h in islice(heuristics(costed.graph, blind, shows, draw), _TRIES_OF_H):
            suiting, trial = costed, _trial(problem, h, distance)
            if is_of_usual_length(trial, ["astar", "bfs"], shows) and numbers_fit(trial, shows):
                return replace(costed, h=h, orders=tuple(map(trial.order, SEARCHES)))
    return None


def _trial(problem: GraphProblem, h: Mapping[str, int], distance: Mapping[str, int]) -> Trial:
    """The searches of a draft, which is not yet worth a proof."""

    def run(algorithm: str, rules: Rules) -> PlainSearch:
        """One of them."""
        return search(problem, algorithm, h.__getitem__, rules)

    return Trial(problem, h, distance, run)
