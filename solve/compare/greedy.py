"""A greedy heuristic for the board puzzle, to compare the exact methods with."""

from fractions import Fraction

import numpy as np

from ...models.board.kernels.paths import Paths
from ...puzzles.board import Board, Walk


def greedy_walk(board: Board) -> Walk | None:
    """Take items by falling value per weight, wherever they fit the path and the capacity.

    >>> greedy_walk(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])).taken
    [5, 3, 0]
    """
    paths, values, weights = Paths(board.cells, board.strides), board.values, board.weights
    joins, reach = paths.joins.tolist(), paths.conflict_reach
    reachable = [cell for cell in range(board.cells) if joins[board.start - cell]]
    free = [cell for cell in reachable if weights[cell] <= 0 <= values[cell]]
    relief = [cell for cell in reachable if weights[cell] < 0 and values[cell] < 0]
    priced = [cell for cell in reachable if weights[cell] > 0 and values[cell] > 0]
    free.sort(key=lambda cell: weights[cell] - values[cell])
    relief.sort(key=lambda cell: Fraction(values[cell], weights[cell]))
    priced.sort(key=lambda cell: -values[cell] / weights[cell])

    taken, room = bytearray(board.cells), board.capacity
    for cell in [*(cell for cell in free if values[cell] or weights[cell]), *relief, *priced]:
        wanted = room < 0 if values[cell] < 0 else weights[cell] <= max(room, 0)
        nearest = taken.rfind(1, max(0, cell - reach), cell), taken.find(1, cell, cell + reach + 1)
        if wanted and all(other < 0 or joins[abs(cell - other)] for other in nearest):
            taken[cell] = 1
            room -= weights[cell]
    if room < 0:
        return None
    cells = np.flatnonzero(np.frombuffer(taken, np.uint8))
    return Walk(paths.path_through(cells).tolist(), cells[::-1].tolist())
