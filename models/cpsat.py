"""Running CP-SAT repeatably, within a deadline, and so that Ctrl-C is heard."""

import math
import threading
from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import NamedTuple, TypeVar

from ortools.sat.python import cp_model

from ..puzzles.errors import ContradictionError
from .deadline import IN_FORCE, Deadline, OutOfTime
from .linear import Row

Key = TypeVar("Key")
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.5


class Work(NamedTuple):
    """A limit in CP-SAT's own counts, which unlike a time stops every run at the same place."""

    deterministic_time: float
    conflicts: int


def add_rows(
    model: cp_model.CpModel,
    variables: Mapping[int, cp_model.IntVar],
    rows: Sequence[Row],
    family: str = "where",
) -> None:
    """Add linear constraints, named after their family. A variable that is missing is 0."""
    for number, row in enumerate(rows):
        constraint = model.proto.constraints.add()
        constraint.name = f"{family}_{number}"
        terms = {variables[at].index: c for at, c in row.terms.items() if c and at in variables}
        constraint.linear.vars.extend(list(terms))
        constraint.linear.coeffs.extend(list(terms.values()))
        constraint.linear.domain.extend(row.domain)


class CpSatRun:
    """One solve. What it found stays readable after ``solve`` was cut short."""

    def __init__(
        self, model: cp_model.CpModel, any_solution: bool = False, relies_on_lp: bool = False
    ) -> None:
        self._model = model
        self._status = cp_model.UNKNOWN
        self._finished = threading.Event()
        self._failure: Exception | None = None
        self._solver = cp_model.CpSolver()
        self.parameters = parameters = self._solver.parameters
        parameters.stop_after_first_solution = any_solution
        parameters.num_workers = 1  # Several workers race, and give varying answers.
        parameters.catch_sigint_signal = False  # It would pass Ctrl-C off as a result.
        parameters.absolute_gap_limit = 0  # The gap is a float, too coarse above 2^53.
        # OR-Tools 9.15's presolve loses the optimum of some boards with numbers of 2^33 or more.
        parameters.cp_model_presolve = False
        # A board's linear relaxation is nearly exact, so it gets every row at once.
        if relies_on_lp:
            parameters.linearization_level = 2
            parameters.add_lp_constraints_lazily = False
            parameters.cp_model_probing_level = 0

    @property
    def infeasible(self) -> bool:
        """Whether it proved that the model has no solution."""
        return self._status == cp_model.INFEASIBLE

    @property
    def optimal(self) -> bool:
        """Whether it proved its solution the best."""
        return self._status == cp_model.OPTIMAL

    @property
    def has_solution(self) -> bool:
        """Whether it found any solution, proved or not."""
        return self.optimal or self._status == cp_model.FEASIBLE

    def solve(self, deadline: Deadline | None = None, work: Work | None = None) -> None:
        """Solve until a proof, or until the ``work`` is spent. May raise OutOfTime or Ctrl-C."""
        deadline = deadline or IN_FORCE.get()
        deadline.check()
        if work:  # Then the clock stops CP-SAT only from outside, so that we can tell which did.
            self.parameters.max_deterministic_time = work.deterministic_time
            self.parameters.max_number_of_conflicts = work.conflicts
        else:
            self.parameters.max_time_in_seconds = max(0.0, deadline.left)
        thread = threading.Thread(target=self._work, name="cp-sat", daemon=True)
        # Python handles signals only between bytecodes of the main thread, so that one waits.
        try:
            thread.start()
            while not self._finished.wait(_POLL_SECONDS):
                deadline.check()
        finally:
            self._stop()
            if self._finished.is_set():
                thread.join()
        if self._failure:
            raise self._failure
        if self._status == cp_model.MODEL_INVALID:
            raise ContradictionError(f"CP-SAT refused our model: {self._model.validate()}")
        if not (self.optimal or self.infeasible or work):
            raise OutOfTime

    def chosen(self, variables: Mapping[Key, cp_model.IntVar]) -> list[Key]:
        """The keys of the Booleans that are true in the best solution."""
        solution = list(self._solver.response_proto.solution)
        return [key for key, variable in variables.items() if solution[variable.index]]

    def bounds(self) -> tuple[int, int]:
        """Integers around the proved bound on the objective, which CP-SAT gives as a float."""
        bound = self._solver.best_objective_bound
        error = abs(bound) * 2**-48
        return math.ceil(bound - error), math.floor(bound + error)

    def _work(self) -> None:
        """Solve on the other thread, and leave the status or the error for the main one."""
        try:
            self._status = self._solver.solve(self._model)
        except Exception as failure:
            self._failure = failure
        finally:
            self._finished.set()

    def _stop(self) -> None:
        """Ask CP-SAT to stop. While it loads a huge model it cannot, and is left running."""
        give_up = perf_counter() + _GRACE_SECONDS
        while not self._finished.is_set() and perf_counter() < give_up:
            self._solver.stop_search()
            self._finished.wait(_POLL_SECONDS)
