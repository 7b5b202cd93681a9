"""A drawing of a grid, with the cells that a search took and its path."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from ...graph.costs import short_text
from ...puzzles.terrain import Cell, Terrain, Trip
from .canvas import INK, MARK, PAPER, SOFT, Box, Canvas, Pixels, text_width

_SIDE, _LARGEST_CELL = 520, 30
_CORNER, _MARGIN = 36 + 18j, 12 + 10j  # The numbers stand above the corner, and to its left.
_RULE, _SEARCHED = (197, 203, 212), (253, 222, 180)
_COLOURS = np.array([(60, 68, 80), (255, 255, 255), (150, 200, 235)], float)  # Wall, land, water.
_MOST_NUMBERS = 18  # Of rows or of columns.
_RULED_FROM = 8  # The least size of a cell that gets lines round it.
_KEY = (
    "The grid. Walls are dark, dearer cells greyer, and searched cells tinted. "
    "S is the start and G a goal."
)


def of_grid(trip: Trip, searched: Iterable[Cell], path: Sequence[Cell]) -> Canvas:
    """Draw a grid with its numbers. Dearer cells are darker, and show their cost if it fits."""
    from .style import MaxNLocator  # matplotlib loads slowly.

    terrain = trip.terrain
    width, height = terrain.width, terrain.height
    side = min(_LARGEST_CELL, _SIDE / max(width, height))
    far = _CORNER + complex(width, height) * side
    frame = _CORNER, far
    pixels = Pixels(frame, _colours(terrain, searched, math.ceil(side)))
    canvas = Canvas(far + _MARGIN, _KEY, [pixels, Box(frame, fill="none", radius=0)])

    def middle(cell: tuple[int, int]) -> complex:
        """Where a cell is drawn."""
        x, y = cell
        return _CORNER + complex(x + 0.5, height - y - 0.5 if terrain.y_is_up else y + 0.5) * side

    round_steps = MaxNLocator(_MOST_NUMBERS, steps=[1, 2, 5], integer=True)
    every = int(round_steps.tick_values(0, max(width, height))[1])
    for x in range(0, width, every):
        canvas.write(middle((x, 0)).real + 10j, x, SOFT, 10)
    for y in range(0, height, every):
        canvas.write(complex(22, middle((0, y)).imag), y, SOFT, 10)
    if len(path) > 1:
        canvas.line(list(map(middle, path)), MARK, 2.5)
    if terrain.costs and side >= 20:
        for place, cost in enumerate(terrain.costs):
            if cost and text_width(text := short_text(cost), 8) < side - 3:
                at = middle(terrain.cell(place)) - side * (0.45 + 0.3j)
                canvas.write(at, text, size=8, centred=False)
    assert trip.start is not None
    for cells, letter, fill, ink in (trip.goals, "G", PAPER, INK), ([trip.start], "S", INK, PAPER):
        for at in map(middle, cells):
            canvas.box(at, 7 + 7j, fill=fill, radius=7)
            canvas.write(at, letter, ink, 10)
    return canvas


def _colours(terrain: Terrain, searched: Iterable[Cell], side: int) -> np.ndarray:
    """A square of ``side`` pixels for each cell, with lines between them where there is room."""
    colours = _COLOURS[np.frombuffer(terrain.regions, np.uint8)]
    colours[list(map(terrain.place, searched))] = _SEARCHED
    if terrain.costs:
        costs = np.array(terrain.costs, float)
        extra = np.maximum(0, costs - costs[costs > 0].min())  # A wall's cost is 0.
        colours *= 1 - 0.35 * extra[:, None] / (extra.max() or 1)
    rows = colours.astype(np.uint8).reshape(terrain.height, -1, 3)
    if terrain.y_is_up:
        rows = rows[::-1]
    pixels: np.ndarray = rows.repeat(side, axis=0).repeat(side, axis=1)
    if side >= _RULED_FROM:
        pixels[::side] = pixels[:, ::side] = _RULE
    return pixels
