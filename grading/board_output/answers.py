"""Hold someone's answer to a board against the rules and the optimum.

An optimum or a value of None means that nothing fits.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ...formats.text import quoted
from ...puzzles.board import Board
from ...puzzles.words import listed
from ..findings import Finding, finding
from .printed import Step, read_printed

_HEADLINE = "'The maximum value that could be taken is N'"
_error = partial(finding, ".")  # The answer's file is not known here.


class MarkedAnswer(NamedTuple):
    """``finding`` is None for a right answer, and ``taken`` if it gave no cells to check."""

    finding: Finding | None
    value: float | None = None
    taken: tuple[int, ...] | None = None


def mark_output(text: str, board: Board, optimum: int | None) -> MarkedAnswer:
    """Mark what a program printed.

    >>> mark_output("The maximum is 4", Board(9, [5, 9, 4], [2, 4, 3]), 9).finding.code
    'not-optimal'
    """
    maxima, steps, has_unread_walk = read_printed(text)
    if not maxima:
        return MarkedAnswer(_error("unreadable", f"expected the maximum, found {quoted(text)}"))
    value, line = maxima.popitem()
    if maxima:
        message = f"the maximum can be read in two ways; print it once, as {_HEADLINE}"
        return MarkedAnswer(_error("unchecked", message, line))
    taken = fault = None
    if steps and value is not None:
        taken = tuple(step.cell for step in steps if step.takes)
        fault = _step_fault(steps, board) or _item_fault(board, value, taken, line)
    fault = fault or _value_fault(value, optimum, line)
    if has_unread_walk and not fault:
        message = "its cells are not in the words of 'boardproof board', so they cannot be checked"
        fault = _error("unchecked", message, line)
    return MarkedAnswer(fault, value, taken)


def mark_answer(
    board: Board,
    optimum: int | None,
    value: float | None = None,
    cells: Sequence[int] | None = None,
) -> MarkedAnswer:
    """Mark a maximum, the cells taken in any order, or both."""
    if cells is None:
        return MarkedAnswer(_value_fault(value, optimum), value)
    taken = tuple(sorted(cells, reverse=True))
    fault = _cell_fault(taken, board)
    if not fault:
        if value is None:
            value = sum(board.values[cell] for cell in taken)
        fault = _item_fault(board, value, taken) or _value_fault(value, optimum)
    return MarkedAnswer(fault, value, taken)


def _item_fault(
    board: Board, value: float, taken: Sequence[int], line: int | None = None
) -> Finding | None:
    """The items that were taken must fit the capacity, and add up to the value."""
    if (weight := sum(board.weights[cell] for cell in taken)) > board.capacity:
        message = f"the items taken weigh {weight}, and the capacity is {board.capacity}"
        return _error("illegal", message)
    if (total := sum(board.values[cell] for cell in taken)) != value:
        message = f"it says {value}, but the items taken add up to {total}"
        return _error("wrong-value", message, line)
    return None


def _value_fault(
    value: float | None, optimum: int | None, line: int | None = None
) -> Finding | None:
    """The value must be the maximum."""
    if value == optimum:
        return None
    expected = f"expected the maximum {optimum}, found"
    if value is None:
        return _error("false-no-solution", f"{expected} the answer that nothing fits", line)
    if optimum is None or value > optimum:
        return _error("illegal", f"no legal walk reaches {value} within the capacity", line)
    return _error("not-optimal", f"{expected} {value}, which is {optimum - value} less", line)


def _step_fault(steps: Sequence[Step], board: Board) -> Finding | None:
    """The steps must lead from the last cell off the board, and quote each item rightly."""
    landings = [board.start]  # A step that names no move may make any.
    for line, cell, takes, value, weight, stride in steps:
        if cell not in landings:
            message = f"expected cell {listed(landings, 'or')}, counting from 0, found cell {cell}"
            return _error("illegal", message, line)
        landings = [cell - move for move in board.strides if stride in (None, move)]
        if not landings:
            message = f"expected a move of {listed(board.strides, 'or')}, found one of {stride}"
            return _error("illegal", message, line)
        if not takes:
            continue
        if cell < 0:
            return _error("illegal", f"cell {cell} is off the board, and has no item", line)
        its_value, its_weight = board.values[cell], board.weights[cell]
        if value not in (None, its_value) or weight not in (None, its_weight):
            message = f"the item has the value {its_value} and the weight {its_weight}"
            return _error("wrong-value", message, line)
    if min(landings) >= 0:
        return _error("illegal", f"the steps stop at cell {cell}, and never leave the board", line)
    return None


def _cell_fault(taken: Sequence[int], board: Board) -> Finding | None:
    """Some walk must take these cells, which are in walking order."""
    if len(set(taken)) < len(taken):
        return _error("illegal", "a cell is taken twice")
    sums_of_strides = {0}
    for distance in range(board.cells):
        if any(distance - stride in sums_of_strides for stride in board.strides):
            sums_of_strides.add(distance)
    for before, cell in pairwise([board.start, *taken]):
        if cell < 0 or before - cell not in sums_of_strides:
            message = (
                f"the piece starts on cell {board.start}, and no moves of "
                f"{listed(board.strides, 'or')} lead on the board from cell {before} to cell {cell}"
            )
            return _error("illegal", message)
    return None
