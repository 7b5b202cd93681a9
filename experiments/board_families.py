"""Random boards from the knapsack families of David Pisinger."""

import random
from collections.abc import Callable

from ..puzzles.board import MAX_CELLS, Board
from ..puzzles.errors import InputError, require_choice, require_count

Draw = Callable[[int, int], int]
# From a number drawn between 1 and the range r, each gives an item's value and weight.
FAMILIES: dict[str, Callable[[int, int, Draw], tuple[int, int]]] = {
    "uncorrelated": lambda x, r, draw: (draw(1, r), x),
    "weakly-correlated": lambda x, r, draw: (draw(max(1, x - r // 10), x + r // 10), x),
    "strongly-correlated": lambda x, r, draw: (x + r // 10, x),
    "inverse-strongly-correlated": lambda x, r, draw: (x, x + r // 10),
    "almost-strongly-correlated": lambda x, r, draw: (x + r // 10 + draw(-(r // 500), r // 500), x),
    "subset-sum": lambda x, r, draw: (x, x),
}


def generate_board(
    cells: int,
    *,
    family: str = "uncorrelated",
    max_weight: int = 1000,
    capacity: int | None = None,
    seed: int = 0,
) -> Board:
    """A random board. Unless it is given, the capacity is a tenth of the total weight.

    >>> board = generate_board(5, family="subset-sum", seed=1)
    >>> board.values == board.weights
    True
    """
    require_count("cells", cells, 1, MAX_CELLS)
    require_count("max-weight", max_weight, 1)
    if cells * max_weight * 2 >= 2**62:
        raise InputError("max-weight: expected cells x max-weight below 2^61, found more")
    item, draw = FAMILIES[_family_named(family)], random.Random(seed).randint
    values, weights = [], []
    for _ in range(cells):
        value, weight = item(draw(1, max_weight), max_weight, draw)
        values.append(value)
        weights.append(weight)
    return Board(sum(weights) // 10 if capacity is None else capacity, values, weights)


def _family_named(name: str) -> str:
    """The start of a name will do, such as "weak"."""
    matches = [family for family in FAMILIES if family.startswith(name.lower().replace("_", "-"))]
    if len(matches) != 1:
        require_choice("family", name, FAMILIES)
    return matches[0]
