"""True distances on boards of up to 16 x 16, fast enough to ask millions of times."""

from functools import cache

from ....puzzles.bits import apply_tables, byte_tables, span
from ....puzzles.flip import touches
from .gf2 import Elimination


class Distances:
    """Solves by table look-up. Bit k of a set of presses is move k."""

    def __init__(self, size: int) -> None:
        self.elimination = Elimination(touches(size))
        self._tokens = size * size
        self._null_vectors = span(self.elimination.null_space)  # At most 256 at these sizes.
        parts = (self.elimination.reduce(1 << bit) for bit in range(self._tokens))
        self._tables = byte_tables([rest << self._tokens | presses for rest, presses in parts])

    def solutions(self, board: int) -> list[int]:
        """Every set of presses that clears the board."""
        presses = apply_tables(self._tables, board)
        if presses >> self._tokens:
            return []
        return [presses ^ null for null in self._null_vectors]

    def distance(self, board: int) -> int | None:
        """The fewest moves that clear the board, or None if none do."""
        return min(map(int.bit_count, self.solutions(board)), default=None)

    def best_presses(self, board: int) -> int | None:
        """A smallest set of presses that clears the board, or None if none does."""
        return min(self.solutions(board), key=int.bit_count, default=None)


@cache
def distances(size: int) -> Distances:
    """The one solver for this size, whose tables are built on first use."""
    return Distances(size)
