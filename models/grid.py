"""The exact model of a grid: SciPy's Dijkstra, on a matrix of all its moves.

It states the rules anew, and shares no code with the searches.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ..puzzles.terrain import NO_SQUEEZE, WALL, Cell, Terrain, Trip
from .network import way_back


class ToGoal:
    """For every cell, the least cost of a way to a goal, and that way."""

    def __init__(self, trip: Trip) -> None:
        self._terrain = trip.terrain
        self._costs, self._next, _ = dijkstra(
            _moves_backwards(trip.terrain, trip.moves, trip.diagonal),
            indices=[trip.terrain.place(goal) for goal in trip.goals],
            min_only=True,
            return_predecessors=True,
        )

    def cost(self, cell: Cell) -> float:
        """Infinite where no goal can be reached."""
        return float(self._costs[self._terrain.place(cell)])

    def way(self, cell: Cell) -> list[Cell]:
        """The cells of a cheapest way, from one that has a way."""
        return [*map(self._terrain.cell, way_back(self._next, self._terrain.place(cell)))]


@lru_cache(maxsize=1)  # A scenario file has many trips on one map.
def _moves_backwards(terrain: Terrain, moves: str, diagonal: float) -> Any:
    """Row a has, in column b, the cost of the move from b into a."""
    width, height, cells = terrain.width, terrain.height, len(terrain.regions)
    regions = np.frombuffer(terrain.regions, np.uint8).reshape(height, width)
    walled = np.pad(regions, 1, constant_values=WALL)

    def alike(x: int, y: int) -> Any:
        """Whether each cell is free, and in one region with the cell x right and y down."""
        other = walled[1 + y :, 1 + x :][:height, :width]
        return ((regions == other) & (regions != WALL)).ravel()

    def is_open(x: int, y: int) -> Any:
        """Whether the move is legal, as far as the two cells beside a diagonal go too."""
        if moves == "8":
            return alike(x, y) & alike(x, 0) & alike(0, y)
        if moves == NO_SQUEEZE:
            return alike(x, y) & (alike(x, 0) | alike(0, y))
        return alike(x, y)

    reach = 1 if moves == "4" else 2
    around = [(x, y) for y, x in product((-1, 0, 1), repeat=2) if 0 < abs(x) + abs(y) <= reach]
    joined = np.column_stack([is_open(x, y) for x, y in around])
    offsets = np.array([y * width + x for x, y in around], np.int32)
    lengths = np.array([diagonal if x and y else 1 for x, y in around], float)
    sources = (np.arange(cells, dtype=np.int32)[:, None] + offsets)[joined]
    counts = joined.sum(axis=1)
    costs = np.broadcast_to(lengths, joined.shape)[joined]
    if terrain.costs:
        costs *= np.array(terrain.costs, float).repeat(counts)
    row_starts = np.append(0, counts.cumsum()).astype(np.int32)
    return csr_array((costs, sources, row_starts), shape=(cells, cells))
