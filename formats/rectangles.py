"""Rectangles of numbers: the pictures of ``exact``, and grids that are given as tables."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .numbers import is_running_count
from .table import Row, joined, separator_of, split_cells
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


def rectangle(
    rows: list[Row], has_costs: bool = False, is_data: bool = False
) -> dict[Row, Sequence[str]]:
    """The cells of a run of rows, without a size above them or labels around them.

    Unless it ``has_costs``, any number but 0 and 1 is a size or a label. ``is_data`` says that the
    user has called the first row data.
    """
    if _OPENING.match(rows[0].head):
        rows = _nested_list(rows)
    elif has_size(rows) and not is_data:
        if has_costs and len(_cells(rows[1:2])[0]) == 2:
            raise two_readings(rows[0], "the size of the grid")
        rows = rows[1:]
    table = _cells(rows)
    top, left = _labels(rows[0], table, has_costs, is_data)
    lines = {row: cells[left:] for row, cells in zip(rows[top:], table[top:], strict=True)}
    width = len(table[top]) - left
    for row, cells in lines.items():
        if len(cells) != width:
            raise row.error(
                f"expected {width} cells, as on line {rows[top].number}, found {len(cells)}; "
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
    top, below = (len(_cells([row])[0]) for row in rows[:2])
    return {*sides} == {str(len(rows) - 1), str(below)} and (top != below or "2" in sides)


def _nested_list(rows: list[Row]) -> list[Row]:
    """In a nested list the brackets make the rows, wherever the lines break."""
    text = _OPENING.sub("", joined(rows, " "), count=1).replace("'", '"')
    texts = [one for inside in _INNERMOST_LIST.findall(text) for one in _NEXT_ROW.split(inside)]
    if not texts or not _AROUND_THE_ROWS.fullmatch(_INNERMOST_LIST.sub("", text)):
        raise rows[0].error("expected one list of rows in brackets, with no gap between them")
    return [replace(rows[0], text=one) for one in texts]


def _cells(rows: list[Row]) -> Sequence[Sequence[str]]:
    """The cells of each row, without the empty columns on their left. ``0110`` has four."""
    separator = separator_of(rows)
    table = [split_cells(row.text, separator) for row in rows]
    if all(len(cells) == 1 and cells[0].isdigit() for cells in table):
        return [digits for (digits,) in table]
    margin = min(next((at for at, cell in enumerate(cells) if cell), 0) for cells in table)
    return [cells[margin:] for cells in table]


def _labels(
    top: Row, table: Sequence[Sequence[str]], has_costs: bool, is_data: bool
) -> tuple[int, int]:
    """How many rows on top, and columns on the left, are labels as pandas and R write them."""
    names = [name.lstrip("VX") for name in table[0] if name] if top.words()[1:] else []
    if len(table) < 2 or not names:
        return 0, 0
    index = [cells[0] for cells in table]
    is_named = is_title(top)
    is_numbered = is_running_count(names)
    if (is_named or is_numbered) and not is_data:
        if is_running_count(index[1:]) and len(table[1]) > len(names):
            return 1, 1
        if len(names) > 2 and has_costs and not is_named:
            raise two_readings(top, "the numbers of the columns")
        if is_numbered and (is_named or len(names) > 2):
            return 1, 0
    if len(table) > 2 and len(names) > 1 and is_running_count(index):
        if has_costs:
            raise top.error(
                "the first column counts the rows; delete it if it is an index, or else put .0 "
                "after its first number"
            )
        return 0, 1
    return 0, 0
