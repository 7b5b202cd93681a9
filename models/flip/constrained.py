"""Solve a flip puzzle that has the user's own constraints, with CP-SAT."""

from collections.abc import Sequence

from ...puzzles.lights import Network
from ..cpsat import CpSatRun, add_rows
from ..deadline import Deadline
from ..linear import Row
from .kernels.gf2 import Elimination
from .xor_model import PressModel


class ConstrainedSolver:
    """Finds the fewest presses that meet the rows, or with ``any_presses`` the first."""

    def __init__(self, network: Network, rows: Sequence[Row], any_presses: bool) -> None:
        self._network, self._rows, self._any_presses = network, rows, any_presses
        self.presses: int | None = None
        self.witness: int | None = None
        self.nullity: int | None = None
        self.bound: int | None = 0  # None once it is proved that no presses meet the rows.

    def solve(self, deadline: Deadline) -> None:
        """Find all solutions by elimination, and let CP-SAT choose among them."""
        elimination = Elimination()
        for touch in self._network.touches:
            deadline.check()
            elimination.add(touch)
        self.nullity = len(elimination.null_space)
        unreachable, solution = elimination.reduce(self._network.lit)
        if unreachable:
            self.witness = elimination.separator(unreachable)
            return
        presses = PressModel(self._network.names)
        presses.presses_differ_by_null_vectors(solution, elimination.null_space)
        add_rows(presses.model, dict(enumerate(presses.press)), self._rows)
        run = CpSatRun(presses.model, any_solution=self._any_presses)
        try:
            run.solve(deadline)
        finally:
            if run.infeasible:
                self.bound = None
            elif run.has_solution:
                self.presses = sum(1 << move for move in run.chosen(presses.press))
                self.bound = run.bounds()[0]
