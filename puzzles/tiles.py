"""The sliding puzzle. A state is the tiles row by row, where 0 is the blank."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from .errors import InputError

SIDES = range(3, 6)
Tiles = tuple[int, ...]
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


@dataclass(frozen=True)
class SlidingPuzzle:
    """Also a problem to search, which starts at its goal. A move is named for the blank's step."""

    side: int
    goal: Tiles

    @classmethod
    def of(cls, side: int, goal: Sequence[Any] | None = None) -> "SlidingPuzzle":
        """Check a side and a goal, which may be in rows. The usual goal has the blank last.

        >>> SlidingPuzzle.of(3).goal
        (1, 2, 3, 4, 5, 6, 7, 8, 0)
        """
        if type(side) is not int or side not in SIDES:
            raise InputError(
                f"tiles: expected a side of 3, 4 or 5 (the 8-, 15- or 24-puzzle), found {side!r}"
            )
        count = side * side
        if goal is None:
            return cls(side, (*range(1, count), 0))
        if isinstance(goal, Sequence) and all(type(row) in (list, tuple) for row in goal):
            goal = [tile for row in goal for tile in row] if {*map(len, goal)} == {side} else goal
        is_listed = isinstance(goal, Sequence) and all(type(tile) is int for tile in goal)
        if not is_listed or sorted(goal) != list(range(count)):
            raise InputError(
                f"goal: expected each of the numbers 0 to {count - 1} once, found {goal!r}"
            )
        return cls(side, tuple(goal))

    @property
    def start(self) -> Tiles:
        """Every move can be undone, so the goal reaches just the solvable states."""
        return self.goal

    def is_goal(self, tiles: Tiles) -> bool:
        """Whether all tiles are at home."""
        return tiles == self.goal

    def neighbours(self, cell: int) -> dict[str, int]:
        """The cells next to one, by direction."""
        row, column = divmod(cell, self.side)
        return {
            name: cell + down * self.side + right
            for name, (down, right) in _STEPS.items()
            if 0 <= row + down < self.side and 0 <= column + right < self.side
        }

    def successors(self, tiles: Tiles) -> Iterator[tuple[str, Tiles, int]]:
        """Each move, with the state that it gives and its cost."""
        blank = tiles.index(0)
        for name, other in self.neighbours(blank).items():
            moved = list(tiles)
            moved[blank], moved[other] = tiles[other], 0
            yield name, tuple(moved), 1

    def parity(self, tiles: Tiles) -> int:
        """That of the inversions plus the blank's row and column, which no move changes."""
        inversions = sum(first > second for first, second in combinations(tiles, 2))
        return (inversions + sum(divmod(tiles.index(0), self.side))) % 2

    def is_solvable(self, tiles: Tiles) -> bool:
        """Half of all states are."""
        return self.parity(tiles) == self.parity(self.goal)

    def random_state(self, rng: random.Random) -> Tiles:
        """A solvable state."""
        while not self.is_solvable(tiles := tuple(rng.sample(self.goal, len(self.goal)))):
            pass
        return tiles

    def rows(self, tiles: Tiles) -> tuple[Tiles, ...]:
        """The state as a tuple of rows."""
        return tuple(tiles[at : at + self.side] for at in range(0, len(tiles), self.side))

    def show(self, tiles: Tiles) -> str:
        """The state as lines of text."""
        width = len(str(len(tiles) - 1))
        return "\n".join(
            " ".join(f"{tile or '_':>{width}}" for tile in row) for row in self.rows(tiles)
        )
