# TEMPORARY: delete once testing/ uses marking/board/answers.py.
"""Hold someone's answer to a board against the rules and the optimum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from ..formats.text import quoted
from ..puzzles.board import Board
from .board_output import Printed, PrintedStep, read_printed


@dataclass(frozen=True)
class Ruling:
    """``code`` is None for a right answer. ``line`` is in the printed output, counted from 1."""

    code: str | None
    message: str
    line: int | None = None
    value: float | None = None
    taken: tuple[int, ...] | None = None  # None if it gave no walk to check.


_illegal = partial(Ruling, "illegal")


def judge_output(text: str, board: Board, optimum: int | None) -> Ruling:
    """Judge what a program printed. An optimum of None means that nothing fits.

    >>> judge_output("The maximum is 4", Board(9, [5, 9, 4], [2, 4, 3]), 9).code
    'not-optimal'
    """
    printed = read_printed(text)
    if printed.says_infeasible:
        return judge_value(None, optimum, printed.line)
    if printed.value is None:
        found = quoted(text.strip()) if text.strip() else "no output"
        return Ruling("unreadable", f"expected a line that ends with the maximum, found {found}")
    ruling = _judge_printed(printed, printed.value, board, optimum)
    if ruling.code and ruling.line == printed.line and printed.chosen_from:
        source = f"its maximum was read as the last number of {quoted(printed.chosen_from)}"
        return replace(ruling, message=f"{ruling.message}; {source}")
    return ruling


def _judge_printed(printed: Printed, value: float, board: Board, optimum: int | None) -> Ruling:
    """The first fault in the walk, its weight or its sums, or else the ruling on the maximum."""
    if not printed.steps:
        return judge_value(value, optimum, printed.line)

    taken = tuple(step.cell for step in printed.steps if step.takes)
    ruling = (
        next(_step_faults(printed.steps, board), None)
        or _too_heavy(taken, board)
        or next(_sum_faults(printed, value, board), None)
        or judge_value(value, optimum, printed.line)
    )
    return replace(ruling, value=value, taken=taken)


def judge_cells(cells: Sequence[int], board: Board, optimum: int | None) -> Ruling:
    """Judge a list of the cells taken, in any order."""
    taken = tuple(sorted(cells, reverse=True))
    if fault := next(_cell_faults(taken, board), None):
        return replace(fault, taken=taken)
    value = sum(board.values[cell] for cell in taken)
    ruling = _too_heavy(taken, board) or judge_value(value, optimum)
    return replace(ruling, value=value, taken=taken)


def judge_value(value: float | None, optimum: int | None, line: int | None = None) -> Ruling:
    """Judge a maximum alone. A value of None says that nothing fits."""
    if value == optimum:
        right = "nothing fits, as it says" if value is None else f"{value} is the maximum"
        return Ruling(None, right, line, value)
    if value is None:
        message = f"expected the maximum {optimum}, found the answer that nothing fits"
        if optimum == 0:
            message += "; taking nothing is allowed"
        return Ruling("false-no-solution", message, line, value)
    if optimum is None:
        message = f"expected 'infeasible', as no choice of items fits the capacity, found {value}"
        return Ruling("illegal", message, line, value)
    if value > optimum:
        message = f"expected the maximum {optimum}, found {value}, which no legal walk reaches"
        return Ruling("illegal", message, line, value)
    message = f"expected the maximum {optimum}, found {value}, which is {optimum - value} less"
    return Ruling("not-optimal", message, line, value)


def _step_faults(steps: Sequence[PrintedStep], board: Board) -> Iterator[Ruling]:
    """Each way in which the steps are no walk from the last cell off the board."""
    first, last = steps[0], steps[-1]
    if first.cell != board.start:
        expected = f"expected the steps to begin at cell {board.start}, the last one"
        hint = "; cells count from 0" if first.cell == board.cells else ""
        if last.cell == board.start:
            hint = "; they are in reverse order"
        yield _illegal(f"{expected}, found cell {first.cell}{hint}", first.line)
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        if step.cell < 0:
            yield _illegal(f"cell {step.cell} is off the board, and the walk is over", step.line)
        stride = step.stride if following is None else step.cell - following.cell
        if stride is not None and stride not in board.strides:
            expected = f"expected a move of {_strides(board)} cells to the left"
            yield _illegal(f"{expected} from cell {step.cell}, found one of {stride}", step.line)
        if following is not None and step.stride not in (None, stride):
            said = f"the step at cell {step.cell} says MOVE {step.stride}"
            yield _illegal(f"{said}, but the next is at cell {following.cell}", step.line)
    landing = last.cell - (last.stride or board.leaving_stride(last.cell) or 0)
    if landing >= 0:
        message = f"expected the steps to leave the board, but they end on cell {landing}"
        yield _illegal(message, last.line)


def _sum_faults(printed: Printed, claimed: float, board: Board) -> Iterator[Ruling]:
    """Each printed maximum, value or weight that is not what the items taken give."""
    takes = [step for step in printed.steps if step.takes]
    total = sum(board.values[step.cell] for step in takes)
    if total != claimed:
        message = f"it says {claimed}, but the items that its steps take add up to {total}"
        yield Ruling("wrong-value", message, printed.line)
    for step in takes:
        for what, said, true in (
            ("value", step.value, board.values[step.cell]),
            ("weight", step.weight, board.weights[step.cell]),
        ):
            if said not in (None, true):
                message = f"expected the {what} {true} at cell {step.cell}, found {said}"
                yield Ruling("wrong-value", message, step.line)


def _cell_faults(taken: Sequence[int], board: Board) -> Iterator[Ruling]:
    """Each reason why no walk takes these cells, which are in walking order."""
    for cell in taken:
        if not 0 <= cell < board.cells:
            yield _illegal(f"expected cells from 0 to {board.start}, found {cell}")
    for cell, following in pairwise(taken):
        if cell == following:
            yield _illegal(f"cell {cell} is taken twice")
    for cell, following in pairwise([board.start, *taken]):
        if not _is_sum_of_strides(cell - following, board.strides):
            origin = f"cell {cell}" + (", where the piece starts," if cell == board.start else "")
            yield _illegal(f"no moves of {_strides(board)} lead from {origin} to cell {following}")


def _is_sum_of_strides(distance: int, strides: Sequence[int]) -> bool:
    """Whether some moves cover exactly this distance."""
    reached = {0}
    for length in range(1, distance + 1):
        if any(length - stride in reached for stride in strides):
            reached.add(length)
    return distance in reached


def _too_heavy(taken: Sequence[int], board: Board) -> Ruling | None:
    """The ruling against items that pass the capacity, if they do."""
    weight = sum(board.weights[cell] for cell in taken)
    if weight <= board.capacity:
        return None
    return _illegal(f"the items taken weigh {weight}, and the capacity is {board.capacity}")


def _strides(board: Board) -> str:
    """The strides in words, such as "2 or 3"."""
    return " or ".join(map(str, board.strides))
