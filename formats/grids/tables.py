"""A grid as a table of numbers: typed, saved by a spreadsheet or pandas, or as nested lists."""

import re
from functools import partial

from ...puzzles.terrain import Terrain, cost_of_cell, require_size
from ..numbers import real_numbers
from ..reading import Document
from ..rectangles import is_picture_title, rectangle
from ..table import Row, warn_of_unused_lines
from ..words import split_titles

_NUMBERS_AND_HASH = re.compile(r"(?=.*#)(?=.*\d)[#\d\s,;.]*")


def parse_table(document: Document, wall: int) -> Terrain:
    """With a ``wall`` of 1, a free cell is 0. With 0, any other number is the cost of entering."""
    table = document.table()
    titles, rows = split_titles(table.rows, is_picture_title)
    if not rows:
        raise document.error("expected rows of numbers, found none")
    for row in table.blanks:
        if rows[0].number < row.number < rows[-1].number:
            raise row.error("expected one grid, found an empty row; delete it")
    for row in table.comments + table.rows:  # A wall that is drawn as # would pass for a comment.
        if _NUMBERS_AND_HASH.fullmatch(row.head + row.comment):
            raise row.error("expected a number in each cell, found a #")
    require_size(rows[-1].width - 1, len(rows) - 1)
    lines = rectangle(rows, has_costs=wall == 0, is_data=document.reading.skip is not None)
    row_with: dict[str, Row] = {}  # Each spelling is read once, and blamed where it first stands.
    for row, cells in lines.items():
        for cell in dict.fromkeys(cells):
            row_with.setdefault(cell, row)
    numbers = real_numbers("a cell", row_with, check=partial(cost_of_cell, wall=wall))
    warn_of_unused_lines(titles)
    return Terrain.from_numbers([[*map(numbers.get, cells)] for cells in lines.values()], wall)
