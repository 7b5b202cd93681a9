"""The board puzzle as a declarative CP-SAT model."""

from ortools.sat.python import cp_model

from ...puzzles.board import Board, Walk
from ..cpsat import CpSatRun
from ..deadline import check_deadline

# What an exported model says of its variables, and of each family of rows by its name.
VARIABLES = {
    "visit_i": "1 if the piece stands on cell i",
    "take_i": "1 if it takes the item of cell i",
    "move_i_by_s": "1 if it leaves cell i by the stride s",
}
FAMILIES = {
    "arrive": "The last cell is visited, and another one exactly when a move arrives there.",
    "leave": "One move leaves each visited cell, and none leaves any other.",
    "on_path": "An item can be taken only from a visited cell.",
    "capacity": "The items taken weigh no more than the capacity.",
}


class FlowModel:
    """One unit of flow leaves the last cell and runs along the strides, off the board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.model = cp_model.CpModel()
        self.visit: list[cp_model.IntVar] = []
        self.take: list[cp_model.IntVar] = []
        self._leaving: list[dict[int, cp_model.IntVar]] = []
        for cell in range(board.cells):
            check_deadline()
            self._add_variables(cell)
        for cell in range(board.cells):
            check_deadline()
            self._flow_passes_through(cell)
            self._take_implies_visit(cell)
        self.weight = cp_model.LinearExpr.weighted_sum(self.take, board.weights)
        self.value = cp_model.LinearExpr.weighted_sum(self.take, board.values)
        self._weight_fits_capacity()
        self.model.maximize(self.value)
        self.variables = dict(enumerate(self.take + self.visit))  # As ``--where`` numbers them.

    def _add_variables(self, cell: int) -> None:
        """Whether the piece stands on the cell, takes its item, and leaves by each stride."""
        new = self.model.new_bool_var
        self.visit.append(new(f"visit_{cell}"))
        self.take.append(new(f"take_{cell}"))
        self._leaving.append({s: new(f"move_{cell}_by_{s}") for s in self.board.strides})

    def _flow_passes_through(self, cell: int) -> None:
        """A cell is visited exactly when one move arrives, and then one move leaves."""
        board = self.board
        arriving = [self._leaving[cell + s][s] for s in board.strides if cell + s < board.cells]
        arrivals = 1 if cell == board.start else sum(arriving)
        departures = sum(self._leaving[cell].values())
        self.model.add(self.visit[cell] == arrivals).with_name(f"arrive_{cell}")
        self.model.add(self.visit[cell] == departures).with_name(f"leave_{cell}")

    def _take_implies_visit(self, cell: int) -> None:
        """An item can be taken only from a cell on the path."""
        self.model.add(self.take[cell] <= self.visit[cell]).with_name(f"on_path_{cell}")

    def _weight_fits_capacity(self) -> None:
        """The items taken weigh no more than the capacity."""
        self.model.add(self.weight <= self.board.capacity).with_name("capacity")

    def walk(self, run: CpSatRun) -> Walk:
        """The walk that a run's best solution stands for."""
        return Walk(*(run.chosen(dict(enumerate(x)))[::-1] for x in (self.visit, self.take)))
