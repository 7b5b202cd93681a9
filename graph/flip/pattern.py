"""The ``pattern`` heuristic: pattern databases over 4 x 4 windows.

Three lower bounds on the moves left, of which the largest counts:

* Any solution clears each window, so it needs at least the moves that this window needs alone.
* Windows that share no touch need separate moves, so their distances add up.
* A move clears at most five tokens.

The result is rounded up to the parity that every solution of the board has. One move changes
each bound by at most one and always changes that parity, so the heuristic is consistent.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...puzzles.bits import apply_tables, byte_tables
from .heuristics import Fifths, TunedHeuristic

WINDOW = 4
_APART = WINDOW + 2  # Windows this far apart have two lines between them, and share no touch.
_UNCLEARED = 128  # More moves than any window has.


class Pattern(TunedHeuristic):
    """The largest of the module's three bounds, rounded up to the board's parity."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        side = min(WINDOW, size)
        corners = list(product(range(size - side + 1), repeat=2))
        self._fifths = Fifths(size)
        self._parity_tokens = _parity_tokens(self.touches)
        self._groups = _independent_groups(corners, size - side)

        # Every window's tokens, 16 bits for each, are gathered in one int, a byte at a time.
        places = [0] * size * size  # For each token, its bit in each window that shows it.
        for at, (top, left) in enumerate(corners):
            for bit, (row, column) in enumerate(product(range(side), repeat=2), 16 * at):
                places[(top + row) * size + left + column] |= 1 << bit
        self._gather, self._windows = byte_tables(places[::-1]), len(corners)
        moves = np.column_stack([*map(self._views, self.touches)])
        self._databases = [_distances(frozenset(seen)) for seen in moves.tolist()]

        # The same databases end to end, for looking up all children in one step.
        distinct = list(dict.fromkeys(self._databases))
        self._joined = np.frombuffer(b"".join(distinct), np.uint8)
        starts = [distinct.index(database) << 16 for database in self._databases]
        self._move_views = moves | np.array(starts)[:, None]
        self._group_members = np.array(
            [[at in group for at in range(len(corners))] for group in self._groups], np.float32
        )

    def _views(self, board: int) -> NDArray[np.uint16]:
        """The tokens inside each window."""
        gathered = apply_tables(self._gather, board)
        return np.frombuffer(gathered.to_bytes(2 * self._windows, "little"), "<u2")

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
        distances = self._joined.take(self._move_views ^ self._views(board)[:, None])
        fifths = np.frombuffer(cast(bytes, self._fifths.estimate_children(board)), np.uint8)
        bounds = np.maximum(np.maximum.reduce(distances), fifths)
        if self._groups:
            sums = (self._group_members @ distances).max(axis=0)
            bounds = np.maximum(bounds, sums.astype(np.uint8))
        children_are_odd = ~(board & self._parity_tokens).bit_count() & 1
        rounded: bytes = bounds.tobytes().translate(_ROUND_UP[children_are_odd])
        return rounded


_ROUND_UP = [bytes(min(255, h + ((h + odd) & 1)) for h in range(256)) for odd in (0, 1)]


@cache
def _distances(moves: frozenset[int]) -> bytes:
    """The fewest moves that clear each pattern of a window.

    Moves commute and undo themselves, so each is made once or never: they can be allowed one by
    one. A pattern that cannot be cleared belongs to an unsolvable board, and gets 0.
    """
    patterns = np.arange(1 << 16)
    distances = np.where(patterns, np.uint8(_UNCLEARED), 0)
    for move in moves:
        distances = np.minimum(distances, distances[patterns ^ move] + 1)
    return (distances % _UNCLEARED).tobytes()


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


def _parity_tokens(touches: Sequence[int]) -> int:
    """Tokens of which every touch flips an odd number.

    The black ones among them change parity with each move and end at zero, which gives the
    parity of every solution. They are the presses that clear the all-black board, and Gaussian
    elimination finds them. Each row is some tokens, followed by the presses that flip those.
    """
    tokens = len(touches)
    rows = [touch << tokens | 1 << bit for bit, touch in enumerate(reversed(touches))]
    all_black = (1 << tokens) - 1
    reduced: list[int] = []
    for row in [*rows, all_black << tokens]:
        for earlier in reduced:
            row = min(row, row ^ earlier)  # This clears the earlier row's top bit.
        reduced.append(row)
    return reduced[-1]
