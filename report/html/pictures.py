"""Small pictures for a notebook, as SVG on white, which shows on any theme."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from ...puzzles.board import Board
from ...puzzles.flip import label, row_name
from ..text.terminal import printable

if TYPE_CHECKING:
    from ...verify.board_optimum import BoardResult

INK, SOFT, PAPER, MARK, PALE_MARK = "#1b2430", "#7b8696", "#ffffff", "#d55e00", "#fde3cf"
LETTER = 7.3  # The width of a letter, in pixels.
_TOKEN = 26
_MOST_CELLS = 20


class Picture(NamedTuple):
    """An SVG file's bytes, and what they show."""

    svg: bytes
    description: str

    @property
    def address(self) -> str:
        """The picture as an image's source, where no script in it could run."""
        return f"data:image/svg+xml;base64,{b64encode(self.svg).decode()}"


class Canvas:
    """An SVG drawing. Text is escaped as it is added."""

    def __init__(self, width: float, height: float) -> None:
        size = {"width": f"{width:.0f}", "height": f"{height:.0f}"}
        self._root = Element("svg", size, xmlns="http://www.w3.org/2000/svg")
        self._root.set("viewBox", f"0 0 {width:.0f} {height:.0f}")
        self._root.set("style", "font:12px monospace;white-space:pre")
        self.add("rect", width=width, height=height, fill=PAPER)

    def add(self, shape: str, **attributes: object) -> Element:
        """Draw a shape. An attribute's ``_`` stands for ``-``."""
        spelled = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        return SubElement(self._root, shape, spelled)

    def write(self, x: float, y: float, text: object, fill: str = INK, **more: object) -> None:
        """Write one line, centred on a point."""
        more = {"text_anchor": "middle"} | more
        self.add("text", x=x, y=y + 4, fill=fill, **more).text = printable(str(text))

    def picture(self, description: str) -> Picture:
        """The finished drawing."""
        return Picture(tostring(self._root), printable(description))


def of_lights(tokens: str, columns: int, marked: Collection[str]) -> Picture:
    """A flip board with its coordinates, and a frame round each marked token."""
    rows = len(tokens) // columns
    canvas = Canvas((columns + 1.2) * _TOKEN, (rows + 1.2) * _TOKEN)
    for column in range(columns):
        canvas.write((column + 1.5) * _TOKEN, _TOKEN / 2, column + 1, SOFT)
    for row in range(rows):
        canvas.write(_TOKEN / 2, (row + 1.5) * _TOKEN, row_name(row), SOFT)
    for at, token in enumerate(tokens):
        x, y = (at % columns + 1.5) * _TOKEN, (at // columns + 1.5) * _TOKEN
        if label(at, columns) in marked:
            frame = {"x": x - 12, "y": y - 12, "width": 24, "height": 24, "rx": 4}
            canvas.add("rect", **frame, fill=PALE_MARK, stroke=MARK, stroke_width=1.5)
        canvas.add("circle", cx=x, cy=y, r=8, fill=INK if token == "1" else PAPER, stroke=SOFT)
    framed = f" Framed: {' '.join(marked)}." if marked else ""
    return canvas.picture(f"A board of {rows} x {columns} tokens.{framed}")


def of_board_result(result: BoardResult) -> Iterator[Picture]:
    """The board, with the result's walk on it."""
    yield of_walk(result.puzzle, result.path, result.taken)


def of_walk(board: Board, path: Sequence[int], taken: Sequence[int]) -> Picture:
    """The cells where a walk begins, each with its item. The piece moves from right to left."""
    cells = range(max(0, board.cells - _MOST_CELLS), board.cells)
    numbers = [(cell, board.values[cell], board.weights[cell]) for cell in cells]
    wide = max(40, 14 + LETTER * max(len(str(number)) for own in numbers for number in own))
    canvas = Canvas(66 + wide * len(cells), 78)
    heights = 14, 38, 58
    for y, name in zip(heights, ("cell", "value", "weight"), strict=True):
        canvas.write(6, y, name, SOFT, text_anchor="start")
    for at, (cell, own) in enumerate(zip(cells, numbers, strict=True)):
        x, stood_on = 60 + at * wide, cell in path[:_MOST_CELLS]
        canvas.add(
            "rect",
            x=x + 2,
            y=26,
            width=wide - 4,
            height=44,
            rx=4,
            fill=PALE_MARK if cell in taken[:_MOST_CELLS] else PAPER,
            stroke=MARK if stood_on else SOFT,
            stroke_dasharray="none" if stood_on else "3",
        )
        for y, number, fill in zip(heights, own, (SOFT, INK, INK), strict=True):
            canvas.write(x + wide / 2, y, number, fill)
    part = "The board" if cells[0] == 0 else f"The last {len(cells)} of {board.cells:,} cells"
    key = ". The piece starts on the right, stands on solid frames, and takes the filled ones"
    return canvas.picture(f"{part}{key if path else ''}.")
