"""A place for each vertex. A point is x + yj in pixels, with y pointing down."""

from __future__ import annotations

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[Any]  # Of complex numbers.

_ROUNDS = 300
_NEARNESS = 0.8  # A power below 1 gives neighbours more of the room.
_PUSHES = 80
_GAP, _LEAST_GAP = 11 + 18j, 8 + 8j
_SPREAD = 1.5  # Larger boxes get a wider gap, with room for an edge's cost.


class NoRoom(Exception):
    """A map is too small for all its parts."""


def reach(offsets: Any, halves: Any) -> Any:
    """Below 1 where a point at this offset from a box's middle is inside the box.

    ``halves`` has half the box's width as its x, and half its height as its y.
    """
    return np.maximum(abs(offsets.real) / halves.real, abs(offsets.imag) / halves.imag)


def covering(points: Points, middles: Points, halves: Any) -> Any:
    """For each point, how many of these boxes it lies in."""
    return (reach(points[:, None] - middles, halves) < 1).sum(axis=1)


def spaced(middles: Points, halves: Points, width: float) -> Points:
    """Push the boxes away from each other within a width, until each has a gap if that can be."""
    touching = halves[:, None] + halves
    for _ in range(_PUSHES):
        apart = middles[:, None] - middles
        crowding = np.maximum(0, 1 - reach(apart, _SPREAD * touching + _GAP))
        middles = middles + 12 * (crowding * np.sign(apart)).sum(axis=1)  # A sign is a direction.
        middles.real *= width / max(width, np.ptp(middles.real))
    if covering(middles, middles, touching + _LEAST_GAP).max() > 1:
        raise NoRoom
    return middles


def stress_layout(graph: nx.Graph[Any]) -> Points:
    """Places whose distances follow the edges between them, with the long side lying flat.

    This is stress majorisation from a spectral start, and an edge is about 1 long.
    networkx's spring layout crosses edges that need not cross.
    """
    if len(graph) == 1:
        return np.zeros(1, complex)
    hops = nx.floyd_warshall_numpy(nx.Graph(graph), weight=None) ** _NEARNESS
    is_joined = np.isfinite(hops)
    hops[~is_joined] = 1 + hops[is_joined].max() / 2  # Islands lie near, and leave it the room.
    _, axes = np.linalg.eigh(hops**2)  # The most negative eigenvalues give the main axes.
    jitter = 0.001j * np.arange(len(graph))  # It parts vertices with the same neighbours.
    places: Points = axes[:, :2] @ [1, 1j] + jitter
    np.fill_diagonal(hops, np.inf)  # No vertex pulls at itself.
    pull = hops**-2
    solver = np.linalg.pinv(np.diag(pull.sum(axis=1)) - pull)
    for _ in range(_ROUNDS):
        places = solver @ (np.sign(places[:, None] - places) / hops).sum(axis=1)
    return places
