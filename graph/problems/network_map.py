"""A small graph as a map: a place for each vertex, and its edges."""

from __future__ import annotations

from itertools import cycle
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..costs import cost_text
from .network import GraphProblem

MOST_VERTICES = 64
_ROUNDS = 300
_NEARNESS = 0.8  # A power below 1 gives neighbours more of the room.


def graph_map(problem: GraphProblem) -> dict[str, Any]:
    """Vertices are numbered in the graph's own order."""
    graph = problem.graph
    number = {vertex: at for at, vertex in enumerate(graph)}
    places = _layout(graph)
    if places[number[problem.start], 0] > 0:
        places[:, 0] *= -1  # People read from the left.
    places -= places.min(axis=0)
    places /= places.max() or 1
    return {
        "places": places.round(4).tolist(),
        "edges": [
            [number[source], number[target], cost_text(cost)]
            for source, target, cost in graph.edges(data="weight", default=1)
            if source != target
        ],
        "directed": graph.is_directed(),
        "start": number[problem.start],
        "goals": sorted(number[goal] for goal in problem.goals),
    }


def _layout(graph: nx.Graph[Any]) -> NDArray[np.float64]:
    """Places whose distances follow the edges between them, with the long side lying flat.

    This is stress majorisation. networkx's layout of that kind needs SciPy, and its spring
    layout crosses edges that need not cross.
    """
    count = len(graph)
    if count == 1:
        return np.zeros((1, 2))
    hops = nx.floyd_warshall_numpy(_joined(graph), list(graph), weight=None) ** _NEARNESS
    pull = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    jitter = np.random.default_rng(0).normal(scale=0.01, size=(count, 2))  # Parts twin vertices.
    places = _main_axes(hops**2 - (hops**2).mean(axis=1, keepdims=True)) / hops.max() + jitter
    solver = np.linalg.pinv(np.diag(pull.sum(axis=1)) - pull)
    for _ in range(_ROUNDS):
        apart = np.linalg.norm(places[:, None] - places[None], axis=2)
        push = np.divide(pull * hops, apart, out=np.zeros_like(hops), where=apart > 0)
        places = solver @ (np.diag(push.sum(axis=1)) - push) @ places
    return _main_axes(places)


def _joined(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """The graph in one piece, so that its islands lie near it and leave it the room."""
    joined: nx.Graph[Any] = nx.Graph(graph)
    pieces = [[v for v in graph if v in piece] for piece in nx.connected_components(joined)]
    largest = max(pieces, key=len)
    rim = sorted(largest, key=joined.degree.__getitem__)
    joined.add_edges_from(
        (piece[0], at) for piece, at in zip(pieces, cycle(rim)) if piece is not largest
    )
    return joined


def _main_axes(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The points, centred, along the two directions in which they spread most."""
    directions, spreads, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return np.asarray(directions[:, :2] * spreads[:2])
