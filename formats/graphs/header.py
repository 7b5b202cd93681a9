"""Find the header of an edge table, and the columns that hold the two ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError, flag
from ..numbers import is_real, is_running_count
from ..reading import Reading
from ..table import Row
from ..words import INDEX, MOST_TITLES, phrase_of, two_readings, with_index
from .costs import is_cost_name

_USUAL_ENDS = (
    r"(source|from|src|origin)( .*|node.*|id)?",
    r"(target|to|dst|dest|destination)( .*|node.*|id)?",
)
_OTHER_ENDS = (
    (r"start( .*)?", r"(end|finish)( .*)?"),
    ("tail", "head"),
    ("parent", "child"),
    ("u", "v"),
    (r".+1|.+ a", r".+2|.+ b"),
)


class Header(NamedTuple):
    """A name for each column, and where the two ends are."""

    names: list[str]
    tail: int = 0
    head: int = 1


def named_ends(names: list[str], others: bool = False) -> Header | None:
    """The header, if it has a pair such as from and to. ``others`` allows u,v and city1,city2."""
    keys = [phrase_of(name) for name in names[:100]]
    for pair in (_USUAL_ENDS, *_OTHER_ENDS) if others else (_USUAL_ENDS,):
        tails, heads = ([at for at, key in enumerate(keys) if re.fullmatch(p, key)] for p in pair)
        if tails and heads:
            return Header(names, tails[0], heads[0])
    return None


def can_be_edge(row: Row) -> bool:
    """Without a header, an edge is two names, and then only numbers or networkx's dict."""
    has_ends = row.cell(0) and row.cell(1)
    return bool(has_ends) and all(is_real(cell) or cell[:1] == "{" for cell in row.cells[2:])


def split_header(rows: list[Row], reading: Reading) -> tuple[list[Row], Header | None, list[Row]]:
    """The rows above the header, the header, and the rows below. ``--columns`` overrules it."""
    stated = None
    if names := reading.column_names():
        if not (stated := named_ends(names, others=True)):
            raise InputError(f"{flag('columns')}: expected from and to, found {','.join(names)}")
    for at, row in enumerate(rows[:MOST_TITLES]):
        below = rows[at + 1 :]
        if len(row.cells) == 2:
            header = _header_of_two(row, below, reading) if row.cells[0] else None
        else:
            header = _wide_header(row, below, is_overruled=stated is not None)
        if header:
            return rows[:at], stated or header, below
        if can_be_edge(row) and (len(row.cells) > 2 or is_mentioned(row.cells[0], below)):
            break
    return [], stated or _unnamed_index(rows), rows


def is_mentioned(name: str, rows: Sequence[Row]) -> bool:
    """Whether a name is a vertex in these rows of an edge list."""
    return any(name in row.cells[:2] for row in rows)


def _wide_header(row: Row, below: list[Row], is_overruled: bool) -> Header | None:
    """Three names or more are a header if they name the ends, or stand right above numbers."""
    names = row.cells
    if len(names) < 3 or not below or (names[0] and any(map(is_real, names))):
        return None
    names = with_index(names, below)
    width = max(len(each.cells) for each in below[:100])
    if header := named_ends(names, others=True):
        # "Roads from Arad to Sibiu" is a title.
        return header if width >= len(names) or row.separator != " " else None
    first = int(re.fullmatch(INDEX, phrase_of(names[0])) is not None and len(names) > 3)
    if not names[0]:
        first = 1
    if len(below[0].cells) != len(names) or not any(map(is_real, below[0].cells)):
        return None
    rest = names[first + 2 :]
    if is_overruled:
        return Header(names)
    if not first and not is_cost_name(rest[0]) and all(is_mentioned(n, below) for n in names[:2]):
        return None  # An edge with a mistyped cost.
    if any(map(is_cost_name, names[first : first + 2])) or (rest[1:] and not is_cost_name(rest[0])):
        advice = f"say which they are, as in {flag('columns', 'from,to,cost')}"
        raise row.refusal("a header that names the two ends of an edge", advice)
    return Header(names, first, first + 1)


def _header_of_two(row: Row, below: list[Row], reading: Reading) -> Header | None:
    """Two names can be an edge too, so they are a header only if no vertex is called so."""
    header = named_ends(row.cells, others=True)
    if header is None or not below:
        return None
    if all(len(each.cells) > 2 for each in below):
        if not any(is_real(each.cells[2]) for each in below):
            return named_ends(with_index(row.cells, below), others=True)
        return None if below[0].cells[2].startswith("{") else header
    if reading.skip is not None and row.number == reading.skip + 1 and _may_be_edge(row, below):
        return None
    if not _may_be_edge(row, below):
        return header
    if named_ends(row.cells) or not any(is_mentioned(name, below) for name in row.cells):
        raise two_readings(row, "a header")
    return None


def _may_be_edge(row: Row, below: list[Row]) -> bool:
    """Whether a vertex has one of these two names, or one like them, as Node3 is like Node1."""
    vertices = {name for each in below for name in each.cells[:2] if not is_real(name)}
    stem = row.cells[0][:-1]
    return not vertices.isdisjoint(row.cells) or any(name[:-1] == stem for name in vertices)


def _unnamed_index(rows: list[Row]) -> Header | None:
    """Without a header, a first column that counts the rows is an index if the third has names."""
    has_names = rows and not any(is_real(row.cell(2)) or row.cell(2)[:1] in "{" for row in rows)
    if has_names and is_running_count([row.cell(0) for row in rows]):
        return Header(["", "from", "to", "weight"][: len(rows[0].cells)], 1, 2)
    return None
