"""Some of a board's items as a CP-SAT model: a knapsack with short-range conflicts."""

import numpy as np
from ortools.sat.python import cp_model

from ...puzzles.board import Walk
from ..cpsat import CpSatRun
from ..deadline import check_deadline
from .kernels.paths import Cells
from .kernels.relaxation import Knapsack


class ConflictModel:
    """A Boolean for each item, by its cell, and at most one of two items that share no path."""

    def __init__(self, knapsack: Knapsack, items: Cells, capacity: int) -> None:
        self._paths = paths = knapsack.paths
        self.model = cp_model.CpModel()
        self.variables: dict[int, cp_model.IntVar] = {}
        for cell in items.tolist():
            check_deadline()
            take = self.model.new_bool_var(f"take_{cell}")
            for earlier, take_earlier in reversed(self.variables.items()):
                if cell - earlier > paths.conflict_reach:
                    break
                if not paths.joins[cell - earlier]:
                    self.model.add_at_most_one(take_earlier, take)
            self.variables[cell] = take
        weight, self.value = (
            cp_model.LinearExpr.weighted_sum([*self.variables.values()], numbers[items].tolist())
            for numbers in (knapsack.weights, knapsack.values)
        )
        self.model.add(weight <= capacity)
        self.model.maximize(self.value)

    def walk(self, run: CpSatRun) -> Walk:
        """A walk that takes the items of a run's best solution."""
        return self._paths.walk_taking(np.array(run.chosen(self.variables), np.intp))
