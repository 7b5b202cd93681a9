"""The plan of an exercise's graph. Vertices are placed first, so that no edges need to cross.

They stand in columns of two or three, between the start on the left and the goal on the right.
"""

import random
from itertools import pairwise
from typing import NamedTuple

Place = complex  # Its column, and as the imaginary part its row, from -1 to 1.
Edge = tuple[Place, Place]  # Its tail and its head.


class Plan(NamedTuple):
    """A graph without names or costs. The first place is the start, and the last the goal."""

    places: list[Place]
    edges: list[Edge]


def draw_plan(vertices: int, edges: int, directed: bool, draw: random.Random) -> Plan:
    """Draw the places, and up to this many edges between them. Most one-way edges lead right."""
    columns = [
        [complex(x, row - (height - 1) / 2) for row in range(height)]
        for x, height in enumerate([1, *_heights(vertices - 2, draw), 1])
    ]
    across = [edge for left, right in pairwise(columns) for edge in _stairs(left, right, draw)]
    pairs = [pair for column in columns for pair in pairwise(column)]
    upright = [draw.choice([(upper, lower), (lower, upper)]) for upper, lower in pairs]
    possible = across + upright
    chosen = draw.sample(possible, min(edges, len(possible)))
    if directed and draw.random() < 1 / 2:  # An edge that leads back can close a cycle.
        chosen[0] = chosen[0][::-1]
    return Plan([place for column in columns for place in column], chosen)


def _heights(vertices: int, draw: random.Random) -> list[int]:
    """Split the vertices into columns of two or three. More than four would not fit a page."""
    count = draw.choice([count for count in (2, 3, 4) if 2 * count <= vertices <= 3 * count])
    tall = vertices - 2 * count
    return draw.sample([3] * tall + [2] * (count - tall), count)


def _stairs(left: list[Place], right: list[Place], draw: random.Random) -> list[Edge]:
    """Draw the edges between two columns. Each moves one end down from the last, so none cross."""
    at_left = at_right = 0
    edges = [(left[0], right[0])]
    while edges[-1] != (left[-1], right[-1]):
        steps = [
            (one, other)
            for one, other in ((at_left + 1, at_right), (at_left, at_right + 1))
            if one < len(left) and other < len(right) and abs((left[one] - right[other]).imag) <= 1
        ]
        at_left, at_right = draw.choice(steps)
        edges.append((left[at_left], right[at_right]))
    return edges
