"""A board's answer as text: its value and each step of the walk, or what its certificate proves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from ...puzzles.board import Walk
from .constraints import show_constraints
from .terminal import Parts

if TYPE_CHECKING:
    from ...solve.board import BoardResult
    from ...solve.confirmation import Confirmation


def show_board(result: BoardResult) -> Parts:
    """The answer, in the words that the course's board program prints."""
    yield _headline(result)
    yield _steps(result)
    yield from show_constraints(result, result.value, _walk)


def show_model_result(result: BoardResult) -> Parts:
    """An extended model's answer, which claims nothing about the plain board."""
    if result.status == "infeasible":
        headline = "No walk meets the model's constraints"
    elif result.status == "unknown":
        headline = "No walk that meets the model's constraints was found yet"
    elif result.bound is None:
        best = "the best" if result.status == "optimal" else "not proved the best"
        headline = f"This walk has the value {result.value}, and is {best} by the model's objective"
    else:
        headline = f"{_headline(result)}, under the model's constraints"
    yield headline
    yield _steps(result)


def show_confirmation(result: Confirmation, file: str | None = None) -> Parts:
    """What a certificate proves, and of whose board; or why it was refused."""
    if not result.confirmed:
        yield f"Not confirmed: {result.reason}"
        return
    if result.puzzle is None:
        whose = "inside the certificate. Add FILE to hold it against yours"
    else:
        whose = f"of {file}" if file and file != "-" else "that was given"
    yield from (f"Confirmed: {result.reason}", f"This is the board {whose}.")


def _walk(walk: Walk) -> str:
    """One of several walks, on one line."""
    taken, path = (" ".join(map(str, cells)) for cells in (walk.taken, walk.path))
    return f"take {taken or 'nothing'}, on the path {path}"


def _steps(result: BoardResult) -> Iterator[str]:
    """A line for each cell of the walk, if there is one."""
    if not result.path:
        return
    yield "Steps:"
    board, taken = result.puzzle, set(result.taken)
    for cell, following in zip_longest(result.path, result.path[1:]):
        stride = board.leaving_stride(cell) if following is None else cell - following
        take = ""
        if cell in taken:
            item = f"Value: {board.values[cell]}. Weight: {board.weights[cell]}"
            take = f"TAKE the item here ({item}). "
        yield f"Now at cell index {cell}. {take}MOVE {stride} cells to the left."
    yield "Out of Board. Done."


def _headline(result: BoardResult) -> str:
    """The value, and how much of it is proved."""
    match result.status:
        case "optimal":
            return f"The maximum value that could be taken is {result.value}"
        case "feasible":
            return f"The best value found is {result.value}; the proved bound is {result.bound}"
        case "infeasible" if result.where:
            return "No walk fits the capacity and meets the constraints"
        case "infeasible":
            return (
                "The board is infeasible: no choice of items fits the capacity "
                f"{result.puzzle.capacity}"
            )
        case "unknown":
            return f"No choice that fits was found yet; the proved bound is {result.bound}"
