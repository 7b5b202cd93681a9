"""Grids that are drawn with a letter for each cell. A # is a wall here, and begins no comment."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError, warn
from ...puzzles.terrain import LAND, WALL, WATER, Cell, Terrain, Trip, require_size
from ..reading import Document
from ..sheet import Row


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


MAZE = Legend("#", ". ", starts="SA", goals="GB")
LAYOUT = Legend("%", " oG1234", starts="P", goals=".")  # Capsules and ghosts are in no one's way.
_IF_A_TITLE = "add --skip {} if the grid begins below it"


def legend_of(document: Document) -> Legend | None:
    """A layout or a maze, if most of the file's first marks or lines have the letters of one."""
    lines = re.sub(r'[^\S\n]|[,;"]', "", document.text[:100_000]).split()
    marks = Counter("".join(lines))
    if document.suffix == ".lay" or 2 * (marks["%"] + marks["."]) > marks.total() > 0 < marks["%"]:
        return LAYOUT
    if 2 * (marks["#"] + marks["."]) > marks.total():
        return MAZE
    known = [line for line in lines if set(line) <= MAZE.regions.keys()]
    is_drawn = re.search("[#.]", "".join(known))  # The other letters are also names of vertices.
    return MAZE if is_drawn and 2 * len(known) > len(lines) else None


def parse_drawing(document: Document, legend: Legend) -> Trip:
    """A maze or a layout, with the start and the goals that it marks."""
    rows = lines_of(document)
    _close_up(rows, legend)
    terrain = terrain_of(rows, legend, document.source)
    marks = "".join(row.text for row in rows)

    def marked(letters: str) -> list[Cell]:
        """The cells that have one of these letters."""
        return [terrain.cell(found.start()) for found in re.finditer(f"[{letters}]", marks)]

    starts = marked(legend.starts)
    if len(starts) > 1:
        found = f"one at {starts[0]} and another at {starts[1]}"
        raise rows[starts[1].y].error(f"expected one start, found {found}")
    if any(all(row.text[side] == " " for row in rows) for side in (0, -1)):
        warn(f"{document.source}: the spaces along its side are taken for a column of free cells")
    return Trip(terrain, starts[0] if starts else None, tuple(marked(legend.goals)))


def lines_of(document: Document) -> list[Row]:
    """The lines, without a code block's fences and the empty ones above and below."""
    lines = document.text.replace("\xa0", " ").split("\n")
    rows = [Row(document.source, at, line) for at, line in enumerate(lines, 1)]
    filled = [at for at, row in enumerate(rows) if row.text and not row.text.startswith("```")]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def terrain_of(rows: Sequence[Row], legend: Legend, source: str) -> Terrain:
    """The grid in these rows, which must have known letters, and equally many."""
    if not rows:
        raise InputError(f"{source}: expected the rows of a grid, found none")
    width = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    with rows[0].blamed():
        require_size(width, len(rows))
    unknown = re.compile(f"[^{re.escape(''.join(legend.regions))}]")
    for row in rows:
        if found := unknown.search(row.text):
            known = ", ".join(letter if letter != " " else "a space" for letter in legend.regions)
            is_title = row is rows[0] and not legend.water and len(unknown.findall(row.text)) > 1
            advice = f"; {_IF_A_TITLE.format(row.number)}" * is_title
            place = f"{found[0]!r} in column {found.start() + 1}"
            raise row.error(f"expected one of {known}, found {place}{advice}")
        if len(row.text) != width or not width:
            lost = 0 < len(row.text) < width and " " in legend.free
            advice = "; if an editor took spaces from its end, put them back" * lost
            raise row.error(f"expected {width} cells in each row, found {len(row.text)}{advice}")
    letters = "".join(row.text for row in rows)
    regions = letters.translate({ord(letter): region for letter, region in legend.regions.items()})
    return Terrain(width, len(rows), regions.encode())


def _close_up(rows: list[Row], legend: Legend) -> None:
    """Leave one letter for each cell, without what only parts or pads the cells."""
    typed_widths = {row.number: len(row.text) for row in rows}
    texts = [row.text for row in rows if row.text.strip()]
    if texts and all(
        re.fullmatch(r"[^,;\t]? ?([,;\t] ?[^,;\t]? ?)+", t.replace('"', "")) for t in texts
    ):
        for row in rows:  # A spreadsheet, whose empty cells are free.
            row.text = "".join(cell.strip(' "') or " " for cell in re.split("[,;\t]", row.text))
    elif "." in legend.free and any("." in text for text in texts) and _has_spare_spaces(texts):
        for row in rows:
            row.text = "".join(row.text.split())
    elif _has_stray_spaces(rows, legend):
        for row in rows:
            row.text = row.text.rstrip()
    else:
        return
    _drop_empty_end(rows, typed_widths)


def _drop_empty_end(rows: list[Row], typed_widths: dict[int, int]) -> None:
    """Drop the empty last rows, and warn of one that was typed as wide as the grid."""
    while rows and not rows[-1].text:
        last = rows.pop()
        if rows and typed_widths[last.number] == len(rows[0].text):
            warn(
                f"{last.source}, line {last.number}: these spaces are not taken for a row of cells"
            )


def _has_stray_spaces(rows: Sequence[Row], legend: Legend) -> bool:
    """Spaces at the ends are no cells if they make the rows ragged, or lie behind a whole wall."""
    widths = {len(row.text.rstrip()) for row in rows} - {0}
    is_ragged = len({len(row.text) for row in rows}) > 1
    is_walled = all(row.text.rstrip().endswith(tuple(legend.walls)) for row in rows)
    return len(widths) == 1 and (is_ragged or is_walled)


def _has_spare_spaces(texts: Sequence[str]) -> bool:
    """Where dots are the free cells, spaces may stand around the rows, or between all cells."""
    forms = r"\s*\S+\s*", r"\s*\S( +\S)*\s*"
    return any(all(re.fullmatch(form, text) for text in texts) for form in forms)
