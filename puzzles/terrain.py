"""A grid of walls and free cells, and a trip across it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from .errors import InputError

MOST_CELLS = 2048 * 2048
MOST_GOALS = 1000
MOST_COST = 10**6  # Of a cell. Then the cost of any path stays exact as a float.
MOST_DIAGONAL = 1000
GRID_MOVES = ("4", "8", "8-cut")
NO_SQUEEZE = "8-round"  # A rule of other people's searches: cut a corner, but not between two.
ROOT_OF_2 = math.sqrt(2)
WALL, LAND, WATER = 0, 1, 2  # No move leads from one of these regions into another.


class Cell(NamedTuple):
    """A column and a row, from 0 at the top left."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


@dataclass(frozen=True, eq=False, repr=False)
class Terrain:
    """Each cell's region, row by row, and the cost of entering it where that is not 1."""

    width: int
    height: int
    regions: bytes
    costs: tuple[float, ...] | None = None

    def place(self, cell: tuple[int, int]) -> int:
        """A cell's number, in reading order."""
        return cell[1] * self.width + cell[0]

    def cell(self, place: int) -> Cell:
        """The cell of that number."""
        return Cell(place % self.width, place // self.width)

    def region(self, x: int, y: int) -> int:
        """Beyond the edge, all is wall."""
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return self.regions[y * self.width + x] if is_inside else WALL

    def require_free(self, what: str, cell: Cell) -> None:
        """Refuse a cell that no one can stand on. Column and row are easily swapped, so say so."""
        if self.region(*cell) != WALL:
            return
        is_inside = 0 <= cell.x < self.width and 0 <= cell.y < self.height
        where = "a wall" if is_inside else f"outside the {self.width} x {self.height} grid"
        raise InputError(
            f"{what}: expected a free cell, found {cell}, which is {where}; "
            "a cell is its column and then its row, from 0 at the top left"
        )


@dataclass(frozen=True)
class Trip:
    """From a start to any goal. A file may leave both open, for its user to name.

    With the moves ``8``, a diagonal needs both cells beside it free; with ``8-cut`` it does not.
    """

    terrain: Terrain
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    moves: str = "4"
    diagonal: float = ROOT_OF_2  # A straight move is 1. Both are times the cost of the new cell.
    published: str | None = None  # A scenario's own length, as it is written.


def require_size(width: int, height: int) -> None:
    """Refuse a grid that is past the limit."""
    if width * height > MOST_CELLS:
        raise InputError(f"expected at most {MOST_CELLS:,} cells, found {width:,} x {height:,}")
