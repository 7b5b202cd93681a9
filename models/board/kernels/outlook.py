"""The most that the items still to come can add to a partial choice.

Any price on weight bounds it: at most ``price * room left + their best gain at that price``. Each
price is thus a line over the weight so far, and the lowest of many lines is the fractional bound.

The lines are floats, each raised by more than all its rounding errors together. So rounding may
keep a hopeless choice, but never drops one that could win.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...deadline import check_deadline
from .paths import NO_CELLS, Cells
from .relaxation import Knapsack, Numbers, suffix_sums

Floats = NDArray[np.float64]
_MOST_PRICES = 512
_MOST_GAINS = 1 << 21  # Prices times items.
_ROUNDING = 2.0**-50  # Eight times the relative error of one operation on floats.


class CoreTask(NamedTuple):
    """Add some items to the ``fixed`` ones, for ``target`` more value within ``capacity``."""

    knapsack: Knapsack
    runs: list[Cells]  # Items conflict only within a run, whose cells rise or fall.
    capacity: int
    target: int
    enough: int  # So much more value meets the bound.
    price: float  # The relaxation's.
    fixed: Cells

    def with_fixed(self, cells: list[int]) -> Cells:
        """The task's answer as a choice on the whole board."""
        return np.append(self.fixed, np.array(cells, np.intp))


class Outlook:
    """The best gain still to come at each price, from each item on and after taking it."""

    def __init__(self, task: CoreTask) -> None:
        knapsack, items = task.knapsack, np.concatenate([NO_CELLS, *task.runs])
        values, weights = knapsack.values[items], knapsack.weights[items]
        self._task = task
        self.cells: list[int] = items.tolist()
        # By an item's cell, the place from which on no item conflicts with it.
        self.clear_from: dict[int, int] = {}
        self.prices = prices = _prices(values, weights, task.price)
        self.from_item = np.zeros((len(items) + 1, len(prices)))
        self.after_taking = np.zeros((len(items), len(prices)))
        self._fill_gains(values[:, None] - weights[:, None] * prices)
        self.relief = -suffix_sums(weights.clip(max=0))  # The most room that can still come back.
        size = float(np.abs(values).sum()) + abs(task.target)
        size_at_price = size + prices * (float(np.abs(weights).sum()) + abs(task.capacity))
        error = _ROUNDING * (4 * size_at_price + len(items) * self.from_item[0])
        self._empty_surplus = prices * task.capacity - task.target + error
        self._price_steps = np.diff(prices)

    def surplus(self, weights: Numbers, values: Numbers, gains: Floats) -> Floats:
        """How far beyond the target each total might get, with these gains to come."""
        crossings = self._task.capacity + (gains[1:] - gains[:-1]) / self._price_steps
        crossings.sort()
        loads = weights.astype(float)
        ends = np.concatenate(([0], loads.searchsorted(crossings), [len(loads)]))
        shares = ends[1:] - ends[:-1]  # How many totals lie under each line.
        surplus: Floats = (self._empty_surplus + gains).repeat(shares)
        surplus += values
        loads *= self.prices.repeat(shares)
        surplus -= loads
        return surplus

    def _fill_gains(self, gains: Floats) -> None:
        """A longest path over the items, from the last, at all prices at once."""
        paths, cells = self._task.knapsack.paths, self.cells
        joins, reach = paths.joins.data, paths.conflict_reach
        run_ends = set(accumulate(map(len, self._task.runs)))
        for at, cell in reversed(list(enumerate(cells))):
            check_deadline()
            after, later = self.after_taking[at], at + 1
            while later not in run_ends and (distance := abs(cells[later] - cell)) <= reach:
                if joins[distance]:
                    np.maximum(after, gains[later] + self.after_taking[later], out=after)
                later += 1
            self.clear_from[cell] = later
            np.maximum(after, self.from_item[later], out=after)
            np.maximum(self.from_item[at + 1], gains[at] + after, out=self.from_item[at])


def _prices(values: Numbers, weights: Numbers, price: float) -> Floats:
    """Rising prices at which an item breaks even. Of too many, mostly those near ``price``."""
    priced = np.sign(values) * np.sign(weights) > 0
    prices = np.unique(np.append(values[priced] / weights[priced], [0, price]))
    most = max(8, min(_MOST_PRICES, _MOST_GAINS // (len(values) + 1)))
    if len(prices) > most:
        away = np.geomspace(1, len(prices), most // 2).astype(int)
        ranks = prices.searchsorted(price) + np.concatenate([-away, [0], away])
        prices = np.unique(prices.take(ranks, mode="clip"))
    return prices
