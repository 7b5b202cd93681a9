"""Misreadings of the board's rules, known by the answers that they lead to."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ....puzzles.board import Board
from ....solve.board import solve_board

_LEAST_EVIDENCE = 20  # Fewer answers than this could agree with a misreading by chance.


def maximum(board: Board, **changes: Any) -> int | None:
    """The board's maximum by the table, after any changes to its fields. None if nothing fits."""
    return solve_board(replace(board, **changes), method="dp").value


def _without(board: Board, cell: int) -> Board:
    """The board with a worthless, weightless item on this cell."""
    values, weights = list(board.values), list(board.weights)
    values[cell] = weights[cell] = 0
    return replace(board, values=values, weights=weights)


def _always_taking_the_start(board: Board) -> int | None:
    """The maximum if the first item had to be taken whenever it fits."""
    value, weight = board.values[-1], board.weights[-1]
    if weight > board.capacity:
        return maximum(board)
    rest = maximum(_without(board, -1), capacity=board.capacity - weight)
    return value + (rest or 0)


_MISREADINGS: dict[str, Callable[[Board], int | None]] = {
    "the weight had to stay below the capacity. It may equal it: compare with <=": lambda board: (
        maximum(board, capacity=board.capacity - 1)
    ),
    "the capacity were 1 larger. Look for an off-by-one": lambda board: maximum(
        board, capacity=board.capacity + 1
    ),
    "there were no capacity. Refuse a choice that weighs more": lambda board: maximum(
        board, weights=[0] * board.cells
    ),
    "every move were 2 cells. Try other strides, such as moves of 3": partial(maximum, strides=[2]),
    "every move were 3 cells. Try other strides, such as moves of 2": partial(maximum, strides=[3]),
    "any cell could follow any other. For the plain knapsack, add --strides 1": partial(
        maximum, strides=[1]
    ),
    "the piece started on cell 0. It starts on the last cell and moves left": lambda board: maximum(
        board, values=board.values[::-1], weights=board.weights[::-1]
    ),
    "the piece started past the last cell. It starts on it": lambda board: maximum(
        board, values=[*board.values, 0], weights=[*board.weights, 0]
    ),
    "cell 0 were off the board. The walk ends only below 0": lambda board: maximum(
        _without(board, 0)
    ),
    "the item on the starting cell could not be taken. It can": lambda board: maximum(
        _without(board, -1)
    ),
    "the item on the starting cell had to be taken. It may be left": _always_taking_the_start,
}


def misreading(answers: Mapping[Board, float]) -> str | None:
    """Advice, if one wrong rule gives every one of these answers."""
    if len(answers) >= _LEAST_EVIDENCE:
        for rule, solve in _MISREADINGS.items():
            if all(solve(board) == value for board, value in answers.items()):
                return f"All {len(answers):,} of its values would be right if {rule}."
    return None
