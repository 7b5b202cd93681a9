"""The prices of a certificate: those that give the checker its lowest bound.

They are the dual values of a linear programme: mix walks, with shares that sum to 1, so that the
mix is as valuable as can be while its weight and its number of items stay within their limits.
The simplex method solves it in exact fractions. There are too many walks to list, so each pivot
asks a longest path for the one that gains most at the current prices.

Nothing here has to be right for a certificate to be true, since any prices give a true bound.
"""

from fractions import Fraction
from math import floor, lcm
from operator import mul
from typing import NamedTuple

import numpy as np

from ..models.board.kernels.paths import GAIN_LIMIT, Paths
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


class _WalkTotals(NamedTuple):
    """What the linear programme needs to know of a walk."""

    value: int
    weight: int
    items: int


def best_prices(claim: Claim, fewest: int, most: int, paths: Paths) -> Priced:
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
        walk = _most_gaining_walk(claim, case, paths)
        column = (1, walk.weight - claim.capacity, sign * (walk.items - limit))
        bound = walk.value - price * column[1] - fee * column[2]
        tried.append((bound, case))
        if bound < claim.target or bound <= baseline + surplus:
            break
        mix.enter(column, walk.value - baseline, walk.items)
    bound, case = min(tried)
    return Priced(case, bound, floor(mix.items))


class _Mix:
    """A simplex basis for three rows: shares sum to 1, and weight and items exceed no limit."""

    def __init__(self, first_items: int) -> None:
        self.duals = [Fraction(0)] * 3
        # The right-hand side is (1, 0, 0), so each row of the inverse begins with its share.
        self._inverse = [[Fraction(row == column) for column in range(3)] for row in range(3)]
        self._items = [first_items, 0, 0]

    @property
    def items(self) -> Fraction:
        """The mean number of items of the walks in the mix."""
        shares = (row[0] for row in self._inverse)
        return Fraction(sum(map(mul, shares, self._items)))

    def enter(self, column: tuple[int, int, int], value: int, items: int) -> None:
        """Pivot a column in. The lexicographic rule picks the row, so that pivots never cycle."""
        rates = [sum(map(mul, row, column)) for row in self._inverse]
        pivot, leaving = min(
            ([entry / rates[at] for entry in row], at)
            for at, row in enumerate(self._inverse)
            if rates[at] > 0
        )
        profit = value - sum(map(mul, self.duals, column))
        self.duals = [dual + profit * entry for dual, entry in zip(self.duals, pivot, strict=True)]
        self._inverse = [
            [entry - rate * change for entry, change in zip(row, pivot, strict=True)]
            for row, rate in zip(self._inverse, rates, strict=True)
        ]
        self._inverse[leaving], self._items[leaving] = pivot, items


def _most_gaining_walk(claim: Claim, case: Case, paths: Paths) -> _WalkTotals:
    """The longest path at these prices, whatever it weighs."""
    _, q, p, fee = case
    values, weights = claim.values, claim.weights
    gains = np.array([q * v - p * w - fee for v, w in zip(values, weights, strict=True)], object)
    gains = np.maximum(gains, 0)
    if gains.sum() < GAIN_LIMIT:
        gains = gains.astype(np.int64)
    path = paths.best_path(paths.onward(gains))
    taken = path[gains[path] > 0].tolist()
    return _WalkTotals(sum(values[c] for c in taken), sum(weights[c] for c in taken), len(taken))
