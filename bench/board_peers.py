"""General solvers on the same boards. Each gives its time, and its value if it proved one."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from ortools.sat.python import cp_model

from boardproof import Board
from boardproof.models.board.conflict_model import ConflictModel
from boardproof.models.board.flow_model import FlowModel
from boardproof.models.board.kernels.relaxation import Knapsack

Answer = tuple[float, int | None]


def plain_cpsat(board: Board, cap: float) -> Answer:
    """The flow model with default settings, on all cores."""
    started = perf_counter()
    return _solve(FlowModel(board).model, cp_model.CpSolver(), started, cap)


def tuned_cpsat(board: Board, cap: float) -> Answer:
    """The conflict model, on one worker with the full linear relaxation."""
    started = perf_counter()
    knapsack = Knapsack.of(board)
    model = ConflictModel(knapsack, np.flatnonzero(knapsack.paths.joins[::-1]), board.capacity)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    return _solve(model.model, solver, started, cap)


def _solve(
    model: cp_model.CpModel, solver: cp_model.CpSolver, started: float, cap: float
) -> Answer:
    solver.parameters.max_time_in_seconds = cap
    proved = solver.solve(model) == cp_model.OPTIMAL
    return perf_counter() - started, _objective(model, solver) if proved else None


def _objective(model: cp_model.CpModel, solver: cp_model.CpSolver) -> int:
    """From the solution, since ``objective_value`` is a float. The model holds its negative."""
    objective, solution = model.proto.objective, list(solver.response_proto.solution)
    return -sum(c * solution[v] for v, c in zip(objective.vars, objective.coeffs, strict=True))


def highs(board: Board, cap: float) -> Answer:
    """In a process without OR-Tools, which bundles a clashing copy of HiGHS."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "board.npz")
        np.savez(file, values=board.values, weights=board.weights, capacity=board.capacity)
        script = Path(__file__).with_name("highs_peer.py")
        seconds, value = subprocess.check_output([sys.executable, script, file, str(cap)]).split()
    return float(seconds), int(value) if int(value) >= 0 else None
