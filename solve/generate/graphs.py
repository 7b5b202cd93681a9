"""Random graphs for exercises: a plan, then names, then costs and h, each drawn until it fits."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import networkx as nx

from ...formats.exercise import GOAL, START
from ...graph.problems.network import GraphProblem
from .heuristics import heuristics
from .lessons import SEARCHES, Trial, names_fit, numbers_fit
from .plans import Place, Plan, draw_plan

FEWEST_VERTICES, MOST_VERTICES = 6, 12
_NAMES = "ABCDEFJKLM"  # H would be taken for h, and I for 1.
_DEAREST = 9
_SHARE_TAKEN = {"dfs": 0.7, "breadth": 1, "ucs": 0.9, "bfs": 0.55, "astar": 0.7}  # Of the vertices.
_TRIES_OF_NAMES, _TRIES_OF_COSTS, _TRIES_OF_H = 10, 100, 4
_MOST_REPEATS = 5
_FEWEST_STEPS = 4

Edges = tuple[tuple[str, str, int], ...]


class Exercise(NamedTuple):
    """A graph from S to G with its searches, and the place of each vertex in the figure."""

    edges: Edges  # In alphabetical order, as the file lists them.
    directed: bool
    places: Mapping[str, Place]
    trial: Trial


def draw_exercises(
    vertices: int, shows: Sequence[str], directed: bool, draw: random.Random
) -> Iterator[Exercise]:
    """Draw exercises without end, no two with the same graph.

    Their answers differ too, for as long as new ones are easily found.
    """
    seen: set[Hashable] = set()
    repeats = 0
    while True:
        named = _with_names(_plan(vertices, directed, draw), directed, draw)
        exercise = named and _with_numbers(named, shows, draw)
        if not exercise or exercise.edges in seen:
            continue
        orders = tuple(map(exercise.trial.order, SEARCHES))
        repeats = repeats + 1 if orders in seen else 0
        if not 0 < repeats <= _MOST_REPEATS:
            seen |= {exercise.edges, orders}
            yield exercise


def _has_usual_length(trial: Trial, algorithm: str, extra_steps: int = 0) -> bool:
    """Whether a search is within one step of the length that is drawn most often."""
    steps = len(trial.order(algorithm))
    usual = round(_SHARE_TAKEN[algorithm] * len(trial.h)) + extra_steps
    return steps >= _FEWEST_STEPS and abs(steps - usual) <= 1


def _plan(vertices: int, directed: bool, draw: random.Random) -> Plan:
    """Draw a plan with the usual number of edges, and with every vertex on a way to the goal."""
    edges = 5 * vertices // 3 - 2
    while True:
        plan = draw_plan(vertices, edges, directed, draw)
        graph = _empty_graph(directed)
        graph.add_nodes_from(plan.places)
        graph.add_edges_from(plan.edges)
        if len(plan.edges) == edges and min(dict(graph.degree).values()) >= 2:
            reached = nx.descendants(graph, plan.places[0])
            if len(reached) == len(nx.ancestors(graph, plan.places[-1])) == vertices - 1:
                return plan


def _with_names(plan: Plan, directed: bool, draw: random.Random) -> Exercise | None:
    """Shuffle the letters until they suit DFS and breadth-first, or give up."""
    letters = _NAMES[: len(plan.places) - 2]
    for _ in range(_TRIES_OF_NAMES):
        names = [START, *draw.sample(letters, len(letters)), GOAL]
        name = dict(zip(plan.places, names, strict=True))
        ends = [(name[tail], name[head]) for tail, head in plan.edges]
        edges = tuple(sorted((a, b, 1) if directed or a < b else (b, a, 1) for a, b in ends))
        trial = _blind_trial(edges, directed)
        has_length = _has_usual_length(trial, "dfs") and _has_usual_length(trial, "breadth")
        if has_length and names_fit(trial):
            return Exercise(edges, directed, dict(zip(names, plan.places, strict=True)), trial)
    return None


def _with_numbers(named: Exercise, shows: Sequence[str], draw: random.Random) -> Exercise | None:
    """Draw costs and h until they show the lessons, or give up.

    Costs that suit uniform-cost are rare, so the next try changes just one of the last that did.
    """
    extra_steps = 2 if "reopening" in shows else int("early-goal" in shows)  # Of A*.
    suiting: Edges = ()
    for _ in range(_TRIES_OF_COSTS):
        edges = list(suiting or named.edges)
        for at in draw.sample(range(len(edges)), 1 if suiting else len(edges)):
            edges[at] = *edges[at][:2], draw.randint(1, _DEAREST)
        blind = _blind_trial(edges, named.directed)
        if not (_has_usual_length(blind, "ucs") and blind.meets_no_tie("ucs")):
            continue
        for h in islice(heuristics(blind, shows, draw), _TRIES_OF_H):
            suiting, trial = tuple(edges), Trial(blind.problem, h, blind.distance)
            if (
                _has_usual_length(trial, "astar", extra_steps)
                and _has_usual_length(trial, "bfs")
                and numbers_fit(trial, shows)
            ):
                return named._replace(edges=suiting, trial=trial)
    return None


def _blind_trial(edges: Sequence[tuple[str, str, int]], directed: bool) -> Trial:
    """The graph with h = 0, and with its true distances from networkx's Dijkstra."""
    graph = _empty_graph(directed)
    graph.add_weighted_edges_from(edges)
    distance: dict[str, Any] = dict(nx.shortest_path_length(graph, None, GOAL, "weight"))
    return Trial(GraphProblem(graph, START, [GOAL]), dict.fromkeys(distance, 0), distance)


def _empty_graph(directed: bool) -> nx.Graph[Any]:
    """A networkx graph of the right kind."""
    return nx.DiGraph() if directed else nx.Graph()
