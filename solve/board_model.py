"""A board's CP-SAT model for users to extend, with its answers replayed against the rules."""

from contextlib import suppress

from ortools.sat.python import cp_model

from ..models.board.flow_model import FlowModel
from ..models.board.incumbent import Incumbent
from ..models.cpsat import CpSatRun
from ..models.deadline import Deadline, OutOfTime
from ..puzzles.board import Board, replay
from ..puzzles.errors import InputError, Interrupted, require_type
from .board import BoardResult, ModelResult, Status, replayed_result


class BoardModel:
    """Add constraints to ``model``, or give it another objective, and then call ``solve``.

    ``visit[cell]`` and ``take[cell]`` are its Booleans. ``value`` and ``weight`` are the sums over
    the items taken.
    """

    def __init__(self, board: Board) -> None:
        require_type("board", board, Board)
        self.board = board
        self._flow = flow = FlowModel(board, Deadline())
        self.visit, self.take = tuple(flow.visit), tuple(flow.take)
        self.value, self.weight = flow.value, flow.weight
        self._own_objective = self._objective()

    @property
    def model(self) -> cp_model.CpModel:
        """The CP-SAT model itself."""
        return self._flow.model

    def solve(self, time_limit: float | None = None) -> BoardResult:
        """The best walk that the model now allows. Ctrl-C raises ``Interrupted`` with one so far.

        Under another objective, ``optimal`` is about that one. ``value`` is still the items'
        value, and ``bound`` is None, because nothing was proved about the value.
        """
        deadline = Deadline(time_limit)
        if fault := self.model.validate():
            raise InputError(f"CP-SAT cannot solve the extended model: {fault}")
        run = self._flow.new_run()
        try:
            with suppress(OutOfTime):
                run.solve(deadline)
        except KeyboardInterrupt:
            raise Interrupted(self._answer(run, deadline)) from None
        return self._answer(run, deadline)

    def _answer(self, run: CpSatRun, deadline: Deadline) -> ModelResult:
        """The result, marked as being about this model."""
        return ModelResult(**vars(self._result(run, deadline))).to(self.board)

    def _result(self, run: CpSatRun, deadline: Deadline) -> BoardResult:
        """What the run has found so far, with its walk replayed."""
        if self._objective() != self._own_objective:
            return self._result_of_another_objective(run, deadline)
        incumbent = Incumbent(self.board)
        incumbent.best = None  # Taking nothing may break an added constraint.
        incumbent.hear(run, self._flow.walk)
        return replayed_result(self.board, incumbent, "cpsat", deadline)

    def _result_of_another_objective(self, run: CpSatRun, deadline: Deadline) -> BoardResult:
        """The walk without a bound, as CP-SAT's bound is not about the value."""
        if not run.has_solution:
            status: Status = "infeasible" if run.infeasible else "unknown"
            return BoardResult(status, None, None, None, (), (), "cpsat", deadline.elapsed)
        walk = self._flow.walk(run)
        value, weight = replay(self.board, walk)
        # CP-SAT also says "optimal" without an objective, and of a float one that it has rounded.
        status = "optimal" if run.optimal and self._objective() else "feasible"
        path, taken = tuple(walk.path), tuple(walk.taken)
        return BoardResult(status, value, None, weight, path, taken, "cpsat", deadline.elapsed)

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
