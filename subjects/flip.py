"""A flip puzzle, with its tuned loops, its own heuristics and the limits of its line."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from ..graph.algorithms import Found
from ..graph.flip.search import TUNED, search
from ..graph.options import COMPARED_HEURISTICS, DEFAULT_HEURISTIC, FLIP_MOVES, SearchOptions
from ..graph.problems.flip import FlipProblem
from ..models.flip.kernels.distance import distances
from ..puzzles.bits import set_bits
from ..puzzles.errors import ContradictionError, require_choice, require_type
from ..puzzles.flip import GOAL, FlipPuzzle, labels, move_of_touch, play, tokens_of
from ..usercode.heuristic import Heuristic, HeuristicChoice
from ..verify.heuristics import flip_heuristic, load_flip_heuristic
from ..verify.optimum import optimal_moves
from ..verify.paths import Path, Proof, replay
from .instance import Budget, Details, Instance, ProblemView, TunedLoop

_SAMPLED_BOARDS = 1000


class FlipInstance(Instance):
    """A state is the token string. ``board_as`` is the form that a user's heuristic gets."""

    problem: FlipProblem
    size: int
    kind, noun, measure = "a flip puzzle", "puzzle", "moves"
    default_heuristic = DEFAULT_HEURISTIC

    def __init__(self, puzzle: FlipPuzzle, board_as: str = "rows", moves: str = "all") -> None:
        require_type("puzzle", puzzle, FlipPuzzle)
        require_choice("moves", moves, FLIP_MOVES)
        self.puzzle, self.size, self._board_as = puzzle, puzzle.size, board_as
        self.problem = FlipProblem(puzzle, moves)
        if self.problem.first_black:
            self.rule = "Only the presses that flip the first black token were tried."
        self.summary = (
            f"The {puzzle.size} x {puzzle.size} flip puzzle {puzzle.tokens}, "
            f"with max_d {puzzle.max_d} and max_l {puzzle.max_l}"
            + ", pressing only at the first black token"
            * self.problem.first_black
        )

    @classmethod
    def of(cls, problem: object, details: Details) -> "FlipInstance | None":
        """A ``FlipPuzzle``."""
        if not isinstance(problem, FlipPuzzle):
            return None
        return cls(problem, details.take("board_as") or "rows", details.take("moves") or "all")

    def limited(self, rules: SearchOptions) -> SearchOptions:
        """The puzzle's max_l, and its max_d unless a depth was given."""
        levels = self.puzzle.max_d if rules.max_depth is None else rules.max_depth
        return replace(rules, max_depth=levels, max_l=self.puzzle.max_l)

    def prove(self, budget: Budget) -> Proof:
        """CP-SAT's fewest presses, replayed as a path of the search."""
        budget.progress("CP-SAT", 0, None)
        presses = optimal_moves(self.puzzle)
        if presses is None:
            return Proof("cpsat", None)
        path = replay(self.problem, self.problem.boards_along(presses))
        return Proof("cpsat", len(presses), path, fewest_moves=len(presses))

    def tuned_loop(
        self, algorithm: str, rules: SearchOptions, heuristic: Heuristic
    ) -> TunedLoop | None:
        """The loops on bits, whose A* always reopens."""
        offered = algorithm in TUNED and rules.reopen
        return partial(search, self.problem, algorithm, rules, heuristic.tuned) if offered else None

    def replay(self, states: Sequence[str], found: Found) -> Path:
        """Two boards tell the press between them, which spares a long path all other children."""
        boards, known = [int(tokens, 2) for tokens in states], move_of_touch(self.size)
        presses = [known[a ^ b] for a, b in pairwise(boards) if a ^ b in known]
        if len(presses) < len(boards) - 1 or (boards[0], boards[-1]) != (self.puzzle.board, GOAL):
            raise ContradictionError("a search gave moves that do not clear the board")
        return Path(states, [labels(self.size)[press] for press in presses], [1] * len(presses))

    def blame(self, error: Exception, proof: Proof | None) -> Exception:
        """Name the puzzle, as a file has many."""
        is_ours = isinstance(error, ContradictionError)
        return ContradictionError(f"on '{self.puzzle}', {error}") if is_ours else error

    def view(self, proof: Proof | None = None, budget: Budget | None = None) -> ProblemView:
        """Boards, as numbers or as tokens, each with its distance; and the puzzle to play."""
        size, exact = self.size, distances(self.size)

        def show(board: int | str) -> str:
            """The tokens, which the page draws."""
            return board if isinstance(board, str) else tokens_of(board, size)

        def distance(board: int | str) -> float:
            """The fewest presses, by elimination."""
            moves = exact.distance(int(show(board), 2))
            return math.inf if moves is None else moves

        def why_first(board: int | str, rival: int | str) -> str:
            """The smaller token string wins."""
            first = size * size - (int(show(board), 2) ^ int(show(rival), 2)).bit_length()
            return f"it is white at {labels(size)[first]}, the first token where the two differ"

        # With one solution and the null space, the game can find any reachable board's optimum.
        presses = exact.best_presses(self.puzzle.board)
        game = {
            "size": size,
            "tokens": self.puzzle.tokens,
            "presses": None if presses is None else list(set_bits(presses)),
            "null_space": [list(set_bits(vector)) for vector in exact.elimination.null_space],
        }
        optimum = "unsolvable" if presses is None else f"optimum {presses.bit_count()}"
        extras = {"grid": size, "game": game}
        return ProblemView(f"{size} x {size}, {optimum}", show, distance, why_first, extras)

    def sample(self, proof: Proof | None) -> list[tuple[Any, float]]:
        """Seeded random boards of this size, near and far."""
        size, rng, moves = self.size, random.Random(0), range(self.size**2)
        most = len(moves) if size <= 3 else len(moves) * 3 // 5
        counts = (at % (most + 1) for at in range(_SAMPLED_BOARDS))
        boards = [play(GOAL, rng.sample(moves, count), size) for count in counts]
        return [(tokens_of(board, size), distances(size).distance(board) or 0) for board in boards]

    def compared_heuristics(self) -> Sequence[str]:
        """A weak one and a strong one."""
        return COMPARED_HEURISTICS

    def prepared(self, choice: HeuristicChoice, budget: Budget) -> HeuristicChoice:
        """Only loaded: a worker builds its own tables, and is first to call a user's function."""
        return load_flip_heuristic(choice, self._board_as)

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """One of flip's own, or a user's function of the board."""
        return flip_heuristic(choice, self.size, self._board_as)


FlipSubject = FlipInstance  # TEMPORARY
