"""The top of an edge table: its titles, its header, and the beginnings that read two ways."""

import re
from collections import Counter
from typing import NamedTuple

from ..columns import with_index
from ..numbers import is_real
from ..table import SPACES, Row
from ..words import MOST_TITLES, is_title, phrase_of, two_readings
from .costs import is_cost_name

USUAL_ENDS = [
    (
        r"(source|from|src|origin)( .*|node.*|id)?",
        r"(target|to|dst|dest|destination)( .*|node.*|id)?",
    )
]
_NUMBERED = (r".+1|.+ a", r".+2|.+ b")
_ENDS = [
    *USUAL_ENDS,
    (r"start( .*)?", r"(end|finish)( .*)?"),
    ("tail|parent|u", "head|child|v"),
    _NUMBERED,
]
_WORD = re.compile(r"[^\W\d_]{3}|\d-\d\d-\d")  # A title has a word or a date.
_COUNT = re.compile("[0-9]{1,9}")


class Header(NamedTuple):
    """A name for each column, and where the two ends are."""

    names: list[str]
    tail: int = 0
    head: int = 1


def named_ends(names: list[str], pairs: list[tuple[str, str]] = _ENDS) -> Header | None:
    """The header, if two of its names are a pair such as from and to, or city1 and city2."""
    keys = list(map(phrase_of, names[:100]))
    for pair in pairs:
        tails, heads = ([at for at, key in enumerate(keys) if re.fullmatch(p, key)] for p in pair)
        for tail, head in zip(tails, heads, strict=False):
            if pair != _NUMBERED or keys[tail][:-1] == keys[head][:-1]:
                return Header(names, tail, head)
    return None


def split_header(rows: list[Row], skip: int | None) -> tuple[list[Row], Header | None, list[Row]]:
    """The titles, the header and the rows of data. The row below the ``skip`` lines is trusted."""
    mentions = Counter(name for row in rows for name in set(row.cells[:2]))
    shapes = {_shape(row) for row in rows[len(rows) // 2 :]}

    def is_apart(row: Row) -> bool:
        """Whether a row names no vertex of another row."""
        # The 1 in "Exercise 1" is no vertex, but the Boston in "New York Boston 215" is.
        names = row.cells[:-1] if is_real(row.cells[-1]) else row.cells[:2]
        return all(mentions[name] <= row.cells[:2].count(name) for name in names)

    titles: list[Row] = []
    for at, row in enumerate(rows[:-1][:MOST_TITLES]):
        below = rows[at + 1 :]
        if header := _header_in(row, below, is_apart(row), is_data=skip == row.number - 1):
            return rows[:at], header, below
        if is_title(row) and _WORD.search(row.head) and "->" not in row.head and is_apart(row):
            is_no_edge = _shape(row) not in shapes or "directed" in row.head.lower()
            if is_no_edge and len(titles) == at:
                titles.append(row)
        elif all(_shape(row)):
            break  # It is an edge, and no header stands below one.
    rows = rows[len(titles) :]
    if skip is None and len(rows) > 1 and "->" not in rows[0].head:
        top, *below = rows
        _refuse_counts(top, below)
        is_unlike = _WORD.search(top.head) or is_real(top.first) != is_real(below[0].first)
        if top.width < 3 and is_unlike and is_apart(top):
            raise two_readings(top, "a title or a header")
    return titles, None, rows


def is_edge_data(cell: str) -> bool:
    """Whether a cell can follow the two ends without a header: a number, or networkx's dict."""
    return is_real(cell) or cell.startswith("{")


def _shape(row: Row) -> tuple[bool, ...]:
    """Whether a row has a second cell, and which of its further cells are numbers."""
    return row.width > 1, *map(is_edge_data, row.cells[2:])


def _header_in(row: Row, below: list[Row], is_apart: bool, is_data: bool) -> Header | None:
    """The row as a header, if it is one. It ``is_apart`` if it names no vertex of another row."""
    names = row.cells
    width = max(each.width - each.text.endswith("}") for each in below[:100])
    if names[0] and (any(map(is_edge_data, names)) or not is_title(row)):
        return None
    if len(names) > 2 or not is_real(below[0].cell(2)):  # Else the third is an unnamed cost.
        names = with_index(names, below)
    header = named_ends(names)
    if header and len(names) == width == 2:
        # Node1,Node2 is like an edge above Node3,Node4, and so is u,v above a,b.
        stems = {each.first[:-1] for each in below if not is_real(each.first)}
        if is_apart and names[0][:-1] not in stems:
            return header
        if is_data or not (is_apart or named_ends(names, USUAL_ENDS)):
            return None
        raise two_readings(row, "a header")
    if header:  # But "Roads from Arad to Sibiu" is a title.
        return header if row.separator != SPACES or len(names) <= width else None
    return Header(names) if list(map(is_cost_name, names)) == [False, False, True] else None


def _refuse_counts(first: Row, rest: list[Row]) -> None:
    """Contest files begin with the number of vertices, of edges, or of both."""
    if not all(map(_COUNT.fullmatch, first.cells)):
        return
    if first.width == 1:
        raise two_readings(first, "a count", 2 if _COUNT.fullmatch(rest[0].text.strip()) else 1)
    vertices, edges = map(int, first.cells[:2])
    names = {name for row in rest for name in row.cells[:2]}
    numbers = [int(name) for name in names if _COUNT.fullmatch(name)]
    # A last line may name a start and a goal.
    if len(rest) - edges in (0, 1) and max([len(names), *numbers]) <= vertices:
        raise two_readings(first, "the counts of the vertices and edges")
