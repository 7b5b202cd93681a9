"""Drawings of a flip board, of a walk on a board, and of any problem's states."""

from collections.abc import Collection, Sequence
from typing import Any

from ...puzzles.board import Board
from ...puzzles.flip import label, row_name
from ..text.terminal import first_lines, shortened
from .canvas import INK, MARK, PALE_MARK, PAPER, SOFT, Box, Canvas, arranged, of_text

_WIDTH = 720
_TOKEN = 26
_MOST_CELLS = 100
_MOST_STATES, _MOST_STATE_LINES, _WIDEST_STATE = 40, 20, 60


def of_lights(tokens: str, columns: int, marked: Collection[str]) -> Canvas:
    """A flip board with its coordinates, and a frame round each marked token."""
    rows = len(tokens) // columns
    size = complex(columns + 1.2, rows + 1.2) * _TOKEN
    canvas = Canvas(size, f"A board of {rows} x {columns} tokens.")
    for at, token in enumerate(tokens):
        row, column = divmod(at, columns)
        middle = complex(column + 1.5, row + 1.5) * _TOKEN
        if row == 0:
            canvas.write(middle - 1j * _TOKEN, column + 1, SOFT)
        if column == 0:
            canvas.write(middle - _TOKEN, row_name(row), SOFT)
        if label(at, columns) in marked:
            canvas.box(middle, 12 + 12j, fill=PALE_MARK, stroke=MARK, width=1.5)
        canvas.box(middle, 8 + 8j, fill=INK if token == "1" else PAPER, stroke=SOFT, radius=8)
    return canvas


def of_walk(board: Board, path: Sequence[int], taken: Sequence[int]) -> Canvas:
    """The cells where a walk begins, each with its item. The piece moves from right to left."""
    cells = range(board.cells)[-_MOST_CELLS:]
    path, taken = path[:_MOST_CELLS], taken[:_MOST_CELLS]
    boxes = [
        _boxed(
            [f"cell   {cell}", f"value  {board.values[cell]}", f"weight {board.weights[cell]}"],
            fill=PALE_MARK if cell in taken else PAPER,
            stroke=MARK if cell in path else SOFT,
            width=3 if cell in path else 1,
        )
        for cell in cells
    ]
    part = "The board" if cells[0] == 0 else f"The last {len(cells)} of {board.cells:,} cells"
    key = "The piece starts on the last cell, stands on thick frames, and takes the filled ones."
    return arranged(boxes, _WIDTH, f"{part}. {key}")


def of_states(path: Sequence[str]) -> Canvas:
    """A path's states as the problem prints them, each in a box, in rows."""
    boxes = []
    for state in path[:_MOST_STATES]:
        lines = (shortened(line, _WIDEST_STATE) for line in state.splitlines())
        boxes.append(_boxed(first_lines(lines, _MOST_STATE_LINES), stroke=SOFT))
    which = f"The first {_MOST_STATES} of the {len(path):,}" if path[_MOST_STATES:] else "The"
    return arranged(boxes, _WIDTH, f"{which} states from the start on, row by row.")


def _boxed(lines: Sequence[str], **look: Any) -> Canvas:
    """Lines of text in a box."""
    canvas = of_text(lines)
    canvas.shapes.insert(0, Box((3 + 3j, canvas.size - (3 + 3j)), **look))
    return canvas
