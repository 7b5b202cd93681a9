"""An edge list without a header: where its edges begin, and the beginnings that read two ways."""

import re
from collections.abc import Sequence

from ...puzzles.errors import flag
from ..numbers import is_real
from ..table import Row
from ..words import MOST_TITLES, is_title, two_readings
from .header import Header, can_be_edge, is_mentioned

_WORD = re.compile(r"[^\W\d_]{3}")  # A title has one.
_COUNT = re.compile("[0-9]{1,9}")


def count_titles(rows: list[Row], header: Header | None) -> int:
    """How many rows at the top are prose that is unlike the edges, and names none of their ends."""
    width = max((len(row.cells) for row in rows[-3:]), default=0)
    for at, row in enumerate(rows[:MOST_TITLES]):
        if header:
            is_alike = len(row.cells) == len(header.names)
        else:
            is_alike = len(row.cells) == width and can_be_edge(row)
        is_prose = is_title(row) and _WORD.search(row.head) and "->" not in row.head
        names = [cell for cell in row.cells[:2] if not is_real(cell)]
        if is_alike or not is_prose or any(is_mentioned(name, rows[at + 1 :]) for name in names):
            return at
        if (
            len(row.cells) > 3
            and is_real(row.cells[-1])
            and is_mentioned(row.cells[-2], rows[-50:])
        ):
            return at  # Such as New York Boston 215.
    return 0


def default_header(rows: list[Row], is_data: bool) -> Header:
    """Two names and a cost. ``is_data`` says that the user has called the first row data."""
    edges = [row for row in rows if len(row.cells) > 1]
    if edges and not is_data:
        _refuse_counts(rows)
        _refuse_title(rows)
    _refuse_matrix(edges)
    _refuse_places(edges)
    widths = {len(row.cells) for row in edges}
    for row in edges:
        if len(row.cells) > 3 or not can_be_edge(row):
            raise row.refusal(
                "an edge, which is two names and perhaps a cost", _way_out(row, widths)
            )
    return Header(["from", "to", "weight"])


def _way_out(row: Row, widths: set[int]) -> str:
    """What to do about a row that is no edge, in a file whose rows have these widths."""
    if len(widths) == 1 and is_real(row.cell(2)):
        names = ["from", "to", "cost", *["-"] * (len(row.cells) - 3)]
        return f"name its columns, as in {flag('columns', ','.join(names[:20]))}"
    if min(widths) > 3 or (len(row.cells) > 3 and is_real(row.cells[1])):
        return "if a line lists a vertex with all its neighbours, give each edge a line of its own"
    return "put # before a note, and commas between names that have spaces"


def _refuse_counts(rows: list[Row]) -> None:
    """Contest files begin with the number of vertices, of edges, or of both."""
    first, *rest = rows
    if not rest or not all(map(_COUNT.fullmatch, first.cells)):
        return
    if len(first.cells) == 1:
        last = rest[0] if _COUNT.fullmatch(rest[0].text.strip()) else first
        raise two_readings(first, "a count", last)
    vertices, edges = map(int, first.cells[:2])
    names = {name for row in rest for name in row.cells[:2]}
    numbers = [int(name) for name in names if _COUNT.fullmatch(name)]
    # The last line may name a start and a goal.
    if len(rest) - edges in (0, 1) and max([len(names), *numbers]) <= vertices:
        raise two_readings(first, "the counts of the vertices and edges")


def _refuse_title(rows: list[Row]) -> None:
    """Two words that the other edges do not mention may be a title or a header."""
    first, *rest = rows
    if len(first.cells) != 2 or not rest or "->" in first.text:
        return
    names = [name for name in first.cells if not is_real(name)] or first.cells
    is_unlike = is_real(first.cells[0]) != is_real(rest[0].cells[0])
    if (is_unlike or _WORD.search(first.head)) and not any(is_mentioned(n, rest) for n in names):
        raise two_readings(first, "a title or a header")


def _refuse_matrix(rows: Sequence[Row]) -> None:
    """Refuse a square of numbers. Three edges with costs are one too, so those need more signs."""
    size = len(rows)
    if size < 3 or any(len(row.cells) != size for row in rows):
        return
    cells = {cell for row in rows for cell in row.cells}
    has_zero_diagonal = all(re.fullmatch(r"0[.0e+]*", row.cells[at]) for at, row in enumerate(rows))
    if all(map(is_real, cells)) and (size > 3 or has_zero_diagonal or cells <= {"0", "1"}):
        raise rows[0].error(
            "an adjacency matrix needs names on top and on the left; if these are edges, name "
            f"their columns, as in {flag('columns', 'from,to,cost')}"
        )


def _refuse_places(rows: Sequence[Row]) -> None:
    """Rows of a name and numbers, among edges between names, may describe the vertices."""
    places = [row for row in rows if is_real(row.cells[1])]
    names = {row.cells[0] for row in places}
    if 1 < len(names) == len(places) < len(rows) and not any(is_real(r.cells[0]) for r in rows):
        last = places[-1].number
        raise places[0].error(
            f"lines {places[0].number} to {last} may be a table of places, with a second table "
            f"under its own header; add {flag('skip', last)} if the edges begin below them, or "
            f"{flag('columns', 'from,to,cost')} if they are edges"
        )
