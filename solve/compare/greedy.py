"""A greedy heuristic for the board puzzle, to compare the exact methods with."""

import numpy as np

from ...models.board.kernels.paths import Paths
from ...puzzles.board import Board, Walk


def greedy_walk(board: Board) -> Walk | None:
    """Take items by falling value per weight, wherever they fit the path and the capacity.

    So those that weigh nothing, or less, come first.

    >>> greedy_walk(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])).taken
    [5, 3, 0]
    """
    paths, values, weights = Paths(board.cells, board.strides), board.values, board.weights
    joins, reach = paths.joins.tolist(), paths.conflict_reach
    worth_taking = (
        cell for cell in range(board.cells) if values[cell] > 0 and joins[board.start - cell]
    )
    taken, room = bytearray(board.cells), board.capacity
    for cell in sorted(worth_taking, key=lambda cell: weights[cell] / values[cell]):
        nearest = taken.rfind(1, max(0, cell - reach), cell), taken.find(1, cell, cell + reach + 1)
        has_room = weights[cell] <= max(room, 0)
        if has_room and all(other < 0 or joins[abs(cell - other)] for other in nearest):
            taken[cell] = 1
            room -= weights[cell]
    return paths.walk_taking(np.flatnonzero(taken)) if room >= 0 else None
