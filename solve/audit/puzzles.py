"""What an audit needs to know of flip and of the sliding puzzle, besides the forms of a state.

In both, a move costs 1 and can be undone, so the solvable states are those that the goal reaches.
A sample has each level around the goal of up to about ``near_goal`` states. ``space`` is how a
CP-SAT model sees a state: as its cells.
"""

import random
from collections.abc import Sequence
from typing import Final

from ...models.flip.kernels.distance import distances
from ...models.heuristics.spaces import FlipBoards, TileStates
from ...puzzles.flip import GOAL, labels, play, tokens_of, touches
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ..usercode.forms import FlipForms, TileForms


class Flip(FlipForms):
    """All the solvable boards of one size. A state is the board as an int."""

    kind: Final = "flip"
    title = ""
    near_goal = 250_000

    def __init__(self, side: int) -> None:
        super().__init__(side)
        self.space, self.distance = FlipBoards(side), distances(side).distance
        self._presses = list(zip(touches(side), labels(side), strict=True))

    def moves(self, board: int) -> dict[int, str]:
        """Each board that a press gives, with the name of that press."""
        return {board ^ touch: label for touch, label in self._presses}

    def random_state(self, rng: random.Random) -> int:
        """A solvable board. They come at all distances, and both sparse and dense."""
        tokens = len(self._presses)
        presses = rng.sample(range(tokens), rng.randint(1, tokens * 2 // 3 or 1))
        if rng.random() < 1 / 4:
            # Presses seldom give a board that has few black tokens and is far from the goal.
            sparse = sum(1 << token for token in presses[: rng.choice((1, 2, 4, 8, tokens))])
            if self.distance(sparse):
                return sparse
        return play(GOAL, presses, self.side)

    def show(self, board: int) -> str:
        """The board's tokens."""
        return tokens_of(board, self.side)

    def of_cells(self, cells: Sequence[int]) -> int:
        """The board with these tokens."""
        return int("".join(map(str, cells)), 2)


class Sliding(TileForms):
    """All the states from which one goal can be reached. A state is the flat tuple of tiles."""

    kind: Final = "tiles"
    near_goal = 65_000
    of_cells = tuple

    def __init__(self, puzzle: SlidingPuzzle) -> None:
        super().__init__(puzzle)
        self.space, self.show, self.title = TileStates(puzzle), puzzle.show, puzzle.title
        self._successors, self.random_state = puzzle.successors, puzzle.random_state

    def moves(self, tiles: Tiles) -> dict[Tiles, str]:
        """Each state that a move gives, with the name of that move."""
        return {result: move for move, result, _ in self._successors(tiles)}

    def distance(self, tiles: Tiles) -> None:
        """Unlike a flip board's, a state's distance is not quick to work out."""


Puzzle = Flip | Sliding
