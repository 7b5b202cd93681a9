"""The best walk on a board when weight is no limit: a longest path, found cell by cell."""

from collections.abc import Callable, Iterator, Sequence

from ...puzzles.board import Board

OUT = -1  # Where every stride off the board lands.
_CELLS_BETWEEN_TICKS = 16_384


class Walks:
    """A board's walks. On a long board ``tick`` is called now and then, and may raise to stop."""

    def __init__(self, board: Board, tick: Callable[[], None] = lambda: None) -> None:
        self._board, self._tick = board, tick

    def landings(self, cell: int) -> Iterator[tuple[int, int]]:
        """Each stride from a cell, with where it lands. Only the shortest way out is given."""
        for stride in self._board.strides:
            yield stride, max(OUT, cell - stride)
            if stride > cell:
                return

    def best_sums(self, scores: Sequence[int]) -> list[int]:
        """For each cell, the largest sum of scores that a walk from it can take. OUT has 0.

        >>> Walks(Board(0, [0] * 4, [0] * 4)).best_sums([5, 9, -4, 7])
        [5, 9, 5, 16, 0]
        """
        best = [0] * (len(scores) + 1)
        for cell, score in enumerate(scores):
            if cell % _CELLS_BETWEEN_TICKS == 0:
                self._tick()
            best[cell] = max(0, score) + max([best[landing] for _, landing in self.landings(cell)])
        return best

    def best_items(self, scores: Sequence[int]) -> list[int]:
        """The cells that such a walk from the start takes."""
        best, cell, taken = self.best_sums(scores), self._board.start, []
        while cell != OUT:
            if scores[cell] > 0:
                taken.append(cell)
            cell = max((landing for _, landing in self.landings(cell)), key=best.__getitem__)
        return taken
