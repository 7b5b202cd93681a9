"""Random sliding puzzles: solvable, or of a given optimum."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Any

from ...puzzles.arguments import require_seed
from ...puzzles.errors import InputError, require_count
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ..tiles import all_distances, solve_tiles
from .distinct import mostly_distinct

_MOST_MOVES = {4: 60, 5: 50}  # Beyond these, finding one puzzle and proving it can take minutes.


def generate_tiles(
    size: int,
    *,
    optimum: int | Iterable[int] | None = None,
    count: int = 1,
    seed: int = 0,
    goal: Iterable[Any] | None = None,
) -> list[SlidingPuzzle]:
    """Make solvable puzzles, which are distinct for as long as new ones are easy to find.

    Args:
        size: The side of the board, from 3 to 5.
        optimum: The exact number of moves in each shortest solution, or a list of such numbers.
            By default it is any.
        count: How many puzzles, for each optimum.
        seed: The same seed gives the same puzzles.
        goal: The tiles of the goal, with 0 for the blank, which by default is last.

    >>> from boardproof import solve_exact
    >>> solve_exact(generate_tiles(4, optimum=30)[0]).moves
    30
    """
    require_count("size", size, 3, 5)
    require_count("count", count, 1)
    require_seed(seed)
    solved, rng = SlidingPuzzle.of(size, goal), random.Random(seed)
    optima = optimum if isinstance(optimum, Iterable) else [optimum]
    streams = [mostly_distinct(_random_states(solved, moves, rng)) for moves in optima]
    return [SlidingPuzzle(tiles, solved.goal) for own in streams for tiles in islice(own, count)]


def _random_states(
    solved: SlidingPuzzle, optimum: int | None, rng: random.Random
) -> Iterator[Tiles]:
    """Draw such states without end. Those of the 8-puzzle are all equally likely."""
    if optimum is None:
        return map(solved.random_state, repeat(rng))
    require_count("optimum", optimum, 0, _MOST_MOVES.get(solved.side))
    if solved.side > 3:
        return (_walk(solved, optimum, rng) for _ in repeat(None))
    distances = all_distances(solved.goal)
    if optimum > (most := max(distances.values())):
        raise InputError(f"no 8-puzzle has optimum {optimum}: this goal takes at most {most} moves")
    return map(rng.choice, repeat([tiles for tiles, far in distances.items() if far == optimum]))


def _walk(solved: SlidingPuzzle, optimum: int, rng: random.Random) -> Tiles:
    """Walk at random from the goal. A move changes the distance by one, so it cannot overshoot."""
    before, tiles, distance = None, solved.goal, 0
    while distance < optimum:
        for _ in range(optimum - distance):
            onward = [moved for _, moved, _ in solved.successors(tiles) if moved != before]
            before, tiles = tiles, rng.choice(onward)
        distance = solve_tiles(SlidingPuzzle(tiles, solved.goal)).moves or 0
    return tiles
