"""The choices that differ from a reference choice only within a core."""

import numpy as np

from .group_search import balanced, combine
from .groups import GroupMaker, runs_of
from .paths import Cells
from .relaxation import ItemChoice, Knapsack, Relaxation

_MOST_OPTIONS = 1 << 14


class Neighbourhood:
    """A reference choice, and the search for the best change to it."""

    def __init__(self, knapsack: Knapsack, relaxation: Relaxation, reference: ItemChoice) -> None:
        self._knapsack = knapsack
        self._maker = GroupMaker(knapsack, relaxation, reference)
        self.reference = reference
        self.taken = self._maker.taken

    def split(self, core: Cells) -> tuple[Cells, Cells]:
        """The reference's items outside the core, and the core's items that can join them."""
        in_core = np.zeros_like(self.taken)
        in_core[core] = True
        fixed = self.reference.cells[~in_core[self.reference.cells]]
        items, joins = np.flatnonzero(in_core), self._knapsack.paths.joins
        # An item must share a path with the fixed ones, and the nearest two decide.
        fences = np.concatenate([[-1], fixed, [len(joins) - 1]])
        after = np.searchsorted(fences, items)
        left, right = fences[after - 1], fences[after]
        return fixed, items[
            ((left < 0) | joins[items - np.maximum(left, 0)]) & joins[right - items]
        ]

    def search(self, core: Cells, gap: int, most: int) -> Cells:
        """Find a good choice that fits, by changing the core's items. The likeliest come first."""
        knapsack = self._knapsack
        fixed, items = self.split(core)
        runs = runs_of(knapsack, fixed, items)
        rank = dict(zip(core[::-1].tolist(), range(len(core), 0, -1), strict=True))
        runs.sort(key=lambda run: min(map(rank.__getitem__, run.tolist())))
        slack = knapsack.capacity - self.reference.weight
        weights = knapsack.weights[items]
        room = slack + int(np.abs(weights[self.taken[items] == (weights > 0)]).sum())
        options = min(most // 4, _MOST_OPTIONS)
        groups = (self._maker.group(run, gap, room, options) for run in runs)
        picks = combine(balanced(groups, slack), slack, room, most, knapsack.paths.deadline)
        taken = self.taken.copy()
        for group, option in picks:
            taken[group.cells] = False
            taken[group.taken(option)] = True
        return np.flatnonzero(taken)
