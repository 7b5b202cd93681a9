"""Tell what kind of file this is, from its suffix or its first lines."""

import re
from enum import Enum

from .board.tables import CAPTIONS, header_in
from .graphs.names import format_of
from .grids.letters import legend_of
from .grids.moving_ai import MAP_START, SCENARIO_START
from .numbers import is_real
from .reading import Document
from .rectangles import has_size, opens_a_list
from .words import MOST_TITLES, captioned, meaning, split_titles

_HEADER_OF_EDGES = re.compile(r"(?i)\W*(from|source)\W+(to|target)\b")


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


def is_surely_a_board(document: Document) -> bool:
    """Whether the file has the captions of a board's lists, or a board's four lines."""
    rows = document.top.rows
    captions = {name for row in rows[:MOST_TITLES] for name, _ in captioned(row.head, CAPTIONS)}
    widths = [len(row.words()) for row in split_titles(rows)[1]]
    return {"values", "weights"} <= captions or (widths[:2] == [1, 1] and len(widths) == 4)


def kind_of(document: Document) -> Kind | None:
    """The kind that a file's beginning shows, if it shows any."""
    if kind := grid_kind_of(document):
        return kind
    rows = document.top.rows[:MOST_TITLES]
    columns = {meaning(name, CAPTIONS) for name in document.reading.column_names()}
    if header_in(rows) or "weights" in columns or is_surely_a_board(document):
        return Kind.BOARD
    if format_of(document) or any(_HEADER_OF_EDGES.match(row.head) for row in rows):
        return Kind.GRAPH
    _, rows = split_titles(document.top.rows)
    if not rows:
        return Kind.GRAPH if document.top.rows[1:] else None
    words = rows[0].words()
    below = [row.words() for row in rows[has_size(rows) : MOST_TITLES]]
    is_bits = all(re.fullmatch("[01]+", "".join(row)) for row in below)
    if opens_a_list(rows[0]) or (is_bits and len({*map(len, below)}) == 1 < len(below)):
        return Kind.PICTURE
    if len(words) in (1, 2) and all(map(is_real, words)):
        return Kind.BOARD
    if len(words) > 3 and re.fullmatch("[01]+", "".join(words[3:])):
        return Kind.FLIP
    return None
