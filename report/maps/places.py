"""A place for each vertex. A point is x + yj in pixels, with y pointing down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]

_ROUNDS = 300
_NEARNESS = 0.8  # A power below 1 gives neighbours more of the room.
_GAP = 22 + 22j
_PUSHES = 80


def reach(offsets: Any, halves: Any) -> Any:
    """Below 1 where a point at this offset from a box's middle is inside the box.

    ``halves`` has half the box's width as its x, and half its height as its y.
    """
    return np.maximum(abs(offsets.real) / halves.real, abs(offsets.imag) / halves.imag)


def spaced(
    middles: Points, halves: Points, edges: Sequence[tuple[int, int]], room: Points
) -> Points:
    """The boxes, pushed away from each other.

    The two ends of an edge keep its ``room`` between them.
    """
    count = len(middles)
    tails, heads = np.array(edges, int).reshape(-1, 2).T
    gaps = np.full((count, count), _GAP)
    gaps[tails, heads] = gaps[heads, tails] = room
    for _ in range(_PUSHES):
        apart = middles[:, None] - middles
        crowding = np.maximum(0, 1 - reach(apart, halves[:, None] + halves + gaps))
        np.fill_diagonal(crowding, 0)
        middles = middles + 12 * (crowding * np.exp(1j * np.angle(apart))).sum(axis=1)
    return middles


def stress_layout(graph: nx.Graph[Any]) -> Points:
    """Places whose distances follow the edges between them, with the long side lying flat.

    This is stress majorisation. networkx's spring layout crosses edges that need not cross.
    """
    if len(graph) == 1:
        return np.zeros(1, complex)
    hops = nx.floyd_warshall_numpy(nx.Graph(graph), weight=None) ** _NEARNESS
    is_joined = np.isfinite(hops)
    hops[~is_joined] = 1 + hops[is_joined].max() / 2  # Islands lie near, and leave it the room.
    pull = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    jitter = np.random.default_rng(0).normal(scale=0.01, size=(len(graph), 2))  # It parts twins.
    places = _main_axes(hops**2 - (hops**2).mean(axis=1, keepdims=True)) / hops.max() + jitter
    solver = np.linalg.pinv(np.diag(pull.sum(axis=1)) - pull)
    for _ in range(_ROUNDS):
        push = pull * hops / (np.linalg.norm(places[:, None] - places, axis=2) + 1e-9)
        places = solver @ (np.diag(push.sum(axis=1)) - push) @ places
    return np.asarray(_main_axes(places) @ [1, 1j])


def _main_axes(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The points, centred, along the two directions in which they spread most."""
    directions, spreads, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return np.asarray(directions[:, :2] * spreads[:2])
