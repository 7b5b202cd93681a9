"""Solve a rectangle or a torus by chasing the lights, in time close to linear in its tokens.

Once a row's presses are chosen, only the press below can still clear a black token. So the top
row (on a torus, two rows), the *seed*, decides all the others, and leaves some black tokens at the
bottom, the *residue*. The residue is linear in the seed.

Let t be the step from a row to its left and right neighbours, or on a ring, a rotation. Every row
is some polynomial in t applied to the row 00..01, and the chase commutes with t. So the residue is
the seed times one fixed polynomial, and Euclid's algorithm finds the seed that cancels it.
"""

from collections.abc import Iterator, Sequence

from ....puzzles.lights import Grid
from .gf2 import Elimination
from .polynomials import PolynomialSystem

Seed = Sequence[int]  # The top row's presses; on a torus, also the bottom row's.


class Chase:
    """One grid's chase, which gives a solution, the null space or a witness."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._full, self._last = (1 << grid.width) - 1, grid.width - 1
        self._blank = (0,) * grid.height
        units = [(1, 0), (0, 1)] if grid.wraps_down else [(1,)]
        images = [[*map(self._polynomial, self._run(unit, self._blank)[1])] for unit in units]
        # A 1 just past the row's end is outside the board, or on a ring is the first column.
        modulus = self._polynomial(1 << grid.width) ^ grid.wraps_across
        self._system = PolynomialSystem(images, modulus)
        self._residue = self._run((0,) * len(units), grid.rows)[1]
        self.nullity = self._system.nullity

    def solution(self) -> list[int] | None:
        """Some rows of presses that clear the board, or None if none do."""
        seed = self._system.solve([*map(self._polynomial, self._residue)])
        return None if seed is None else self._run([*map(self._row, seed)], self._grid.rows)[0]

    def null_vectors(self) -> Iterator[list[int]]:
        """A basis of the sets of presses that change nothing."""
        return (self._run(seed, self._blank)[0] for seed in self._null_seeds())

    def witness(self) -> list[int]:
        """For an unsolvable board, a null vector that holds an odd number of its black tokens.

        Touches are symmetric, so each flips an even number of a null vector's tokens. Chasing
        therefore keeps that count's parity, and it can be read from the residue alone.
        """
        for seed in self._null_seeds():
            # The residue's first row is the bottom one, so a seed meets it upside down.
            overlap = zip(seed, self._residue, strict=True)
            if sum((own & other).bit_count() for own, other in overlap) & 1:
                return self._run(seed, self._blank)[0][::-1]
        raise ValueError("the board is solvable")

    def _null_seeds(self) -> Iterator[Seed]:
        """A basis of the seeds that leave no residue on a white board.

        It has each generator times 1, t, t^2 and so on, for as long as these are independent.
        """
        seeds = Elimination()
        for generator in self._system.kernel:
            seed = [*map(self._row, generator)]
            while seeds.add(sum(row << at * self._grid.width for at, row in enumerate(seed))):
                yield seed
                seed = [*map(self._times_t, seed)]

    def _run(self, seed: Seed, board: Sequence[int]) -> tuple[list[int], list[int]]:
        """The presses that follow from a seed, and the residue."""
        full, last, wraps = self._full, self._last, self._grid.wraps_across
        above, row = seed[1] if self._grid.wraps_down else 0, seed[0]
        presses = []
        for tokens in board:
            presses.append(row)
            below = (tokens ^ above ^ row ^ row << 1 ^ row >> 1) & full
            above, row = row, below ^ row >> last ^ (row & 1) << last if wraps else below
        return presses, [row ^ seed[0], above ^ seed[1]] if self._grid.wraps_down else [row]

    def _times_t(self, row: int) -> int:
        """Apply t to a row: the step to both neighbours, or on a ring a rotation."""
        wrapped = row >> self._last if self._grid.wraps_across else row >> 1
        return (row << 1 ^ wrapped) & self._full

    def _polynomial(self, row: int) -> int:
        """Column k is f(k) applied to column 0, where f(k + 1) = t f(k) + f(k - 1)."""
        if self._grid.wraps_across:
            return row
        later = total = 0
        for bit in bin(row)[2:]:  # Clenshaw's recurrence.
            later, total = total, total << 1 ^ later ^ (bit == "1")
        return total

    def _row(self, polynomial: int) -> int:
        """The row that a polynomial stands for."""
        row = 0
        for bit in bin(polynomial)[2:]:  # Horner's rule.
            row = self._times_t(row) ^ (bit == "1")
        return row
