"""A place for each vertex. A point is x + yj in pixels, with y pointing down."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]

_ROUNDS = 300
_NEARNESS = 0.8  # A power below 1 gives neighbours more of the room.
_GAP, _OFF_AN_EDGE = 22, 14
_PUSHES = 80


def reach(offsets: Any, halves: Any) -> Any:
    """Below 1 where a point at this offset from a box's middle is inside the box.

    ``halves`` has half the box's width as its x, and half its height as its y.
    """
    return np.maximum(abs(offsets.real) / halves.real, abs(offsets.imag) / halves.imag)


def spaced(
    middles: Points, halves: Points, edges: Sequence[tuple[int, int]], room: Points
) -> Points:
    """The boxes, pushed away from each other and off the straight edges between others.

    The two ends of an edge keep its ``room`` between them.
    """
    middles, count = middles.copy(), len(middles)
    tails, heads = np.array(edges, int).reshape(-1, 2).T
    gaps = np.full((count, count), _GAP * (1 + 1j))
    gaps[tails, heads] = gaps[heads, tails] = room
    is_own_edge = (np.arange(count)[:, None] == tails) | (np.arange(count)[:, None] == heads)
    for push in range(_PUSHES):
        apart = middles[:, None] - middles[None]
        crowding = np.maximum(0, 1 - reach(apart, halves[:, None] + halves + gaps))
        np.fill_diagonal(crowding, 0)
        moves = 12 * (crowding * _unit(apart)).sum(axis=1)
        if push < _PUSHES // 2:  # The rest of the rounds only part the boxes. Edges can bend.
            along, from_tail = middles[heads] - middles[tails], middles[:, None] - middles[tails]
            off = from_tail - np.clip((from_tail / (along + 1e-9)).real, 0, 1) * along
            nearness = np.maximum(0, 1 - reach(off, halves[:, None] + _OFF_AN_EDGE * (1 + 1j)))
            moves += 5 * (np.where(is_own_edge, 0, nearness) * _unit(off)).sum(axis=1)
        if not moves.any():
            break
        middles += moves
    return middles


def _unit(arrows: Any) -> Any:
    """Each arrow's direction."""
    return np.exp(1j * np.angle(arrows))


def stress_layout(graph: nx.Graph[Any]) -> NDArray[np.float64]:
    """Places whose distances follow the edges between them, with the long side lying flat.

    This is stress majorisation. networkx's spring layout crosses edges that need not cross.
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
