"""Grids that are drawn with a letter for each cell. A # is a wall here, and begins no comment."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from textwrap import dedent
from typing import NamedTuple

from ...puzzles.errors import InputError
from ...puzzles.terrain import LAND, WALL, WATER, Cell, Terrain, Trip, require_size
from ..reading import Document
from ..table import SPACES, Row, separator_of, split_cells, warn_of_unused_lines


class Legend(NamedTuple):
    """What the letters of one kind of file mean."""

    walls: str
    free: str
    starts: str = ""
    goals: str = ""
    water: str = ""

    @property
    def regions(self) -> dict[str, int]:
        """Each letter's region."""
        land = dict.fromkeys(self.free + self.starts + self.goals, LAND)
        return dict.fromkeys(self.walls, WALL) | land | dict.fromkeys(self.water, WATER)


MAZE = Legend("#", ". ", starts="SA", goals="GBEFX")
LAYOUT = Legend("%", " oG1234", starts="P", goals=".")  # Capsules and ghosts are in no one's way.
# A line with a word and no wall in it, or a size.
_TITLE = re.compile(r"(?!.*(##|%%)).*[a-zA-Z][^\W\dA-Zo]\w.*|[^#%]*[A-Z]{4}[^#%]*|[\dx ,;]*\d\W*")
_NOTHING = re.compile(r"(```\w*|sep=.)?")


def legend_of(document: Document) -> Legend | None:
    """A layout or a maze, if its first rows have little but the letters of one."""
    if document.suffix == ".lay":
        return LAYOUT
    lines = [line for line in document.text[:10_000].split("\n") if not _TITLE.fullmatch(line)]
    marks = Counter(re.sub(r'[\s,;"`]', "", "".join(lines)))
    if marks["%"] and 2 * (marks["%"] + marks["."]) > marks.total():
        return LAYOUT
    # A puzzle may stand under a banner of #, and the other letters are also names of vertices.
    is_drawn = 2 * (marks["#"] + marks["."]) > marks.total() or marks.keys() <= MAZE.regions.keys()
    has_digits = any(map(str.isdigit, marks))
    return MAZE if is_drawn and marks["#"] + marks["."] and not has_digits else None


def parse_drawing(document: Document, legend: Legend) -> Trip:
    """A maze or a layout, with the start and the goals that it marks."""
    rows = _drawn_rows(document)
    width = len(rows[0].text.rstrip())
    if legend is LAYOUT:  # As CS188 reads it: the first row gives the width, and y goes up.
        rows.reverse()
        for row in rows:
            row.text = row.text[:width] + row.text[width:].strip("% ")
    else:
        _remove_padding(rows)
        width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    terrain = replace(terrain_of(rows, legend, width), y_is_up=legend is LAYOUT)
    letters = "".join(row.text for row in rows)

    def marked(marks: str) -> list[Cell]:
        """The cells that have one of these letters."""
        return [terrain.cell(found.start()) for found in re.finditer(f"[{marks}]", letters)]

    starts, goals = marked(legend.starts), marked(legend.goals)
    if len(starts) > 1:
        found = f"one at {starts[0]} and another at {starts[1]}"
        raise rows[starts[1].y].error(f"expected one start, found {found}")
    if len(goals) > 1 and all(letters.count(mark) != len(goals) for mark in "GB."):
        raise rows[goals[1].y].refusal("one goal, or several that are all G", "write # for a wall")
    needs_goal = legend is LAYOUT and len(goals) > 1
    return Trip(terrain, starts[0] if starts else None, tuple(goals), needs_goal=needs_goal)


def terrain_of(rows: Sequence[Row], legend: Legend, width: int) -> Terrain:
    """The grid in these rows, each of which must have ``width`` known letters."""
    with rows[0].blamed():
        require_size(width, len(rows))
    unknown = re.compile(f"[^{re.escape(''.join(legend.regions))}]")
    for row in rows:
        if found := unknown.search(row.text):
            known = ", ".join(letter if letter != " " else "a space" for letter in legend.regions)
            place = f"{found[0]!r} in column {found.start() + 1}"
            raise row.error(f"expected one of {known}, found {place}")
        if len(row.text) != width or not width:
            raise row.error(f"expected {width} cells in each row, found {len(row.text)}")
    letters = "".join(row.text for row in rows)
    regions = letters.translate({ord(letter): region for letter, region in legend.regions.items()})
    return Terrain(width, len(rows), regions.encode())


def _drawn_rows(document: Document) -> list[Row]:
    """The lines of the drawing, with one letter for each cell of a spreadsheet."""
    lines = document.text.split("\n")
    rows = [Row(document.source, at, line) for at, line in enumerate(lines, 1)]
    filled = [row for row in rows if not _NOTHING.fullmatch(row.text)]
    drawn = [row for row in filled if not _TITLE.fullmatch(row.text) and row.text.strip()]
    if not drawn:
        raise InputError(f"{document.source}: expected the rows of a grid, found none")
    width = len(drawn[0].text)
    filled = [row for row in filled if row.text.strip() or len(row.text) == width]
    titles = [row for row in filled if row.number < drawn[0].number and row.text.strip()]
    warn_of_unused_lines([row for row in titles if not row.text.startswith("#")])
    rows = rows[filled[len(titles)].number - 1 : filled[-1].number]
    if (separator := separator_of(drawn)) != SPACES:
        for row in rows:
            letters = "".join(cell or " " for cell in split_cells(row.text, separator))
            row.text = letters.ljust(row.text.count(separator) + 1)
    return rows


def _remove_padding(rows: list[Row]) -> None:
    """Drop the spaces around or between a maze's cells. They may be cells, unless it has dots."""
    texts = [row.text for row in rows]
    drawing = "\n".join(texts)
    trimmed = dedent("\n".join(text.rstrip() for text in texts)).split("\n")
    is_spaced = not re.search(r"\S\S", drawing)
    if is_spaced and "." in drawing:
        trimmed = [text[::2] for text in trimmed]
    if "." not in drawing:
        is_indented = all(text.startswith(" ") for text in texts)
        has_open_side = all(text.endswith(" ") for text in texts) and any(
            not text.endswith("#") for text in trimmed
        )
        if is_indented or has_open_side or (is_spaced and " " in drawing):
            advice = "write . for each free cell"
            raise rows[0].error(f"its spaces may be free cells or only spacing, so {advice}")
    if len(set(map(len, trimmed))) == 1:
        for row, text in zip(rows, trimmed, strict=True):
            row.text = text
