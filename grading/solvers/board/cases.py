"""Boards that trip solvers, and simpler boards near a given one.

Uniform random numbers hide most mistakes. These have small ranges, ties and tight capacities.
"""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from ....puzzles.board import Board
from ..trials import nearer_to_zero

MOST_CELLS = 14  # A plain recursion, or a loop over all subsets, still answers at once.

_KNOWN_TRAPS = (
    Board(1, [1], [1]),  # An exact fit, on the only cell.
    Board(1, [1], [2]),  # Nothing fits.
    Board(2, [2, 1], [1, 1]),  # The cell beside the start is out of reach.
    Board(2, [1, 1, 1], [1, 1, 1]),  # A stride of 2, to cell 0.
    Board(1, [2, 1, 1], [1, 1, 1]),  # The start's item is best left.
    Board(2, [2, 1, 1, 1], [1, 1, 1, 1]),  # A stride of 3.
    Board(3, [3, 1, 2], [3, 1, 1]),  # The best ratio is the wrong choice.
    Board(2, [2, 1, 3, 1, 2], [1, 1, 2, 1, 1]),  # So is the best value.
    Board(4, [7, 3, 7, 1], [7, 7, 5, 7]),  # Two ways to one overweight state, for a cache.
    Board(5, [27, 21, 19, 14, 12, 28], [3, 8, 5, 8, 1, 5]),
    # The rest are only for --negative.
    Board(0, [1], [0]),  # No room, and none needed.
    Board(1, [-1], [1]),
    Board(1, [-1, 0, 3], [-1, 0, 2]),  # Overweight on the way, and worth a loss to get lighter.
    Board(1, [3, 0, -1], [2, 0, -1]),
    Board(-1, [-1], [-1]),  # Taking nothing is too heavy, and the maximum is below 0.
    Board(-2, [1, 5, -3], [-1, -9, -1]),
)


def boards(rng: Random, negative: bool) -> Iterator[Board]:
    """The known traps, and then random boards of several lengths without end."""
    yield from _KNOWN_TRAPS
    signs = (1, 1, 1, 1, -1, -1, 0) if negative else (1,)
    for most in cycle((5, 9, 5, 9, MOST_CELLS)):
        cells = rng.randint(most - 3, most)
        values, weights = _numbers(rng, cells, signs), _numbers(rng, cells, signs)
        if rng.random() < 0.25:  # Nearly equal ratios mislead bounds and greedy choices.
            values = [weight + rng.randint(0, 2) for weight in weights]
        some = sum(rng.sample(weights, rng.randint(1, cells // 2)))
        capacity = rng.choice((some, some, some - 1, some - 1, some // 2, sum(weights)))
        yield Board(capacity, values, weights)


def _numbers(rng: Random, count: int, signs: tuple[int, ...]) -> list[int]:
    """Numbers from a range that is mostly small, and often with many repeats."""
    top = rng.choice((3, 5, 9, 9, 20, 20, 100, 1000))
    pool = [rng.randint(1, top) * rng.choice(signs) for _ in range(rng.choice((2, 3, 100, 100)))]
    return rng.choices(pool, k=count)


def numbers_of(board: Board) -> list[int]:
    """The capacity, the values and the weights."""
    return [board.capacity, *board.values, *board.weights]


def board_size(case: Board) -> tuple[int, ...]:
    """How hard a board is to follow: its cells, the size of its numbers, its minus signs."""
    numbers = numbers_of(case)
    return case.cells, sum(map(abs, numbers)), -sum(numbers)


def simpler_boards(board: Board) -> Iterator[Board]:
    """The board with fewer cells, and then with smaller numbers."""
    capacity, items = board.capacity, [*zip(board.values, board.weights, strict=True)]
    for length in (3, 2, 1):  # Cutting out a whole stride keeps the rest of a walk.
        for first in range(board.cells - length + 1):
            if rest := items[:first] + items[first + length :]:
                for freed in (0, *board.weights[first : first + length]):
                    yield _board(capacity - freed, rest)
    for number in dict.fromkeys(numbers_of(board)):  # Equal numbers fall together, as ties matter.
        for lower in nearer_to_zero(number):
            room, *others = (lower if n == number else n for n in numbers_of(board))
            yield Board(room, others[: board.cells], others[board.cells :])
    for cell, (value, weight) in enumerate(items):
        before, after = items[:cell], items[cell + 1 :]
        for lower in nearer_to_zero(value):
            yield _board(capacity, [*before, (lower, weight), *after])
        for lower in nearer_to_zero(weight):  # An exact fit stays exact.
            yield _board(capacity - weight + lower, [*before, (value, lower), *after])


def _board(capacity: int, items: list[tuple[int, int]]) -> Board:
    """The board whose cells have these values and weights."""
    return Board(capacity, *zip(*items, strict=True))
