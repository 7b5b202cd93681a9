"""A number for each vertex, such as a heuristic, from rows of ``vertex,h``."""

import math
import re
from collections.abc import Sequence

from ...puzzles.errors import InputError
from ..fields import is_total
from ..tables import (
    Row,
    column,
    is_numeric,
    is_real,
    is_running_count,
    read_rows,
    real_number,
    refuse_thousands_points,
)
from ..text import FilePath, read_bytes, source_name, to_text

# Names of columns, the surest first.
_NUMBER_NAMES = (r"h|h\(n\)", "heuristic|estimate", "value|distance|cost")
_VERTEX_NAMES = ("vertex|node", "id", "name|city|town|state")
_INDEX_NAMES = ("", "index", "unnamed: 0")
_NO_NUMBER = {"inf", "infinity", "nan", "na", "n/a", "none", "null", "-", "?", "\N{INFINITY}"}
_EQUATION = re.compile(r"(?:h\((.+)\)|([^=]+?))\s*=\s*(\S+)")  # h(a) = 4, or a = 4.


def read_vertex_numbers(path: FilePath) -> dict[str, float]:
    """Read ``vertex,h`` rows, with or without a header; ``-`` is standard input."""
    data, source = read_bytes(path), source_name(path)
    rows = [_split_equation(row) for row in read_rows(to_text(data, source), source)]
    first = next((at for at, row in enumerate(rows) if _holds_data(row)), None)
    if first is None:
        raise InputError(f"{source}: expected rows of a vertex and a number, found none")
    header, rows = rows[first - 1] if first else None, rows[first:]
    vertex_at, number_at, width = _columns(header, rows)
    refuse_thousands_points([(row, cell) for row in rows for cell in column([row], number_at)])
    numbers: dict[str, float] = {}
    for row in rows:
        cells = row.cells + [""] * (width - len(row.cells))
        vertex, number = cells[vertex_at].removesuffix(":"), cells[number_at]
        if len(cells) > width or row.data or not vertex or not number:
            raise row.refusal(
                "a vertex and one number", "more columns need a header" * (len(cells) > width)
            )
        if vertex in numbers:
            raise row.refusal("each vertex once", f"{vertex} already has a number")
        with row.line.blamed():
            value = float(real_number(vertex, number))
        is_sum = row is rows[-1] and is_total(vertex) and math.isclose(value, sum(numbers.values()))
        if not is_sum:
            numbers[vertex] = value
    return numbers


def _split_equation(row: Row) -> Row:
    found = _EQUATION.fullmatch(row.line.text.strip())
    return row._replace(cells=[found[1] or found[2], found[3]]) if found else row


def _holds_data(row: Row) -> bool:
    """A first row with a slip in its number is no header: its vertex would be lost."""
    if row.cells == ["", "0"]:  # What pandas writes above a series that has no name.
        return False
    last = row.cells[-1].lower()
    slip = len(row.cells) == 2 and (last[:1].isdigit() or last in _NO_NUMBER)
    return slip or (len(row.cells) > 1 and any(map(is_real, row.cells)))


def _columns(header: Row | None, rows: Sequence[Row]) -> tuple[int, int, int]:
    """Where the vertex is, where its number is, and how many columns there are."""
    names = [cell.lower() for cell in header.cells] if header else []
    width = max(len(row.cells) for row in rows)
    counts_rows = width > 2 and is_running_count(column(rows, 0))
    if counts_rows and len(names) == width - 1:  # R has no header above its row names.
        names.insert(0, "")
    if header is None or len(names) < width:
        return 0, 1, 2
    places = range(counts_rows and names[0] in _INDEX_NAMES, len(names))
    number_at = _named(names, places, _NUMBER_NAMES)
    if width <= 2:  # Any words above two columns may be a title.
        return (1, 0, 2) if number_at == [0] and len(names) == 2 else (0, 1, 2)
    others = [at for at in places if at not in number_at]
    vertex_at = (_named(names, others, _VERTEX_NAMES) or others or [0])[0]
    number_at = number_at or [at for at in others if at != vertex_at and is_numeric(rows, at)]
    if len(number_at) != 1:
        raise header.refusal("one column of numbers", "call the right one h")
    return vertex_at, number_at[0], len(names)


def _named(names: Sequence[str], places: Sequence[int], patterns: Sequence[str]) -> list[int]:
    """The columns that match the first pattern that any matches."""
    matches = ([at for at in places if re.fullmatch(each, names[at])] for each in patterns)
    return next(filter(None, matches), [])
