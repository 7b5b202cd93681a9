"""The textbook's distances on a grid, each to the nearest goal and times the cheapest cell."""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import Any

import numpy as np

from ...puzzles.terrain import ROOT_OF_2, Cell, Trip


def _octile(across: Any, down: Any, diagonal: float) -> Any:
    """The cost of going diagonally as far as that helps, and then straight."""
    straight, diagonal = min(diagonal, 1), min(diagonal, 2)
    return straight * np.maximum(across, down) + (diagonal - straight) * np.minimum(across, down)


# Each distance, and the least that a diagonal must cost for it never to overestimate.
DISTANCES: dict[str, tuple[Callable[[Any, Any, float], Any], float]] = {
    "manhattan": (lambda across, down, _: across + down, 2),
    "octile": (_octile, 0),
    "euclidean": (lambda across, down, _: np.hypot(across, down), ROOT_OF_2),
    "chebyshev": (lambda across, down, _: np.maximum(across, down), 1),
}


def is_admissible(name: str, trip: Trip) -> bool:
    """Whether this distance never overestimates on the trip. It is then consistent too."""
    return trip.moves == "4" or trip.diagonal >= DISTANCES[name][1]


def tightest(trip: Trip) -> str:
    """The largest distance that is admissible. Octile equals two others in special cases."""
    if is_admissible("manhattan", trip):
        return "manhattan"
    return "chebyshev" if trip.diagonal == 1 else "octile"


class Distance:
    """A heuristic of the cell, which is worked out for all cells at once."""

    def __init__(self, name: str, trip: Trip) -> None:
        self._between, self._trip = DISTANCES[name][0], trip

    def __call__(self, cell: Cell) -> float:
        return self.table[self._trip.terrain.place(cell)]

    @cached_property
    def table(self) -> list[float]:
        """Its value for each cell, in reading order."""
        trip, terrain = self._trip, self._trip.terrain
        rows, columns = np.ogrid[: terrain.height, : terrain.width]
        to_each = (
            self._between(abs(columns - x), abs(rows - y), trip.diagonal) for x, y in trip.goals
        )
        cheapest = min(filter(None, terrain.costs)) if terrain.costs else 1
        table: list[float] = (cheapest * reduce(np.minimum, to_each)).ravel().tolist()
        return table
