"""A table's columns, as its header or ``--columns`` names them."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..puzzles.errors import InputError, warn
from ..puzzles.words import listed
from .numbers import is_running_count
from .reading import Document
from .table import SPACES, SPREADSHEET_ERROR, Row, separator_of, split_cells, warn_of_unused_lines
from .words import Vocabulary, is_title, meaning, split_titles

INDEX = "|index|idx|id|i|no|unnamed 0"  # What an index column is called.
# A row of units has no number or spreadsheet's error, and does not end in an empty cell.
_UNITS = re.compile(rf"(?!.*{SPREADSHEET_ERROR})\D*[^\d\s,;]")


class Schema(NamedTuple):
    """The columns that one kind of table may have, with their spellings, and those it must have."""

    known: Vocabulary
    needed: list[str]

    def columns(self, names: Sequence[str]) -> list[str]:
        """A header in our own names; or nothing, unless it has each needed column once."""
        columns = [meaning(name, self.known) or name for name in names]
        return columns if all(columns.count(name) == 1 for name in self.needed) else []

    def is_header(self, row: Row) -> bool:
        """Whether a row names the needed columns. Prose such as "Sliding tiles" does not."""
        separator = separator_of([row])
        columns = self.columns(split_cells(row.head, separator)) if is_title(row) else []
        known = [name for name in columns if name in self.known]
        return 2 * len(known) > (len(columns) if separator == SPACES else 0)


def split_table(
    document: Document, schema: Schema, expected: str, is_prose: Callable[[Row], bool] = is_title
) -> tuple[list[Row], list[str], list[Row]]:
    """The titles, the columns and the rows of a file of puzzles. It need not name any columns.

    ``expected`` describes a puzzle, for the refusal of a file that has none.
    """

    def is_note(row: Row) -> bool:
        """Whether a row below the header has units, or is a title too short to be a puzzle."""
        if _UNITS.fullmatch(row.head):
            return not schema.is_header(row)
        return is_prose(row) and row.width < len(schema.needed)

    names = document.reading.column_names(schema.columns, listed(schema.needed))
    titles, rows = split_titles(
        document.table().rows, lambda row: is_prose(row) and not schema.is_header(row)
    )
    if rows and schema.is_header(rows[0]):
        separator = separator_of(rows[:1])  # A puzzle in one cell may have another.
        for row in rows:
            row.separator = separator
        names = names or rows[0].cells
        notes, rows = split_titles(rows[1:], is_note)
        titles += notes
    if not rows:
        raise document.error(f"expected {expected}, found none")
    columns = names and schema.columns(with_index(names, rows))
    warn_of_unused_lines(titles)
    warn_of_unused_columns(columns, rows, schema.known)
    return titles, columns, rows


def with_index(names: list[str], rows: Sequence[Row]) -> list[str]:
    """A header with an empty name for the index, if it has none, as R's and a printed frame's."""
    is_short = all(row.width == len(names) + 1 for row in rows)
    return ["", *names] if is_short and is_running_count([row.first for row in rows]) else names


def cells_by_name(names: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    """A row's cells under the names of their columns. The row may end early."""
    if len(cells) > len(names):
        raise InputError(f"expected {len(names)} cells, found {len(cells)}")
    return dict(zip(names, cells, strict=False))


def warn_of_unused_columns(
    names: Sequence[str], rows: Sequence[Row], used: Collection[str]
) -> None:
    """Name each other column that is not empty. An unnamed index and a ``-`` need no word."""
    for at, name in enumerate(names):
        if name not in ("", "-", *used) and any(row.cell(at) for row in rows):
            warn(f"{rows[0].source}: this column is not used: {name}")
