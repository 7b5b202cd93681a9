"""The 8-puzzle. Try:

boardproof search inputs/tiles.py:Tiles --algorithm bfs,astar,idastar
boardproof audit inputs/tiles.py:misplaced --problem inputs/tiles.py:Tiles
boardproof audit inputs/tiles.py:manhattan --tiles 4
boardproof compare inputs/tiles.py:by_depth --algorithm ids,astar \\
    --heuristic inputs/tiles.py:out_of_place,own --by-optimum
"""

import heapq
import random
from math import isqrt

SLIDES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Tiles:
    """A state is the tiles, row by row. 0 is the blank, and the goal is 0, 1, 2 and so on."""

    def __init__(self, start=(7, 2, 4, 5, 0, 6, 8, 3, 1)):
        self.start = start
        self.side = isqrt(len(start))
        self.goal = tuple(range(len(start)))
        self.spots = [divmod(place, self.side) for place in self.goal]
        # How far each tile is from home, for each place that it may be in.
        self.far = [[abs(r - y) + abs(c - x) for y, x in self.spots] for r, c in self.spots]

    def is_goal(self, tiles):
        return tiles == self.goal

    def successors(self, tiles):
        blank = tiles.index(0)
        row, column = self.spots[blank]
        for move, (down, right) in SLIDES.items():
            if 0 <= row + down < self.side and 0 <= column + right < self.side:
                other, moved = blank + down * self.side + right, list(tiles)
                moved[blank], moved[other] = tiles[other], 0
                yield move, tuple(moved), 1

    def heuristic(self, tiles):
        """The Manhattan distance."""
        return sum(self.far[place][tile] for place, tile in enumerate(tiles) if tile)

    def tie_key(self, tiles):
        return tiles

    def show(self, tiles):
        rows = [tiles[at : at + self.side] for at in range(0, len(tiles), self.side)]
        return "\n".join(" ".join(str(tile or "_") for tile in row) for row in rows)


def misplaced(tiles):
    """Looks admissible, but it counts the blank."""
    return sum(tile != place for place, tile in enumerate(tiles))


def out_of_place(tiles):
    """The textbook's h1. The blank is no tile, so this one is admissible."""
    return sum(tile != place for place, tile in enumerate(tiles) if tile)


def manhattan(tiles, goal):
    """The textbook's h2, for any size and any goal."""
    side, total = isqrt(len(tiles)), 0
    for place, tile in enumerate(tiles):
        if tile != 0:
            home = goal.index(tile)
            total += abs(place // side - home // side) + abs(place % side - home % side)
    return total


def by_depth(depths=range(2, 17, 2), count=10, seed=0):
    """For each depth, up to ``count`` random puzzles that are just so many moves from the goal."""
    solved, rng = Tiles(tuple(range(9))), random.Random(seed)
    before, level, puzzles = set(), {solved.start}, []
    for depth in range(max(depths) + 1):
        if depth in depths:
            puzzles += map(Tiles, rng.sample(sorted(level), min(count, len(level))))
        neighbours = {moved for tiles in level for _, moved, _ in solved.successors(tiles)}
        before, level = level, neighbours - before
    return puzzles


def astar(start, goal):
    """A* with the Manhattan distance, for ``boardproof test search --tiles 3``."""
    open_list, closed, slides = [(0, [start])], set(), Tiles(start).successors
    while open_list:
        _, path = heapq.heappop(open_list)
        if path[-1] == goal:
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, tiles, _ in slides(path[-1]):
                if tiles not in closed:
                    heapq.heappush(open_list, (len(path) + manhattan(tiles, goal), [*path, tiles]))
    return None
