"""Grids that are drawn with a letter for each cell. A # is a wall here, and begins no comment."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from statistics import mode
from textwrap import dedent
from typing import NamedTuple

from ...puzzles.terrain import LAND, WALL, WATER, Cell, Terrain, Trip, require_size
from ..reading import Document
from ..table import SPACES, Row, joined, separator_of, warn_of_unused_lines
from ..words import split_titles


class Legend(NamedTuple):
    """What the letters of one kind of file mean."""

    walls: str
    free: str
    starts: str = ""
    goals: str = ""
    water: str = ""


MAZE = Legend("#", ". ", starts="SA", goals="GBEFX")
LAYOUT = Legend("%", " oG1234", starts="P", goals=".")  # Capsules and ghosts are in no one's way.
# What may stand above a drawing.
_TITLE = re.compile(
    r"(?!.*(##|%%|\.[.#]|#\.)).*([^\W\d][^\W\dA-Zo]|[^\W\dA-Zo][^\W\d]).*"  # A word and no cells,
    r"|[^#%]*[A-Z]{4}[^#%]*"  # a word in capitals,
    r"|[-\dx ,;]*\d\W*|```|[,;]*"  # a size or a date, a code block's fence, or nothing.
)
# Every line has a space between its marks, or before them, or after them where a side is open.
_SPACING = re.compile(r"(?=.* )( *+(\S( ++|(?=\n)))*+\n)++|( .*\n)++|(?!(.*# ++\n)++\Z)(.* \n)++")


def legend_of(document: Document) -> Legend | None:
    """A layout or a maze, if its first rows have many of the walls or dots of one."""
    if document.suffix == ".lay":
        return LAYOUT
    lines = dropwhile(_TITLE.fullmatch, document.text[:10_000].split("\n"))
    rows = re.sub(r'[^\S\n]|[,;"`]', "", "\n".join(lines)).split()
    marks = "".join(rows)
    if 4 * marks.count("%") > len(marks):
        return LAYOUT
    # A puzzle or a graph may stand under a banner of #, and its names may have a dot.
    is_in_most_rows = 2 * sum("#" in row or "." in row for row in rows) > len(rows)
    cells, letters = (len(re.findall(kind, marks)) for kind in ("[#.]", "[a-z]"))
    is_drawn = is_in_most_rows and 4 * (cells - letters) > len(marks)
    return MAZE if is_drawn and not re.search(r"\d", marks) else None


def parse_drawing(document: Document, legend: Legend) -> Trip:
    """A maze or a layout, with the start and the goals that it marks."""
    rows = _drawn_rows(document, legend)
    if legend is LAYOUT:  # As CS188 reads it: the first row gives the width, and y goes up.
        width = len(rows[0].text.rstrip())
        rows.reverse()
        for row in rows:
            row.text = row.text[:width] + row.text[width:].strip("% ")
    else:
        _remove_padding(rows)
        width = mode(len(row.text) for row in rows)
    terrain = terrain_of(rows, legend, width)
    letters = joined(rows)

    def marked(marks: str) -> list[Cell]:
        """The cells that have one of these letters."""
        return [terrain.cell(found.start()) for found in re.finditer(f"[{marks}]", letters)]

    starts, goals = marked(legend.starts), marked(legend.goals)
    if len(starts) > 1:
        raise rows[starts[1].y].error("expected one start, found another")
    if legend is MAZE and len(goals) not in (0, 1, letters.count("G"), letters.count("B")):
        raise rows[goals[1].y].error("expected one goal, or several that are all G; a wall is #")
    needs_goal = legend is LAYOUT and len(goals) > 1
    return Trip(terrain, starts[0] if starts else None, tuple(goals), needs_goal=needs_goal)


def terrain_of(rows: Sequence[Row], legend: Legend, width: int) -> Terrain:
    """The grid in these rows, each of which must have ``width`` known letters."""
    require_size(width, len(rows))
    known = "".join(legend)
    for row in rows:
        if found := re.search(f"[^{re.escape(known)}]", row.text):
            raise row.error(
                f"expected one of {known!r}, found {found[0]!r} in column {found.end()}"
            )
        if len(row.text) != width or not width:
            raise row.error(f"expected {width} cells in each row, found {len(row.text)}")
    regions = {
        ord(letter): WALL if letter in legend.walls else WATER if letter in legend.water else LAND
        for letter in known
    }
    cells = joined(rows).translate(regions)
    return Terrain(width, len(rows), cells.encode(), y_is_up=legend is LAYOUT)


def _drawn_rows(document: Document, legend: Legend) -> list[Row]:
    """The lines of the drawing, with one letter for each cell of a spreadsheet."""
    lines = enumerate(document.text.rstrip("`\n").split("\n"), 1)
    rows = [Row(document.source, at, line) for at, line in lines]
    titles, rows = split_titles(rows, lambda row: _TITLE.fullmatch(row.text))
    if not rows:
        raise document.error("expected the rows of a grid, found none")
    warn_of_unused_lines([row for row in titles if row.text[:1].isalnum()])
    if (separator := separator_of(rows)) != SPACES:
        has_dots = legend is MAZE and any("." in row.text for row in rows)
        empty = "" if has_dots else " "  # Where dots are the free cells, an empty one is none.
        for row in rows:
            row.text = "".join(cell.strip(' "') or empty for cell in row.text.split(separator))
    while not rows[-1].text.strip() and len(rows[-1].text) != len(rows[0].text):
        rows.pop()
    return rows


def _remove_padding(rows: list[Row]) -> None:
    """Drop the spaces around or between a maze's cells. They may be cells, unless it has dots."""
    drawing = joined(rows, "\n")
    trimmed = [line.rstrip() for line in dedent(drawing).split("\n")]
    if "." not in drawing and _SPACING.fullmatch(drawing + "\n"):
        raise rows[0].error("its spaces may be free cells or only spacing; write . for free cells")
    if "." in drawing and not re.search(r"\S\S", drawing):
        trimmed = [line[::2] for line in trimmed]
    if len(set(map(len, trimmed))) == 1:
        for row, line in zip(rows, trimmed, strict=True):
            row.text = line
