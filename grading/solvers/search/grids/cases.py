"""Grids aimed at the known mistakes of a search, random ones, and simpler ones near a given one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, product
from random import Random

from .....puzzles.lights import cut_rows
from .case import BLOCKED, FREE, GridCase, drawn

# These tell the rules of moves apart.
TELLING = (
    drawn("S. .G"),
    drawn("G. .S"),
    drawn("S# .G"),  # A corner to cut.
    drawn("S# #G"),  # Two to pass between.
    drawn("#S G#"),  # In each direction, as a search may lack one.
    drawn("#G S#"),
    drawn("G# #S"),
    drawn("S.. ... ..G"),
    drawn("S#.. .#.. #..G"),
    drawn("S...# ...#. .#.#G ....#"),  # The way with the fewest moves is the longer.
    drawn(".....# S....# ...#.G ......"),
)
# A search that takes its sizes from elsewhere goes over an edge here, or stops short.
WIDE = drawn(f"G#{'.' * 29}S {'.' * 32}")
TALL = drawn(f"G. #. {'.. ' * 29} S.")
_KNOWN_TRAPS = (
    drawn("SG"),
    drawn("S"),
    drawn("S . G"),  # More rows than columns, and the goal on the last.
    drawn("G..S"),  # The goal is on the first column, and nearer round the edge.
    drawn("G . . S"),
    drawn("S#G"),  # There is no path, unless an index wraps.
    drawn("S # G"),
    drawn("S.#G"),  # The search gets some way before it runs out.
    drawn("S#G .#. ..."),  # A wall between rows is no wall between columns.
    drawn("..... .###. .S.#G .###. ....."),  # The first move leads away from the goal.
    drawn("S..#. ...#. ...#G"),  # No path, and cycles to follow.
    *TELLING,
    WIDE,
    TALL,
    # (1, 11) and (11, 1) are one cell to a search that writes the two numbers together.
    drawn("############ ...........S " + ".########### " * 9 + "...G########"),
    # The way that ends in a long detour is taken if h has a weight of 1.2 or more.
    drawn(
        """...............................
           .#############################.
           S............................#G
           .............................#.
           .............................#.
           ..............................."""
    ),
    # Each of the rest misleads A* with one mistake, however it breaks ties.
    drawn("G... .... #... .##. ..S."),  # Manhattan's distance with diagonals that cut corners,
    drawn(".....S ...#.. G....."),  # and with those that do not.
    drawn("...G .... .... .##. .S.."),  # The straight line where a diagonal costs 1, likewise.
    drawn("......G ....... ..#.... S......"),
    drawn("S..... ....#G"),  # No update of an open cell, likewise,
    drawn("S.... ...#. ###.. G...."),
    drawn("..S. ..#. .... .... ###. .G.."),  # and with four moves.
)


def grids(rng: Random) -> Iterator[GridCase]:
    """The known traps, and then random grids of several sizes, without end."""
    yield from _KNOWN_TRAPS
    for most in cycle((4, 6, 8, 6, 10, 8, 12)):
        yield random_grid(rng, most)


def random_grid(rng: Random, most: int) -> GridCase:
    """Scattered walls, with ends that are mostly far apart."""
    height, width = rng.randint(most // 2, most), rng.randint(most // 2, most)
    density = rng.choice((0, 0.15, 0.25, 0.25, 0.3, 0.35))
    places = list(product(range(height), range(width)))
    ends = max((rng.sample(places, 2) for _ in range(3)), key=lambda ends: math.dist(*ends))
    letters = [BLOCKED if rng.random() < density and p not in ends else FREE for p in places]
    return GridCase(tuple(cut_rows("".join(letters), width)), ends[0], ends[1])


def grid_size(case: GridCase) -> tuple[float, ...]:
    """How hard a grid is to follow. Four cells weigh as much as one edge of a graph."""
    letters = "".join(case.rows)
    return len(letters) / 4, letters.count(BLOCKED)


def simpler_grids(case: GridCase) -> Iterator[GridCase]:
    """The grid with fewer rows or columns, the widest cuts first, and then with a wall less."""
    count = max(case.shape)
    while count := count // 2:
        yield from _without_rows(case, count)
        yield from map(_turned, _without_rows(_turned(case), count))
    text = " ".join(case.rows)
    for at, letter in enumerate(text):
        if letter == BLOCKED:
            yield replace(case, rows=tuple((text[:at] + FREE + text[at + 1 :]).split()))


def _without_rows(case: GridCase, count: int) -> Iterator[GridCase]:
    """The grid without so many rows in a row. An end that was on them moves to the next."""
    height = len(case.rows)
    for first in range(0, height, count) if count < height else ():
        rows = case.rows[:first] + case.rows[first + count :]
        start, goal = (
            (min(max(row - count, min(row, first)), len(rows) - 1), column)
            for row, column in (case.start, case.goal)
        )
        smaller = GridCase(rows, start, goal)
        if smaller.holds(start) and smaller.holds(goal):
            yield smaller


def _turned(case: GridCase) -> GridCase:
    """The same trip, with the columns as rows."""
    rows = tuple(map("".join, zip(*case.rows, strict=True)))
    return replace(case, rows=rows, start=case.start[::-1], goal=case.goal[::-1])
