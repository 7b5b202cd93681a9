"""Which row of an edge table is its header, and which columns hold the two ends.

Data comes first: a row whose names are vertices elsewhere is an edge, whatever they spell, and
nothing below the first edge is a header.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError
from ..cells import column
from ..numbers import is_real, is_running_count
from ..sheet import Row, Sheet
from .costs import is_cost_name
from .typed import MOST_TITLES, WORD, can_be_edge, is_arrow

_USUAL_ENDS = ("source|from|src", "target|to|dst")
_OTHER_ENDS = (
    (
        r"(source|from|src|origin)( .*|node.*|id)?",
        r"(target|to|dst|dest|destination)( .*|node.*|id)?",
    ),
    (r"start( .*)?", r"(end|finish)( .*)?"),
    ("tail", "head"),
    ("parent", "child"),
    ("person|user|name|node|vertex", "friend|follower|follows|neighbou?r"),
    ("u", "v"),
)
_TAKEN_FOR_HEADER = "this is taken for a header, so add --skip 0 if it is an edge"


class Header(NamedTuple):
    """A name for each column, and where the two ends are."""

    names: list[str]
    tail: int = 0
    head: int = 1


def stated_header(names: list[str]) -> Header:
    """The header that ``--columns`` gives."""
    if header := _named_ends(names, _USUAL_ENDS):
        return header
    raise InputError(f"--columns: expected from and to among them, found {','.join(names)}")


def split_header(sheet: Sheet, rows: list[Row]) -> tuple[Header | None, list[Row]]:
    """The header, if there is one, and the rows below it. Titles above it stay unclaimed."""
    mentions = Counter(name for row in rows for name in set(row.cells[:2]))
    for at, row in enumerate(rows[:MOST_TITLES]):
        below = rows[at + 1 :]
        known = [name for name in row.cells[:2] if mentions[name] > 1]
        header = None
        if not can_be_edge(row):
            header = _header_of_words(sheet, row, below)
        elif sheet.reading.skip is None:
            follows_pair = any(can_be_edge(one) and not WORD.search(one.text) for one in rows[:at])
            header = _header_like_an_edge(sheet, row, below, known, follows_pair)
        if header:
            row.claim()
            return _with_row_names(header, row, below), below
        # A number in a title, as in "Exercise 1", is no mention of the vertex 1.
        is_linked = row.cells[0] in known or not all(map(is_real, known))
        if can_be_edge(row) and (is_linked or len(row.cells) > 2 or is_real(row.cells[0])):
            break
    return _pandas_index(rows), rows


def _header_of_words(sheet: Sheet, row: Row, below: Sequence[Row]) -> Header | None:
    """A row that cannot be an edge is a header if it names the ends, or stands above numbers."""
    names, width = row.cells, max((len(each.cells) for each in below[:100]), default=0)
    first = int(_key(names[0]) in ("", "index", "unnamed 0") and len(names) > 2)  # After an index.
    by_pandas = first and names[1] == "0" and is_running_count(names[1:])
    if len(names) < 3 or is_arrow(names[1]) or (any(map(is_real, names)) and not by_pandas):
        return None
    if [*map(_key, names[:2])] == ["id", "label"] and not _named_ends(names, _USUAL_ENDS):
        raise row.refusal("a table of edges", "this is a table of vertices")
    header = _named_ends(names, _USUAL_ENDS, *_OTHER_ENDS) or _numbered_pair(names)
    if not below or (header and max(header.tail, header.head) < width):
        return header
    above_numbers = any(
        _is_numeric(below, at) for at in range(min(len(names), len(below[0].cells)))
    )
    if width < len(names) or not (first or above_numbers):
        return None
    ends = [at for at in range(first, len(names)) if not is_cost_name(names[at])]
    tail, head = ends[:2] if len(ends) > 1 else (first, first + 1)
    if len(ends) > 2:  # A third column could be an end, if it has names or the first is an id.
        first_is_an_id = len(names) > 3 and is_running_count(column(below, tail))
        if first_is_an_id or not _is_numeric(below, ends[2]):
            raise row.refusal("a header that names the two ends", "say which with --columns")
    if not first and not any(map(is_cost_name, names)):
        if {*names[:2]} & {*column(below, 0), *column(below, 1)}:
            return None  # An edge with a slip in its cost.
        sheet.doubt(row, "this is taken for a header")
    return Header(names, tail, head)


def _header_like_an_edge(
    sheet: Sheet, row: Row, below: Sequence[Row], known: Sequence[str], follows_pair: bool
) -> Header | None:
    """A row that can be an edge is one, unless it joins nothing and reads as a header."""
    names = row.cells
    lacks_costs = len(names) == 2 and all(len(each.cells) > 2 for each in below)
    if usual := _named_ends(names, _USUAL_ENDS) if len(names) == 2 else None:
        if len(known) == 2 and not lacks_costs:
            raise row.refusal(
                "a header or an edge",
                f"it reads both ways, so add --skip {row.number} if it is a header, "
                f"or --skip {row.number - 1} if it is an edge",
            )
        if known and not lacks_costs:
            sheet.doubt(row, _TAKEN_FOR_HEADER)
        return usual
    if (known and not lacks_costs) or follows_pair or not below:
        return None
    vertices = {*column(below, 0), *column(below, 1)}
    header = _named_ends(names, *_OTHER_ENDS) or _numbered_pair(names)
    if header and len(names) == 2:
        if not lacks_costs and _is_spelled_like(names[0], vertices):
            sheet.doubt(row, f"this is taken for an edge, so add --skip {row.number} if it is none")
            return None
        if not lacks_costs and not all(map(is_real, vertices)):
            sheet.doubt(row, _TAKEN_FOR_HEADER)
        return header
    if known or len(below[0].cells) < len(names):
        return None
    if len(names) == 2 and is_cost_name(names[1]) and _is_numeric(below, 1) > _is_numeric(below, 0):
        raise row.refusal("a table of edges", "this one has a number for each vertex")
    words_above_numbers = not any(map(is_real, names)) and all(map(is_real, vertices))
    by_pandas = names[0] == "0" and is_running_count(names) and not _is_numeric(below, 0)
    if not (by_pandas or (words_above_numbers and len(names) == 2)):
        return None
    sheet.doubt(row, _TAKEN_FOR_HEADER)
    return Header(names)


def _key(name: str) -> str:
    """A column's name without its case and punctuation."""
    return re.sub(r"[\W_]+", " ", name.lower()).strip()


def _named_ends(names: list[str], *pairs: Sequence[str]) -> Header | None:
    """The header, if its names hold one of these pairs of patterns for the two ends."""
    keys = [_key(name) for name in names]
    for pair in pairs:
        tails, heads = ([at for at, key in enumerate(keys) if re.fullmatch(p, key)] for p in pair)
        if tails and heads:
            return Header(names, tails[0], heads[0])
    return None


def _numbered_pair(names: list[str]) -> Header | None:
    """The header, if it has a pair such as city1,city2 or person_a,person_b."""
    keys = [_key(name) for name in names]
    for at, key in enumerate(keys):
        partner = key[:-1] + {"1": "2", "a": "b"}.get(key[-1:], "?")
        if len(key) > 1 and partner in keys:
            return Header(names, at, keys.index(partner))
    return None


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
