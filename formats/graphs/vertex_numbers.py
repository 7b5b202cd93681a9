"""A number for each vertex, such as a heuristic, from rows of ``vertex,h``."""

import math
import re

from ..columns import Schema, warn_of_unused_columns, with_index
from ..numbers import is_real, real_numbers
from ..reading import Reading, read_document
from ..safe_write import FilePath
from ..table import SPREADSHEET_ERROR, Row, read_table, warn_of_unused_lines
from ..words import meaning, refuse_rows_in_comments, split_titles

_SCHEMA = Schema(
    {"vertex": "vertex|node|name|city|town|state", "h": "h|heuristic|estimate"},
    needed=["vertex", "h"],
)
_INFINITY = {"inf", "+inf", "infinity", "\N{INFINITY}"}  # The h of a dead end.
_EQUATION = re.compile(r'(?:h\((.+)\)|([^=:,;\t]+?))\s*[=:]\s*([^\s,;"]+)')  # h(a) = 4, or a: 4.


def read_vertex_numbers(path: FilePath) -> dict[str, float]:
    """Read rows of a vertex and its number, with or without a header; ``-`` is standard input."""
    document = read_document(path, Reading())
    table = read_table(document.text, document.source)
    for row in table.rows:
        if found := _EQUATION.fullmatch(row.head.strip(" ,;")):
            row.cells = [(found[1] or found[2]).strip("'\""), found[3]]
    titles, rows = split_titles(table.rows, lambda row: not _is_data(row, table.rows[-1]))
    if not rows:
        raise document.error("expected one vertex and its number on each line, found none")
    has_header = titles and titles[-1].width >= max(2, rows[0].width - 1)
    names = with_index(titles.pop().cells if has_header else _SCHEMA.needed, rows)
    columns = _SCHEMA.columns(names) or _two_columns(names, rows[0])
    vertex_at, number_at = map(columns.index, _SCHEMA.needed)
    refuse_rows_in_comments(table, rows)
    cells = {}
    finite = {}
    for row in rows:
        vertex, cell = row.cell(vertex_at), row.cell(number_at)
        if row.width > len(names) or not vertex:
            raise row.error("expected a vertex and its number; more columns need a header")
        if vertex in cells:
            raise row.error("expected each vertex once; delete one of its rows")
        cells[vertex] = cell
        if cell.lower() not in _INFINITY:
            finite[cell] = row
    numbers = real_numbers("h", finite)
    warn_of_unused_lines(titles)
    warn_of_unused_columns(columns, rows, _SCHEMA.needed)
    return {vertex: float(numbers.get(cell, math.inf)) for vertex, cell in cells.items()}


def _is_data(row: Row, last: Row) -> bool:
    """Whether a row has a name and a number, and no more cells than the last: a title may have."""
    has_number = any(is_real(cell) or cell.lower() in _INFINITY for cell in row.cells)
    if re.search(SPREADSHEET_ERROR, row.text):  # It stands where a number should.
        return True
    return has_number and bool(row.first) and 1 < row.width <= last.width + 1


def _two_columns(names: list[str], row: Row) -> list[str]:
    """Name the columns of a table that has only two, beside any unnamed index."""
    *index, first, _ = names
    if index not in ([], [""]):
        raise row.error("in a table of more than two columns, call two of them vertex and h")
    return index + (["h", "vertex"] if meaning(first, _SCHEMA.known) == "h" else _SCHEMA.needed)
