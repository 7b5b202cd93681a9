"""A drawing of a grid, with the cells that a search took and its path."""

from collections.abc import Iterable, Sequence

import numpy as np

from ...graph.costs import short_text
from ...puzzles.terrain import WALL, WATER, Cell, Trip
from .canvas import INK, MARK, PAPER, Canvas, Line, Pixels, text_width

_SIDE, _LARGEST_CELL, _MARGIN = 520, 30, 10
_WALL, _WATER, _SEARCHED = (60, 68, 80), (150, 200, 235), (253, 222, 180)
_RULED_FROM = 8  # The least size of a cell that gets lines round it.


def of_grid(trip: Trip, searched: Iterable[Cell], path: Sequence[Cell]) -> Canvas:
    """Draw a grid. Dearer cells are darker, and show their cost where there is room."""
    terrain, corner = trip.terrain, _MARGIN * (1 + 1j)
    side = min(_LARGEST_CELL, _SIDE / max(terrain.width, terrain.height))
    size = complex(terrain.width, terrain.height) * side
    key = "The grid. Walls are dark, and searched cells are tinted. S is the start and G a goal."
    if terrain.costs:
        key += " Dearer cells are greyer."
    canvas = Canvas(size + 2 * corner, key)

    def middle(cell: Cell) -> complex:
        """Where a cell is drawn."""
        row = terrain.height - 1 - cell.y if terrain.y_is_up else cell.y
        return corner + complex(cell.x + 0.5, row + 0.5) * side

    canvas.box(corner + size / 2, size / 2 + 0.5 + 0.5j, radius=0)
    canvas.shapes.append(Pixels((corner, corner + size), _colours(trip, searched)))
    if side >= _RULED_FROM:
        rules = [(x * side, 1j * size.imag) for x in range(1, terrain.width)]
        for start, span in rules + [(1j * y * side, size.real) for y in range(1, terrain.height)]:
            canvas.shapes.append(Line((corner + start, corner + start + span), "#c5cbd4", 0.5))
    if len(path) > 1:
        canvas.shapes.append(Line(tuple(map(middle, path)), MARK, min(3, max(1.5, side / 4))))
    for place, cost in enumerate(terrain.costs if terrain.costs and side >= 20 else ()):
        if cost and text_width(text := short_text(cost), 8) < side - 3:
            at = middle(terrain.cell(place)) - side * (0.45 + 0.3j)
            canvas.write(at, text, size=8, centred=False)
    assert trip.start is not None
    for cell, letter in [*((goal, "G") for goal in trip.goals), (trip.start, "S")]:
        canvas.box(middle(cell), 7 + 7j, fill=INK if letter == "S" else PAPER, radius=7)
        canvas.write(middle(cell), letter, PAPER if letter == "S" else INK, 10)
    return canvas


def _colours(trip: Trip, searched: Iterable[Cell]) -> np.ndarray:
    """A pixel for each cell, repeated so that no viewer blurs a small grid."""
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
    times = max(1, _SIDE // max(terrain.width, terrain.height))
    return rows.repeat(times, axis=0).repeat(times, axis=1)
