"""Look for light solutions where there are too many to try. This proves nothing.

A light solution is off on most presses. So rewrite the basis until each vector has a press of its
own, turn those presses off, and search the sums of a few vectors. Then swap one such press for
another and repeat: this is information set decoding.
"""

import random
from collections.abc import Iterable

from ...deadline import check_deadline
from .coset import Coset
from .walsh import lightest_in_span

_SEARCHED_VECTORS = 16
_SWAPS = 4


def descend(coset: Coset, rounds: Iterable[int]) -> None:
    """Offer light solutions, for these rounds or until one meets the bound."""
    rng, basis, solution = random.Random(0), coset.basis, coset.best
    for turn in rounds:
        for at in rng.sample(range(len(basis)), min(_SWAPS, len(basis)) if turn else len(basis)):
            check_deadline()
            vector = basis[at]
            press = _random_bit(vector, rng)
            basis = [other ^ vector if other & press else other for other in basis]
            basis[at] = vector
            if solution & press:
                solution ^= vector
        for vector in basis:
            coset.offer(solution ^ vector)
            coset.offer(coset.best ^ vector)
        for start in (solution, coset.best):
            vectors = rng.sample(basis, min(_SEARCHED_VECTORS, len(basis)))
            lightest_in_span(coset, start, vectors)
        if coset.proved:
            return


def _random_bit(vector: int, rng: random.Random) -> int:
    """One of the vector's bits: the first from a random place upward."""
    shift = rng.randrange(vector.bit_length())
    upper = vector >> shift
    return (upper & -upper) << shift
