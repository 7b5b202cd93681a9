"""Grids aimed at the known mistakes of a search, random ones, and simpler ones near a given one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle
from random import Random

from .case import BLOCKED, FREE, GridCase, Place, drawn, transposed

# These tell the rules of moves apart.
TELLING = (
    drawn("S. .G"),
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
    # (1, 11) and (11, 1) are one cell to a search that writes the two numbers together.
    drawn(" ".join(["#" * 12, "." * 11 + "S", *["." + "#" * 11] * 9, "...G" + "#" * 8])),
    # The way that ends in a long detour is taken if h has a weight of 1.2 or more.
    drawn(
        " ".join(["." * 31, f".{'#' * 29}.", f"S{'.' * 28}#G", *[f"{'.' * 29}#."] * 2, "." * 31])
    ),
)
# Each misleads A* with one mistake, however it breaks ties.
_MISLEADING = (
    drawn("G... .... #... .##. ..S."),  # Manhattan's distance with diagonals that cut corners,
    drawn(".....S ...#.. G....."),  # and with those that do not.
    drawn("...G .... .... .##. .S.."),  # The straight line where a diagonal costs 1, likewise.
    drawn("......G ....... ..#.... S......"),
    drawn("S..... ....#G"),  # No update of an open cell, likewise,
    drawn("S.... ...#. ###.. G...."),
    drawn("..S. ..#. .... .... ###. .G.."),  # and with four moves.
)
_LARGEST_IN_DETAIL = 1024  # A grid of more cells is shrunk only in large pieces.


def grids(rng: Random) -> Iterator[GridCase]:
    """The known traps, and then random grids of several sizes, without end."""
    yield from _KNOWN_TRAPS
    for turned in zip(*map(orientations, _MISLEADING), strict=True):
        yield from turned
    for most in cycle((4, 6, 8, 6, 10, 8, 12)):
        yield random_grid(rng, most)


def random_grid(rng: Random, most: int) -> GridCase:
    """Scattered walls and a few long ones, with ends that are mostly far apart."""
    height, width = rng.randint(most // 2, most), rng.randint(most // 2, most)
    density = rng.choice((0, 0.1, 0.2, 0.2, 0.3, 0.35))
    places = [(row, column) for row in range(height) for column in range(width)]
    walls = {place for place in places if rng.random() < density}
    for _ in range(rng.randint(0, most // 3)):
        (row, column), (down, right) = rng.choice(places), rng.choice(((0, 1), (1, 0)))
        walls |= {(row + down * at, column + right * at) for at in range(rng.randint(2, most // 2))}
    pairs = [rng.sample(places, 2) for _ in range(rng.choice((1, 4, 8)))]
    start, goal = max(pairs, key=lambda ends: sum(abs(a - b) for a, b in zip(*ends, strict=True)))
    walls -= {start, goal}
    rows = [
        "".join(BLOCKED if (row, column) in walls else FREE for column in range(width))
        for row in range(height)
    ]
    return GridCase(tuple(rows), start, goal)


def grid_size(case: GridCase) -> tuple[float, ...]:
    """How hard a grid is to follow. Four cells weigh as much as one edge of a graph."""
    height, width = case.shape
    walls = sum(row.count(BLOCKED) for row in case.rows)
    apart = abs(case.start[0] - case.goal[0]) + abs(case.start[1] - case.goal[1])
    return height * width / 4, walls, apart


def simpler_grids(case: GridCase) -> Iterator[GridCase]:
    """The grid with fewer rows or columns, with fewer walls, or with its ends moved."""
    height, width = case.shape
    in_detail = height * width <= _LARGEST_IN_DETAIL
    band = max(height, width) // 2
    while band >= (1 if in_detail else max(height, width) // 16):
        yield from _without_rows(case, band)
        yield from map(_turned, _without_rows(_turned(case), band))
        band //= 2
    if in_detail:
        yield from _with_a_wall_less(case)
        for end in ("start", "goal"):
            for edge in replace(case, moves="8-cut").leaving(getattr(case, end)):
                yield replace(case, **{end: edge.target})


def _without_rows(case: GridCase, count: int) -> Iterator[GridCase]:
    """The grid without so many rows in a row. An end that was on them moves to the next."""
    height = len(case.rows)
    for first in range(0, height, count) if 0 < count < height else ():
        rows = case.rows[:first] + case.rows[first + count :]
        moved = _mover(first, count, len(rows))
        smaller = GridCase(rows, moved(case.start), moved(case.goal))
        if smaller.holds(smaller.start) and smaller.holds(smaller.goal):
            yield smaller


def _mover(first: int, count: int, left: int) -> Callable[[Place], Place]:
    """Where a cell is once ``count`` rows are gone from ``first`` on."""
    return lambda place: (min(max(place[0] - count, min(place[0], first)), left - 1), place[1])


def _with_a_wall_less(case: GridCase) -> Iterator[GridCase]:
    for at, row in enumerate(case.rows):
        for column in (column for column, letter in enumerate(row) if letter == BLOCKED):
            opened = row[:column] + FREE + row[column + 1 :]
            yield replace(case, rows=(*case.rows[:at], opened, *case.rows[at + 1 :]))


def orientations(case: GridCase) -> list[GridCase]:
    """The trip turned and mirrored in every way, since ties fall differently in each."""
    found = [case]
    for change in [_turned, _upside_down] * 4:
        found.append(change(found[-1]))
    return [*dict.fromkeys(found)]


def _upside_down(case: GridCase) -> GridCase:
    start, goal = ((len(case.rows) - 1 - row, column) for row, column in (case.start, case.goal))
    return replace(case, rows=case.rows[::-1], start=start, goal=goal)


def _turned(case: GridCase) -> GridCase:
    """The same trip, with the columns as rows."""
    return replace(case, rows=transposed(case.rows), start=case.start[::-1], goal=case.goal[::-1])
