"""Sliding puzzles: N x N numbers on one line or as N rows, or a table's column ``tiles``."""

from collections.abc import Iterator

from ..puzzles.errors import InputError, flag
from ..puzzles.tiles import SlidingPuzzle, check_tiles
from ..puzzles.words import listed
from .columns import INDEX, Schema, cells_by_name, split_table
from .numbers import whole_number, whole_numbers
from .reading import Document
from .table import Row

_SCHEMA = Schema(
    {"tiles": "tiles", "optimal": r"optim(al|um)( \w+)?", "goal": "goal.*", "-": INDEX},
    needed=["tiles"],
)


def parse_tiles(document: Document, solved: SlidingPuzzle) -> list[SlidingPuzzle]:
    """The puzzles of a file. They have the side and the goal of ``solved``."""
    document.reading.allow_only("sliding puzzles", "columns")
    _, columns, rows = split_table(document, _SCHEMA, f"a puzzle of {len(solved.goal)} numbers")
    if "goal" in columns:
        raise document.error(f"a column cannot set the goal; remove it, and give {flag('goal')}")
    if len(columns) < 2:
        return list(_of_plain_rows(rows, solved))
    return [_of_table_row(row, columns, solved) for row in rows]


def _of_plain_rows(rows: list[Row], solved: SlidingPuzzle) -> Iterator[SlidingPuzzle]:
    """Each line is a whole puzzle, or one row of it."""
    side, count = solved.side, len(solved.goal)
    tiles: list[int] = []
    for row in rows:
        with row.blamed():
            numbers = whole_numbers("tiles", row.text)
            sizes = [side] if tiles else [side, count]
            if len(numbers) not in sizes:
                raise InputError(
                    f"tiles: expected {listed(sizes, 'or')} numbers in a line, found {len(numbers)}"
                )
            tiles += numbers
            check_tiles("tiles", tiles, count)
        if len(tiles) == count:
            yield SlidingPuzzle(tiles, solved.goal)
            tiles = []
    if tiles:
        raise rows[-1].error(f"the last puzzle has {len(tiles) // side} of its {side} rows")


def _of_table_row(row: Row, columns: list[str], solved: SlidingPuzzle) -> SlidingPuzzle:
    """The tiles fill one cell, or one cell each where the table's own separator parts them."""
    cells, at, count = row.cells, columns.index("tiles"), len(solved.goal)
    with row.blamed():
        if len(cells) == len(columns) - 1 + count:
            cells[at : at + count] = [" ".join(cells[at : at + count])]
        named = cells_by_name(columns, cells)
        tiles = whole_numbers("tiles", named.get("tiles", ""))
        optimal = named.get("optimal")
        if len(tiles) != count:
            raise InputError(f"tiles: expected {count} numbers, found {len(tiles)}")
        published = whole_number("optimal", optimal) if optimal else None
        return SlidingPuzzle(tiles, solved.goal, published=published)
