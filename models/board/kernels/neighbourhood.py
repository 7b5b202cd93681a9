"""The choices that differ from a reference choice only within a core."""

import numpy as np

from .group_search import balanced, combine
from .groups import group_of, runs_of
from .paths import Cells
from .relaxation import ItemChoice, Knapsack, Relaxation

_MOST_OPTIONS = 1 << 14


class Neighbourhood:
    """A reference choice, and the search for the best change to it."""

    def __init__(self, knapsack: Knapsack, relaxation: Relaxation, reference: ItemChoice) -> None:
        self._knapsack, self._relaxation, self.reference = knapsack, relaxation, reference
        self.taken = np.zeros(knapsack.paths.cells, bool)
        self.taken[reference.cells] = True

    def split(self, core: Cells) -> tuple[Cells, Cells]:
        """The reference's items outside the core, and the core's items that can join them."""
        in_core = np.zeros_like(self.taken)
        in_core[core] = True
        fixed, items = np.flatnonzero(self.taken & ~in_core), np.flatnonzero(in_core)
        joins = self._knapsack.paths.joins
        # An item must share a path with the nearest fixed one on either side. Where there is none,
        # the start stands in, from which every item of a core can be reached.
        fences = np.append(fixed, len(joins) - 1)
        after = np.searchsorted(fences, items)
        return fixed, items[joins[abs(items - fences[after - 1])] & joins[fences[after] - items]]

    def search(self, core: Cells, gap: int, most: int) -> Cells:
        """Find a good choice that fits, by changing the core's items. The likeliest come first."""
        knapsack, taken = self._knapsack, self.taken
        fixed, items = self.split(core)
        rank = core.tolist().index
        runs = sorted(runs_of(knapsack, fixed, items), key=lambda run: min(map(rank, run.tolist())))
        slack = knapsack.capacity - self.reference.weight
        weights = knapsack.weights[items]
        room = slack + int(np.abs(weights[taken[items] == (weights > 0)]).sum())
        options = min(most // 4, _MOST_OPTIONS)
        groups = (
            group_of(knapsack, self._relaxation, run, run[taken[run]], gap, room, options)
            for run in runs
        )
        picks = combine(balanced(groups, slack), slack, room, most)
        changed = taken.copy()
        for run, chosen in picks:
            changed[run] = False
            changed[chosen] = True
        return np.flatnonzero(changed)
