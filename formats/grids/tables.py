"""A grid as a table of numbers: typed, saved by a spreadsheet or pandas, or as nested lists."""

import re

from ...puzzles.terrain import Terrain, cost_of_cell, require_size
from ..numbers import real_number, refuse_thousands_points
from ..reading import Document
from ..rectangles import has_size, is_picture_title, rectangle
from ..table import warn_of_unused_lines
from ..words import split_titles, two_readings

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
    require_size(len(rows[-1].cells) - 1, len(rows) - 1)
    has_costs, is_data = wall == 0, document.reading.skip is not None
    lines = rectangle(rows, has_costs, is_data)
    if has_costs and not is_data and has_size(rows) and len(lines[0].cells) == 2:
        raise two_readings(rows[0], "the size of the grid")
    row_with = {cell: row for row, cells in reversed(lines) for cell in set(cells)}
    refuse_thousands_points("a cell", [(row, cell) for cell, row in row_with.items()])
    numbers = {}
    for cell, row in row_with.items():  # Each spelling is read once.
        with row.blamed():
            numbers[cell] = real_number("a cell", cell)
            cost_of_cell(numbers[cell], wall)
    warn_of_unused_lines(titles)
    return Terrain.from_numbers([[*map(numbers.get, cells)] for _, cells in lines], wall)
