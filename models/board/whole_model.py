"""Solve a whole board with CP-SAT, under any constraints of the user's own."""

from collections.abc import Sequence

import numpy as np

from ...puzzles.board import Board
from ..cpsat import CpSatRun, Work, add_rows
from ..linear import Row
from .conflict_model import ConflictModel
from .flow_model import FlowModel
from .incumbent import Incumbent
from .kernels.relaxation import Knapsack

_FARTHEST_CONFLICT = 20  # Beyond it, the pairs of items outnumber the flow model's rows.


def solve_with_cpsat(
    board: Board,
    incumbent: Incumbent,
    rows: Sequence[Row],
    any_walk: bool,
    briefly: bool,
) -> None:
    """Find the best walk that meets the rows, or with ``any_walk`` the first.

    With ``briefly``, CP-SAT gets little work, and may leave the board unproved.
    """
    chosen = _model_for(board, rows)
    add_rows(chosen.model, chosen.variables, rows)
    run = CpSatRun(chosen.model, any_walk, relies_on_lp=True)
    try:
        run.solve(work=Work(deterministic_time=0.1, conflicts=2000) if briefly else None)
    finally:
        incumbent.hear(run, chosen.walk)
    if not rows:
        incumbent.log("CP-SAT")


def _model_for(board: Board, rows: Sequence[Row]) -> FlowModel | ConflictModel:
    """The flow model, or for rows that say nothing of visits the conflict model.

    That has a quarter of the flow model's variables, and is many times as fast.
    """
    if rows and all(at < board.cells for row in rows for at in row.terms):
        knapsack = Knapsack.of(board)
        if knapsack.paths.conflict_reach <= _FARTHEST_CONFLICT:
            reachable = np.flatnonzero(knapsack.paths.joins[::-1])
            return ConflictModel(knapsack, reachable, board.capacity)
    return FlowModel(board)
