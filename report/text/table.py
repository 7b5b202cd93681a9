"""A table of results, for the terminal, a notebook or a page, and the words for its cells."""

from typing import Any, NamedTuple

import rich.table
from rich import box
from rich.text import Text

from .terminal import printable

# The columns of words, by their headings. All others hold numbers.
_WORDS = {
    "algorithm",
    "author",
    "check",
    "constraint",
    "mean h / distance",
    "method",
    "outcome",
    "result",
    "run",
    "search",
    "status",
    "verdict",
}
# A terminal's colours for the cells under "verdict" and "check".
_COLOURS = {
    "optimal": "green",
    "longer": "yellow",
    "missed": "red",
    "unchecked": "yellow",
    "pass": "green",
    "FAIL": "bold red",
    "-": "bold red",
}


class Table(NamedTuple):
    """Cells of text, counts or None. The title stands above them, and the notes below."""

    headings: list[str]
    rows: list[list[Any]]
    title: str = ""
    notes: list[str] = []  # noqa: RUF012

    def __rich__(self) -> rich.table.Table:
        """The cells as a terminal shows them. On a narrow screen they fold, and hide nothing."""
        table = rich.table.Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
        )
        for heading in self.headings:
            table.add_column(heading, justify=side_of(heading), overflow="fold")
        for row in self.rows:
            table.add_row(*map(_coloured, self.headings, row))
        return table


def side_of(heading: str) -> Any:
    """Words are set flush left, and numbers flush right."""
    return "left" if heading in _WORDS else "right"


def figure(cell: object, layout: str = ",") -> str:
    """A cell as text: words as they are, a number in this layout, and a dash for None."""
    if isinstance(cell, str):
        return cell
    return "-" if cell is None else format(cell, layout)


def never_zero(mean: float | None, decimals: int) -> str:
    """A mean that shows as 0 only if every run had 0."""
    least = 10**-decimals
    if mean and mean < least:
        return f"<{least}"
    return figure(mean, f",.{decimals}f")


def out_of(count: int, total: int) -> str:
    """A count beside its total, or a dash where there was nothing to count."""
    return f"{count:,}/{total:,}" if total else "-"


def _coloured(heading: str, cell: Any) -> Text:
    """A cell as plain text, never markup, with the colour of a verdict."""
    colour = _COLOURS.get(cell, "") if heading in ("verdict", "check") else ""
    return Text(printable(figure(cell)), colour)
