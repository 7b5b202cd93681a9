"""Which row of an edge table is its header.

Data comes first: a row whose names are vertices elsewhere is an edge, whatever they spell, and
nothing below the first edge is a header.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ..cells import column
from ..numbers import is_real, is_running_count
from ..sheet import Row, Sheet
from .costs import is_cost_name
from .ends import Header, column_key, other_ends, usual_ends
from .typed import MOST_TITLES, WORD, can_be_edge, is_arrow


def split_header(sheet: Sheet, rows: list[Row]) -> tuple[Header | None, list[Row]]:
    """The header, if there is one, and the rows below it. Titles above it stay unclaimed."""
    mentions = Counter(name for row in rows for name in set(row.cells[:2]))
    for at, row in enumerate(rows[:MOST_TITLES]):
        below = rows[at + 1 :]
        known = [name for name in row.cells[:2] if mentions[name] > 1]
        if not can_be_edge(row):
            header = _header_of_words(sheet, row, below)
        elif sheet.reading.skip is not None:
            header = None  # The user has said that the data begins here.
        elif len(row.cells) == 2 and usual_ends(row.cells):
            header = _usual_header(sheet, row, below, known)
        elif any(can_be_edge(one) and not WORD.search(one.text) for one in rows[:at]):
            header = None  # The row above was an edge, and no title.
        else:
            header = _header_that_joins_nothing(sheet, row, below, known)
        if header:
            row.claim()
            return _with_row_names(header, row, below), below
        if _is_surely_an_edge(row, known):
            break
    return _pandas_index(rows), rows


def _is_surely_an_edge(row: Row, known: Sequence[str]) -> bool:
    """Two words that join nothing may be a title. The 1 in "Exercise 1" is not the vertex 1."""
    joins_the_rest = row.cells[0] in known or not all(map(is_real, known))
    return can_be_edge(row) and (joins_the_rest or len(row.cells) > 2 or is_real(row.cells[0]))


def _header_of_words(sheet: Sheet, row: Row, below: Sequence[Row]) -> Header | None:
    """A row that cannot be an edge is a header if it names the ends, or stands above numbers."""
    names, width = row.cells, max((len(each.cells) for each in below[:100]), default=0)
    if len(names) < 3 or is_arrow(names[1]):
        return None
    has_index = column_key(names[0]) in ("", "index", "unnamed 0")
    by_pandas = has_index and names[1] == "0" and is_running_count(names[1:])
    if any(map(is_real, names)) and not by_pandas:
        return None
    if [*map(column_key, names[:2])] == ["id", "label"] and not usual_ends(names):
        raise row.refusal("a table of edges", "this is a table of vertices")
    header = usual_ends(names) or other_ends(names)
    if not below or (header and max(header.tail, header.head) < width):
        return header
    shared = range(min(len(names), len(below[0].cells)))
    if width >= len(names) and (has_index or any(_is_numeric(below, at) for at in shared)):
        return _header_by_place(sheet, row, below, first=int(has_index))
    return None


def _header_by_place(sheet: Sheet, row: Row, below: Sequence[Row], first: int) -> Header | None:
    """Under names that we do not know, the ends are the first two columns that are no cost."""
    names = row.cells
    ends = [at for at in range(first, len(names)) if not is_cost_name(names[at])]
    tail, head = ends[:2] if len(ends) > 1 else (first, first + 1)
    if len(ends) > 2:  # A third column could be an end, if it has names or the first is an id.
        first_is_an_id = len(names) > 3 and is_running_count(column(below, tail))
        if first_is_an_id or not _is_numeric(below, ends[2]):
            raise row.refusal("a header that names the two ends", "say which with --columns")
    if not first and not any(map(is_cost_name, names)):
        if {*names[:2]} & _vertices(below):
            return None  # An edge with a slip in its cost.
        sheet.doubt(row, "this is taken for a header")
    return Header(names, tail, head)


def _usual_header(
    sheet: Sheet, row: Row, below: Sequence[Row], known: Sequence[str]
) -> Header | None:
    """``source,target`` is a header, unless vertices of both names give it a second reading."""
    if known and not _lacks_costs(row, below):
        if len(known) == 2:
            raise row.refusal(
                "a header or an edge",
                f"it reads both ways, so add --skip {row.number} if it is a header, "
                f"or --skip {row.number - 1} if it is an edge",
            )
        _doubt_header(sheet, row)
    return usual_ends(row.cells)


def _header_that_joins_nothing(
    sheet: Sheet, row: Row, below: Sequence[Row], known: Sequence[str]
) -> Header | None:
    """Any other row that can be an edge is one, unless it is plainly unlike the edges below."""
    if not below:
        return None
    header = other_ends(row.cells) if len(row.cells) == 2 else None
    if header and _lacks_costs(row, below):
        return header
    if known:
        return None
    if header is None:
        return _header_above_numbers(sheet, row, below)
    if _is_spelled_like(row.cells[0], _vertices(below)):
        sheet.doubt(row, f"this is taken for an edge, so add --skip {row.number} if it is none")
        return None
    if not all(map(is_real, _vertices(below))):
        _doubt_header(sheet, row)
    return header


def _header_above_numbers(sheet: Sheet, row: Row, below: Sequence[Row]) -> Header | None:
    """Two words above numbered vertices are a header. So is pandas' ``0,1`` above named ones."""
    names = row.cells
    if len(below[0].cells) < len(names):
        return None
    if len(names) == 2 and is_cost_name(names[1]) and _is_numeric(below, 1) > _is_numeric(below, 0):
        raise row.refusal("a table of edges", "this one has a number for each vertex")
    two_words = len(names) == 2 and not any(map(is_real, names))
    by_pandas = names[0] == "0" and is_running_count(names) and not _is_numeric(below, 0)
    if by_pandas or (two_words and all(map(is_real, _vertices(below)))):
        _doubt_header(sheet, row)
        return Header(names)
    return None


