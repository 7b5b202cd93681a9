"""Solve a board that has the user's own constraints, with CP-SAT."""

from collections.abc import Sequence

import numpy as np

from ...puzzles.board import Board, Walk
from ..cpsat import CpSatRun, add_rows
from ..deadline import Deadline
from ..linear import Row
from .conflict_model import ConflictModel
from .flow_model import FlowModel
from .incumbent import Incumbent
from .kernels.paths import Paths
from .kernels.relaxation import Knapsack

_FARTHEST_CONFLICT = 20  # Beyond it, the pairs of items outnumber the flow model's rows.


def solve_constrained(
    board: Board, rows: Sequence[Row], incumbent: Incumbent, deadline: Deadline, any_walk: bool
) -> None:
    """Find the best walk that meets the rows, or with ``any_walk`` the first.

    Rows that say nothing of visits go into the conflict model, which has a quarter of the flow
    model's variables and is many times as fast.
    """
    paths = Paths(board.cells, board.strides)
    if paths.conflict_reach > _FARTHEST_CONFLICT or any(
        at >= board.cells for row in rows for at in row.terms
    ):
        flow = FlowModel(board, deadline)
        model, walk, variables = flow.model, flow.walk, dict(enumerate(flow.take + flow.visit))
    else:
        reachable = np.flatnonzero(paths.joins[::-1])
        knapsack = Knapsack(paths, np.array(board.values), np.array(board.weights), board.capacity)
        items = ConflictModel(knapsack, reachable, board.capacity, deadline)
        model, variables = items.model, dict(zip(reachable.tolist(), items.take, strict=True))

        def walk(run: CpSatRun) -> Walk:
            """A path through the items that the run takes."""
            taken = reachable[run.chosen(items.take)]
            return Walk(paths.path_through(taken).tolist(), taken[::-1].tolist())

    add_rows(model, variables, rows)
    run = CpSatRun(model, any_solution=any_walk)
    run.rely_on_linear_relaxation()
    try:
        run.solve(deadline)
    finally:
        incumbent.hear(run, walk)
