"""A notebook's cell as a terminal: what a printer shows on it becomes HTML."""

from collections.abc import Iterable
from io import StringIO
from itertools import islice
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ..figures.puzzles import of_lights
from ..text.drawing import Drawing
from ..text.terminal import Terminal, printable
from .pictures import Picture
from .templates import render

MOST_LINES = 300


class Cell(Terminal):
    """Keeps lines as lines, tables as tables and drawn boards as pictures."""

    def __init__(self) -> None:
        super().__init__(StringIO(), StringIO())
        self._blocks: list[dict[str, Any]] = [{"lines": []}]

    def show(self, *parts: RenderableType) -> None:
        """Add each part as what it is."""
        for part in parts:
            if isinstance(part, Table):
                rows = zip(*(column.cells for column in part.columns), strict=True)
                self._blocks.append({"columns": part.columns, "rows": list(rows)})
            elif isinstance(part, Drawing):
                self._blocks.append(
                    {"picture": Picture.of(of_lights(part.tokens, part.columns, part.marked))}
                )
            else:
                self._add_line(part.plain if isinstance(part, Text) else printable(str(part)))

    def lines(self, lines: Iterable[str]) -> None:
        """Add the first of these lines. There may be millions, and the rest are never made."""
        first = list(islice(lines, MOST_LINES + 1))
        self.show(*first[:MOST_LINES])
        if len(first) > MOST_LINES:
            self.show("... print() gives the rest.")

    def html(self, pictures: Iterable[Picture], warnings: Iterable[str]) -> str:
        """All that was shown, with the warnings above it and the pictures below."""
        return render(
            "notebook.html",
            warnings=map(printable, warnings),
            blocks=self._blocks,
            pictures=pictures,
        )

    def _add_line(self, line: str) -> None:
        """Lines in a row share a block. A blank line ends it, as blocks have margins."""
        if not line or "lines" not in self._blocks[-1]:
            self._blocks.append({"lines": []})
        if line:
            self._blocks[-1]["lines"].append(line)
