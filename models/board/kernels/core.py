"""What the presolved solver knows: its best choice, its bound, and the items still open."""

from typing import NamedTuple

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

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
        self.deadline = knapsack.paths.deadline
        self.around = Neighbourhood(knapsack, relaxation, first)
        self.costs = flip_costs(knapsack, relaxation, self.around.taken)
        # A fixed shuffle, so that items of equal cost come from all over the board.
        free = default_rng(0).permutation(np.flatnonzero(usable & (self.costs <= self.gap)))
        costs = self.costs[free]
        self.deadline.check()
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

    def task(self) -> tuple[ItemChoice, CoreTask]:
        """The items that every better choice takes, and the task of choosing among the rest."""
        knapsack = self.knapsack
        fixed, items = self.around.split(self.free)
        base, runs = knapsack.choice(fixed), runs_of(knapsack, fixed, items)

        def heaviest(run: Cells) -> int:
            """The largest weight in a run, whatever its sign."""
            self.deadline.check()
            return int(abs(knapsack.weights[run]).max())

        return base, self.task_beside(base, sorted(runs, key=heaviest, reverse=True))

    def task_beside(self, base: ItemChoice, runs: list[Cells]) -> CoreTask:
        """The task of beating the best choice with ``base`` and some items of these runs."""
        capacity, target = self.knapsack.capacity - base.weight, self.best.value + 1 - base.value
        return CoreTask(
            self.knapsack, runs, capacity, target, self.relaxation.p / self.relaxation.q
        )


def joined(base: ItemChoice, cells: list[int] | None) -> Cells | None:
    """A task's answer as a choice on the whole board."""
    return None if cells is None else np.append(base.cells, np.array(cells, np.intp))
