"""The ``pattern`` heuristic: pattern databases over 4 x 4 windows.

Three lower bounds on the moves left, of which the largest counts:

* Any solution clears each window, so it needs at least the moves that this window needs alone.
* Windows that share no touch need separate moves, so their distances add up.
* A move clears at most five tokens.

The result is rounded up to the parity that every solution of the board has. One move changes
each bound by at most one and always changes that parity, so the heuristic is consistent.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...puzzles.bits import apply_tables, byte_tables
from .heuristics import Fifths, TunedHeuristic

WINDOW = 4
_APART = WINDOW + 2  # Windows this far apart have two lines between them, and share no touch.


class Pattern(TunedHeuristic):
    """The largest of the module's three bounds, rounded up to the board's parity."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        side = min(WINDOW, size)
        corners = list(product(range(size - side + 1), repeat=2))
        self._fifths = Fifths(size)
        self._parity_tokens = _parity_tokens(size)
        self._groups = _independent_groups(corners, size - side)

        # Every window's tokens, 16 bits for each, are gathered in one int, a byte at a time.
        def views(board: int) -> int:
            """The tokens of every window, side by side in one int."""
            return sum(
                _view(board, size, side, *corner) << 16 * at for at, corner in enumerate(corners)
            )

        self._gather = byte_tables([views(1 << bit) for bit in range(size * size)])
        moves = [[_view(t, size, side, *corner) for t in self.touches] for corner in corners]
        self._databases = [_distances(frozenset(seen), side * side) for seen in moves]

        # The same databases end to end, for looking up all children in one step.
        distinct = list(dict.fromkeys(self._databases))
        self._joined = np.frombuffer(b"".join(d.ljust(1 << 16) for d in distinct), np.uint8)
        starts = [distinct.index(database) << 16 for database in self._databases]
        self._move_views = np.array(moves) | np.array(starts)[:, None]
        self._group_members = np.array(
            [[at in group for at in range(len(corners))] for group in self._groups], np.float32
        )

    def estimate(self, board: int) -> int:
        views = apply_tables(self._gather, board)
        distances = []
        for database in self._databases:
            distances.append(database[views & 0xFFFF])
            views >>= 16
        bound = max(self._fifths.estimate(board), *distances)
        for group in self._groups:
            bound = max(bound, sum([distances[at] for at in group]))
        return bound + ((bound + (board & self._parity_tokens).bit_count()) & 1)

    def estimate_children(self, board: int) -> bytes:
        packed = apply_tables(self._gather, board).to_bytes(2 * len(self._databases), "little")
        distances = self._joined.take(self._move_views ^ np.frombuffer(packed, "<u2")[:, None])
        bounds = np.maximum(
            distances.max(axis=0), np.frombuffer(self._fifths.estimate_children(board), np.uint8)
        )
        if self._groups:
            sums = (self._group_members @ distances).max(axis=0)
            bounds = np.maximum(bounds, sums.astype(np.uint8))
        children_are_odd = ~(board & self._parity_tokens).bit_count() & 1
        rounded: bytes = bounds.tobytes().translate(_ROUND_UP[children_are_odd])
        return rounded


_ROUND_UP = [bytes(min(255, h + ((h + odd) & 1)) for h in range(256)) for odd in (0, 1)]


def _view(board: int, size: int, side: int, top: int, left: int) -> int:
    """The tokens inside one window, as a small board."""
    view = 0
    for row in range(top, top + side):
        after = size * size - (row * size + left + side)
        view = view << side | board >> after & ((1 << side) - 1)
    return view


@cache
def _distances(moves: frozenset[int], tokens: int) -> bytes:
    """The fewest moves that clear each pattern of a window, by breadth-first search.

    A pattern that cannot be cleared belongs to an unsolvable board, and gets 0.
    """
    distances = np.zeros(1 << tokens, np.uint8)
    unseen = np.ones(1 << tokens, bool)
    layer: NDArray[np.intp] = np.zeros(1, np.intp)
    depth = 0
    while layer.size:
        distances[layer] = depth
        unseen[layer] = False
        reached = np.zeros_like(unseen)
        for move in moves:
            reached[layer ^ move] = True
        layer = np.flatnonzero(reached & unseen)
        depth += 1
    return distances.tobytes()


def _independent_groups(corners: list[tuple[int, ...]], last: int) -> list[list[int]]:
    """Sets of windows that share no touch, each laid out as a lattice."""
    lines = {tuple(range(first, last + 1, _APART)) for first in range(min(_APART, last + 1))}
    if last >= _APART:  # Windows at the edge have fewer moves, so they give the best bounds.
        lines.add((*range(0, last - _APART + 1, _APART), last))
    groups = [
        [corners.index(corner) for corner in product(rows, columns)]
        for rows, columns in product(sorted(lines), repeat=2)
    ]
    return [group for group in groups if len(group) > 1]


def _parity_tokens(size: int) -> int:
    """Tokens of which every touch flips an odd number.

    The black ones among them change parity with each move and end at zero, which gives the
    parity of every solution. They are the presses that clear the all-black board: try each top
    row, and press below every token that is still black.
    """
    full = (1 << size) - 1
    rows = [np.zeros(full + 1, np.int32), np.arange(full + 1, dtype=np.int32)]
    for _ in range(size):
        above, row = rows[-2:]
        rows.append((full ^ above ^ row ^ row << 1 ^ row >> 1) & full)
    top = int(np.argmin(rows[-1]))
    return sum(int(row[top]) << size * at for at, row in enumerate(reversed(rows[1:-1])))
