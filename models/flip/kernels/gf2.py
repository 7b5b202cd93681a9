"""Linear algebra over GF(2), where a vector is an int and adding is XOR.

Touches commute and cancel in pairs, so a solution is a *set* of presses whose touches add up to
the board. One solution plus any set that changes nothing (a *null vector*) gives all the others.
"""

from collections.abc import Iterable, Sequence

from ....puzzles.bits import set_bits


class Elimination:
    """Gaussian elimination, one vector at a time. Bit k of a *recipe* stands for the k-th."""

    def __init__(self, vectors: Iterable[int] = ()) -> None:
        self.null_space: list[int] = []  # Recipes that add up to zero.
        self._pivots: dict[int, tuple[int, int]] = {}  # Top bit -> (vector, its recipe).
        self._leading = 0
        for vector in vectors:
            self.add(vector)

    @property
    def rank(self) -> int:
        """How many of the vectors so far are independent."""
        return len(self._pivots)

    def add(self, vector: int) -> bool:
        """Take one more vector, and say whether it was independent of the earlier ones."""
        rest, recipe = vector, 1 << self.rank + len(self.null_space)
        while pivot := self._pivots.get(rest.bit_length() - 1):
            rest, recipe = rest ^ pivot[0], recipe ^ pivot[1]
        if rest:
            self._pivots[rest.bit_length() - 1] = rest, recipe
            self._leading |= 1 << rest.bit_length() - 1
        else:
            self.null_space.append(recipe)
        return bool(rest)

    def reduce(self, vector: int) -> tuple[int, int]:
        """Split a vector into what no recipe reaches, and the recipe of the remainder.

        Both parts are linear in the vector, and the first is 0 exactly when it can be made.
        """
        recipe = 0
        while removable := vector & self._leading:
            pivot, its_recipe = self._pivots[removable.bit_length() - 1]
            vector ^= pivot
            recipe ^= its_recipe
        return vector, recipe

    def separator(self, unreachable: int) -> int:
        """Bits of which each vector has an even number, and this rest of ``reduce`` an odd one."""
        bits = unreachable & -unreachable
        for top in sorted(self._pivots):
            bits |= ((self._pivots[top][0] & bits).bit_count() & 1) << top
        return bits


def combine(vectors: Sequence[int], recipe: int) -> int:
    """The sum of the vectors that the recipe's bits choose."""
    total = 0
    for position in set_bits(recipe):
        total ^= vectors[position]
    return total
