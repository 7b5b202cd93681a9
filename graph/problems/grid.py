"""A grid as a problem: a state is a cell, and a move is a step to a neighbour."""

from collections.abc import Iterator
from typing import NamedTuple

from ...puzzles.terrain import Cell, Trip


class Step(NamedTuple):
    """A move, whose cost is its length times the cost of the cell that it enters."""

    name: str
    right: int
    down: int
    length: float


def steps_of(trip: Trip) -> list[Step]:
    """The four straight moves, and the diagonal ones if the trip has them."""
    up = 1 if trip.terrain.y_is_up else -1
    rows, columns = {"up": up, "down": -up}, {"left": -1, "right": 1}
    straight = [Step(name, 0, down, 1) for name, down in rows.items()]
    straight += [Step(name, right, 0, 1) for name, right in columns.items()]
    diagonal = [
        Step(f"{vertical}-{horizontal}", right, down, trip.diagonal)
        for vertical, down in rows.items()
        for horizontal, right in columns.items()
    ]
    return straight if trip.moves == "4" else straight + diagonal


class GridProblem:
    """Walking on a grid. Ties go to the cell that comes first in reading order."""

    def __init__(self, trip: Trip) -> None:
        assert trip.start is not None
        self.trip, self.start, self.steps = trip, trip.start, steps_of(trip)
        self.is_goal = frozenset(trip.goals).__contains__
        self.tie_key = trip.terrain.place

    def successors(self, cell: Cell) -> Iterator[tuple[str, Cell, float]]:
        """The steps that stay in this cell's region."""
        terrain, (x, y) = self.trip.terrain, cell
        region, here = terrain.region, terrain.region(x, y)
        for name, right, down, length in self.steps:
            if region(x + right, y + down) != here:
                continue
            needs_room = right and down and self.trip.moves == "8"
            if needs_room and not region(x + right, y) == region(x, y + down) == here:
                continue
            near = Cell(x + right, y + down)
            yield name, near, length * (terrain.costs[terrain.place(near)] if terrain.costs else 1)
