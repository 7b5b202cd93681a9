"""IDA*, which expands thousands of states of one depth at a time, as NumPy arrays."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .patterns import Array, Cells, Databases, steps

_SMALL_GROUPS, _LARGE_GROUPS = 4, 6
_STATES_BEFORE_LARGE_GROUPS = 1_000_000  # By then, the 15-puzzle's large tables are worth building.
_BATCH = 16_384  # Each depth holds the moves of so many states, which bounds the memory.
_FEWEST_TO_MERGE = 200
_built: dict[tuple[int, int, int], Databases] = {}


class _States(NamedTuple):
    """States of one depth. Each array has them along its last axis, but ``boards`` is by rows."""

    boards: Array  # Each tile is named by its home. What the blank's cell holds is never read.
    indices: Array  # Into the databases, for each view and group.
    blanks: Array
    came_from: Array  # The blank's cell before the last move.


class TileSolver:
    """Finds a shortest solution. Until it has one, no solution is shorter than ``bound``.

    ``tick`` is called often, and may raise to stop the work.
    """

    def __init__(self, side: int, tiles: Cells, goal: Cells, tick: Callable[[], None]) -> None:
        self.bound = self.states = 0
        self.solution: Cells | None = None  # The tiles in the order in which they slide.
        self._side, self._goal, self._tick = side, goal, tick
        self._board = np.array([goal.index(tile) for tile in tiles], np.uint8)
        self._blank = tiles.index(0)
        self._steps = steps(side)

    def solve(self) -> None:
        """Deepen the bound until there is a solution. The puzzle must be solvable."""
        cells = np.arange(len(self._board))
        while True:
            self._choose_databases()
            indices = self._databases.terms[..., self._board, cells].sum(-1, np.int32)
            self.bound = max(self.bound, int(self._databases.moves[indices].sum(1).max()))
            blank = np.array([self._blank])
            start = _States(self._board[None], indices[..., None], blank, blank)
            if found := self._search(start, self.bound):
                self.solution = tuple(found[1])
                return
            self.bound += 2  # All solutions have the parity of the Manhattan distance, as h has.

    def _choose_databases(self) -> None:
        """Take the small tables, unless the large ones stand or have become worth their time."""
        side, home = self._side, self._goal.index(0)
        key = side, home, _LARGE_GROUPS
        if key not in _built and (side != 4 or self.states < _STATES_BEFORE_LARGE_GROUPS):
            key = side, home, _SMALL_GROUPS
        if key not in _built:
            _built[key] = Databases(*key, self._tick)
        self._databases = _built[key]

    def _search(self, states: _States, left: int) -> tuple[int, list[int]] | None:
        """A state that is solved in the moves that are left, by its place; and those moves."""
        if left == 0:
            return 0, []  # Only the goal has an h of 0.
        self._tick()
        self.states += len(states.blanks)
        parents, cells, tiles, indices = self._moves(states, left - 1)
        for first in range(0, len(parents), _BATCH):
            batch = slice(first, first + _BATCH)
            boards, came_from = states.boards.take(parents[batch], 0), states.blanks[parents[batch]]
            boards.put(np.arange(0, boards.size, len(self._board)) + came_from, tiles[batch])
            children = _States(boards, indices[..., batch], cells[batch], came_from)
            if found := self._search(children, left - 1):
                child, rest = first + found[0], found[1]
                return parents[child], [self._goal[tiles[child]], *rest]
        return None

    def _moves(self, states: _States, left: int) -> tuple[Array, Array, Array, Array]:
        """The moves that leave an h of at most ``left``, the most promising first.

        Each has its state's place, the cell of the tile that slides, that tile, and the indices.
        """
        size, table = len(self._board), self._databases.moves
        around = self._steps.take(states.blanks, 0)
        is_move = (around != states.blanks[:, None]) & (around != states.came_from[:, None])
        moves = np.flatnonzero(is_move)
        parents, cells = moves >> 2, around.take(moves)
        tiles = states.boards.take(parents * size + cells)
        row = tiles * np.intp(size)
        terms = self._databases.terms.reshape(2, -1, size * size)
        indices = states.indices.take(parents, -1)
        indices += terms.take(row + states.blanks[parents], -1) - terms.take(row + cells, -1)
        h = table.take(indices).sum(1, np.uint8)
        kept = np.flatnonzero(h.max(0) <= left)
        if len(kept) >= _FEWEST_TO_MERGE:
            kept = kept[_distinct(indices[0].take(kept, -1), h.take(kept, -1).sum(0, np.int64))]
        return parents[kept], cells[kept], tiles[kept], indices.take(kept, -1)


def _distinct(indices: Array, h: Array) -> Array:
    """The places of the states in order of h, without those that equal the one before."""
    mixed = np.polyval(indices, np.int64(1_000_003))  # A hash, which may overflow.
    order = np.argsort(h << 48 | mixed & (1 << 48) - 1)
    in_order = indices.take(order, -1)
    return order.compress(np.append(True, (in_order[:, 1:] != in_order[:, :-1]).any(0)))
