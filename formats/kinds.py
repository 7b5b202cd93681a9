"""Tell what kind of file this is, from its suffix or its first lines."""

import re
from enum import Enum

from ..puzzles.bits import is_bits
from .board.tables import CAPTIONS, LISTS, header_in
from .graphs.names import format_of
from .grids.letters import legend_of
from .grids.moving_ai import MAP_START, SCENARIO_START
from .reading import Document
from .rectangles import has_size
from .words import MOST_TITLES, captioned, split_titles

_HEADER_OF_EDGES = re.compile(r"(?im)^[^\w#\n]*(from|source)\W+(to|target)\b")
_PUZZLE_LINE = re.compile(r"(?im)^[^#\n]*max.?d|^\d+([ ,;\t]+\d+){2}[ ,;\t]+[01]{4,}$")


class Kind(Enum):
    """Each value says what the file is, and which command reads it."""

    BOARD = "a board file, so use 'boardproof board'"
    FLIP = "a flip puzzle, so use 'boardproof flip'"
    PICTURE = "a picture, so use 'boardproof exact', or 'boardproof search' with --wall for a grid"
    GRAPH = "a graph, so use 'boardproof search' with --start and --goal, or 'exact --graph'"
    DRAWING = "a maze, so use 'boardproof search'"
    MAP = "a grid, so use 'boardproof search'"
    SCENARIOS = "a file of scenarios, so use 'boardproof search'"


def grid_kind_of(document: Document) -> Kind | None:
    """The kind of a file that plainly holds a grid in letters, or trips on one."""
    if document.suffix == ".scen" or SCENARIO_START.search(document.text, 0, 500):
        return Kind.SCENARIOS
    if MAP_START.search(document.text, 0, 500):
        return Kind.MAP
    if legend_of(document):
        return Kind.DRAWING
    return None


def kind_of(document: Document) -> Kind | None:
    """The kind that a file's beginning plainly shows, if it shows any."""
    if kind := grid_kind_of(document):
        return kind
    top = document.top.rows[:MOST_TITLES]
    if format_of(document) or _HEADER_OF_EDGES.search(document.text, 0, 2000):
        return Kind.GRAPH
    with_captions = [row for row in top if re.search("(?i)[:=]|value|weight", row.head)]
    if {*LISTS} <= {name for row in with_captions for name, _ in captioned(row.head, CAPTIONS)}:
        return Kind.BOARD
    rows = split_titles(top)[1]
    lines = [row.words() for row in rows[has_size(rows) :]] if rows else []
    widths = [len(words) for words in lines]
    if len(set(widths)) == 1 < len(lines) and is_bits("".join(map("".join, lines))):
        return None if header_in(top) else Kind.PICTURE
    if _PUZZLE_LINE.search(document.text, 0, 2000):
        return Kind.FLIP
    return Kind.BOARD if widths[:2] == [1, 1] and len(widths) == 4 else None
