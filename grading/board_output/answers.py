"""Hold someone's answer to a board against the rules and the optimum.

An optimum or a value of None means that nothing fits.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...formats.text import quoted
from ...puzzles.board import Board
from ...puzzles.words import listed
from ..findings import Finding, finding
from .printed import Step, read_printed

_HEADLINE = "'The maximum value that could be taken is N'"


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
        found = quoted(text.strip()) if text.strip() else "no output"
        return MarkedAnswer(_error("unreadable", f"expected the maximum, found {found}"))
    (value, line), *others = maxima.items()
    if others:
        either = listed(
            ("'infeasible'" if one is None else one for one in (value, others[0][0])), "or"
        )
        message = f"the maximum could be {either}; print it once, as {_HEADLINE}"
        return MarkedAnswer(_error("unchecked", message, line))
    if steps and value is not None:
        taken = tuple(step.cell for step in steps if step.takes)
        fault = next(_step_errors(steps, board), None)
        return MarkedAnswer(fault or _judge(board, optimum, value, taken, line), value, taken)
    fault = _judge_value(value, optimum, line)
    if has_unread_walk and not fault:
        message = (
            "it names cells, but not in the words of 'boardproof board', so they cannot be checked"
        )
        fault = _error("unchecked", message, line)
    return MarkedAnswer(fault, value)


def mark_answer(
    board: Board,
    optimum: int | None,
    value: float | None = None,
    cells: Sequence[int] | None = None,
) -> MarkedAnswer:
    """Mark a maximum, the cells taken in any order, or both."""
    if cells is None:
        return MarkedAnswer(_judge_value(value, optimum), value)
    taken = tuple(sorted(cells, reverse=True))
    if fault := next(_cell_errors(taken, board), None):
        return MarkedAnswer(fault, value, taken)
    if value is None:
        value = sum(board.values[cell] for cell in taken)
    return MarkedAnswer(_judge(board, optimum, value, taken), value, taken)


def _judge(
    board: Board, optimum: int | None, value: float, taken: Sequence[int], line: int | None = None
) -> Finding | None:
    """The items of a legal walk fit the capacity, add up to its value, and give the maximum."""
    if (weight := sum(board.weights[cell] for cell in taken)) > board.capacity:
        message = f"the items taken weigh {weight}, and the capacity is {board.capacity}"
        return _error("illegal", message)
    if (total := sum(board.values[cell] for cell in taken)) != value:
        return _error(
            "wrong-value", f"it says {value}, but the items taken add up to {total}", line
        )
    return _judge_value(value, optimum, line)


def _judge_value(
    value: float | None, optimum: int | None, line: int | None = None
) -> Finding | None:
    """The value is the maximum."""
    if value == optimum:
        return None
    if optimum is None:
        message = f"expected 'infeasible', as no choice of items fits the capacity, found {value}"
        return _error("illegal", message, line)
    expected = f"expected the maximum {optimum}, found"
    if value is None:
        hint = "; taking nothing is allowed" if optimum == 0 else ""
        return _error("false-no-solution", f"{expected} the answer that nothing fits{hint}", line)
    if value > optimum:
        return _error("illegal", f"{expected} {value}, which no legal walk reaches", line)
    return _error("not-optimal", f"{expected} {value}, which is {optimum - value} less", line)


def _step_errors(steps: Sequence[Step], board: Board) -> Iterator[Finding]:
    """Each way in which the steps are no walk from the last cell off the board, or misquote it."""
    first, last = steps[0], steps[-1]
    if first.cell != board.start:
        message = f"expected the steps to begin at cell {board.start}, found cell {first.cell}"
        if first.cell == board.cells:
            message += "; cells count from 0"
        yield _error("illegal", message, first.line)
    landings: list[float] = [step.cell for step in steps[1:]]
    if last.cell >= 0 or last.takes:  # Otherwise it only says where the walk left the board.
        landings.append(
            last.cell - (last.stride or board.leaving_stride(last.cell) or min(board.strides))
        )
    for step, landing in zip(steps, landings, strict=False):
        line, cell, stride = step.line, step.cell, step.cell - landing
        if cell < 0:
            yield _error("illegal", f"cell {cell} is off the board, and the walk is over", line)
        if stride not in board.strides:
            expected = f"expected a move of {listed(board.strides, 'or')} cells to the left"
            yield _error("illegal", f"{expected} from cell {cell}, found one of {stride}", line)
        if step.stride not in (None, stride):
            said = f"the step at cell {cell} says MOVE {step.stride}"
            yield _error("illegal", f"{said}, but the next is at cell {landing}", line)
        item = board.values[cell], board.weights[cell]
        if step.takes and (step.value not in (None, item[0]) or step.weight not in (None, item[1])):
            message = f"expected the value {item[0]} and the weight {item[1]} at cell {cell}"
            yield _error("wrong-value", f"{message}, found another", line)
    if landings[-1] >= 0:
        message = f"expected the steps to leave the board, but they stop at cell {last.cell}"
        yield _error("illegal", message, last.line)


def _cell_errors(taken: Sequence[int], board: Board) -> Iterator[Finding]:
    """Each reason why no walk takes these cells, which are in walking order."""
    for at, (before, cell) in enumerate(pairwise([board.start, *taken])):
        if not 0 <= cell < board.cells:
            yield _error("illegal", f"expected cells from 0 to {board.start}, found {cell}")
        if at and cell == before:
            yield _error("illegal", f"cell {cell} is taken twice")
        if not _is_sum_of_strides(before - cell, board.strides):
            origin = f"cell {before}" if at else f"cell {before}, where the piece starts,"
            moves = listed(board.strides, "or")
            yield _error("illegal", f"no moves of {moves} lead from {origin} to cell {cell}")


def _is_sum_of_strides(distance: int, strides: Sequence[int]) -> bool:
    """Whether some moves cover exactly this distance."""
    reached = {0}
    for length in range(1, distance + 1):
        if any(length - stride in reached for stride in strides):
            reached.add(length)
    return distance in reached


def _error(code: str, message: str, line: int | None = None) -> Finding:
    """A finding on the answer, whose file is not known here."""
    return finding(".", code, message, line)
