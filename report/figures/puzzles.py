"""Drawings of a flip board, of a walk on a board, and of any problem's states."""

import math
from collections.abc import Collection, Sequence

from ...puzzles.board import Board
from ...puzzles.flip import label, row_name
from .canvas import INK, LINE, MARK, PALE_MARK, PAPER, SOFT, Canvas, cut, text_width

_WIDTH = 720
_TOKEN = 26
_CELLS_IN_A_ROW, _ROW = 20, 78
_MOST_STATES, _MOST_STATE_LINES, _WIDEST_STATE = 40, 20, 60


def of_lights(tokens: str, columns: int, marked: Collection[str]) -> Canvas:
    """A flip board with its coordinates, and a frame round each marked token."""
    rows = len(tokens) // columns
    framed = f" Framed: {' '.join(marked)}." if marked else ""
    size = complex(columns + 1.2, rows + 1.2) * _TOKEN
    canvas = Canvas(size, f"A board of {rows} x {columns} tokens.{framed}")
    for column in range(columns):
        canvas.write(complex(column + 1.5, 0.5) * _TOKEN, column + 1, SOFT)
    for row in range(rows):
        canvas.write(complex(0.5, row + 1.5) * _TOKEN, row_name(row), SOFT)
    for at, token in enumerate(tokens):
        middle = complex(at % columns + 1.5, at // columns + 1.5) * _TOKEN
        if label(at, columns) in marked:
            canvas.box(middle, 12 + 12j, fill=PALE_MARK, stroke=MARK, width=1.5)
        canvas.box(middle, 8 + 8j, fill=INK if token == "1" else PAPER, stroke=SOFT, radius=8)
    return canvas


def of_walk(board: Board, path: Sequence[int], taken: Sequence[int], rows: int = 1) -> Canvas:
    """The cells where a walk begins, each with its item. The piece moves from right to left."""
    cells = range(max(0, board.cells - rows * _CELLS_IN_A_ROW), board.cells)
    stood_on, took = set(path[: len(cells)]), set(taken[: len(cells)])
    numbers = [(cell, board.values[cell], board.weights[cell]) for cell in cells]
    wide = max(40, 14 + max(text_width(str(number)) for own in numbers for number in own))
    part = "The board" if cells[0] == 0 else f"The last {len(cells)} of {board.cells:,} cells"
    key = ". The piece starts on the last cell, stands on solid frames, and takes the filled ones"
    across, down = min(len(cells), _CELLS_IN_A_ROW), math.ceil(len(cells) / _CELLS_IN_A_ROW)
    canvas = Canvas(complex(66 + wide * across, _ROW * down), f"{part}{key if path else ''}.")
    heights = 14j, 38j, 58j
    for at, (cell, own) in enumerate(zip(cells, numbers, strict=True)):
        top = complex(60 + (at % across + 0.5) * wide, at // across * _ROW)
        for y, name in zip(heights, ("cell", "value", "weight"), strict=True):
            if at % across == 0:
                canvas.write(6 + 1j * top.imag + y, name, SOFT, centred=False)
        fill, stroke = PALE_MARK if cell in took else PAPER, MARK if cell in stood_on else SOFT
        half = complex(wide / 2 - 2, 22)
        canvas.box(top + 48j, half, fill=fill, stroke=stroke, dashed=cell not in stood_on)
        for y, number, colour in zip(heights, own, (SOFT, INK, INK), strict=True):
            canvas.write(top + y, number, colour)
    return canvas


def of_states(path: Sequence[str]) -> Canvas:
    """A path's states as the problem prints them, each in a box, in rows."""
    states = [
        [cut(line, _WIDEST_STATE) for line in _first(state.splitlines(), _MOST_STATE_LINES)]
        for state in path[:_MOST_STATES]
    ]
    wide = 16 + max((text_width(line) for state in states for line in state), default=0)
    high = 10 + LINE * max(map(len, states))
    across = max(1, min(len(states), int(_WIDTH // (wide + 20))))
    size = complex(across * (wide + 20), math.ceil(len(states) / across) * (high + 8))
    which = "The" if len(states) == len(path) else f"The first {len(states)} of the {len(path):,}"
    canvas, half = Canvas(size, f"{which} states from the start on."), complex(wide, high) / 2
    for at, state in enumerate(states):
        corner = complex(4 + at % across * (wide + 20), 4 + at // across * (high + 8))
        canvas.box(corner + half, half, stroke=SOFT)
        for row, line in enumerate(state):
            canvas.write(corner + complex(8, 12 + row * LINE), line, centred=False)
        if at < len(path) - 1:
            canvas.write(corner + complex(wide + 9, high / 2), "→", MARK)
    return canvas


def _first(lines: list[str], most: int) -> list[str]:
    """The lines, with dots for any that are left out."""
    return lines if len(lines) <= most else [*lines[: most - 1], "..."]
