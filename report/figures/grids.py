"""A drawing of a grid, with the cells that a search took and its path."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ...graph.costs import short_text
from ...puzzles.terrain import WALL, WATER, Cell, Trip
from .canvas import INK, MARK, PAPER, Box, Canvas, Line, Pixels, text_width

_SIDE, _LARGEST_CELL, _MARGIN = 520, 30, 10 + 10j
_RULE = (197, 203, 212)
_WALL, _WATER, _SEARCHED = (60, 68, 80), (150, 200, 235), (253, 222, 180)
_RULED_FROM = 8  # The least size of a cell that gets lines round it.


def of_grid(trip: Trip, searched: Iterable[Cell], path: Sequence[Cell]) -> Canvas:
    """Draw a grid. Dearer cells are darker, and show their cost where there is room."""
    terrain = trip.terrain
    side = min(_LARGEST_CELL, _SIDE / max(terrain.width, terrain.height))
    size = complex(terrain.width, terrain.height) * side
    key = (
        "The grid. Walls are dark, dearer cells greyer, and searched cells tinted. "
        "S is the start and G a goal."
    )
    canvas = Canvas(size + 2 * _MARGIN, key)

    def middle(cell: Cell) -> complex:
        """Where a cell is drawn."""
        row = terrain.height - 1 - cell.y if terrain.y_is_up else cell.y
        return _MARGIN + complex(cell.x + 0.5, row + 0.5) * side

    corners = _MARGIN, _MARGIN + size
    canvas.shapes += [
        Pixels(corners, _colours(trip, searched, math.ceil(side))),
        Box(corners, fill="none", radius=0),
    ]
    if path:
        canvas.shapes.append(Line(tuple(map(middle, path)), MARK, 2.5))
    for place, cost in enumerate(terrain.costs if terrain.costs and side >= 20 else ()):
        if cost and text_width(text := short_text(cost), 8) < side - 3:
            at = middle(terrain.cell(place)) - side * (0.45 + 0.3j)
            canvas.write(at, text, size=8, centred=False)
    assert trip.start is not None
    for cells, letter, fill, ink in (trip.goals, "G", PAPER, INK), ([trip.start], "S", INK, PAPER):
        for at in map(middle, cells):
            canvas.box(at, 7 + 7j, fill=fill, radius=7)
            canvas.write(at, letter, ink, 10)
    return canvas


def _colours(trip: Trip, searched: Iterable[Cell], side: int) -> np.ndarray:
    """A square of ``side`` pixels for each cell, with lines between them where there is room."""
    terrain = trip.terrain
    regions = np.frombuffer(terrain.regions, np.uint8)
    colours = np.full((len(regions), 3), 255.0)
    colours[regions == WATER] = _WATER
    colours[[terrain.place(cell) for cell in searched]] = _SEARCHED
    if terrain.costs:
        costs = np.array(terrain.costs, float)
        extra = np.maximum(0, costs - costs[costs > 0].min())
        colours *= 1 - 0.35 * extra[:, None] / (extra.max() or 1)
    colours[regions == WALL] = _WALL
    rows = colours.astype(np.uint8).reshape(terrain.height, terrain.width, 3)
    if terrain.y_is_up:
        rows = rows[::-1]
    pixels = rows.repeat(side, axis=0).repeat(side, axis=1)
    if side >= _RULED_FROM:
        pixels[::side] = pixels[:, ::side] = _RULE
    return pixels
