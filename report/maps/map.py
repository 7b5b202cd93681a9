"""A small graph as a map, in which no edge passes behind a vertex and no label hides another."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem
from .places import NoRoom, Points, spaced, stress_layout
from .routes import place_labels, route

_COST_LETTER = 6.1  # The width of a digit, in a fixed-width font of 10 pixels.
_EDGE = 108
_MARGIN, _ARROW = 18 + 18j, 9 + 9j
_TRIES, _STRICT_TRIES, _GROWTH = 24, 5, 1.13
_SLACK = 1.15  # A page shrinks a map that is a little too wide, and only then lets it scroll.
_FEW_EDGES = 40
_POINTS_OF_A_ROAD = 13


class Road(NamedTuple):
    """An edge, between vertices that are numbered in the graph's own order."""

    ends: tuple[int, int]
    points: list[complex]
    cost: str  # Empty where every edge costs 1.
    cost_at: complex


class Map(NamedTuple):
    """Each vertex is a box, with a middle, and half its width and height."""

    size: complex
    middles: list[complex]
    halves: Sequence[complex]
    roads: list[Road]


def half_of(cost: str) -> complex:
    """Half the width and the height of an edge's label."""
    return complex(_COST_LETTER * len(cost) / 2 + 2, 6)


def graph_map(problem: GraphProblem, halves: Sequence[complex], width: float) -> Map | None:
    """A map of about this width, which grows until all fits. Loops are left out."""
    graph, boxes = problem.graph, np.array(halves)
    number = list(graph).index
    weighted = graph.edges(data="weight", default=1)
    costs = {(number(a), number(b)): short_text(cost) for a, b, cost in weighted if a != b}
    if set(costs.values()) == {"1"}:
        costs = dict.fromkeys(costs, "")
    arrow = _ARROW if graph.is_directed() else 0
    room = max(_EDGE, width - 2 * (_MARGIN + boxes).real.max())
    first = _first_places(graph, number(problem.start), room)
    for attempt in range(_TRIES):
        wider, higher = _GROWTH ** max(0, attempt - 2), _GROWTH**attempt
        with suppress(NoRoom):
            middles = spaced(
                first.real * wider + 1j * first.imag * higher, boxes, _SLACK * room * wider
            )
            curves = [route(middles, boxes, a, b, keeps_right=(b, a) in costs) for a, b in costs]
            places = [curve[0] for curve in curves]
            if any(costs.values()):
                is_strict = attempt < _STRICT_TRIES and len(costs) <= _FEW_EDGES
                sizes = map(half_of, costs.values())
                places = place_labels(curves, sizes, middles, boxes, arrow, is_strict)
            corner, size = _frame(np.concatenate([middles - boxes, middles + boxes, *curves]))
            roads = [
                Road(ends, _thinned(curve - corner), costs[ends], place - corner)
                for ends, curve, place in zip(costs, curves, places, strict=True)
            ]
            return Map(size, list(middles - corner), halves, roads)
    return None


def _first_places(graph: nx.Graph[Any], start: int, room: float) -> Points:
    """Edges of a usual length, squeezed into the width. A narrow map stands upright."""
    places: Points = stress_layout(graph) * (_EDGE if len(graph) <= 24 else 0.6 * _EDGE)
    if places[start].real > 0:
        places = -places  # People read from the left.
    if np.ptp(places.real) > 1.6 * room:
        places *= 1j
    squeeze = room / max(room, np.ptp(places.real))
    places.real *= squeeze
    places.imag *= 0.75 / max(squeeze, 0.75)  # Boxes are flat, so rows may lie closer.
    return places


def _frame(points: Points) -> tuple[complex, complex]:
    """The top left corner and the size of a frame round these points."""
    corner = complex(points.real.min(), points.imag.min()) - _MARGIN
    return corner, complex(points.real.max(), points.imag.max()) + _MARGIN - corner


def _thinned(curve: Points) -> list[complex]:
    """Just enough of a curve's points to draw it by."""
    return list(curve[np.linspace(0, len(curve) - 1, _POINTS_OF_A_ROAD, dtype=int)])