def _doubt_header(sheet: Sheet, row: Row) -> None:
    """Warn of a header that could be an edge."""
    sheet.doubt(row, f"this is taken for a header, so add --skip {row.number - 1} if it is an edge")


def _lacks_costs(row: Row, below: Sequence[Row]) -> bool:
    """Two names alone are no edge where all the edges have a cost."""
    return len(row.cells) == 2 and all(len(each.cells) > 2 for each in below)


def _vertices(rows: Sequence[Row]) -> set[str]:
    """The names in the first two columns."""
    return {*column(rows, 0), *column(rows, 1)}


def _is_spelled_like(name: str, vertices: set[str]) -> bool:
    """As u is like the vertices a and b, and Node1 is like Node3."""

    def shape(name: str) -> str:
        return re.sub(r"^[^\W\d](?=\d*$)", "x", re.sub(r"\d+$|(?<=[ _])\w$", "0", name))

    shapes = set(map(shape, vertices))
    return shapes == {"x"} if shape(name) == "x" else shape(name) in shapes


def _is_numeric(rows: Sequence[Row], at: int) -> bool:
    """Whether a column holds numbers, and nothing else."""
    cells = column(rows, at)
    return bool(cells) and all(map(is_real, cells))


def _pandas_index(rows: Sequence[Row]) -> Header | None:
    """Without a header, a first column that counts from 0 is an index if the third has names."""
    if not rows or rows[0].cells[0] != "0" or any(len(row.cells) < 3 for row in rows):
        return None
    if not is_running_count(column(rows, 0)) or all(map(can_be_edge, rows)):
        return None
    return None if is_arrow(rows[0].cells[1]) else Header(["", "", ""], 1, 2)


def _with_row_names(header: Header, row: Row, below: Sequence[Row]) -> Header:
    """R's write.table, like a printed data frame, has no header above its row names."""
    if not below or any(len(each.cells) != len(header.names) + 1 for each in below):
        return header
    by_r = all(each.text.startswith('"') for each in [row, *below])
    if not _is_numeric(below, 0) or not (by_r or is_running_count(column(below, 0))):
        return header
    if len(header.names) == 2 and not by_r and _is_numeric(below, 2):
        raise row.refusal(
            "a name for each column", "the first may be an index or a vertex, so add --columns"
        )
    return Header(["", *header.names], header.tail + 1, header.head + 1)
