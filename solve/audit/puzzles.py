"""What an audit needs to know of flip and of the sliding puzzle.

In both, a move costs 1 and can be undone, so the solvable states are those that the goal reaches.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from ...models.flip.kernels.distance import distances
from ...models.heuristics.spaces import FlipBoards, Space, TileStates
from ...puzzles.flip import GOAL, labels, play, tokens_of, touches
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ..usercode.forms import FlipForms, PuzzleForms, TileForms


class Puzzle(ABC):
    """All the solvable states of one size."""

    kind: Literal["flip", "tiles"]
    title = ""
    side: int
    goal: Any
    near_goal: int  # A sample has each level around the goal of up to about this many states.
    forms: PuzzleForms  # How a user's function gets a state.
    space: Space  # How a CP-SAT model sees one.
    show: Callable[[Any], str]

    @abstractmethod
    def moves(self, state: Any) -> Iterable[tuple[str, Any]]:
        """Each move's name, with the state that it gives."""

    def distance(self, state: Any) -> int | None:
        """The fewest moves to the goal, if that is quick to work out."""
        return None

    def random_state(self, rng: random.Random) -> Any:
        """A solvable state."""
        return self.space.random_state(rng)

    def of_cells(self, cells: Sequence[int]) -> Any:
        """The state that a model's solution stands for."""
        return cells


class Flip(Puzzle):
    """A state is the board as an int."""

    kind, goal, near_goal = "flip", GOAL, 250_000

    def __init__(self, side: int) -> None:
        self.side, self.forms, self.space = side, FlipForms(side), FlipBoards(side)
        self._moves = list(zip(labels(side), touches(side), strict=True))
        self._distances = distances(side)
        self.show = lambda board: tokens_of(board, side)

    def moves(self, state: int) -> Iterable[tuple[str, int]]:
        return [(label, state ^ touch) for label, touch in self._moves]

    def distance(self, state: int) -> int | None:
        return self._distances.distance(state)

    def random_state(self, rng: random.Random) -> int:
        """Boards at all distances, sparse and dense ones included."""
        tokens = len(self._moves)
        presses = rng.sample(range(tokens), rng.randint(1, max(1, tokens * 2 // 3)))
        if rng.random() < 1 / 4:
            # Few presses never give a board with few black tokens far from the goal.
            sparse = sum(1 << token for token in presses[: rng.choice((1, 2, 4, 8, tokens))])
            if self._distances.solutions(sparse):
                return sparse
        return play(GOAL, presses, self.side)

    def of_cells(self, cells: Sequence[int]) -> int:
        return int("".join(map(str, cells)), 2)


class Sliding(Puzzle):
    """A state is the flat tuple of tiles."""

    kind, near_goal = "tiles", 65_000

    def __init__(self, puzzle: SlidingPuzzle) -> None:
        self._puzzle, self.side, self.goal = puzzle, puzzle.side, puzzle.goal
        self.forms, self.space = TileForms(puzzle), TileStates(puzzle)
        self.show, self.title = puzzle.show, puzzle.title

    def moves(self, state: Tiles) -> Iterable[tuple[str, Tiles]]:
        return [(move, result) for move, result, _ in self._puzzle.successors(state)]
