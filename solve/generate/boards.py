"""Random boards from the knapsack families of David Pisinger."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import count, islice

from ...puzzles.board import MAX_CELLS, Board
from ...puzzles.errors import require_choice, require_count

Draw = Callable[[int, int], int]
Item = tuple[int, int]  # Value and weight.
Rule = Callable[[int, int, Draw], Item]
"""Makes an item from a number x that was drawn between 1 and the range r."""

FAMILIES: dict[str, Rule] = {
    "uncorrelated": lambda x, r, draw: (draw(1, r), x),
    "weakly-correlated": lambda x, r, draw: (draw(max(1, x - r // 10), x + r // 10), x),
    "strongly-correlated": lambda x, r, draw: (x + r // 10, x),
    "inverse-strongly-correlated": lambda x, r, draw: (x, x + r // 10),
    "almost-strongly-correlated": lambda x, r, draw: (x + r // 10 + draw(-(r // 500), r // 500), x),
    "subset-sum": lambda x, r, draw: (x, x),
}
# From "Where are the hard knapsack problems?": mstr(3r/10, 2r/10, 6), pceil(3) and circle(2/3).
HARD_FAMILIES: dict[str, Rule] = {
    "mstr": lambda x, r, draw: (x + (3 if x % 6 == 0 else 2) * (r // 10), x),
    "pceil": lambda x, r, draw: (3 * ((x + 2) // 3), x),
    "circle": lambda x, r, draw: (math.isqrt(4 * (4 * r * r - (x - 2 * r) ** 2)) // 3, x),
}
# Its span(2, 10): every item is 1 to 10 times one of two small items of a classic family.
SPANNERS = {
    f"spanner-{family}": FAMILIES[family]
    for family in ("uncorrelated", "weakly-correlated", "strongly-correlated")
}
ALL_FAMILIES = FAMILIES | SPANNERS | HARD_FAMILIES
_SPANNING_ITEMS = 2
_LARGEST_MULTIPLE = 10


def generate_board(
    cells: int,
    *,
    family: str = "uncorrelated",
    max_weight: int = 1000,
    capacity: int | None = None,
    seed: int = 0,
) -> Board:
    """Make a random board.

    Args:
        cells: The length of the row.
        family: How an item's value depends on its weight: a key of ``ALL_FAMILIES``, or its start.
        max_weight: Weights are drawn from 1 to this.
        capacity: By default, a tenth of the total weight.
        seed: The same seed gives the same board.

    >>> board = generate_board(5, family="subset-sum", seed=1)
    >>> board.values == board.weights
    True
    """
    require_count("cells", cells, 1, MAX_CELLS)
    require_count("max-weight", max_weight, 1)
    draw = random.Random(seed).randint
    name = _family_named(family)
    items = (ALL_FAMILIES[name](draw(1, max_weight), max_weight, draw) for _ in count())
    values, weights = zip(
        *islice(_multiples(items, draw) if name in SPANNERS else items, cells), strict=True
    )
    return Board(sum(weights) // 10 if capacity is None else capacity, values, weights)


def _multiples(items: Iterator[Item], draw: Draw) -> Iterator[Item]:
    """Draw multiples of the first two items, scaled down so that the multiples keep their size."""
    scale = _LARGEST_MULTIPLE // 2
    spanning = [(-(-v // scale), -(-w // scale)) for v, w in islice(items, _SPANNING_ITEMS)]
    while True:
        times, (value, weight) = draw(1, _LARGEST_MULTIPLE), spanning[draw(0, _SPANNING_ITEMS - 1)]
        yield times * value, times * weight


def _family_named(name: str) -> str:
    """Find a family by its name or the start of it, such as "weak"."""
    matches = [family for family in ALL_FAMILIES if family.startswith(name)]
    if len(matches) != 1:
        require_choice("family", name, ALL_FAMILIES)
    return matches[0]
