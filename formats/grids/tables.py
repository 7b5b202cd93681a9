"""A grid as a table of numbers: typed, saved by a spreadsheet or pandas, or as nested lists."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...puzzles.errors import InputError
from ...puzzles.terrain import LAND, MOST_COST, WALL, Terrain, require_size
from ..cells import ASSIGNMENT, column, split_cells
from ..numbers import is_real, is_running_count, real_number, refuse_thousands_points
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from ..text import SEPARATORS, plain


def is_table(document: Document) -> bool:
    """Whether the file begins with rows of numbers and little else."""
    marks = re.sub(r"[\s,;.\[\]]", "", document.text[:10_000])
    return 5 * sum(map(str.isdigit, marks)) > 3 * len(marks)


def parse_table(document: Document, wall: int) -> Terrain:
    """With a ``wall`` of 1, a free cell is 0. With 0, any other number is the cost of entering."""
    with open_sheet(replace(document, text=plain(document.text)), _comment_at) as sheet:
        rows = _without_labels(sheet, _rows_of_cells(sheet), wall)
        width = len(rows[0].cells)
        with rows[0].blamed():
            require_size(width, len(rows))
        first_with: dict[str, Row] = {}  # Each spelling is read once.
        for row in rows:
            row.claim()
            if len(row.cells) != width:
                raise _ragged(rows, row)
            first_with = dict.fromkeys(row.cells, row) | first_with
        if len(rows) > 2 and is_running_count(column(rows, 0)) and sheet.reading.skip is None:
            sheet.doubt(rows[0], "the first column counts the rows, but is taken for cells")
        refuse_thousands_points("a cost", [(row, cell) for cell, row in first_with.items()])
        cost_of = {cell: _cost(cell, row, wall) for cell, row in first_with.items()}
    costs = tuple(cost_of[cell] for row in rows for cell in row.cells)
    regions = bytes(LAND if cost else WALL for cost in costs)
    return Terrain(width, len(rows), regions, None if {*cost_of.values()} <= {0, 1} else costs)


def _is_title(text: str) -> bool:
    """It has words, and is no row of numbers with a bad cell among them."""
    words = text.translate(SEPARATORS).split()
    return bool(re.search(r"[^\W\d_]{2}", text)) and 2 * sum(map(is_real, words)) <= len(words)


def _comment_at(line: str) -> int:
    """A # may be meant as a wall, so it begins a comment only before words."""
    if line.startswith("```"):
        return 0
    at = line.find("#")
    return at if at >= 0 and _is_title(line[at:]) else len(line)


def _rows_of_cells(sheet: Sheet) -> list[Row]:
    """The rows below any titles. Brackets make the rows, wherever the lines break."""
    for row in sheet.rows:
        row.text = ASSIGNMENT.sub("", row.text, count=1)
    first = next((at for at, row in enumerate(sheet.rows) if not _is_title(row.text)), None)
    rows = [] if first is None else sheet.rows[first:]
    if any(re.search(r"[\])}]", row.text) for row in rows):
        rows = _split_at_brackets(rows)
    else:
        _refuse_gaps(sheet, rows)
    rows = split_cells([row for row in rows if not row.is_blank], sheet.delimiter)
    if not rows:
        raise InputError(f"{sheet.source}: expected rows of numbers, found none")
    if all(len(row.cells) == 1 and row.cells[0].isdigit() for row in rows):
        for row in rows:  # As in 0110, where each digit is a cell.
            row.cells = list(row.cells[0])
    return rows


def _split_at_brackets(lines: Sequence[Row]) -> list[Row]:
    """A row ends at each closing bracket."""
    rows, text = [], ""
    for line in lines:
        line.claim()
        *ended, text = re.split(r"[\])}]", f"{text} {line.text}")
        rows += [replace(line, text=re.sub(r"[\[({'\"]", " ", one).strip(" ,\t")) for one in ended]
    return [*rows, replace(lines[-1], text=text)]


def _refuse_gaps(sheet: Sheet, rows: Sequence[Row]) -> None:
    """An empty row may part two grids, or have lost its numbers. Double spacing is neither."""
    inside = [row for row in sheet.lines if rows and rows[0].number < row.number < rows[-1].number]
    gaps = [row for row in inside if row.is_blank]
    if gaps and (len(gaps) < len(rows) - 1 or any(gap.text.strip() for gap in gaps)):
        raise gaps[0].error("expected one grid with a number in each cell, found an empty row")


def _without_labels(sheet: Sheet, rows: list[Row], wall: int) -> list[Row]:
    """pandas and R number the columns, and by default the rows."""
    top, *below = rows
    without_corner = top.cells[1:] if top.cells[0] == "" else top.cells
    names = [name.removeprefix("V") for name in without_corner]
    if not below or sheet.reading.skip is not None or not is_running_count(names):
        return rows
    if {len(row.cells) for row in below} == {len(names) + 1} and is_running_count(column(below, 0)):
        for row in below:
            row.cells = row.cells[1:]
    elif len(names) < 3:
        return rows
    elif wall == 0:
        raise top.refusal(
            "a row of costs, or the numbers of the columns",
            f"it reads both ways, so add --skip {top.number - 1} if these are costs, "
            f"or --skip {top.number} if they are not",
        )
    top.claim()
    return below


def _ragged(rows: Sequence[Row], row: Row) -> InputError:
    """The refusal of a row with another number of cells than the first, which may be a size."""
    advice = f"; add --skip {rows[0].number} if the grid begins here" * (row is rows[1])
    expected = f"{len(rows[0].cells)} cells, as on line {rows[0].number}"
    return row.error(f"expected {expected}, found {len(row.cells)}{advice}")


def _cost(cell: str, row: Row, wall: int) -> float:
    """The cost of entering a cell, or 0 for a wall."""
    place = f"column {row.cells.index(cell) + 1}"
    with row.blamed():
        number = real_number(place, cell) if is_real(cell) else None
    if wall == 1 and number in (0, 1):
        return 1 - int(number)
    if wall == 0 and number is not None and 0 <= number <= MOST_COST:
        return int(number) if number == int(number) else number
    expected = "0, or 1 for a wall" if wall else f"0 for a wall, or a cost up to {MOST_COST:,}"
    found = repr(cell) if cell else "an empty cell"
    advice = f"; add --skip {row.number} if this is a header" * all(map(str.isalpha, row.cells))
    raise row.error(f"{place}: expected {expected}, found {found}{advice}")
