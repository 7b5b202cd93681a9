"""Without a header, rows that look like edges may be a matrix, or places with coordinates."""

import re

from ...puzzles.errors import flag
from ..numbers import is_real
from ..table import Row
from .header import Header, is_edge_data

_EDGES_BEGIN = re.compile(r"(?i)#\s*(the )?(edges|edge list|arcs|links|roads)\s*(:|\(|$)")


def default_header(rows: list[Row]) -> Header:
    """The header of plain edges. Refuse rows that are not two names and perhaps a cost."""
    widths = {row.width for row in rows}
    width = max(widths, default=0)
    names = "from,to,cost" + ",-" * (width - 3)
    by_columns = f"if these are edges, name their columns, as in {flag('columns', names[:50])}"
    if widths in ({len(rows)}, {len(rows) - 1}) and _is_matrix(rows[-width:]):
        raise rows[0].error(f"an adjacency matrix needs names on top and on the left; {by_columns}")
    heading = next((at for at, row in enumerate(rows) if _EDGES_BEGIN.match(row.comment)), 0)
    if places := rows[:heading] or _places(rows):
        raise places[0].error(
            "these rows may be a table of places, above a second header or table; "
            f"add {flag('skip', places[-1].number)} if the edges begin below them; {by_columns}"
        )
    for row in rows:
        if row.width > 3 or not all(map(is_edge_data, row.cells[2:])):
            if min(widths) == width > 3:
                raise row.error(f"expected two names and perhaps a cost; {by_columns}")
            raise row.error(
                "expected an edge, which is two names and perhaps a cost; put # before a note, "
                "commas between names with spaces, and a vertex's neighbours each on its own line"
            )
    return Header(["from", "to", "weight"])


def _is_matrix(rows: list[Row]) -> bool:
    """Whether a square is a matrix. Three edges with costs are square too, so they need a sign."""
    if len(rows) != 3:
        return len(rows) > 3
    has_no_loops = all(re.fullmatch(r"0[.0e+]*", row.cells[at]) for at, row in enumerate(rows))
    return has_no_loops or all({*row.cells} <= {"0", "1"} for row in rows)


def _places(rows: list[Row]) -> list[Row]:
    """The rows that seem to give each vertex its coordinates, and to be no edges."""
    tails = {row.first for row in rows}
    if not any(map(is_real, tails)):
        places = [row for row in rows if is_real(row.cells[1])]
        return places if 1 < len({row.first for row in places}) == len(places) < len(rows) else []
    # Numbered places are each listed once, above edges that join only them.
    places, edges = rows[: len(tails)], rows[len(tails) :]
    ends = {name for row in edges for name in row.cells[:2]}
    if len(ends) < 2 or not ends <= tails == {row.first for row in places if row.width > 2}:
        return []
    # As an edge, a place is a loop or leads to a dead end, unless its x is another's number.
    odd = sum(row.cells[1] == row.first or row.cells[1] not in tails for row in places)
    return places if 2 * odd > len(places) or (odd and ends == tails) else []
