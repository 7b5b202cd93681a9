"""Additive pattern databases (Korf and Felner, 2002), for a goal with its blank anywhere.

The tiles are split into groups. A group's table says how many moves its own tiles must make to get
home, if all other tiles slide for free. No move counts in two groups, so the sum is a lower bound.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...puzzles.lights import cut_rows

Array = NDArray[Any]
Cells = tuple[int, ...]

# For each side, the cells in the order in which they are cut into groups, so that these are
# compact. The board is mirrored until the blank's home is in the quarter at the top left.
_ORDERS = {
    3: (2, 5, 8, 7, 6, 3, 0, 1, 4),
    4: (2, 3, 6, 7, 10, 11, 15, 14, 13, 12, 9, 8, 0, 1, 4, 5),
    5: (3, 4, 8, 9, 13, 14, 18, 19, 24, 23, 22, 17, 21, 20, 16, 15, 10, 11, 5, 6, 12, 7, 2, 1, 0),
}


def steps(side: int) -> Array:
    """For each cell, the one above, below, left and right of it; at an edge, the cell itself."""
    row, column = np.divmod(np.arange(side * side)[:, None], side)
    around = np.add(row, [-1, 1, 0, 0]), np.add(column, [0, 0, -1, 1])
    return np.ravel_multi_index(around, (side, side), mode="clip")


class Databases:
    """The tables of all groups in one array, ``moves``, as seen in two views of the board.

    The second view is the first one transposed, which gives a second bound from the same tables.
    ``terms[view, group, tile, cell]`` is what a tile in a cell adds to its group's index.
    """

    def __init__(self, side: int, blank: int, group_size: int, tick: Callable[[], None]) -> None:
        """Build the tables. A tile is named by its home cell, and ``blank`` is the blank's."""
        cells, bits = side * side, _bits(side)
        far_axes = tuple(
            axis for axis, place in enumerate(divmod(blank, side)) if 2 * place >= side
        )
        view = np.flip(np.arange(cells).reshape(side, side), far_axes)
        self.terms = np.zeros((2, -((1 - cells) // group_size), cells, cells), np.int32)
        starts: dict[Cells, int] = {}
        tables: list[Array] = []
        for terms, seen in zip(self.terms, (view, view.T), strict=True):
            tiles = seen.ravel()
            cell_in_view = np.argsort(tiles)
            order = tuple(home for home in _ORDERS[side] if tiles[home] != blank)
            for term, homes in zip(terms, cut_rows(order, group_size), strict=True):
                if homes not in starts:
                    starts[homes] = sum(map(len, tables))
                    tables.append(_table(side, homes, tick))
                for digit, home in enumerate(homes):
                    term[tiles[home]] = cell_in_view << bits * digit
                term[tiles[homes[0]]] += starts[homes]
        self.moves = np.concatenate(tables)


def _bits(side: int) -> int:
    """How many bits of an index hold one tile's cell."""
    return (side * side - 1).bit_length()


def _table(side: int, homes: Cells, tick: Callable[[], None]) -> Array:
    """The fewest moves for each pattern, which is the cells of one group's tiles.

    It is a breadth-first search from the goal. A tile can only move into a cell that the blank can
    reach, so each pattern of a level has those cells with it, as a set of bits.
    """
    cells, bits = side * side, _bits(side)
    everywhere = (1 << cells) - 1
    set_type = np.min_scalar_type(everywhere)
    moves = np.zeros(1 << bits * len(homes), np.uint8)
    reached = np.zeros(len(moves), set_type)  # The blank's cells, in all levels so far.
    arrived = np.zeros(len(moves), set_type)  # Its cells just after the latest move.
    arrived[sum(home << bits * digit for digit, home in enumerate(homes))] = everywhere
    not_last_column = sum(1 << cell for cell in range(cells) if (cell + 1) % side)
    for depth in range(256):
        tick()
        patterns = np.flatnonzero(arrived != 0)
        if not patterns.size:
            break
        tiles = [
            1 << ((patterns >> bits * digit) & (1 << bits) - 1).astype(set_type)
            for digit in range(len(homes))
        ]
        earlier = reached[patterns]
        moves[patterns[earlier == 0]] = depth
        free = everywhere & ~(sum(tiles) | earlier)
        blanks = arrived[patterns] & free
        while True:
            # Each step of a tile, with the cells from which it leads to one of the blank's.
            sources = {
                -side: blanks << side,
                side: blanks >> side,
                -1: (blanks & not_last_column) << 1,
                1: blanks >> 1 & not_last_column,
            }
            spread = blanks | free & reduce(or_, sources.values())
            if np.array_equal(spread, blanks):
                break
            blanks = spread
        reached[patterns], arrived[patterns] = earlier | blanks, 0
        for digit, tile in enumerate(tiles):
            for step, source in sources.items():
                movers = np.flatnonzero(tile & source != 0)
                arrived[patterns[movers] + (step << bits * digit)] |= tile[movers]
    return moves
