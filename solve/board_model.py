"""A board's CP-SAT model for users to extend, with its answers replayed against the rules."""

from functools import partial

from ..models.board.flow_model import FlowModel
from ..models.board.incumbent import Incumbent
from ..models.cpsat import CpSatRun
from ..models.deadline import Deadline, until_stopped
from ..puzzles.board import Board
from ..puzzles.errors import InputError, require_type
from .board import BoardResult, ModelResult, replayed_result


class BoardModel(FlowModel):
    """Add constraints to ``model``, or give it another objective, and then call ``solve``.

    ``visit[cell]`` and ``take[cell]`` are its Booleans. ``value`` and ``weight`` are the sums over
    the items taken.
    """

    def __init__(self, board: Board) -> None:
        require_type("board", board, Board)
        super().__init__(board)
        # Tuples, so that no caller can change which Boolean stands for a cell.
        self.visit, self.take = tuple(self.visit), tuple(self.take)  # type: ignore[assignment]
        self._own_objective = self._objective()

    def solve(self, time_limit: float | None = None) -> BoardResult:
        """The best walk that the model now allows. Ctrl-C raises ``Interrupted`` with one so far.

        Under another objective, ``optimal`` is about that one. ``value`` is still the items'
        value, and ``bound`` is None, because nothing was proved about the value.
        """
        deadline = Deadline(time_limit)
        if fault := self.model.validate():
            raise InputError(f"CP-SAT cannot solve the extended model: {fault}")
        run = CpSatRun(self.model, relies_on_lp=True)
        return until_stopped(deadline, run.solve, partial(self._result, run, deadline))

    def _result(self, run: CpSatRun, deadline: Deadline) -> ModelResult:
        """What the run has found so far, with its walk replayed."""
        maximises_value = self._objective() == self._own_objective
        incumbent = Incumbent(self.board, is_constrained=True)
        incumbent.hear(run, self.walk, maximises_value)
        found = vars(replayed_result(self.board, incumbent, deadline))
        if not maximises_value:
            found["bound"] = None
            # CP-SAT also says "optimal" without an objective, and of a float one that it rounded.
            if run.has_solution:
                found["status"] = "optimal" if run.optimal and self._objective() else "feasible"
        return ModelResult(**found).to(self.board)

    def _objective(self) -> str | None:
        """The model's whole-number objective as text, if it has one."""
        proto = self.model.proto
        return str(proto.objective) if proto.has_objective() else None


def board_model(board: Board) -> BoardModel:
    """The declarative model of a board, so that a side constraint is one line.

    >>> extended = board_model(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]))
    >>> _ = extended.model.add(sum(extended.take) <= 2)
    >>> result = extended.solve()
    >>> result.status, result.value, result.taken
    ('optimal', 16, (3, 1))
    """
    return BoardModel(board)
