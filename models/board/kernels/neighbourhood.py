"""The choices that differ from a reference choice only within a core."""

import numpy as np

from .group_search import balanced, combine
from .groups import GroupMaker, compatible_items, runs_of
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
        in_core = np.zeros(len(self.taken), bool)
        in_core[core] = True
        fixed = self.reference.cells[~in_core[self.reference.cells]]
        return fixed, compatible_items(self._knapsack, fixed, np.flatnonzero(in_core))

    def search(self, core: Cells, gap: int, most: int) -> Cells:
        """Find a good choice that fits, by changing the core's items. The likeliest come first."""
        knapsack, deadline = self._knapsack, self._knapsack.paths.deadline
        fixed, items = self.split(core)
        runs = runs_of(knapsack, fixed, items)
        rank = dict(zip(core[::-1].tolist(), range(len(core), 0, -1), strict=True))
        runs.sort(key=lambda run: min(map(rank.__getitem__, run.tolist())))
        slack = knapsack.capacity - self.reference.weight
        weights = knapsack.weights[items]
        room = slack + int(np.abs(weights[self.taken[items] == (weights > 0)]).sum())
        options = min(most // 4, _MOST_OPTIONS)
        groups = (self._maker.group(run, gap, room, options) for run in runs)
        picks = combine(balanced(groups, slack), slack, room, most, deadline)
        taken = self.taken.copy()
        for group, option in picks:
            taken[group.cells] = False
            taken[group.taken(option)] = True
        return np.flatnonzero(taken)
