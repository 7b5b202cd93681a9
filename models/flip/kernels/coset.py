"""All solutions of one puzzle, and the lightest of them that is known so far."""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray


class Coset:
    """One solution plus any sum of null vectors. Solvers report here as they go."""

    def __init__(self, solution: int, basis: list[int], whole_basis: bool = True) -> None:
        self.basis, self.whole_basis = basis, whole_basis
        self.best = solution
        self.weight = solution.bit_count()
        self.support = reduce(or_, basis, 0)
        self.bound = 0
        # Adding a vector of even weight keeps a weight's parity.
        self._keeps_parity = whole_basis and not any(vector.bit_count() & 1 for vector in basis)
        if whole_basis:
            self.raise_bound((solution & ~self.support).bit_count())

    @property
    def proved(self) -> bool:
        """Whether the best solution meets the bound."""
        return self.bound >= self.weight

    def offer(self, solution: int) -> None:
        """Keep this solution if it is the lightest so far."""
        if solution.bit_count() < self.weight:
            self.best, self.weight = solution, solution.bit_count()

    def raise_bound(self, bound: int) -> None:
        """Take a bound that holds for every solution lighter than the best one."""
        bound += self._keeps_parity and (bound ^ self.weight) & 1
        self.bound = max(self.bound, min(bound, self.weight))


def bit_array(number: int, length: int) -> NDArray[np.bool_]:
    """The lowest bits of an int, lowest first."""
    data = (number & (1 << length) - 1).to_bytes(length // 8 + 1, "little")
    return np.unpackbits(np.frombuffer(data, np.uint8), count=length, bitorder="little").view(bool)
