"""A flip puzzle, with its tuned loops, its own heuristics and the limits of its line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from ...graph.algorithms import Found
from ...graph.flip.node import Trace
from ...graph.flip.search import search
from ...graph.options import DEFAULT_HEURISTIC, FLIP_MOVES, SearchOptions
from ...graph.problems.flip import FlipProblem
from ...puzzles.errors import ContradictionError, require_choice, require_type
from ...puzzles.flip import GOAL, FlipPuzzle, label_of_touch
from ..proofs.optimum import optimal_moves
from ..proofs.paths import Path, Proof, replay
from ..usercode.flip_heuristics import flip_heuristic, load_flip_heuristic
from ..usercode.heuristic import Heuristic, HeuristicChoice
from .instance import Budget, Instance


class FlipInstance(Instance):
    """A state is the token string. ``board_as`` is the form that a user's heuristic gets."""

    problem: FlipProblem
    size: int
    kind = "a flip puzzle"
    needs_closed_list = True
    measure = "moves"
    default_heuristic = DEFAULT_HEURISTIC

    def __init__(self, puzzle: FlipPuzzle, board_as: str | None = None, moves: str = "all") -> None:
        require_type("puzzle", puzzle, FlipPuzzle)
        require_choice("moves", moves, FLIP_MOVES)
        self.puzzle = puzzle
        self.size = puzzle.size
        self._board_as = board_as
        self.problem = FlipProblem(puzzle, moves)
        self.summary = (
            f"The {puzzle.size} x {puzzle.size} flip puzzle {puzzle.tokens}, "
            f"with max_d {puzzle.max_d} and max_l {puzzle.max_l}"
        )
        if self.problem.first_black:
            self.summary += ", pressing only at the first black token"

    def limited(self, rules: SearchOptions) -> SearchOptions:
        """The rules with the puzzle's max_d and max_l, unless they have such limits already."""
        return replace(
            rules,
            max_depth=self.puzzle.max_d if rules.max_depth is None else rules.max_depth,
            max_l=self.puzzle.max_l if rules.max_l is None else rules.max_l,
        )

    def prove(self, budget: Budget) -> Proof:
        """CP-SAT's fewest presses, replayed as a path of the search."""
        budget.progress("CP-SAT", 0, None)
        presses = optimal_moves(self.puzzle)
        if presses is None:
            return Proof("cpsat", None)
        path = replay(self.problem, self.problem.boards_along(presses))
        return Proof("cpsat", len(presses), path, fewest_moves=len(presses))

    def tuned_search(
        self,
        algorithm: str,
        rules: SearchOptions,
        heuristic: Heuristic,
        trace: Trace | None,
        tick: Callable[..., None],
    ) -> Found | None:
        """The loops on bits, whose A* always reopens."""
        if rules.reopen:
            return search(self.problem, algorithm, rules, heuristic.tuned, trace, tick)
        return None

    def replay(self, states: Sequence[str], found: Found) -> Path:
        """Find each press from the boards before and after it, which is quick on a long path."""
        boards, label_of = [int(tokens, 2) for tokens in states], label_of_touch(self.size)
        moves = [label_of.get(before ^ after) for before, after in pairwise(boards)]
        if None in moves or (boards[0], boards[-1]) != (self.puzzle.board, GOAL):
            raise ContradictionError("a search gave moves that do not clear the board")
        return Path(states, moves, [1] * len(moves))

    def prepared(self, choice: HeuristicChoice, budget: Budget) -> HeuristicChoice:
        """Only load the heuristic. A worker builds its tables, or first calls a user's function."""
        return load_flip_heuristic(choice, self._board_as)

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """One of flip's own, or a user's function of the board."""
        return flip_heuristic(choice, self.size, self._board_as)
