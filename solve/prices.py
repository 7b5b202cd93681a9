"""The prices of a certificate: those that give the checker its lowest bound.

They are the dual values of a linear programme: mix walks, with shares that sum to 1, so that the
mix is as valuable as can be while its weight and its number of items stay within their limits.
The simplex method solves it in exact fractions. There are too many walks to list, so each pivot
asks a longest path for the one that gains most at the current prices.

Nothing here has to be right for a certificate to be true, since any prices give a true bound.
"""

from fractions import Fraction
from math import floor, lcm
from typing import Any, NamedTuple

import numpy as np

from ..models.board.kernels.relaxation import Knapsack
from .confirm import Claim

_MOST_PIVOTS = 200


class Case(NamedTuple):
    """A case of the proof, under the names that it has in the file."""

    most_items: int
    value_price: int
    weight_price: int
    item_fee: int


class Priced(NamedTuple):
    """A case with its best prices, and the bound that they give."""

    case: Case
    bound: Fraction  # On the value of the case's walks.
    items: int  # In the best mix, rounded down.


def best_prices(claim: Claim, fewest: int, most: int, knapsack: Knapsack) -> Priced:
    """Prices for the walks of ``fewest`` to ``most`` items. Only one of the two limits may bind."""
    # The limit on items, as ``sign * items <= sign * limit``.
    sign, limit = (-1, fewest) if fewest else (1, most) if most < claim.cells else (0, 0)
    # The mix starts as an imaginary walk that meets both limits and just misses the target.
    baseline = claim.target - 1
    mix = _Mix(first_items=limit)
    tried: list[tuple[Fraction, Case]] = []
    for _ in range(_MOST_PIVOTS):
        surplus, price, fee = mix.duals
        if min(price, fee) < 0:  # That limit should not be used up: let its slack in.
            mix.enter((0, 1, 0) if price < 0 else (0, 0, 1), value=0, items=0)
            continue
        scale = lcm(price.denominator, fee.denominator)
        case = Case(most, scale, int(price * scale), int(sign * fee * scale))
        walk = knapsack.best_at(case.weight_price, scale, case.item_fee)
        column = (1, walk.weight - claim.capacity, sign * (len(walk.cells) - limit))
        bound = walk.value - price * column[1] - fee * column[2]
        tried.append((bound, case))
        if bound < claim.target or bound <= baseline + surplus:
            break
        mix.enter(column, walk.value - baseline, len(walk.cells))
    bound, case = min(tried)
    return Priced(case, bound, floor(mix.mean_items()))


class _Mix:
    """A simplex basis for three rows: shares sum to 1, and weight and items exceed no limit."""

    def __init__(self, first_items: int) -> None:
        self.duals = np.full(3, Fraction(0))
        # The right-hand side is (1, 0, 0), so each row of the inverse begins with its share.
        self._inverse = np.eye(3, dtype=object) + Fraction(0)
        self._items = [first_items, 0, 0]

    def mean_items(self) -> Any:
        """The mean number of items of the walks in the mix."""
        return self._inverse[:, 0] @ self._items

    def enter(self, column: tuple[int, int, int], value: int, items: int) -> None:
        """Pivot a column in. The lexicographic rule picks the row, so that pivots never cycle."""
        rates = self._inverse @ column
        leaving = min(np.flatnonzero(rates > 0), key=lambda at: list(self._inverse[at] / rates[at]))
        pivot = self._inverse[leaving] / rates[leaving]
        self.duals += (value - self.duals @ column) * pivot
        self._inverse -= np.outer(rates, pivot)
        self._inverse[leaving], self._items[leaving] = pivot, items
