"""Random values of h for an exercise, bent towards its lessons so that fewer are rejected."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import networkx as nx

from ..formats.exercise import GOAL
from .lessons import Trial


def heuristics(
    graph: nx.Graph[Any], blind: Trial, shows: Sequence[str], draw: random.Random
) -> Iterator[dict[str, int]]:
    """Each is consistent, but for one vertex that a lesson raises. ``blind`` has h = 0.

    There are none if the graph lacks what a lesson needs.
    """
    distance = {vertex: int(far) for vertex, far in blind.distance.items()}
    best = blind.run("ucs").path or []
    raisable = _before_shortcuts(graph, blind) if "reopening" in shows else best[1:-1]
    is_misled = "reopening" in shows or "overestimate" in shows
    needs_lure = "early-goal" in shows and not is_misled  # A raised h makes its own detours.
    lures = [v for v in blind.order("ucs") if GOAL in graph[v] and v not in best]
    while raisable and (lures or not needs_lure):
        h = {vertex: draw.randint((far + 2) // 3, far) for vertex, far in distance.items()}
        if needs_lure:  # A* must take another neighbour of the goal before the right one.
            lure = draw.choice(lures)
            h |= {best[-2]: distance[best[-2]], lure: draw.randint(1, h[lure])}
        _make_consistent(h, graph)
        raised = draw.choice(raisable)
        if "reopening" in shows:
            h[raised] = distance[raised] - draw.randint(0, min(1, distance[raised] - 1))
        if "overestimate" in shows:
            h[raised] = distance[raised] + draw.randint(2, 6)
        yield h


def _make_consistent(h: dict[str, int], graph: nx.Graph[Any]) -> None:
    """Lower h wherever it drops by more than an edge's cost."""
    edges = [(tail, head, edge["weight"]) for tail in graph for head, edge in graph[tail].items()]
    while steep := [(v, cost + h[w]) for v, w, cost in edges if h[v] > cost + h[w]]:
        for vertex, most in steep:
            h[vertex] = min(h[vertex], most)


def _before_shortcuts(graph: nx.Graph[Any], blind: Trial) -> list[str]:
    """Where the cheapest path leads on to a vertex that a dearer way reaches too.

    A high h there lets A* close that vertex too soon.
    """
    best, order = blind.run("ucs").path or [], blind.order("ucs")
    return [
        tail
        for tail, head in pairwise(best[1:-1])
        if any(head in graph[other] for other in order[: order.index(head)] if other != tail)
    ]
