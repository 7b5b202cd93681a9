"""A greedy heuristic for the board puzzle, to compare the exact methods with."""

import numpy as np

from ...models.board.kernels.paths import Paths
from ...puzzles.board import Board, Walk


def greedy_walk(board: Board) -> Walk | None:
    """Take items by falling value per weight, wherever they fit the path and the capacity.

    Those that cost nothing come first. Then, while the load is too heavy, come those that make
    room at a loss, the cheapest first.

    >>> greedy_walk(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])).taken
    [5, 3, 0]
    """
    paths, values, weights = Paths(board.cells, board.strides), board.values, board.weights
    joins, reach = paths.joins.tolist(), paths.conflict_reach
    reachable = [cell for cell in range(board.cells) if joins[board.start - cell]]
    # An item is free if it gains value or room and loses neither. A trade gives one for the other.
    free = [cell for cell in reachable if weights[cell] <= 0 <= values[cell] != weights[cell]]
    trades = [cell for cell in reachable if weights[cell] * values[cell] > 0]
    free.sort(key=lambda cell: weights[cell] - values[cell])
    trades.sort(key=lambda cell: weights[cell] / abs(values[cell]))

    taken, room = bytearray(board.cells), board.capacity
    for cell in free + trades:
        nearest = taken.rfind(1, max(0, cell - reach), cell), taken.find(1, cell, cell + reach + 1)
        is_wanted = room < 0 if values[cell] < 0 else weights[cell] <= max(room, 0)
        if is_wanted and all(other < 0 or joins[abs(cell - other)] for other in nearest):
            taken[cell] = 1
            room -= weights[cell]
    return paths.walk_taking(np.flatnonzero(taken)) if room >= 0 else None
