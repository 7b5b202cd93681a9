"""Boards that trip solvers, and simpler boards near a given one.

Uniform random numbers hide most mistakes. These have small ranges, ties and tight capacities.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random

from ....puzzles.board import Board
from .mistakes import maximum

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
)
_NEGATIVE_TRAPS = (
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
    if negative:
        yield from _NEGATIVE_TRAPS
    for least, most in cycle([(3, 5), (6, 9), (4, 5), (6, 9), (10, MOST_CELLS)]):
        yield _random_board(rng, rng.randint(least, most), negative)


def _random_board(rng: Random, cells: int, negative: bool) -> Board:
    """A board on which something fits. With ``negative``, numbers may be 0 or less."""
    weights = _numbers(rng, cells)
    if rng.random() < 0.25:  # Nearly equal ratios mislead bounds and greedy choices.
        values = [weight + rng.randint(0, 2) for weight in weights]
    else:
        values = _numbers(rng, cells)
    if negative and rng.random() < 0.8:
        values, weights = (
            [number * rng.choice((1, 1, 1, 1, -1, -1, 0)) for number in row]
            for row in (values, weights)
        )
    capacity = _capacity(rng, weights)
    if negative and _something_fits(board := Board(capacity, values, weights)):
        return board
    return Board(max(capacity, _least(negative)), values, weights)


def _numbers(rng: Random, count: int) -> list[int]:
    """Positive numbers from a range that is mostly small, and often with many repeats."""
    top = rng.choice((3, 5, 9, 9, 20, 20, 100, 1000))
    pool = [rng.randint(1, top) for _ in range(rng.choice((2, 3, 100, 100)))]
    return rng.choices(pool, k=count)


def _capacity(rng: Random, weights: Sequence[int]) -> int:
    """Mostly what some walk's items weigh, or one less."""
    cell, on_a_walk = len(weights) - 1, []
    while cell >= 0:
        on_a_walk.append(weights[cell])
        cell -= rng.choice((2, 3))
    some = sum(rng.sample(on_a_walk, rng.randint(1, len(on_a_walk))))
    everything = sum(map(abs, weights))
    heaviest = max(*weights, 1)
    tight = (rng.randint(0, heaviest), rng.randint(0, everything // 3))
    return rng.choice((some, some, some, some - 1, some - 1, *tight, everything))


def board_size(case: Board) -> tuple[int, ...]:
    """How hard a board is to follow: its cells, the size of its numbers, its minus signs."""
    numbers = [case.capacity, *case.values, *case.weights]
    return case.cells, sum(map(abs, numbers)), sum(number < 0 for number in numbers)


def simpler_boards(board: Board, negative: bool) -> Iterator[Board]:
    """The boards near this one that a solver may fairly be given."""
    for capacity, values, weights in _simpler(board, _least(negative)):
        if values and (negative or min(capacity, *values, *weights) > 0):
            simpler = Board(capacity, values, weights)
            if _something_fits(simpler):
                yield simpler


def _least(negative: bool) -> int:
    """The smallest size to which a number may shrink."""
    return 0 if negative else 1


def _something_fits(board: Board) -> bool:
    """Solvers have no agreed way to say that nothing does, so they are never asked."""
    return board.capacity >= 0 or maximum(board) is not None


def _simpler(board: Board, least: int) -> Iterator[tuple[int, list[int], list[int]]]:
    """Capacities, values and weights with fewer cells first, and then with smaller numbers."""
    capacity, values, weights = board.capacity, list(board.values), list(board.weights)
    for length in (3, 2, 1):  # Cutting out a whole stride keeps the rest of a walk.
        for first in range(board.cells - length + 1):
            cut = slice(first, first + length)
            rest = values[:first] + values[cut.stop :], weights[:first] + weights[cut.stop :]
            for freed in (0, *weights[cut]):
                yield capacity - freed, *rest
    for fewer in _smaller_rows(values, least):
        yield capacity, fewer, weights
    for new_capacity, *lighter in _smaller_rows([capacity, *weights], least):
        yield new_capacity, values, lighter
    for cell, weight in enumerate(weights):  # These keep an exact fit exact.
        for lower in _below(weight, least):
            yield capacity - weight + lower, values, [*weights[:cell], lower, *weights[cell + 1 :]]


def _smaller_rows(row: list[int], least: int) -> Iterator[list[int]]:
    """The row with all its numbers nearer to zero, then with equal ones, then with one."""
    sizes = sorted({0, *map(abs, row)})
    changes: list[Callable[[int], int]] = [sizes.index, lambda size: (size + 1) // 2]
    for change in changes:
        yield [change(number) if number >= 0 else -change(-number) for number in row]
    for number in dict.fromkeys(row):  # Equal numbers fall together, since ties matter.
        for lower in _below(number, least):
            yield [lower if other == number else other for other in row]
    for place, number in enumerate(row):
        for lower in _below(number, least):
            yield [*row[:place], lower, *row[place + 1 :]]


def _below(number: int, least: int) -> list[int]:
    """Numbers nearer to zero, in ever shorter steps.

    >>> _below(20, 1)
    [1, 10, 15, 18, 19]
    """
    if number < 0:
        return [-lower for lower in _below(-number, 0)]
    steps = (number >> shift for shift in range(1, number.bit_length()))
    return [least, *(number - step for step in steps)] if number > least else []
