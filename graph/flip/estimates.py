"""The h of a board's children, packed, since a search keeps them for every searched board."""

from array import array
from collections.abc import Sequence

_EXACT_IN_FLOATS = 2**52  # Up to here, a float holds every whole number, and its sum with g.


def packed(estimates: list[float]) -> Sequence[float]:
    """A byte or eight for each number, where a list of floats takes 32.

    >>> packed([1, 2]), packed([1, 2.5])
    (b'\\x01\\x02', array('d', [1.0, 2.5]))
    """
    try:
        return bytes(estimates)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return array("d", estimates) if max(map(abs, estimates)) < _EXACT_IN_FLOATS else estimates
