"""What the presolved solver knows: its best choice, its bound, and the items still open."""

from typing import NamedTuple

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from ...deadline import check_deadline
from .groups import runs_of
from .neighbourhood import Neighbourhood
from .outlook import CoreTask
from .paths import Cells
from .relaxation import ItemChoice, Knapsack, Relaxation, flip_costs


class Effort(NamedTuple):
    """What one stage may spend. All are counts and none is a time, so every run goes alike."""

    items: int = 0  # How many of the open items it takes on.
    totals: int = 0  # In one list.
    work: int = 0  # Totals handled in all, for the stages that pass over the whole core.


class Core:
    """The items on which a choice better than ``best`` may differ from the first one."""

    def __init__(
        self,
        knapsack: Knapsack,
        usable: NDArray[np.bool_],
        relaxation: Relaxation,
        first: ItemChoice,
    ) -> None:
        self.knapsack, self.usable, self.relaxation = knapsack, usable, relaxation
        self.best = first
        self.bound = relaxation.bound
        self.around = Neighbourhood(knapsack, relaxation, first)
        self.costs = flip_costs(knapsack, relaxation, self.around.taken)
        # A fixed shuffle, so that items of equal cost come from all over the board.
        free = default_rng(0).permutation(np.flatnonzero(usable & (self.costs <= self.gap)))
        costs = self.costs[free]
        check_deadline()
        # Python's integers sort slowly, and the order need not be exact.
        order = np.argsort(costs.astype(float), kind="stable")
        self.free: Cells = free[order]  # The open items, cheapest to change first.
        self.all_tied = not costs.any()

    @property
    def proved(self) -> bool:
        """Whether the best choice meets the bound."""
        return self.best.value >= self.bound

    @property
    def gap(self) -> int:
        """The most gain that a choice can lose and still beat the best one known."""
        return self.relaxation.ceiling - self.relaxation.q * (self.best.value + 1)

    def offer(self, cells: Cells) -> None:
        """Keep the choice of these cells, which must fit, if it is the best so far."""
        choice = self.knapsack.choice(np.sort(cells))
        if choice.value > self.best.value:
            self.best = choice
            self.free = self.free[self.costs[self.free] <= self.gap]  # The gap has narrowed.

    def task(self) -> CoreTask:
        """The task of choosing among the open items, beside those that every better choice has."""
        knapsack = self.knapsack
        fixed, items = self.around.split(self.free)
        runs = runs_of(knapsack, fixed, items)

        def heaviest(run: Cells) -> int:
            """The largest weight in a run, whatever its sign."""
            check_deadline()
            return int(abs(knapsack.weights[run]).max())

        return self.task_beside(fixed, sorted(runs, key=heaviest, reverse=True))

    def task_beside(self, fixed: Cells, runs: list[Cells]) -> CoreTask:
        """The task of beating the best choice with the ``fixed`` items and some of these runs."""
        _, value, weight = self.knapsack.choice(fixed)
        return CoreTask(
            self.knapsack,
            runs,
            self.knapsack.capacity - weight,
            self.best.value + 1 - value,
            self.bound - value,
            self.relaxation.p / self.relaxation.q,
            fixed,
        )
