"""A number for each vertex, such as a heuristic, from rows of ``vertex,h``."""

import math
import re
from collections.abc import Sequence

from ...puzzles.errors import InputError
from ..captions import is_total
from ..cells import cell_at, column, split_cells
from ..numbers import is_real, is_running_count, real_number, refuse_thousands_points
from ..reading import Reading, read_document
from ..sheet import Row, open_sheet
from ..text import FilePath
from .typed import comment_finder, without_asides

# Names of columns, the surest first.
_NUMBER_NAMES = (r"h|h\(n\)", "heuristic|estimate", "value|distance|cost")
_VERTEX_NAMES = ("vertex|node", "id", "name|city|town|state")
_INFINITY = {"inf", "+inf", "infinity", "\N{INFINITY}"}  # The h of a dead end.
_NO_NUMBER = {"nan", "na", "n/a", "#n/a", "none", "null", "-", "?"}
_EQUATION = re.compile(r"(?:h\((.+)\)|([^=]+?))\s*=\s*(\S+)")  # h(a) = 4, or a = 4.


def read_vertex_numbers(path: FilePath) -> dict[str, float]:
    """Read rows of a vertex and its number, with or without a header; ``-`` is standard input."""
    document = read_document(path, Reading())
    with open_sheet(document, comment_finder(document.text)) as sheet:
        rows = without_asides(split_cells(sheet.rows, sheet.delimiter))
        for row in rows:
            found = _EQUATION.fullmatch(row.text.strip())
            if found and not (len(row.cells) == 2 and is_real(row.cells[1])):
                row.cells = [found[1] or found[2], found[3]]
        holding = [at for at, row in enumerate(rows) if _holds_data(row)]
        if not holding:
            raise InputError(f"{sheet.source}: expected rows of a vertex and a number, found none")
        header = rows[holding[0] - 1] if holding[0] else None
        # Only a line of several words is a closing note: a lone name has lost its number.
        while len(rows) > holding[-1] + 1 and len(rows[-1].words()) > 2:
            rows.pop()
        return _numbers(rows[holding[0] :], header)


def _numbers(rows: list[Row], header: Row | None) -> dict[str, float]:
    """Each row's vertex and number. A last row with the sum is neither."""
    names, vertex_at, number_at = _columns(header, rows)
    used = {vertex_at, number_at, *([0] if is_running_count(column(rows, 0)) else [])}
    refuse_thousands_points("h", [(row, cell_at(row, number_at)) for row in rows])
    numbers: dict[str, float] = {}
    for row in rows:
        vertex, cell = cell_at(row, vertex_at).removesuffix(":"), cell_at(row, number_at)
        if len(row.cells) > len(names):
            raise row.refusal("a vertex and one number", "more columns need a header")
        if not vertex or not cell:
            raise row.refusal("a vertex and one number")
        if vertex in numbers:
            raise row.refusal("each vertex once", f"{vertex} already has a number")
        with row.blamed():
            value = math.inf if cell.lower() in _INFINITY else float(real_number(vertex, cell))
        if row is rows[-1] and is_total(vertex) and math.isclose(value, sum(numbers.values())):
            break
        numbers[vertex] = value
        row.claim(used, names)
    return numbers


def _holds_data(row: Row) -> bool:
    """A first row with a slip in its number is no header: its vertex would be lost."""
    if row.cells == ["", "0"]:  # What pandas writes above a series that has no name.
        return False
    last = row.cells[-1].lower()
    slip = len(row.cells) == 2 and (last[:1].isdigit() or last in _NO_NUMBER)
    return slip or (len(row.cells) > 1 and (last in _INFINITY or any(map(is_real, row.cells))))


def _columns(header: Row | None, rows: Sequence[Row]) -> tuple[list[str], int, int]:
    """The names of the columns, where the vertex is, and where its number is."""
    names = [cell.lower() for cell in header.cells] if header else []
    width = max(len(row.cells) for row in rows)
    counts_rows = width > 2 and is_running_count(column(rows, 0))
    if counts_rows and len(names) == width - 1:  # R has no header above its row names.
        names.insert(0, "")
    if header is None or len(names) < width or (width <= 2 and len(names) != 2):
        return ["", ""], 0, 1
    header.claim()
    places = range(counts_rows and names[0] in ("", "index", "unnamed: 0"), len(names))
    number_at = _named(names, places, _NUMBER_NAMES)
    if width <= 2:
        return (names, 1, 0) if number_at == [0] else (names, 0, 1)
    others = [at for at in places if at not in number_at]
    vertex_at = (_named(names, others, _VERTEX_NAMES) or others or [0])[0]
    numeric = (at for at in others if at != vertex_at and any(map(is_real, column(rows, at))))
    number_at = number_at or list(numeric)
    if len(number_at) != 1:
        raise header.refusal("one column of numbers", "call the right one h")
    return names, vertex_at, number_at[0]


def _named(names: Sequence[str], places: Sequence[int], patterns: Sequence[str]) -> list[int]:
    """The columns that match the first pattern that any matches."""
    matches = ([at for at in places if re.fullmatch(each, names[at])] for each in patterns)
    return next(filter(None, matches), [])
