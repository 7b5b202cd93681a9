"""A sliding puzzle, held against the exact model on pattern databases."""

import math

from ...graph.problem import Estimate
from ...graph.problems.tiles import HEURISTICS
from ...puzzles.errors import HeuristicError, Interrupted, require_choice
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ..proofs.paths import Proof, replay
from ..tiles import all_distances, published_mismatch, solve_tiles, states_along
from ..usercode.forms import TileForms, function_heuristic
from ..usercode.heuristic import Heuristic, HeuristicChoice, UserHeuristic, load_heuristic
from .instance import Budget, Instance


class TilesInstance(Instance):
    """A state is the flat tuple. ``board_as`` is the form that a user's heuristic gets."""

    problem: SlidingPuzzle
    kind = "a sliding puzzle"
    closes_dfs = True
    measure = "moves"
    default_heuristic = "manhattan"
    own_heuristics = tuple(HEURISTICS)

    def __init__(self, puzzle: SlidingPuzzle, board_as: str | None = None) -> None:
        if board_as is not None:
            require_choice("board-as", board_as, TileForms.forms)
        self.problem, self.published, self._board_as = puzzle, puzzle.published, board_as
        self.summary = f"{puzzle.title}, from {','.join(map(str, puzzle.tiles))}"

    def show(self, state: Tiles) -> str:
        """The tiles in their rows."""
        return self.problem.show(state)

    def prove(self, budget: Budget) -> Proof | None:
        """The exact model's solution. Only a 24-puzzle can be too much for it."""
        puzzle = self.problem
        most = budget.max_states if puzzle.side == 5 else None
        unpublished = SlidingPuzzle(puzzle.tiles, puzzle.goal)  # So that the model refuses nothing.
        try:
            result = solve_tiles(unpublished, max_states=most, progress=budget.progress)
        except Interrupted:
            raise KeyboardInterrupt from None  # The caller expects no exact result.
        if result.status == "unchecked":
            return None
        mismatch = published_mismatch(puzzle, result.moves)
        if result.solution is None:
            return Proof("parity", None, mismatch=mismatch)
        path = replay(puzzle, states_along(puzzle, result.solution))
        return Proof("patterns", path.cost, path, fewest_moves=result.moves, mismatch=mismatch)

    def own_heuristic(self, name: str, budget: Budget) -> Heuristic:
        """One of the textbook's."""
        return Heuristic(name, HEURISTICS[name](self.problem.goal), proved_admissible=True)

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """A user's function is called as in an audit; the rest are as for any problem."""
        loaded = load_heuristic(choice, self.module)
        if isinstance(loaded, UserHeuristic) and callable(loaded.given):
            forms = TileForms(self.problem)
            return function_heuristic(loaded.given, loaded.name, forms, self._board_as)
        return super().heuristic(loaded, budget)

    def true_distance(self, budget: Budget) -> Estimate:
        """The 8-puzzle's distances. A larger puzzle has too many states to list."""
        if self.problem.side > 3:
            raise HeuristicError("the true distances need every state, and there are too many")
        distances = all_distances(self.problem.goal)
        return lambda tiles: distances.get(tiles, math.inf)
