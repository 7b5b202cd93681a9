"""A grid of walls and free cells, and a trip across it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

from .errors import InputError, flag
from .words import tidy

MOST_CELLS = 2048 * 2048
MOST_GOALS = 1000
MOST_COST = 10**6  # Of a cell. Then the cost of any path stays exact as a float.
MOST_DIAGONAL = 1000
GRID_MOVES = ("4", "8", "8-cut")
NO_SQUEEZE = "8-round"  # A rule of other people's searches.
_CORNERS = {
    "8": "never cut corners",
    NO_SQUEEZE: "may cut a corner, but not pass between two",
    "8-cut": "may cut corners",
}
ROOT_OF_2 = math.sqrt(2)
WALL, LAND, WATER = 0, 1, 2  # No move leads from one of these regions into another.


class Cell(NamedTuple):
    """A column and a row, each from 0."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


@dataclass(frozen=True, eq=False, repr=False)
class Terrain:
    """Each cell's region, row by row, and the cost of entering it where that is not 1.

    Row 0 is drawn at the top, unless ``y_is_up``, as in a CS188 layout.
    """

    width: int
    height: int
    regions: bytes
    costs: tuple[float, ...] | None = None
    y_is_up: bool = False

    @classmethod
    def from_numbers(cls, rows: Iterable[Any], wall: int | None) -> Terrain:
        """The grid of a list of lists or an array, whose walls are the number ``wall``."""
        table = rows.tolist() if hasattr(rows, "tolist") else list(rows)
        widths = sorted(set(map(len, table)))
        if len(widths) != 1 or not widths[0]:
            raise InputError(f"expected rows of one length, found rows of {widths} cells")
        require_size(widths[0], len(table))
        numbers = list(chain.from_iterable(table))
        try:
            cost_of = {number: cost_of_cell(number, wall) for number in set(numbers)}
        except TypeError:
            raise InputError("expected a number in each cell, found a list or the like") from None
        costs = tuple(map(cost_of.__getitem__, numbers))
        regions = bytes(map(bool, costs))  # False is WALL, and True is LAND.
        return cls(widths[0], len(table), regions, None if {*costs} <= {0, 1} else costs)

    def place(self, cell: tuple[int, int]) -> int:
        """A cell's number, in reading order."""
        return cell[1] * self.width + cell[0]

    def cell(self, place: int) -> Cell:
        """The cell of that number."""
        return Cell(place % self.width, place // self.width)

    def region(self, x: int, y: int) -> int:
        """The region of a cell. Beyond the edge, all is wall."""
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return self.regions[y * self.width + x] if is_inside else WALL

    def require_free(self, what: str, cell: Cell) -> None:
        """Refuse a cell that no one can stand on. Column and row are easily swapped, so say so."""
        if self.region(*cell) != WALL:
            return
        is_inside = 0 <= cell.x < self.width and 0 <= cell.y < self.height
        where = "a wall" if is_inside else f"outside the {self.width} x {self.height} grid"
        corner = "bottom left" if self.y_is_up else "top left"
        raise InputError(
            f"{what}: expected a free cell, found {cell}, which is {where}; "
            f"a cell is its column and then its row, from 0 at the {corner}"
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
    needs_goal: bool = False  # The file means all its goals to be visited, so its user must choose.


def moves_in_words(moves: str, diagonal: float) -> str:
    """The rule of the moves, so that a wrong default shows."""
    if moves == "4":
        return "4 moves"
    return f"8 moves that {_CORNERS[moves]}, with a diagonal of {diagonal:g}"


def cost_of_cell(number: Any, wall: int | None) -> float:
    """The cost of entering a table's cell, or 0 for a wall.

    With a ``wall`` of 1, a free cell is 0. With 0, any other number is its own cost.
    """
    if wall not in (0, 1):
        raise InputError(f"say which number is a wall, with {flag('wall', 1)} or {flag('wall', 0)}")
    if wall == 1 and number in (0, 1):
        return 1 - int(number)
    if wall == 0 and isinstance(number, Real) and 0 <= float(number) <= MOST_COST:
        return tidy(float(number))
    expected = "0, or 1 for a wall" if wall else f"0 for a wall, or a cost up to {MOST_COST:,}"
    raise InputError(f"a cell: expected {expected}, found {number!r}")


def require_size(width: int, height: int) -> None:
    """Refuse a grid that is past the limit."""
    if width * height > MOST_CELLS:
        raise InputError(f"expected at most {MOST_CELLS:,} cells, found {width:,} x {height:,}")
