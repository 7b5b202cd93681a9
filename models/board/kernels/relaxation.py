"""The Lagrangian relaxation of the capacity.

Charge a price p / q for each unit of weight, and drop the limit. What is left is a longest path,
in which an item gains ``q * value - p * weight``. For any choice that fits,

    q * value  <=  p * capacity + its gain  <=  p * capacity + the best gain,

so every price gives a bound, in exact integers. The best price is found by cutting planes: keep a
choice that fits and one that is too heavy, and try the price at which they gain the same.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import Board
from ...deadline import check_deadline
from .paths import GAIN_LIMIT, NO_CELLS, Cells, Gains, Paths

Numbers = NDArray[np.int64]
_MOST_PRICES = 100
_FINE_ENOUGH = 2**7  # A price is rounded only if its numerator may still be this large.


class ItemChoice(NamedTuple):
    """Some cells of one path, with their total value and weight."""

    cells: Cells  # Rising.
    value: int
    weight: int


@dataclass(frozen=True)
class Knapsack:
    """A board as arrays."""

    paths: Paths
    values: Numbers
    weights: Numbers
    capacity: int

    @classmethod
    def of(cls, board: Board) -> Self:
        """The board with all its items."""
        check_deadline()
        values = np.fromiter(board.values, np.int64, board.cells)
        check_deadline()
        weights = np.fromiter(board.weights, np.int64, board.cells)
        return cls(Paths(board.cells, board.strides), values, weights, board.capacity)

    @cached_property
    def magnitudes(self) -> tuple[int, int]:
        """The sums of the absolute values and weights, which bound every total."""
        return int(np.abs(self.values).sum()), int(np.abs(self.weights).sum())

    def choice(self, cells: Cells) -> ItemChoice:
        """These cells with their total value and weight."""
        return ItemChoice(cells, int(self.values[cells].sum()), int(self.weights[cells].sum()))

    def gains(self, p: int, q: int, fee: int = 0) -> Gains:
        """Each item's gain at the price p / q, in Python's integers where int64 might overflow."""
        values, weights = self.magnitudes
        largest = q * (values + 1) + p * (weights + 1) + abs(fee) * self.paths.cells
        kind = np.int64 if largest < GAIN_LIMIT else object
        gains = np.empty(self.paths.cells, kind)
        for at in self.paths.pieces():
            gains[at] = q * self.values[at].astype(kind) - p * self.weights[at].astype(kind) - fee
        return gains

    def best_at(self, p: int, q: int, fee: int = 0) -> ItemChoice:
        """The choice that gains the most at the price p / q, whatever it weighs.

        Each item also pays the ``fee``.
        """
        gains = np.maximum(self.gains(p, q, fee), 0)
        path = self.paths.best_path(gains)[::-1]
        return self.choice(path[gains[path] > 0])

    def lightest(self) -> ItemChoice:
        """The choice of least weight. If it does not fit, none does."""
        return self.best_at(1, 0) if self.weights.min() < 0 else self.choice(NO_CELLS)


@dataclass(frozen=True)
class Relaxation:
    """A price p / q, the bound that it gives, and the best choices either side of the capacity."""

    p: int
    q: int
    best_gain: int
    ceiling: int  # q times the bound.
    light: ItemChoice
    heavy: ItemChoice

    @property
    def bound(self) -> int:
        """No choice that fits is worth more."""
        return self.ceiling // self.q


def relax(knapsack: Knapsack, light: ItemChoice, heavy: ItemChoice | None) -> Relaxation:
    """Find the best price, from a choice that fits and, if one is known, one that does not."""
    capacity = knapsack.capacity
    for _ in range(_MOST_PRICES):
        p, q = _price(knapsack, light, heavy) if heavy else (0, 1)
        found = knapsack.best_at(p, q)
        gain = q * found.value - p * found.weight
        if heavy and gain <= max(q * c.value - p * c.weight for c in (light, heavy)):
            break  # Nothing gains more than the two, so this price is the best.
        if found.weight > capacity:
            heavy = found
        else:
            light = found
            if p == 0:
                break
    return Relaxation(p, q, gain, p * capacity + gain, light, heavy or light)


def flip_costs(knapsack: Knapsack, relaxation: Relaxation, taken: NDArray[np.bool_]) -> Gains:
    """For each item, the gain lost by the best path that decides it the other way.

    A choice that loses more than the gap between the bound and a known value cannot beat that
    value. So every item that costs more than the gap is fixed.
    """
    paths, gains = knapsack.paths, knapsack.gains(relaxation.p, relaxation.q)
    positive = np.maximum(gains, 0)
    from_start, onward = paths.from_start(positive), paths.onward(positive)
    avoiding, costs = paths.best_avoiding(from_start, onward), np.empty_like(gains)
    for at in paths.pieces():
        passing = from_start[at] + onward[at] - 2 * positive[at]  # Stands there, leaves the item.
        without = np.maximum(passing, avoiding[at])
        costs[at] = relaxation.best_gain - np.where(taken[at], without, passing + gains[at])
    return costs


def splice(knapsack: Knapsack, relaxation: Relaxation) -> ItemChoice:
    """A good first answer: the heavy choice up to some cell, and the light one beyond it.

    Both gain the most at the price, and so does a splice at a cell where their paths meet. Of
    those that fit, the heaviest is worth the most, and wastes only about one item's weight.
    """
    heavy, light = relaxation.heavy.cells, relaxation.light.cells
    resume = np.searchsorted(light, heavy, side="right")  # Light's first item after each heavy one.
    clashing = np.flatnonzero(resume < len(light))
    while clashing.size:
        check_deadline()
        clashing = clashing[~knapsack.paths.joins[light[resume[clashing]] - heavy[clashing]]]
        resume[clashing] += 1
        clashing = clashing[resume[clashing] < len(light)]

    values, weights = (  # For a splice after each of the heavy choice's items.
        numbers[heavy].cumsum() + suffix_sums(numbers[light])[resume]
        for numbers in (knapsack.values, knapsack.weights)
    )
    fitting = np.flatnonzero((weights <= knapsack.capacity) & (values > relaxation.light.value))
    if not fitting.size:
        return relaxation.light
    cut = fitting[values[fitting].argmax()]
    return knapsack.choice(np.concatenate([heavy[: cut + 1], light[resume[cut] :]]))


def suffix_sums(numbers: Numbers) -> Numbers:
    """The sum from each place to the end, and 0 for the place beyond it."""
    return np.append(numbers[::-1].cumsum()[::-1], 0)


def _price(knapsack: Knapsack, light: ItemChoice, heavy: ItemChoice) -> tuple[int, int]:
    """Round a price where that keeps the gains in int64. Any price gives a true bound."""
    price = Fraction(max(0, heavy.value - light.value), heavy.weight - light.weight)
    values, weights = knapsack.magnitudes
    largest_q = GAIN_LIMIT // 2 // (values + 1 + price * (weights + 1))
    if largest_q >= 1 and price * largest_q >= _FINE_ENOUGH:
        price = price.limit_denominator(largest_q)
    return price.numerator, price.denominator
