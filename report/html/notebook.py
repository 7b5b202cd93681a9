"""A notebook's cell as a terminal: what a printer shows on it becomes HTML."""

from collections.abc import Iterable
from io import StringIO
from typing import Any

from rich.console import RenderableType
from rich.table import Table

from ..figures.puzzles import of_lights
from ..text.drawing import Drawing
from ..text.terminal import Terminal, first_lines, printable
from .pictures import of_canvas

MOST_LINES = 300


class Cell(Terminal):
    """Keeps ``blocks`` for page/notebook.html: a text, and then a table or a picture, in turn."""

    def __init__(self) -> None:
        super().__init__(StringIO(), StringIO())
        self.blocks: list[Any] = [""]

    def show(self, *parts: RenderableType) -> None:
        """Add each part as what it is."""
        for part in parts:
            if isinstance(part, Table):
                rows = zip(*(column.cells for column in part.columns), strict=True)
                self.blocks += {"columns": part.columns, "rows": rows}, ""
            elif isinstance(part, Drawing):
                self.blocks += of_canvas(of_lights(*part.board)), ""
            else:
                self.blocks[-1] += f"{printable(part) if isinstance(part, str) else part}\n"

    def lines(self, lines: Iterable[str]) -> None:
        """Add the first of these lines. There may be millions, and the rest are never made."""
        self.show(*first_lines(lines, MOST_LINES, "... print() gives the rest."))
