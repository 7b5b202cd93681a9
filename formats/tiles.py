"""Sliding puzzles: N x N numbers on one line or as N rows, or a table's column ``tiles``."""

from collections.abc import Iterator

from ..puzzles.errors import InputError, flag
from ..puzzles.tiles import SlidingPuzzle, check_tiles
from .numbers import whole_number, whole_numbers
from .reading import Document
from .table import SPACES, Row, separator_of, warn_of_unused_columns, warn_of_unused_lines
from .words import INDEX, meaning, split_titles, with_index

_COLUMNS = {"tiles": "tiles", "optimal": "optim(al|um)( \\w+)?", "goal": "goal.*", "-": INDEX}


def parse_tiles(document: Document, solved: SlidingPuzzle) -> list[SlidingPuzzle]:
    """The puzzles of a file. They have the side and the goal of ``solved``."""
    reading, rows = document.reading, document.table().rows
    reading.allow_only("sliding puzzles", "columns")
    columns = _columns_of(reading.column_names())
    reading.require_columns(columns, "tiles, and perhaps optimal")
    titles, rows = split_titles(rows)
    for at, title in enumerate(titles):
        if header := _header_in(title):
            titles, rows = titles[:at], titles[at + 1 :] + rows
            for row in rows:  # The tiles may have a separator of their own.
                row.separator = title.separator
            columns = columns or with_index(header, rows)
            break
    if not rows:
        raise document.error(f"expected a puzzle of {len(solved.goal)} numbers, found none")
    if "goal" in columns:
        raise document.error(f"a column cannot set the goal; remove it, and give {flag('goal')}")
    warn_of_unused_lines(titles)
    if len(columns) < 2:
        return list(_of_plain_rows(rows, solved))
    used = [at for at, name in enumerate(columns) if name in _COLUMNS]
    warn_of_unused_columns(columns, rows, used)
    return [_of_table_row(row, columns, solved) for row in rows]


def _header_in(title: Row) -> list[str]:
    """The columns, if this line is a header. "Sliding tiles" is none."""
    title.separator = separator_of([title])
    columns = _columns_of(title.cells)
    return columns if title.separator != SPACES or {*columns} <= _COLUMNS.keys() else []


def _columns_of(names: list[str]) -> list[str]:
    """A header with our own names for the columns, if one of them is ``tiles``."""
    columns = [meaning(name, _COLUMNS) or name for name in names]
    return columns if columns.count("tiles") == 1 else []


def _of_plain_rows(rows: list[Row], solved: SlidingPuzzle) -> Iterator[SlidingPuzzle]:
    """Each line is a whole puzzle, or one row of it."""
    side, count = solved.side, len(solved.goal)
    tiles: list[int] = []
    for row in rows:
        with row.blamed():
            numbers = whole_numbers("tiles", row.text)
            if len(numbers) != side and (tiles or len(numbers) != count):
                expected = f"a row of {side}" if tiles else f"a row of {side} or all {count}"
                raise InputError(f"tiles: expected {expected} numbers, found {len(numbers)}")
            tiles += numbers
            check_tiles("tiles", tiles, count)
        if len(tiles) == count:
            yield SlidingPuzzle(tiles, solved.goal)
            tiles = []
    if tiles:
        raise rows[-1].error(f"the last puzzle has {len(tiles) // side} of its {side} rows")


def _of_table_row(row: Row, columns: list[str], solved: SlidingPuzzle) -> SlidingPuzzle:
    """The tiles fill one cell, or one cell each where the table's own separator parts them."""
    cells, at, count = list(row.cells), columns.index("tiles"), len(solved.goal)
    with row.blamed():
        if len(cells) == len(columns) - 1 + count:
            cells[at : at + count] = [" ".join(cells[at : at + count])]
        if len(cells) > len(columns):
            raise InputError(f"expected {len(columns)} cells, found {len(cells)}")
        named = dict(zip(columns, cells, strict=False))
        tiles, optimal = whole_numbers("tiles", named.get("tiles", "")), named.get("optimal")
        if len(tiles) != count:
            raise InputError(f"tiles: expected {count} numbers, found {len(tiles)}")
        published = whole_number("optimal", optimal) if optimal else None
        return SlidingPuzzle(tiles, solved.goal, published=published)
