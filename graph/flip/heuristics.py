"""Heuristics that count black tokens, and what every heuristic offers to a search."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from functools import cache
from operator import add

from ...puzzles.bits import byte_tables
from ...puzzles.flip import touches
from .estimates import packed

_LARGEST_CHANGE = 30  # Five tokens of weight six.
_BIAS = 128  # Keeps a move's change of a count within a byte.


class TunedHeuristic(ABC):
    """An estimate of the moves left, for boards of one size."""

    def __init__(self, size: int) -> None:
        self.touches = touches(size)

    @abstractmethod
    def estimate(self, board: int) -> float:
        """h of one board. Whole numbers are ints."""

    @abstractmethod
    def estimate_children(self, board: int) -> Sequence[float]:
        """h after each move. Built-in heuristics find them all at once, which is far faster."""

    def estimate_after(self, board: int, moves: bytes) -> Sequence[float]:
        """h after each of these moves, which are distinct and in rising order."""
        if len(moves) == len(self.touches):
            return self.estimate_children(board)
        return packed([self.estimate(board ^ self.touches[move]) for move in moves])


class Zero(TunedHeuristic):
    """The heuristic that is always 0, with which A* is breadth-first search."""

    def estimate(self, board: int) -> int:
        return 0

    def estimate_children(self, board: int) -> bytes:
        return bytes(len(self.touches))


class WeightedCount(TunedHeuristic):
    """The black tokens, each counted ``base + per_touch * (touches that flip it)`` times."""

    per_move = 1  # The count is divided by this, and rounded up.

    def __init__(self, size: int, base: int = 1, per_touch: int = 0) -> None:
        super().__init__(size)
        # A token is flipped by as many touches as its own touch flips. Lowest bit first:
        weights = [base + per_touch * touch.bit_count() for touch in reversed(self.touches)]
        self._masks = [
            (weight, sum(1 << bit for bit, other in enumerate(weights) if other == weight))
            for weight in set(weights)
        ]
        # A move adds the weight of the white tokens that it flips and removes that of the
        # black ones. That is linear in the board, so it can be tabulated for each byte of the
        # board, with one byte of a big int for each move, and summed for all moves at once.
        self._from_white = _pack([_BIAS + self.count(touch) for touch in self.touches])
        effects = [
            _pack([2 * weight * (touch >> bit & 1) for touch in self.touches])
            for bit, weight in enumerate(weights)
        ]
        self._tables = byte_tables(effects, add)

    def count(self, board: int) -> int:
        """The weighted number of black tokens."""
        return sum(weight * (board & mask).bit_count() for weight, mask in self._masks)

    def estimate(self, board: int) -> int:
        return -(-self.count(board) // self.per_move)

    def estimate_children(self, board: int) -> Sequence[int]:
        after = _estimates_around(self.count(board), self.per_move)
        joined = self._from_white
        for table in self._tables:
            joined -= table[board & 255]
            board >>= 8
        changes = joined.to_bytes(len(self.touches), "little")  # Each is biased.
        if isinstance(after, bytes):
            return changes.translate(after)
        return array("H", map(after.__getitem__, changes))


class Fifths(WeightedCount):
    """A move clears at most five tokens, so a fifth of the black ones is a lower bound."""

    per_move = 5
    count = staticmethod(int.bit_count)  # type: ignore[assignment]


@cache
def _estimates_around(count: int, per_move: int) -> Sequence[int]:
    """The estimate that each biased change of a count leads to, as bytes where they fit."""
    counts = (count + min(change - _BIAS, _LARGEST_CHANGE) for change in range(256))
    estimates = [-(-max(0, after) // per_move) for after in counts]
    return bytes(estimates) if estimates[-1] < 256 else estimates


def _pack(numbers: list[int]) -> int:
    """Join numbers below 256 into one int, a byte for each."""
    return int.from_bytes(bytes(numbers), "little")
