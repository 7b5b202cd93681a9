"""The core: the few items left open, as independent groups of options.

Two cells share a path exactly when their distance is a sum of strides, and every large enough
distance between reachable cells is one. So items conflict only with near neighbours, and the core
falls into short runs. Each run's options are listed here, as changes to a reference choice.
"""

from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ....puzzles.bits import set_bits
from .paths import Cells
from .relaxation import ItemChoice, Knapsack, Relaxation

_Total = tuple[int, int, int]  # Weight, minus the value, and the chosen items as bits.


class Option(NamedTuple):
    """One way to change the reference choice within a run of items."""

    weight: int  # Beyond the reference choice's.
    value: int
    chosen: int


class Group(NamedTuple):
    """A run of items that conflict only with each other, and its options."""

    cells: list[int]
    options: list[Option]

    def taken(self, option: int) -> list[int]:
        """The cells whose items this option takes."""
        return [self.cells[bit] for bit in set_bits(self.options[option].chosen)]


def runs_of(knapsack: Knapsack, fixed: Cells, items: Cells) -> list[Cells]:
    """Split where items are too far apart to conflict, or a fixed item stands between them."""
    distances = np.diff(items)
    on_one_path = knapsack.paths.joins[distances].all()
    apart = (distances > knapsack.paths.conflict_reach) | on_one_path
    fenced = np.diff(np.searchsorted(fixed, items)) > 0
    return np.split(items, np.flatnonzero(apart | fenced) + 1) if items.size else []


class GroupMaker:
    """Lists the options of a run, as changes to a reference choice."""

    def __init__(self, knapsack: Knapsack, relaxation: Relaxation, reference: ItemChoice) -> None:
        self._knapsack, self._p, self._q = knapsack, relaxation.p, relaxation.q
        self.taken = np.zeros(knapsack.paths.cells, bool)
        self.taken[reference.cells] = True

    def group(self, run: Cells, gap: int, room: int, most: int) -> Group:
        """The undominated options that lose at most ``gap`` and add at most ``room`` weight."""
        cells = run.tolist()
        weights, values = self._knapsack.weights[run].tolist(), self._knapsack.values[run].tolist()
        base, paths = self._knapsack.choice(run[self.taken[run]]), self._knapsack.paths
        heaviest = room + base.weight - sum(weight for weight in weights if weight < 0)

        # Totals are kept by their last item, until that is too far behind to conflict.
        clear: list[_Total] = [(0, 0, 0)]
        recent: list[tuple[int, list[_Total]]] = []
        for at, cell in enumerate(cells):
            paths.deadline.check()
            while recent and cell - recent[0][0] > paths.conflict_reach:
                clear = clear + recent.pop(0)[1]
            clear = self._prune(clear, heaviest, most)
            sources = [clear, *(totals for last, totals in recent if paths.joins[cell - last])]
            weight, value, bit = weights[at], values[at], 1 << at
            grown = [(w + weight, v - value, c | bit) for totals in sources for w, v, c in totals]
            recent.append((cell, self._prune(grown, heaviest, most)))
        everything = clear + [total for _, totals in recent for total in totals]
        final = self._prune(everything, heaviest, most)
        least_gain = max(map(self._gain, final), default=0) - gap
        promising = (total for total in final if self._gain(total) >= least_gain)
        options = [Option(w - base.weight, -v - base.value, chosen) for w, v, chosen in promising]
        return Group(cells, options)

    def _gain(self, total: _Total) -> int:
        """What a total gains at the relaxation's price."""
        return -self._q * total[1] - self._p * total[0]

    def _prune(self, totals: list[_Total], heaviest: int, most: int) -> list[_Total]:
        """The undominated totals that may still fit, or of too many, those that gain the most."""
        kept: list[_Total] = []
        for total in sorted(totals, key=itemgetter(0, 1)):
            weight, minus_value, _ = total
            if weight <= heaviest and (not kept or minus_value < kept[-1][1]):
                kept.append(total)
        return kept if len(kept) <= most else nlargest(most, kept, key=self._gain)
