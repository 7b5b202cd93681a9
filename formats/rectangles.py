"""Rectangles of numbers: the pictures of ``exact``, and grids that are given as tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .numbers import is_running_count
from .table import Row, separator_of, split_cells
from .words import is_title, two_readings

_OPENING = re.compile(r"\s*(\w+\s*=\s*)?((np\.|numpy\.)?array\()?(?=\s*[\[({])")
_INNERMOST_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
# What may be left of a nested list without its rows: one pair of brackets.
_AROUND_THE_ROWS = re.compile(r"[\s,]*+([\[({][\s,]*+[\])}])?[\s,;)]*")
_NEXT_ROW = re.compile(r""";|(?<=\d\d["'])\s*,""")  # In [1 0; 0 1] and in ["10", "01"].
# Tokens, even mistyped ones; a game ID; and the labels of a data frame.
_NO_TITLE = re.compile(
    r'\b[01]{4,}\b|: *[01]+$|^[oOlI\W]*[01][01oOlI\W]*$|^\W*\dx\d+[cr]?:|^("")?[,;]\S|\bV1\b'
)


class Line(NamedTuple):
    """One row of a rectangle. A run of digits, such as ``0110``, has a cell for each digit."""

    row: Row
    cells: Sequence[str]


def rectangle(rows: list[Row], has_costs: bool = False, is_data: bool = False) -> list[Line]:
    """The cells of a run of rows, without a size above them or labels around them.

    Unless it ``has_costs``, any number but 0 and 1 is a size or a label. ``is_data`` says that the
    user has called the first row data.
    """
    if _OPENING.match(rows[0].head):
        rows = _nested_list(rows)
    lines = _lines(rows[1:] if has_size(rows) and not is_data else rows)
    lines = _without_labels(lines, has_costs, is_data)
    width = len(lines[0].cells)
    for row, cells in lines:
        if len(cells) != width:
            raise row.error(
                f"expected {width} cells, as on line {lines[0].row.number}, found {len(cells)}; "
                "none may be empty"
            )
    return lines


def is_picture_title(row: Row) -> bool:
    """Whether a line is a title, and no first row of a rectangle or its labels."""
    return is_title(row) and not _OPENING.match(row.head) and not _NO_TITLE.search(row.head)


def has_size(rows: list[Row]) -> bool:
    """Whether a first row such as ``3`` or ``3 4`` is the size of the rest, and no row of it."""
    sides = rows[0].words()
    if len(rows) < 2 or len(sides) > 2:
        return False
    top, below = (len(_lines([row])[0].cells) for row in rows[:2])
    return {*sides} == {str(len(rows) - 1), str(below)} and (top != below or "2" in sides)


def _nested_list(rows: list[Row]) -> list[Row]:
    """In a nested list the brackets make the rows, wherever the lines break."""
    text = _OPENING.sub("", " ".join(row.text for row in rows), count=1).replace("'", '"')
    texts = [one for inside in _INNERMOST_LIST.findall(text) for one in _NEXT_ROW.split(inside)]
    if not texts or not _AROUND_THE_ROWS.fullmatch(_INNERMOST_LIST.sub("", text)):
        raise rows[0].error("expected one list of rows in brackets, with no gap between them")
    return [replace(rows[0], text=one) for one in texts]


def _lines(rows: list[Row]) -> list[Line]:
    """The cells of each row, without the empty columns on their left."""
    separator = separator_of(rows)
    table = [split_cells(row.text, separator) for row in rows]
    if all(len(cells) == 1 and cells[0].isdigit() for cells in table):
        return [Line(row, cells[0]) for row, cells in zip(rows, table, strict=True)]
    margin = min(next((at for at, cell in enumerate(cells) if cell), 0) for cells in table)
    return [Line(row, cells[margin:]) for row, cells in zip(rows, table, strict=True)]


def _without_labels(lines: list[Line], has_costs: bool, is_data: bool) -> list[Line]:
    """Drop the labels of pandas and R, which name the columns and by default number the rows."""
    top, *below = lines
    names = [name.lstrip("VX") for name in top.cells if name] if top.row.words()[1:] else []
    is_named = is_title(top.row)
    if below and names and not is_data and (is_named or is_running_count(names)):
        if is_running_count([line.cells[0] for line in below]) and len(below[0].cells) > len(names):
            return [Line(row, cells[1:]) for row, cells in below]
        if len(names) > 2 and has_costs and not is_named:
            raise two_readings(top.row, "the numbers of the columns")
        if is_running_count(names) and (is_named or len(names) > 2):
            return below
    if len(lines) > 2 and len(names) > 1 and is_running_count([line.cells[0] for line in lines]):
        if has_costs:
            raise top.row.error(
                "the first column counts the rows; delete it if it is an index, or else put .0 "
                "after its first number"
            )
        return [Line(row, cells[1:]) for row, cells in lines]
    return lines
