"""The board puzzle as a declarative CP-SAT model."""

from ortools.sat.python import cp_model

from ...puzzles.board import Board, Walk
from ..cpsat import CpSatRun
from ..deadline import Deadline
from .incumbent import Incumbent


class FlowModel:
    """One unit of flow leaves the last cell and runs along the strides, off the board."""

    def __init__(self, board: Board, deadline: Deadline) -> None:
        self.board = board
        self.model = cp_model.CpModel()
        self.visit: list[cp_model.IntVar] = []
        self.take: list[cp_model.IntVar] = []
        self._leaving: list[dict[int, cp_model.IntVar]] = []
        for cell in range(board.cells):
            deadline.check()
            self._add_variables(cell)
        for cell in range(board.cells):
            deadline.check()
            self._flow_passes_through(cell)
            self._take_implies_visit(cell)
        self._weight_fits_capacity()
        self._maximise_value()

    def _add_variables(self, cell: int) -> None:
        new = self.model.new_bool_var
        self.visit.append(new(f"visit_{cell}"))
        self.take.append(new(f"take_{cell}"))
        self._leaving.append({s: new(f"move_{cell}_by_{s}") for s in self.board.strides})

    def _flow_passes_through(self, cell: int) -> None:
        board = self.board
        arriving = [self._leaving[cell + s][s] for s in board.strides if cell + s < board.cells]
        self.model.add(self.visit[cell] == (1 if cell == board.start else sum(arriving)))
        self.model.add(self.visit[cell] == sum(self._leaving[cell].values()))

    def _take_implies_visit(self, cell: int) -> None:
        self.model.add(self.take[cell] <= self.visit[cell])

    def _weight_fits_capacity(self) -> None:
        weight = cp_model.LinearExpr.weighted_sum(self.take, self.board.weights)
        self.model.add(weight <= self.board.capacity)

    def _maximise_value(self) -> None:
        self.model.maximize(cp_model.LinearExpr.weighted_sum(self.take, self.board.values))


def solve_with_cpsat(board: Board, incumbent: Incumbent, deadline: Deadline) -> None:
    flow = FlowModel(board, deadline)
    run = CpSatRun(flow.model)
    run.rely_on_linear_relaxation()
    try:
        run.solve(deadline)
    finally:
        incumbent.infeasible = run.infeasible
        if run.has_solution:
            walk = Walk(run.chosen(flow.visit)[::-1], run.chosen(flow.take)[::-1])
            value = sum(board.values[cell] for cell in walk.taken)
            incumbent.offer(value, walk)
            incumbent.tighten(value if run.optimal else run.bounds()[1])
