"""The sliding puzzle. A state is the tiles row by row, where 0 is the blank."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import isqrt
from numbers import Integral
from typing import Any

from .errors import InputError
from .lights import cut_rows

SIDES = range(3, 6)
Tiles = tuple[int, ...]
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


@dataclass(frozen=True, init=False)
class SlidingPuzzle:
    """An 8-, 15- or 24-puzzle, as a problem to search. A move is named for the blank's step.

    ``tiles`` and ``goal`` are each the numbers row by row, with 0 for the blank: flat, in rows or
    as text. The usual goal has the blank last. ``published`` is an optimum to hold ours against.

    >>> SlidingPuzzle([[1, 2, 3], [4, 5, 6], [0, 7, 8]]).goal
    (1, 2, 3, 4, 5, 6, 7, 8, 0)
    """

    tiles: Tiles
    goal: Tiles
    side: int
    published: int | None

    def __init__(
        self,
        tiles: Iterable[Any],
        goal: Iterable[Any] | None = None,
        *,
        published: int | None = None,
    ) -> None:
        tiles = _flat("tiles", tiles)
        side, count = isqrt(len(tiles)), len(tiles)
        if side not in SIDES or side * side != count:
            raise InputError(f"tiles: expected 9, 16 or 25 numbers, found {count}")
        check_tiles("tiles", tiles, count)
        vars(self).update(tiles=tiles, goal=_goal(side, goal), side=side, published=published)

    @classmethod
    def of(cls, side: int, goal: Iterable[Any] | None = None) -> "SlidingPuzzle":
        """The solved puzzle of a side. Moves can be undone, so it reaches each solvable state."""
        if type(side) is not int or side not in SIDES:
            raise InputError(
                f"tiles: expected a side of 3, 4 or 5 (the 8-, 15- or 24-puzzle), found {side!r}"
            )
        goal = _goal(side, goal)
        return cls(goal, goal)

    def __str__(self) -> str:
        """The puzzle as a line of a file."""
        return " ".join(map(str, self.tiles))

    @property
    def title(self) -> str:
        """Its size and its goal, so that a wrong default shows."""
        return f"The {len(self.goal) - 1}-puzzle, with the goal {','.join(map(str, self.goal))}"

    @property
    def start(self) -> Tiles:
        """The state in which a search begins."""
        return self.tiles

    def is_goal(self, tiles: Tiles) -> bool:
        """Whether all tiles are at home."""
        return tiles == self.goal

    def tie_key(self, tiles: Tiles) -> Tiles:
        """The state with the smaller tile at the first difference wins a tie."""
        return tiles

    def neighbours(self, cell: int) -> dict[str, int]:
        """The cells next to one, by direction."""
        return _neighbours(self.side, cell)

    def successors(self, tiles: Tiles) -> Iterator[tuple[str, Tiles, int]]:
        """Each move, with the state that it gives and its cost."""
        blank = tiles.index(0)
        for name, other in _neighbours(self.side, blank).items():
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

    def show(self, tiles: Tiles) -> str:
        """The state as lines of text."""
        width, rows = len(str(len(tiles) - 1)), cut_rows(tiles, self.side)
        return "\n".join(" ".join(f"{tile or '_':>{width}}" for tile in row) for row in rows)


def check_tiles(what: str, tiles: Sequence[int], count: int) -> None:
    """Refuse a tile that is repeated, or that a puzzle of so many cells does not have."""
    for at, tile in enumerate(tiles):
        if tile in tiles[:at] or not 0 <= tile < count:
            found = f"{tile} twice" if tile in tiles[:at] else tile
            raise InputError(
                f"{what}: expected each of the numbers 0 to {count - 1} once, found {found}"
            )


def _goal(side: int, given: Iterable[Any] | None) -> Tiles:
    """A checked goal, or the usual one."""
    count = side * side
    goal = (*range(1, count), 0) if given is None else _flat("goal", given)
    if len(goal) != count:
        raise InputError(
            f"goal: expected each of the numbers 0 to {count - 1} once, found {len(goal)} numbers"
        )
    check_tiles("goal", goal, count)
    return goal


def _flat(what: str, given: Any) -> Tiles:
    """The whole numbers of a text, a list, or a square of rows."""
    tiles: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if isinstance(given, str):
        words = given.replace(",", " ").split()
        tiles = [int(word) if word.isdecimal() and len(word) < 9 else word for word in words]
    elif all(hasattr(row, "__len__") and len(row) == len(tiles) for row in tiles):
        tiles = [tile for row in tiles for tile in row]
    if not all(type(tile) is not bool and isinstance(tile, Integral) for tile in tiles):
        raise InputError(f"{what}: expected tiles such as 0,1,2,..., found {given!r}")
    return tuple(map(int, tiles))


@cache
def _neighbours(side: int, cell: int) -> dict[str, int]:
    """The cells next to one, by direction."""
    row, column = divmod(cell, side)
    return {
        name: cell + down * side + right
        for name, (down, right) in _STEPS.items()
        if 0 <= row + down < side and 0 <= column + right < side
    }
