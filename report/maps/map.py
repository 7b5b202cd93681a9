"""A small graph as a map, in which no edge passes behind a vertex and no label hides another."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem
from .places import Points, reach, spaced, stress_layout
from .routes import place_labels, route

_COST_LETTER = 6.1  # The width of a digit, in a fixed-width font of 10 pixels.
_EDGE = 110
_MARGIN, _ARROW, _ROUND_A_COST = 18 + 18j, 9 + 9j, 20 + 20j
_TRIES, _STRICT_TRIES, _GROWTH = 24, 5, 1.13
_FEW_EDGES = 40
_POINTS_OF_A_ROAD = 13


class Road(NamedTuple):
    """An edge, between vertices that are numbered in the graph's own order."""

    tail: int
    head: int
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
    graph, boxes = problem.graph, np.array(halves, complex)
    number = {vertex: at for at, vertex in enumerate(graph)}
    weighted = graph.edges(data="weight", default=1)
    costs = {(number[a], number[b]): short_text(cost) for a, b, cost in weighted if a != b}
    if set(costs.values()) == {"1"}:
        costs = dict.fromkeys(costs, "")
    sizes = np.array([half_of(cost) for cost in costs.values()])
    arrow = _ARROW if graph.is_directed() else 0
    first = _first_places(problem, list(costs), boxes, width)
    for attempt in range(_TRIES):
        wider, higher = _GROWTH ** max(0, attempt - 2), _GROWTH**attempt
        grown = np.array(first.real * wider + 1j * first.imag * higher, complex)
        middles = spaced(grown, boxes, list(costs), 2 * (sizes + arrow) + _ROUND_A_COST)
        crowding = reach(middles[:, None] - middles, boxes[:, None] + boxes + 8 + 8j)
        if (crowding < 1).sum() > len(middles):
            continue
        routes = (route(middles, boxes, a, b, keeps_right=(b, a) in costs) for a, b in costs)
        curves = list(takewhile(lambda curve: len(curve) > 1, routes))
        if len(curves) < len(costs):
            continue
        places: list[complex] | None = [curve[0] for curve in curves]
        if any(costs.values()):
            is_strict = attempt < _STRICT_TRIES and len(costs) <= _FEW_EDGES
            places = place_labels(curves, sizes, middles, boxes, arrow, is_strict)
        if places is None:
            continue
        corner, size = _frame(np.concatenate([middles - boxes, middles + boxes, *curves]))
        roads = [
            Road(*ends, _thinned(curve - corner), cost, place - corner)
            for (ends, cost), curve, place in zip(costs.items(), curves, places, strict=True)
        ]
        return Map(size, list(middles - corner), halves, roads)
    return None


def _first_places(
    problem: GraphProblem, edges: list[tuple[int, int]], halves: Points, width: float
) -> Points:
    """Edges of a usual length, squeezed into the width. A narrow map stands upright."""
    places: Points = stress_layout(problem.graph)
    if places[list(problem.graph).index(problem.start)].real > 0:
        places = -places.conj()  # People read from the left.
    lengths = [abs(places[a] - places[b]) for a, b in edges] or [abs(places).max()]
    places *= (_EDGE if len(places) <= 24 else 0.6 * _EDGE) / (np.median(lengths) or 1)
    room = max(_EDGE, width - 2 * (_MARGIN + halves).real.max())
    if np.ptp(places.real) > 1.6 * room:
        places = 1j * places.conj()
    squeeze = min(1, room / (np.ptp(places.real) or 1))
    return places.real * squeeze + 0.75j * places.imag / max(squeeze, 0.75)


def _frame(points: Points) -> tuple[complex, complex]:
    """The top left corner and the size of a frame round these points."""
    corner = complex(points.real.min(), points.imag.min()) - _MARGIN
    return corner, complex(points.real.max(), points.imag.max()) + _MARGIN - corner


def _thinned(curve: Points) -> list[complex]:
    """Just enough of a curve's points to draw it by."""
    return list(curve[np.linspace(0, len(curve) - 1, _POINTS_OF_A_ROAD, dtype=int)])
