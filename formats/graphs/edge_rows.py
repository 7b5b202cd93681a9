"""What each row below a graph's header is: an edge, a lone vertex, or a title or a note."""

import re
from collections.abc import Collection

from ...puzzles.errors import InputError
from ..cells import cell_at
from ..numbers import is_real
from ..sheet import Row
from .ends import Header
from .typed import can_be_edge, could_be_title

# A word that stands alone is a vertex, unless it is a heading.
_LONE = re.compile(r"(?!(?i:graph|vertices|nodes|edges|arcs|links)$)[\w.']+(-[\w.']{2,})*")
_WITH_UNIT = re.compile(r"[\d.,]+ ?([^\W\d]+\.?|[%$€£])|[$€£] ?[\d.,]+")


def sort_rows(rows: list[Row], header: Header | None) -> tuple[list[Row], list[Row]]:
    """The edges and the lone vertices. Titles and notes stay unclaimed, and the rest is refused."""
    ends = (header.tail, header.head) if header else (0, 1)
    all_as_wide = len({len(row.cells) for row in rows}) == 1
    edges = {row for row in rows if _is_edge(row, header, all_as_wide)}
    vertices = {row.cells[at] for row in edges for at in ends}
    numbers = [row.number for row in edges] or [0]
    among_edges = range(min(numbers), max(numbers))
    lone = []
    for row in [row for row in rows if row not in edges]:
        filled = [cell for cell in row.cells[min(ends) :] if cell]
        is_one_cell = filled == [cell_at(row, ends[0])]
        if is_one_cell and _is_vertex(filled[0], row, vertices):
            row.cells = filled
            lone.append(row)
            continue
        if is_one_cell:  # It may be typed with another separator than the rest.
            row.cells = re.split(r"[\s,;]+", filled[0])
        if edges and row.number not in among_edges and _is_prose(row, vertices):
            if header and not is_one_cell and any(map(is_real, filled)):
                raise _no_edge(row, header)  # A row of the table, with a cell too many or too few.
        elif edges and can_be_edge(row) and _is_edge(row, header, all_as_wide=False):
            edges.add(row)
        else:
            raise _no_edge(row, header)
    return [row for row in rows if row in edges], lone


def _is_vertex(cell: str, row: Row, vertices: Collection[str]) -> bool:
    """Whether a row's only cell names a vertex."""
    return cell in vertices or row.text[0] == '"' or _LONE.fullmatch(cell) is not None


def _is_prose(row: Row, vertices: Collection[str]) -> bool:
    """Whether a row has words, and names no vertex. The 1 in "Exercise 1" is not the vertex 1."""
    names = [row.cells[0], *(cell for cell in row.cells if not is_real(cell))]
    return could_be_title(row) and not any(name in vertices for name in names)


def _no_edge(row: Row, header: Header | None) -> InputError:
    """The refusal of a row that should have been an edge."""
    expected = f"an edge under {', '.join(header.names)}" if header else "an edge"
    if len(row.cells) > 2 and _WITH_UNIT.fullmatch(" ".join(row.cells[2:])):
        return row.refusal(expected, "write its cost as a number alone, without a unit")
    return row.refusal(
        expected,
        f"add --skip {row.number} if the edges begin below it; otherwise put commas between names "
        "with spaces, name further columns with --columns, or call an adjacency list *.adjlist",
    )


def _is_edge(row: Row, header: Header | None, all_as_wide: bool) -> bool:
    """Whether a row has both ends, and no cell that a comma in a name may have made."""
    if header is None:
        return can_be_edge(row)
    spare = [cell for cell in row.cells[len(header.names) :] if not cell.startswith("{")]
    may_have_more = len(header.names) == 2 or not any(header.names)
    fits = not spare or (may_have_more and (all_as_wide or all(map(is_real, spare))))
    has_ends = cell_at(row, header.tail) and cell_at(row, header.head)
    return fits and bool(has_ends) and row.cells != header.names
