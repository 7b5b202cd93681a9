"""A notebook's cell as a terminal: what a printer shows on it becomes HTML."""

from collections.abc import Iterable
from io import StringIO
from itertools import islice
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..text.drawing import Drawing
from ..text.terminal import Terminal, printable
from .pictures import Picture, of_lights
from .templates import render

MOST_LINES = 300  # And rows of tables. A walk can have a million steps.
_COLOURS = {"green": "#2a8f50", "red": "#dc3c46", "yellow": "#b07d00"}  # For light and dark themes.
_STYLES = Console(file=StringIO(), force_jupyter=False)  # It only looks styles up.

Span = tuple[str, str]  # Some text, and its CSS.


class Cell(Terminal):
    """Keeps lines as lines, tables as tables and drawn boards as pictures."""

    def __init__(self) -> None:
        super().__init__(StringIO(), StringIO())
        self._blocks: list[dict[str, Any]] = []
        self._room = MOST_LINES  # It goes below 0 once something is left out.

    def show(self, *parts: RenderableType) -> None:
        """Add each part, while there is room."""
        for part in parts:
            if self._room < 0:
                break
            if isinstance(part, Table):
                self._add_table(part)
            elif isinstance(part, Drawing):
                self._blocks.append({"picture": of_lights(part.tokens, part.columns, part.marked)})
            elif self._fitting([part]):
                self._add_line(_spans(part))

    def lines(self, lines: Iterable[str]) -> None:
        """Add plain lines. Those that have no room are never made."""
        for line in self._fitting(lines):
            self._add_line(_spans(line))

    def html(self, pictures: Iterable[Picture], warnings: Iterable[str]) -> str:
        """All that was shown, with the warnings above it and the pictures below."""
        return render(
            "notebook.html",
            warnings=[printable(warning) for warning in warnings],
            blocks=self._blocks,
            cut=self._room < 0,
            pictures=list(pictures),
        )

    def _fitting(self, items: Iterable[Any]) -> list[Any]:
        """As many of the items as there is room for."""
        room = max(0, self._room)
        taken = list(islice(items, room + 1))
        self._room -= len(taken)
        return taken[:room]

    def _add_line(self, spans: list[Span]) -> None:
        """Lines in a row share a block. Blocks have margins, so none begins with a blank line."""
        if self._blocks and "lines" in self._blocks[-1]:
            self._blocks[-1]["lines"].append(spans)
        elif spans:
            self._blocks.append({"lines": [spans]})

    def _add_table(self, table: Table) -> None:
        """The table's headings, its cells, and the side that each column is set to."""
        rows = zip(*(column.cells for column in table.columns), strict=True)
        self._blocks.append(
            {
                "columns": [(str(column.header), column.justify) for column in table.columns],
                "rows": [list(map(_spans, row)) for row in self._fitting(rows)],
            }
        )


def _spans(part: RenderableType) -> list[Span]:
    """A line, cut where its style changes."""
    text = Text.assemble(part if isinstance(part, Text) else printable(str(part)))
    spans = []
    for words, style, _ in text.render(_STYLES, end=""):
        colour = style and style.color and _COLOURS.get(style.color.name)
        bold = "font-weight:bold;" if style and style.bold else ""
        spans.append((words, bold + (f"color:{colour}" if colour else "")))
    return [span for span in spans if span[0]]
