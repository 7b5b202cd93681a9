"""A number for each vertex, such as a heuristic, from rows of ``vertex,h``."""

import math
import re

from ..numbers import is_real, real_number, refuse_thousands_points
from ..reading import Reading, read_document
from ..table import SPREADSHEET_ERROR, Row, read_table, warn_of_unused_columns, warn_of_unused_lines
from ..text import FilePath
from ..words import meaning, refuse_rows_in_comments, split_titles, with_index

_COLUMNS = {"h": "h|heuristic|estimate", "vertex": "vertex|node|name|city|town|state"}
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
    has_header = titles and len(titles[-1].cells) >= max(2, len(rows[0].cells) - 1)
    names = with_index(titles.pop().cells if has_header else ["vertex", "h"], rows)
    vertex_at, number_at = _columns(names, rows[0])
    refuse_thousands_points("h", [(row, row.cell(number_at)) for row in rows])
    refuse_rows_in_comments(table, rows)
    numbers: dict[str, float] = {}
    for row in rows:
        vertex, cell = row.cell(vertex_at), row.cell(number_at)
        if len(row.cells) > len(names) or not vertex:
            raise row.error("expected a vertex and its number; more columns need a header")
        if vertex in numbers:
            raise row.error("expected each vertex once; delete one of its rows")
        with row.blamed():
            is_infinite = cell.lower() in _INFINITY
            numbers[vertex] = math.inf if is_infinite else float(real_number(vertex, cell))
    warn_of_unused_lines(titles)
    warn_of_unused_columns(names, rows, (vertex_at, number_at))
    return numbers


def _is_data(row: Row, last: Row) -> bool:
    """Whether a row has a name and a number, and no more cells than the last: a title may have."""
    has_number = any(is_real(cell) or cell.lower() in _INFINITY for cell in row.cells)
    if re.search(SPREADSHEET_ERROR, row.text):  # It stands where a number should.
        return True
    return has_number and bool(row.cells[0]) and 1 < len(row.cells) <= len(last.cells) + 1


def _columns(names: list[str], row: Row) -> tuple[int, int]:
    """Where the vertex is, and where its number is."""
    meanings = [meaning(name, _COLUMNS) for name in names]
    if meanings.count("vertex") == meanings.count("h") == 1:
        return meanings.index("vertex"), meanings.index("h")
    first = int(len(names) == 3 and not names[0])  # An index has no name.
    if len(names) - first != 2:
        raise row.error("in a table of more than two columns, call two of them vertex and h")
    return (first + 1, first) if meanings[first] == "h" else (first, first + 1)
