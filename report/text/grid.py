"""A small grid in text, with a path on it."""

from collections.abc import Sequence

from rich.text import Text

from ...puzzles.terrain import LAND, WALL, Cell, Terrain, Trip

_WIDEST, _TALLEST = 70, 40


def draw_grid(trip: Trip, path: Sequence[Cell]) -> list[Text]:
    """The path is stars, and a cell that costs 2 to 9 its digit. A large grid has no lines."""
    terrain = trip.terrain
    if terrain.width > _WIDEST or terrain.height > _TALLEST:
        return []
    marks = dict.fromkeys(path, "*") | dict.fromkeys(trip.goals, "G") | {trip.start: "S"}
    gap = " " if 2 * terrain.width <= _WIDEST else ""  # Letters are twice as tall as wide.
    lines = []
    for y in range(terrain.height):
        cells = [Cell(x, y) for x in range(terrain.width)]
        line = Text("  " + gap.join(marks.get(cell) or _letter(terrain, cell) for cell in cells))
        line.highlight_regex("[*GS]", "bold green")
        line.highlight_regex("[.+0-9]", "dim")
        lines.append(line)
    return lines[::-1] if terrain.y_is_up else lines


def _letter(terrain: Terrain, cell: Cell) -> str:
    """A cell that is not on the path. Any cost that is no digit is a plus."""
    if (region := terrain.region(*cell)) != LAND:
        return "#" if region == WALL else "~"
    cost = terrain.costs[terrain.place(cell)] if terrain.costs else 1
    return "." if cost == 1 else str(cost) if cost in range(10) else "+"
