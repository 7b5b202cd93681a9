"""Heuristics for the board: the value at stake, less a bound on what can still be gained.

Both are admissible and consistent, because each bound is the exact answer to an easier puzzle.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...puzzles.board import Board
from ..problem import Estimate
from .board import OUT, BoardProblem, Position


class _Load(NamedTuple):
    """The totals of a walk's items."""

    value: int
    weight: int


def no_capacity(problem: BoardProblem) -> Estimate:
    """The best walk from here, if everything fitted."""
    gain, at_stake = problem.best_sums(problem.board.values), problem.at_stake
    return lambda position: at_stake[position.cell] - gain[position.cell]


def priced(problem: BoardProblem) -> Estimate:
    """The best walk if weight had a price in place of a limit, and room left could be sold.

    A walk that fits loses nothing by that, so its value is at most the price times the room left,
    plus the best sum of (value - price x weight). ``no_capacity`` is the same at price 0, and the
    tighter of the two counts.
    """
    board, at_stake = problem.board, problem.at_stake
    price = best_price(problem)
    times, over = price.as_integer_ratio()  # Whole numbers keep the bound exact.
    profit = problem.best_sums(_profits(board, price))
    gain = problem.best_sums(board.values)

    def h(position: Position) -> int:
        """The value at stake, less the tighter of the two bounds on the gain."""
        cell, weight = position
        priced_gain = (times * (board.capacity - weight) + profit[cell]) // over
        return at_stake[cell] - min(priced_gain, gain[cell])

    return h


def best_price(problem: BoardProblem) -> Fraction:
    """The price that gives the tightest bound at the start.

    Too low a price favours a walk that is too heavy, and too high a price one that is light. So
    keep one of each, and try the price at which they tie, until no third walk beats them.
    """
    board = problem.board
    heavy = _best_load(problem, board.values)
    light = _best_load(problem, [-weight for weight in board.weights])
    if not light.weight <= board.capacity < heavy.weight:
        return Fraction(0)  # The best walk fits, or none does.
    while True:
        price = Fraction(heavy.value - light.value, heavy.weight - light.weight)
        best = _best_load(problem, _profits(board, price))
        if best.value - price * best.weight == light.value - price * light.weight:
            return price
        heavy, light = (best, light) if best.weight > board.capacity else (heavy, best)


def _profits(board: Board, price: Fraction) -> list[int]:
    """Each item's value - price x weight, times the price's denominator."""
    times, over = price.as_integer_ratio()
    items = zip(board.values, board.weights, strict=True)
    return [over * value - times * weight for value, weight in items]


def _best_load(problem: BoardProblem, scores: Sequence[int]) -> _Load:
    """The totals of the walk with the largest sum of these scores, whatever it weighs."""
    board, best = problem.board, problem.best_sums(scores)
    cell, value, weight = board.start, 0, 0
    while cell != OUT:
        if scores[cell] > 0:
            value += board.values[cell]
            weight += board.weights[cell]
        cell = max((landing for _, landing in problem.landings(cell)), key=best.__getitem__)
    return _Load(value, weight)
