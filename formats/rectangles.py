"""Rectangles of numbers: the pictures of ``exact``, and grids that are given as tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .numbers import is_running_count
from .table import Row, separator_of, split_cells
from .words import is_title, two_readings

_OPENING = re.compile(r"\s*(\w+\s*=\s*)?((np\.|numpy\.)?array\()?(?=\s*[\[({])")
_INNERMOST_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_NEXT_RECTANGLE = re.compile(r"(?<=[\])}])[\s,]*+[\])}]")
_NEXT_ROW = re.compile(r""";|(?<=\d\d["'])\s*,""")  # In [1 0; 0 1] and in ["10", "01"].
_R_LABEL = re.compile(r"\[,(\d+)\]|^\s*\[(\d+),\]")
# Tokens, even mistyped ones; a game ID; and the labels of a data frame.
_NO_TITLE = re.compile(
    r'\b[01]{4,}\b|: *[01]+$|^[oOlI\W]*[01][01oOlI\W]*$|^\W*\dx\d+[cr]?:|^("")?[,;]\S|\bV1\b'
)


class Line(NamedTuple):
    """One row of a rectangle. A run of digits, such as ``0110``, has a cell for each digit."""

    row: Row
    cells: Sequence[str]


def rectangles(rows: list[Row], has_costs: bool, is_data: bool) -> Iterator[list[Line]]:
    """The rectangles in a run of rows, without a size above them or labels around them.

    Unless it ``has_costs``, any number but 0 and 1 is a size or a label. ``is_data`` says that the
    user has called the first row data.
    """
    for row in rows:
        if row.text.lstrip().startswith("["):
            row.text = _R_LABEL.sub(r"\1\2", row.text)
    for own in _nested_lists(rows) if opens_a_list(rows[0]) else [rows]:
        lines = _lines(own[1:] if has_size(own) and not is_data else own)
        lines = _without_labels(lines, has_costs, is_data)
        width = len(lines[0].cells)
        for row, cells in lines:
            if len(cells) != width:
                expected = f"{width} cells, as on line {lines[0].row.number}"
                raise row.error(f"expected {expected}, found {len(cells)}; none may be empty")
        yield lines


def is_picture_title(row: Row) -> bool:
    """Whether a line is a title, and no first row of a rectangle or its labels."""
    return is_title(row) and not opens_a_list(row) and not _NO_TITLE.search(row.head)


def opens_a_list(row: Row) -> bool:
    """Whether a row begins a nested list, as ``grid = [`` does."""
    return _OPENING.match(row.head) is not None


def has_size(rows: list[Row]) -> bool:
    """Whether a first row such as ``3`` or ``3 4`` is the size of the rest, and no row of it."""
    sides = rows[0].words()
    if len(rows) < 2 or len(sides) > 2 or str(len(rows) - 1) not in sides:
        return False
    top, below = (len(_lines([row])[0].cells) for row in rows[:2])
    is_size = sorted([sides[0], sides[-1]]) == sorted(map(str, (len(rows) - 1, below)))
    return is_size and (top != below or "2" in sides)


def _nested_lists(rows: list[Row]) -> Iterator[list[Row]]:
    """In nested lists the brackets make the rows, wherever the lines break."""
    whole = " ".join(row.text for row in rows)
    text = _OPENING.sub("", whole, count=1)
    is_closed = whole.count("[") == whole.count("]")
    outside, count = _INNERMOST_LIST.subn("", text)
    if not is_closed or not count or re.search(r"\w", outside):
        raise rows[0].refusal("a list of rows in brackets, with no gap between them")
    for part in _NEXT_RECTANGLE.split(text):
        texts = [one for inside in _INNERMOST_LIST.findall(part) for one in _NEXT_ROW.split(inside)]
        places = rows if len(texts) == len(rows) else [rows[0]] * len(texts)
        if texts:
            yield [
                replace(row, text=one.replace("'", '"'))
                for row, one in zip(places, texts, strict=True)
            ]


def _lines(rows: list[Row]) -> list[Line]:
    """The cells of each row, without the empty columns on their left."""
    separator = separator_of(rows)
    table = [split_cells(row.text, separator) for row in rows]
    if all(len(cells) == 1 and cells[0].isdigit() for cells in table):
        return [Line(row, cells[0]) for row, cells in zip(rows, table, strict=True)]
    margin = min(next((at for at, cell in enumerate(cells) if cell), 0) for cells in table)
    return [Line(row, cells[margin:]) for row, cells in zip(rows, table, strict=True)]


def _without_labels(lines: list[Line], has_costs: bool, is_data: bool) -> list[Line]:
    """pandas and R number the columns, and by default the rows."""
    top, *below = lines
    names = [name.lstrip("VX") for name in top.cells if name] if top.row.words()[1:] else []
    is_named = is_title(top.row)
    has_index = is_running_count([line.cells[0] for line in below])
    if below and names and not is_data and (is_named or is_running_count(names)):
        if has_index and len(below[0].cells) > len(names):
            return [Line(row, cells[1:]) for row, cells in below]
        if len(names) > 2 and has_costs and not is_named:
            raise two_readings(top.row, "the numbers of the columns")
        if is_running_count(names) and (is_named or len(names) > 2):
            return below
    if len(lines) > 2 and len(names) > 1 and is_running_count([line.cells[0] for line in lines]):
        if has_costs:
            advice = f"delete it if it is an index, or else write {top.cells[0]}.0 in this row"
            raise top.row.error(f"the first column counts the rows; {advice}")
        return [Line(row, cells[1:]) for row, cells in lines]
    return lines
