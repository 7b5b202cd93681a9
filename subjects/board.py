"""A board, searched by A* and held against CP-SAT."""

from dataclasses import replace
from functools import cached_property
from typing import cast

from ..graph.problems.best_walks import OUT
from ..graph.problems.board import BoardProblem, Position
from ..graph.problems.board_heuristics import no_capacity, priced
from ..puzzles.board import Board
from ..puzzles.errors import ContradictionError, Interrupted
from ..usercode.heuristic import Heuristic, HeuristicChoice
from ..verify.board_optimum import BoardResult, solve_board
from ..verify.paths import Proof, replay
from .instance import Budget, Details, Instance, ProblemView

CPSAT_SECONDS = 60
_MOST_DRAWN_CELLS, _MOST_PARTS = 100_000, 5


class BoardInstance(Instance):
    """The most valuable walk, as the path that forgoes the least value."""

    kind = "a board"
    measure = "value"
    key = "A state is (cell, weight taken before it), and a move costs the value that it forgoes."
    default_heuristic = "priced"
    own_heuristics = ("priced", "no-capacity")

    def __init__(self, board: Board) -> None:
        self.board = board
        cells = f"{board.cells:,} cell{'s' * (board.cells != 1)}"
        self.summary = f"A board of {cells}, with capacity {board.capacity:,}"

    @classmethod
    def of(cls, problem: object, details: Details) -> "BoardInstance | None":
        """A ``Board``."""
        return cls(problem) if isinstance(problem, Board) else None

    @cached_property
    def problem(self) -> BoardProblem:  # type: ignore[override]
        """Made only for a search, as it takes a while on a long board."""
        return BoardProblem(self.board)

    def value_of(self, cost: float) -> int:
        """The value of a walk that forgoes this much."""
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
        path = replay(self.problem, self._positions(result))
        if self.value_of(path.cost) != result.value:
            raise ContradictionError("CP-SAT's walk has another value as a path of the search")
        return Proof("cpsat", path.cost, path)

    def view(self, proof: Proof | None, budget: Budget) -> ProblemView:
        """The board is drawn, and each move's cost is put in words."""
        board, view = self.board, super().view(proof, budget)
        if proof and proof.cost is not None:
            view = replace(view, label=f"{self.summary}, maximum value {self.value_of(proof.cost)}")
        if board.cells <= _MOST_DRAWN_CELLS:
            lists = {"values": [*map(str, board.values)], "weights": [*map(str, board.weights)]}
            view.extras["board"] = lists | {"capacity": str(board.capacity)}
        return replace(view, place=lambda position: position.cell, about_move=self._about_move)

    def _about_move(self, before: Position, move: str, after: Position) -> str:
        """The move, and the values that make up its cost."""
        values, here, takes = self.board.values, before.cell, move.startswith("take")
        lost = {
            cell: values[cell] for cell in range(here - takes, after.cell, -1) if values[cell] > 0
        }
        if takes and values[here] < 0:
            lost = {here: -values[here]} | lost
        parts = [f"{value} at cell {cell}" for cell, value in lost.items()]
        forgone = " + ".join(parts) if len(parts) <= _MOST_PARTS else f"{len(parts):,} items"
        landing = "off the board" if after.cell == OUT else f"to cell {after.cell}"
        deed = f"{move} {'takes' if takes else 'leaves'} the item of cell {here} and goes {landing}"
        cost = f"{sum(lost.values())}, as it forgoes {forgone}" if lost else "0: it forgoes nothing"
        return f"{deed}. That costs {cost}."

    def why_unproved(self, budget: Budget) -> str:
        """The proof has a time limit, and none on the states."""
        return f"CP-SAT found no proof in {CPSAT_SECONDS} s; try the board command"

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """The board's two bounds; the rest are as for any problem."""
        if choice == "priced":
            budget.progress("finding a price", 0, None)
            return Heuristic("priced", priced(self.problem), proved_admissible=True)
        if choice == "no-capacity":
            return Heuristic("no-capacity", no_capacity(self.problem), proved_admissible=True)
        return super().heuristic(choice, budget)

    def _positions(self, result: BoardResult) -> list[Position]:
        """The states that a walk goes through."""
        positions, carried, taken = [], 0, set(result.taken)
        for cell in result.path:
            positions.append(Position(cell, carried))
            carried += self.board.weights[cell] if cell in taken else 0
        return [*positions, Position(OUT, carried)]


BoardSubject = BoardInstance  # TEMPORARY
