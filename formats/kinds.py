"""Tell what kind of file this is, from its suffix or its first lines.

A new kind is a test in ``kind_of``, and its reader's call in ``read_problem``
of files.py. A new format of graphs needs none of those: see graphs/formats.py.
"""

import re
from collections.abc import Sequence
from typing import Literal

from ..puzzles.bits import is_bits
from .board.tables import CAPTIONS, LISTS, header_in
from .graphs.names import format_of
from .reading import Document
from .words import MOST_TITLES, captioned, split_titles

_CELL = re.compile(r"[\s(\[]*\d+\s*,\s*\d+[\s)\]]*")
_HEADER_OF_EDGES = re.compile(r"(?im)^[^\w#\n]*(from|source)\W+(to|target)\b")
_PUZZLE_LINE = re.compile(r"(?im)^[^#\n]*max.?d|^\d+([ ,;\t]+\d+){2}[ ,;\t]+[01]{4,}$")


def kind_of(document: Document, ends: Sequence[str]) -> Literal["graph", "board", "flip", "table"]:
    """What a file holds, if it is no drawn grid. A "table" is a grid that lacks ``--wall``.

    ``ends``, the user's start and goals, speak for a graph. But a plain board or flip file stays
    one, as in a comparison of several files they may be meant for another.
    """
    start = document.text[:2000]
    top = document.top.rows[:MOST_TITLES]
    if format_of(document) or _HEADER_OF_EDGES.search(start):
        return "graph"
    # A row such as "v,1,2" may belong to a graph.
    texts = [row.head for row in top if re.search("(?i)[:=]|value|weight", row.head)]
    if {*LISTS} <= {name for text in texts for name, _ in captioned(text, CAPTIONS)}:
        return "board"
    lines = [row.words() for row in split_titles(top)[1]]
    widths = list(map(len, lines))
    # A picture's first line may be its size.
    is_picture = len(set(widths[1:])) == 1 and is_bits("".join(map("".join, lines[1:])))
    if widths[:2] == [1, 1] and len(widths) == 4 and not is_picture:
        return "board"
    if _PUZZLE_LINE.search(start):
        return "flip"
    may_be_table = document.reading.skip is None
    if ends:
        return "table" if may_be_table and _CELL.fullmatch(ends[0]) else "graph"
    if header_in(top) or document.reading.capacity is not None:
        return "board"
    if is_picture and may_be_table:
        return "table"
    return "board" if widths[:1] < [3] else "flip"
