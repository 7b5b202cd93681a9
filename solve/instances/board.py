"""A board, searched by A* and held against CP-SAT."""

from functools import cached_property
from itertools import accumulate
from typing import cast

from ...graph.problems.board import OUT, BoardProblem, Position
from ...graph.problems.board_heuristics import no_capacity, priced
from ...puzzles.board import Board
from ...puzzles.errors import ContradictionError, Interrupted
from ...puzzles.words import counted
from ..board import solve_board
from ..proofs.paths import Proof, replay
from ..usercode.heuristic import Heuristic
from .instance import Budget, Instance

CPSAT_SECONDS = 60


class BoardInstance(Instance):
    """The most valuable walk, as the path that gives up the least value."""

    kind = "a board"
    needs_closed_list = True
    measure = "value"
    default_heuristic = "priced"
    own_heuristics = ("priced", "no-capacity")
    proof_limit = f"CP-SAT needs more than {CPSAT_SECONDS} s; try the board command"

    def __init__(self, board: Board) -> None:
        self.board = board
        self.summary = (
            f"A board of {counted(board.cells, 'cell')}, with capacity {board.capacity:,}"
        )

    @cached_property
    def problem(self) -> BoardProblem:  # type: ignore[override]
        """The board as a search problem, made only when needed: a long one takes a while."""
        return BoardProblem(self.board)

    def value_of(self, cost: float) -> int:
        """The value of a walk that gives up this much."""
        return self.problem.value_of(cast(int, cost))

    def prove(self, budget: Budget) -> Proof | None:
        """CP-SAT's best walk, replayed as a path of the search."""
        budget.progress("CP-SAT", 0, None)
        try:
            result = solve_board(self.board, method="cpsat", time_limit=CPSAT_SECONDS)
        except Interrupted:
            raise KeyboardInterrupt from None  # The caller expects no board result.
        if result.status == "infeasible":
            return Proof("cpsat", None)
        if result.status != "optimal":
            return None
        taken, weights = set(result.taken), self.board.weights
        carried = accumulate((weights[c] if c in taken else 0 for c in result.path), initial=0)
        path = replay(self.problem, [*map(Position, [*result.path, OUT], carried)])
        if self.value_of(path.cost) != result.value:
            raise ContradictionError("CP-SAT's walk has another value as a path of the search")
        return Proof("cpsat", path.cost, path)

    def own_heuristic(self, name: str, budget: Budget) -> Heuristic:
        """One of the board's two bounds."""
        budget.progress("finding a bound", 0, None)
        bound = priced if name == "priced" else no_capacity
        return Heuristic(name, bound(self.problem), proved_admissible=True)
