"""A flip puzzle under the plain searches, with the heuristics and the limits that ``flip`` has."""

from dataclasses import replace
from itertools import accumulate

from ..graph.options import DEFAULT_HEURISTIC, Rules
from ..graph.problems.flip import FlipProblem
from ..puzzles.flip import FlipPuzzle, tokens_of, touches
from ..verify.heuristics import flip_heuristic
from ..verify.optimum import optimal_moves
from ..verify.paths import Proof, replay
from .subject import Budget, Heuristic, HeuristicChoice, Subject


class FlipSubject(Subject):
    default_heuristic = DEFAULT_HEURISTIC

    def __init__(self, puzzle: FlipPuzzle, board_as: str) -> None:
        self.puzzle, self._board_as = puzzle, board_as
        self.problem = FlipProblem(puzzle)
        self.summary = (
            f"The {puzzle.size} x {puzzle.size} flip puzzle {puzzle.tokens}, "
            f"with max_d {puzzle.max_d} and max_l {puzzle.max_l}"
        )

    def limited(self, rules: Rules) -> Rules:
        levels = self.puzzle.max_d if rules.max_depth is None else rules.max_depth
        return replace(rules, max_depth=levels, max_l=self.puzzle.max_l)

    def prove(self, budget: Budget) -> Proof:
        budget.progress("CP-SAT", 0, None)
        moves, size = optimal_moves(self.puzzle), self.puzzle.size
        if moves is None:
            return Proof("cpsat", None)
        pressed = [touches(size)[move] for move in moves]
        boards = accumulate(pressed, int.__xor__, initial=self.puzzle.board)
        path = replay(self.problem, [tokens_of(board, size) for board in boards])
        return Proof("cpsat", len(moves), path, fewest_moves=len(moves))

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        return flip_heuristic(choice, self.puzzle.size, self._board_as)
