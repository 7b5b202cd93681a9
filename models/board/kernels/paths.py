"""Longest paths along the strides, with a gain of 0 or more on each cell.

The best total from a cell onward is ``best[c] = gain[c] + max(best[c - s] for s in strides)``.
That looks sequential, but it is linear in the (max, +) algebra: inside a block of cells, each
total is the largest of ``input[j] + effect[j]`` over the few totals just before the block. NumPy
finds the effects for all blocks at once, and then chains the blocks' ends by doubling.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import Walk
from ...deadline import check_deadline

Cells = NDArray[np.intp]
Gains = NDArray[Any]
"""int64 with a sum below ``GAIN_LIMIT``, or else Python ints of any size."""

NO_CELLS: Cells = np.empty(0, np.intp)
GAIN_LIMIT = 2**60
_NEVER = -(2**61)  # Stays negative after any gains, and two of it still fit in int64.
_BLOCKS_UP_TO_STRIDE = 12
# How many cells times strides are scanned between two looks at the deadline.
_PIECE_IN_ORDER = 1 << 16
_PIECE_IN_BLOCKS = 1 << 20


class Paths:
    """The paths of one board. Every long pass raises ``OutOfTime`` once the deadline is past."""

    def __init__(self, cells: int, strides: Sequence[int]) -> None:
        self.cells = cells
        self.strides = [stride for stride in strides if stride < cells] or [cells]
        self._longest = self.strides[-1]

    @cached_property
    def joins(self) -> NDArray[np.bool_]:
        """For each distance, whether it is a sum of strides: only such cells share a path."""
        joins: NDArray[np.bool_] = np.arange(self.cells) == 0
        for stride in self.strides:
            if stride < self.cells and not joins[stride]:
                check_deadline()
                joins = np.logical_or.accumulate(_rows_of(joins, stride)).ravel()[: self.cells]
        return joins

    @cached_property
    def conflict_reach(self) -> int:
        """The largest distance at which two reachable cells cannot share a path."""
        step = math.gcd(*self.strides)
        return step * int(np.flatnonzero(~self.joins[::step]).max(initial=0))

    def pieces(self) -> Iterator[slice]:
        """All cells in slices, for arithmetic that may be in Python's slow integers."""
        for first in range(0, self.cells, _PIECE_IN_ORDER):
            check_deadline()
            yield slice(first, first + _PIECE_IN_ORDER)

    def onward(self, gains: Gains) -> Gains:
        """The best total from each cell off the board, its own gain included."""
        return self._scan(gains, [0] * self._longest)[self._longest :]

    def from_start(self, gains: Gains) -> Gains:
        """The best total from the start to each cell, or a negative number where none leads."""
        never = _NEVER if gains.dtype != object else -1 - 2 * int(gains.sum())
        before = [never] * (self._longest - 1) + [gains[-1]]
        return self._scan(gains[-2::-1], before)[::-1][: self.cells]

    def best_path(self, gains: Gains) -> Cells:
        """The cells of a longest path, in walking order."""
        # Walk 16 moves at a time, then fill in the cells between. Cell -1 is off the board.
        jumps = [self._best_moves(self.onward(gains))]
        for _ in range(4):
            check_deadline()
            jumps.append(jumps[-1][jumps[-1]])
        far, stops = jumps.pop().data, [self.cells - 1]
        while (cell := far[stops[-1]]) >= 0:
            stops.append(cell)
        path = np.array(stops)
        for jump in reversed(jumps):
            path = np.array([path, jump[path]]).T.ravel()
        return path.compress(path >= 0)

    def _best_moves(self, onward: Gains) -> Cells:
        """The cell that follows each on a longest path, by the shortest stride among equals."""
        first, *others = self.strides
        best, step = _shifted(onward, first), np.full(self.cells, first)
        for stride in others:
            check_deadline()
            after = _shifted(onward, stride)
            step += (after > best) * (stride - step)
            np.maximum(best, after, out=best)
        return np.append(np.maximum(np.arange(self.cells) - step, -1), -1)

    def walk_taking(self, cells: Cells) -> Walk:
        """The walk that takes the items of these rising cells, by the shortest strides it can.

        It ignores the deadline, because the best choice needs its path when time has run out.
        """
        stops = np.append(self.cells - 1, cells[::-1])
        distances, repeats = -np.diff(stops), []
        joins = self.joins[: distances.max(initial=0) + 1]
        for stride in self.strides:
            # Repeat the stride down to the least distance that the strides can still make up.
            least_row = _rows_of(joins, stride).argmax(axis=0)
            repeats.append(distances // stride - least_row[distances % stride])
            distances -= repeats[-1] * stride
            if not distances.any():
                break
        moves = np.tile(self.strides[: len(repeats)], len(cells)).repeat(np.ravel(repeats, "F"))
        off_the_board = np.arange(stops[-1], -1, -self.strides[0])
        path = np.append(stops[0] - (np.cumsum(moves) - moves), off_the_board)
        return Walk(path.tolist(), stops[1:].tolist())

    def best_avoiding(self, from_start: Gains, onward: Gains) -> Gains:
        """The best total of a path that jumps over each cell, or a negative number."""
        best = np.full(self.cells, -1, onward.dtype)
        for stride in self.strides:
            check_deadline()
            jumps = from_start + _shifted(onward, stride)  # By the cell that they leave.
            covered = 1
            while covered < stride - 1:  # A sliding maximum, by doubling.
                check_deadline()
                shift = min(covered, stride - 1 - covered)
                jumps[:-shift] = np.maximum(jumps[:-shift], jumps[shift:])
                covered += shift
            if stride > 1:
                best[:-1] = np.maximum(best[:-1], jumps[1:])
        return best

    def _scan(self, gains: Gains, before: list[int]) -> Gains:
        """The totals that stand ``before`` the first gain, followed by one for each gain."""
        if gains.dtype == object or self._longest > _BLOCKS_UP_TO_STRIDE:
            scan, piece = self._scan_in_order, 1 + _PIECE_IN_ORDER // len(self.strides)
        else:
            scan, piece = self._scan_in_blocks, 1 + _PIECE_IN_BLOCKS // self._longest
        totals = np.concatenate([np.array(before, gains.dtype), gains])
        for first in range(0, len(gains), piece):
            check_deadline()
            own = totals[first + self._longest :][:piece]
            own[:] = scan(own, totals[first : first + self._longest])
        return totals

    def _scan_in_order(self, gains: Gains, before: Gains) -> Any:
        """The recurrence cell by cell, for any stride and integers of any size."""
        totals = before.tolist()
        behind = itemgetter(-self._longest, *(-stride for stride in self.strides))
        for gain in gains.tolist():
            totals.append(gain + max(behind(totals)))
        return totals[self._longest :]

    def _scan_in_blocks(self, gains: Gains, before: Gains) -> Any:
        """The recurrence for all blocks at once, as the module describes."""
        width = self._longest
        length = max(width, math.isqrt(len(gains) * width**3) // 16)
        by_place = _rows_of(gains, length).T.copy()  # Row i has cell i of every block.
        # effects[width + i, j, b]: the best total from input j of block b to its cell i.
        effects = np.empty((width + length, width, by_place.shape[1]), np.int64)
        effects[:width] = np.where(np.eye(width, dtype=bool), 0, _NEVER)[:, :, None]
        for at, gain in enumerate(by_place, width):
            best = effects[at - width]
            for stride in self.strides[:-1]:
                best = np.maximum(best, effects[at - stride], out=effects[at])
            np.add(best, gain, out=effects[at])
        effects[width:] += _chain(effects[length:], before)
        return effects[width:].max(axis=1).T.ravel()[: len(gains)]


def _shifted(onward: Gains, stride: int) -> Gains:
    """For each cell, the total one stride on, which off the board is 0."""
    return np.concatenate([np.zeros(stride, onward.dtype), onward[:-stride]])


def _rows_of(entries: NDArray[Any], width: int) -> NDArray[Any]:
    """The entries in rows, filled up with 0. A column has those that are ``width`` apart."""
    return np.append(entries, np.zeros(-len(entries) % width, bool)).reshape(-1, width)


def _chain(ends: Gains, before: Gains) -> Gains:
    """The inputs of every block, from each block's effects on its last cells."""
    # reach[i, j, b]: to input i of block b, from input j of the block ``span`` earlier.
    reach = np.roll(ends, 1, axis=2)
    reach[:, :, 0] = before[:, None]  # The first block's inputs depend on nothing.
    span = 1
    while span < reach.shape[2]:
        joined = (reach[:, :, None, span:] + reach[None, :, :, :-span]).max(axis=1)
        np.maximum(joined, _NEVER, out=reach[:, :, span:])
        span *= 2
    return reach[:, 0]
