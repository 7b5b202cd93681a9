"""The board puzzle as a problem of finding the cheapest path.

A search wants costs that are never negative, so a move costs the value that it gives up: the
positive values that it passes or leaves, and a negative value that it takes. The cheapest path is
then the most valuable walk.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...puzzles.board import Board, Walk

OUT = -1  # Where every stride off the board lands.
_CELLS_BETWEEN_TICKS = 16_384


class Position(NamedTuple):
    """The cell that the piece stands on, or OUT, and the weight taken before it."""

    cell: int
    weight: int

    def __str__(self) -> str:
        return f"({'out' if self.cell == OUT else self.cell}, {self.weight})"


class Stride(NamedTuple):
    """Take the item here or leave it, and move."""

    takes: bool
    length: int

    def __str__(self) -> str:
        return f"{'take' if self.takes else 'leave'}-{self.length}"


class BoardProblem:
    """A state is a cell and the weight so far, and a move takes or leaves the cell's item.

    On a long board ``tick`` is called now and then, and may raise to stop the work.
    """

    def __init__(self, board: Board, tick: Callable[[], None] = lambda: None) -> None:
        self.board = board
        self._tick = tick
        self.start = Position(board.start, 0)
        # For each cell, the positive values up to it. The last entry serves OUT, which is -1.
        self.at_stake = [*accumulate(max(0, value) for value in board.values), 0]
        # Negative weights further on can make room for what is too heavy now.
        self._most_relief = self.best_sums([-weight for weight in board.weights])

    def is_goal(self, position: Position) -> bool:
        """Whether the piece has left the board."""
        return position.cell == OUT

    def successors(self, position: Position) -> list[tuple[Stride, Position, int]]:
        """The moves after which the walk can still end within the capacity."""
        board, (cell, carried) = self.board, position
        if cell == OUT:
            return []
        moves = []
        for length, landing in self.landings(cell):
            passed = self.at_stake[cell] - self.at_stake[landing]
            for takes in (True, False):
                weight = carried + takes * board.weights[cell]
                if weight - self._most_relief[landing] <= board.capacity:
                    given_up = passed - takes * board.values[cell]
                    moves.append((Stride(takes, length), Position(landing, weight), given_up))
        return moves

    def landings(self, cell: int) -> Iterator[tuple[int, int]]:
        """Each stride from a cell, with where it lands. Only the shortest way out is given."""
        for stride in self.board.strides:
            yield stride, max(OUT, cell - stride)
            if stride > cell:
                return

    def best_sums(self, scores: Sequence[int]) -> list[int]:
        """For each cell, the largest sum of scores that a walk from it can take, at any weight.

        >>> BoardProblem(Board(0, [0] * 4, [0] * 4)).best_sums([5, 9, -4, 7])  # The last is OUT's.
        [5, 9, 5, 16, 0]
        """
        best = [0] * (len(scores) + 1)
        for cell, score in enumerate(scores):
            if cell % _CELLS_BETWEEN_TICKS == 0:
                self._tick()
            best[cell] = max(0, score) + max([best[landing] for _, landing in self.landings(cell)])
        return best

    def value_of(self, cost: int) -> int:
        """What a whole path of this cost is worth."""
        return self.at_stake[self.board.start] - cost

    def walk_of(self, path: Sequence[Position], moves: Sequence[Stride]) -> Walk:
        """The walk on the board that a search's path stands for."""
        cells = [position.cell for position in path[:-1]]
        return Walk(cells, [cell for cell, move in zip(cells, moves, strict=True) if move.takes])
