"""A small graph as a map, in which no edge passes behind a vertex and no label hides another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...graph.costs import short_text
from ...graph.problems.network import GraphProblem, fits_a_map
from .places import Points, reach, spaced, stress_layout
from .routes import Curve, place_labels, route

COST_LETTER = 6.1  # The width of a digit, in a fixed-width font of 10 pixels.
_EDGE, _MARGIN, _ARROW = 110, 18, 9
_TRIES, _STRICT_TRIES, _GROWTH = 16, 5, 1.13
_FEW_EDGES = 40


class Road(NamedTuple):
    """An edge, between vertices that are numbered in the graph's own order."""

    tail: int
    head: int
    curve: Curve
    cost: str  # Empty where every edge costs 1.
    cost_at: complex


@dataclass(frozen=True)
class Map:
    """Each vertex is a box, with a middle, and half its width and height."""

    size: complex
    middles: list[complex]
    halves: list[complex]
    roads: list[Road]

    def as_data(self) -> dict[str, list[Any]]:
        """For a page's script, with each point as two numbers."""

        def flat(*points: complex) -> list[float]:
            """x, y, x, y and so on."""
            return [round(part, 1) for point in points for part in (point.real, point.imag)]

        return {
            "size": flat(self.size),
            "boxes": [*map(flat, self.middles, self.halves)],
            "roads": [[a, b, cost, flat(*curve), flat(at)] for a, b, curve, cost, at in self.roads],
        }


def graph_map(problem: GraphProblem, halves: Sequence[complex], width: float) -> Map | None:
    """A map of about this width, which grows until all fits. Loops are left out."""
    if not fits_a_map(problem):
        return None
    graph, boxes = problem.graph, np.array(halves, complex)
    number = {vertex: at for at, vertex in enumerate(graph)}
    weighted = graph.edges(data="weight", default=1)
    costs = {(number[a], number[b]): short_text(cost) for a, b, cost in weighted if a != b}
    if set(costs.values()) == {"1"}:
        costs = dict.fromkeys(costs, "")
    sizes = [complex(COST_LETTER * len(cost) / 2 + 2, 6) for cost in costs.values()]
    arrow = _ARROW * graph.is_directed()
    room = 2 * np.array(sizes, complex) + (20 + 2 * arrow) * (1 + 1j)
    first = _first_places(problem, list(costs), boxes, width)
    for attempt in range(_TRIES):
        wider, higher = _GROWTH ** max(0, attempt - 2), _GROWTH**attempt
        grown = np.array(first.real * wider + 1j * first.imag * higher, complex)
        middles = spaced(grown, boxes, list(costs), room)
        crowding = reach(middles[:, None] - middles, boxes[:, None] + boxes + 8 + 8j)
        if (crowding < 1).sum() > len(middles):
            continue
        routed = [route(middles, boxes, a, b, keeps_right=(b, a) in costs) for a, b in costs]
        if len(curves := [curve for curve in routed if curve]) < len(costs):
            continue
        places: list[complex] | None = [curve.at(0.5) for curve in curves]
        if any(costs.values()):
            is_strict = attempt < _STRICT_TRIES and len(costs) <= _FEW_EDGES
            places = place_labels(curves, sizes, middles, boxes, arrow, is_strict)
        if places is not None:
            parts = zip(costs.items(), curves, places, strict=True)
            roads = [Road(*ends, curve, cost, at) for (ends, cost), curve, at in parts]
            return _framed(middles, boxes, roads)
    return None


def _first_places(
    problem: GraphProblem, edges: list[tuple[int, int]], halves: Points, width: float
) -> Points:
    """Edges of a usual length, squeezed into the width. A narrow map stands upright."""
    places: Points = stress_layout(problem.graph) @ np.array([1, 1j])
    if places[list(problem.graph).index(problem.start)].real > 0:
        places = -places.conj()  # People read from the left.
    lengths = [abs(places[a] - places[b]) for a, b in edges] or [abs(places).max()]
    places *= (_EDGE if len(places) <= 24 else 0.6 * _EDGE) / (np.median(lengths) or 1)
    room = max(_EDGE, width - 2 * (_MARGIN + halves.real.max()))
    if np.ptp(places.real) > 1.6 * room:
        places = 1j * places.conj()
    squeeze = min(1, room / (np.ptp(places.real) or 1))
    return places.real * squeeze + 0.75j * places.imag / max(squeeze, 0.75)


def _framed(middles: Points, halves: Points, roads: list[Road]) -> Map:
    """All of it moved into a frame whose corner is 0."""
    along = [road.curve.at(road.curve.shares()) for road in roads]
    points = np.concatenate([middles - halves, middles + halves, *along])
    corner = complex(points.real.min(), points.imag.min()) - _MARGIN * (1 + 1j)
    size = complex(points.real.max(), points.imag.max()) + _MARGIN * (1 + 1j) - corner
    moved = [
        road._replace(
            curve=Curve(*(complex(point - corner) for point in road.curve)),
            cost_at=complex(road.cost_at - corner),
        )
        for road in roads
    ]
    return Map(size, (middles - corner).tolist(), halves.tolist(), moved)
