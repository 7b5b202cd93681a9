"""The sliding puzzle's heuristics. Each is made for a goal, and is admissible and consistent."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import isqrt
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from ...puzzles.lights import cut_rows
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ..problem import Estimate

_GROUP_SIZES = {3: 4, 4: 5, 5: 4}  # For each side, so that the tables take a second or two.


def misplaced(goal: Tiles) -> Estimate:
    """How many tiles are not at home. The blank is no tile."""
    return _sum_over_tiles(goal, lambda cell, home: int(cell != home))


def manhattan(goal: Tiles) -> Estimate:
    """The rows and columns between each tile and its home."""
    side = isqrt(len(goal))
    return _sum_over_tiles(
        goal, lambda cell, home: abs(cell // side - home // side) + abs(cell % side - home % side)
    )


def _sum_over_tiles(goal: Tiles, cost: Callable[[int, int], int]) -> Estimate:
    """The sum of each tile's cost, which depends on its cell and its home."""
    cells = range(len(goal))
    costs = [[cost(cell, goal.index(tile)) if tile else 0 for tile in cells] for cell in cells]
    return lambda tiles: sum(map(getitem, costs, tiles))


@lru_cache(maxsize=2)
def conflict(goal: Tiles) -> Estimate:
    """Manhattan with linear conflicts (Hansson, Mayer and Yung, 1992).

    Tiles that are in their home row cannot pass each other there. All but the most that are
    already in order must step out of it and back, which takes two more moves. So too in a column.
    """
    side, distance = isqrt(len(goal)), manhattan(goal)
    lines = [slice(row * side, row * side + side) for row in range(side)]
    lines += [slice(column, None, side) for column in range(side)]

    def detours_in(homes: Tiles) -> Callable[[Tiles], int]:
        """The extra moves for the tiles of one line, in which ``homes`` belong."""

        @cache
        def detours(tiles: Tiles) -> int:
            places = [homes.index(tile) for tile in tiles if tile and tile in homes]
            in_order = [0] * side  # The longest rising sequence that ends with each place.
            for place in places:
                in_order[place] = 1 + max(in_order[:place], default=0)
            return 2 * (len(places) - max(in_order))

        return detours

    pairs = [(detours_in(goal[line]), line) for line in lines]
    return lambda tiles: distance(tiles) + sum([detours(tiles[line]) for detours, line in pairs])


@lru_cache(maxsize=2)
def pattern(goal: Tiles) -> Estimate:
    """Additive pattern databases: the moves that each group of tiles needs, alone on the board."""
    solved = SlidingPuzzle(goal, goal)
    groups = cut_rows([tile for tile in goal if tile], _GROUP_SIZES[solved.side])
    tables = [(_pattern_table(solved, group).item, group) for group in groups]
    return lambda tiles: sum([moves(*map(tiles.index, group)) for moves, group in tables])


def _pattern_table(solved: SlidingPuzzle, group: list[int]) -> NDArray[np.int8]:
    """The fewest moves for a group, by breadth-first search. Each tile's cell is an axis."""
    cells = range(len(solved.goal))
    # Four neighbours for each cell. At an edge some are there twice.
    around = np.array([np.resize([*solved.neighbours(cell).values()], 4) for cell in cells])
    moves = np.full([len(cells)] * len(group), -1, np.int8)
    moves[tuple(map(solved.goal.index, group))] = depth = 0
    while (level := np.array(np.unravel_index(np.flatnonzero(moves == depth), moves.shape))).size:
        depth += 1
        for axis in range(len(group)):
            for target in around[level[axis]].T:
                moved = level.copy()
                moved[axis] = target
                free = np.ravel_multi_index(tuple(moved), moves.shape)[(level != target).all(0)]
                moves.put(free[moves.take(free) < 0], depth)
    return moves


HEURISTICS: dict[str, Callable[[Tiles], Estimate]] = {
    "misplaced": misplaced,
    "manhattan": manhattan,
    "conflict": conflict,
    "pattern": pattern,
}
