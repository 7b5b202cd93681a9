"""A grid as a table of numbers: typed, saved by a spreadsheet or pandas, or as nested lists."""

from ...puzzles.errors import InputError
from ...puzzles.terrain import Terrain, cost_of_cell, require_size
from ..numbers import is_real, real_number, refuse_thousands_points
from ..reading import Document
from ..rectangles import opens_a_list, rectangles
from ..table import warn_of_unused_lines
from ..words import is_title, two_readings


def parse_table(document: Document, wall: int) -> Terrain:
    """With a ``wall`` of 1, a free cell is 0. With 0, any other number is the cost of entering."""
    rows, titles = document.table().rows, []
    while rows and is_title(rows[0]) and not opens_a_list(rows[0]) and "V1" not in rows[0].cells:
        titles.append(rows.pop(0))
    if not rows:
        raise InputError(f"{document.source}: expected rows of numbers, found none")
    for title in titles:  # With a mistyped cell, the first row would pass for one.
        if len(title.cells) == len(rows[0].cells) and any(map(is_real, title.cells)):
            raise title.refusal("a number in each cell", "put # before a note")
    with rows[0].blamed():
        require_size(len(rows[-1].cells) - 1, len(rows) - 1)
    is_data = document.reading.skip is not None
    lines, *others = rectangles(rows, has_costs=wall == 0, is_data=is_data)
    if others:
        raise rows[0].refusal("one grid", "this is a list of several")
    if wall == 0 and not is_data and lines[0].cells == [str(len(lines) - 1), "2"]:
        raise two_readings(lines[0].row, "the size of the grid")
    row_with = {cell: row for row, cells in reversed(lines) for cell in set(cells)}
    refuse_thousands_points("a cell", [(row, cell) for cell, row in row_with.items()])
    numbers = {}
    for cell, row in row_with.items():  # Each spelling is read once.
        with row.blamed():
            numbers[cell] = real_number("a cell", cell)
            cost_of_cell(numbers[cell], wall)
    warn_of_unused_lines(titles)
    with rows[0].blamed():
        return Terrain.from_numbers([[numbers[cell] for cell in cells] for _, cells in lines], wall)
