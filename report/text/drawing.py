"""Flip boards drawn in text, with their coordinates."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rich.console import Console, ConsoleOptions
from rich.text import Text

from ...puzzles.flip import label, row_name


class Drawing(NamedTuple):
    """A board with some labels marked. A terminal spells it out, and a notebook makes a picture."""

    tokens: str
    columns: int
    marked: Collection[str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        """Black tokens are filled, white ones are dots, and the marked ones stand in brackets."""
        black, white = "#." if options.ascii_only else "●·"
        columns, marked = self.columns, set(self.marked)
        margin = len(row_name(len(self.tokens) // columns - 1))
        header = "".join(f"{column + 1:>2} " for column in range(columns))
        picture = Text()
        picture.append(" " * (margin + 3) + header, "dim")
        for at, token in enumerate(self.tokens):
            if at % columns == 0:
                picture.append(f"\n  {row_name(at // columns):>{margin}} ", "dim")
            face = black if token == "1" else white
            if label(at, columns) in marked:
                picture.append(f"[{face}]", "bold cyan")
            else:
                picture.append(f" {face} ")
        yield picture
