"""Linear equations whose unknowns are polynomials over GF(2), modulo one polynomial.

A polynomial is an int, with bit k for t^k. This is elimination again, but since polynomials have
no inverses, a pivot is made as in Euclid's algorithm: subtract shifted rows from each other until
only one has anything left in the column.
"""

from collections.abc import Sequence

Row = list[int]  # The polynomials of an image, followed by those of the recipe that makes it.


class PolynomialSystem:
    """A linear map of polynomials in echelon form, ready to be solved for any result."""

    def __init__(self, images: Sequence[Sequence[int]], modulus: int) -> None:
        """``images[i]`` is the result of setting unknown i to 1 and the others to 0."""
        self._size = size = len(images)
        units = [[int(row == column) for column in range(size)] for row in range(size)]
        rows = [[*image, *unit] for image, unit in zip(images, units, strict=True)]
        rows += [[modulus * one for one in unit] + [0] * size for unit in units]
        self._pivots: list[Row] = []
        for column in range(size):
            pivot, *others = rows
            rows = []
            for other in others:
                while other[column]:
                    pivot, other = other, _remainder(pivot, other, column)
                rows.append(other)
            self._pivots.append(pivot)
        self.kernel = [row[size:] for row in rows]  # Their multiples give zero, and nothing else.
        self.nullity = sum(pivot[at].bit_length() - 1 for at, pivot in enumerate(self._pivots))

    def solve(self, target: Sequence[int]) -> list[int] | None:
        """Unknowns that give this result, or None if none do."""
        row = [*target] + [0] * self._size
        for column, pivot in enumerate(self._pivots):
            row = _remainder(row, pivot, column)
        return None if any(row[: self._size]) else row[self._size :]


def _remainder(row: Row, divisor: Row, column: int) -> Row:
    """Subtract shifts of the divisor until the row has a lower degree in this column."""
    while (shift := row[column].bit_length() - divisor[column].bit_length()) >= 0:
        row = [own ^ other << shift for own, other in zip(row, divisor, strict=True)]
    return row
