"""Some of a board's items as a CP-SAT model: a knapsack with short-range conflicts."""

from ortools.sat.python import cp_model

from ..deadline import Deadline
from .kernels.paths import Cells
from .kernels.relaxation import Knapsack


class ConflictModel:
    """A Boolean for each item, and at most one of two items that share no path."""

    def __init__(self, knapsack: Knapsack, items: Cells, capacity: int, deadline: Deadline) -> None:
        self.model = cp_model.CpModel()
        self.take: list[cp_model.IntVar] = []
        cells, joins = items.tolist(), knapsack.paths.joins
        for at, cell in enumerate(cells):
            deadline.check()
            self.take.append(self.model.new_bool_var(f"take_{cell}"))
            for earlier in reversed(range(at)):
                if cell - cells[earlier] > knapsack.paths.conflict_reach:
                    break
                if not joins[cell - cells[earlier]]:
                    self.model.add_at_most_one(self.take[earlier], self.take[at])
        weighted_sum = cp_model.LinearExpr.weighted_sum
        self.model.add(weighted_sum(self.take, knapsack.weights[items].tolist()) <= capacity)
        self.value = weighted_sum(self.take, knapsack.values[items].tolist())
        self.model.maximize(self.value)
