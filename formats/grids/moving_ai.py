"""The benchmarks of Sturtevant's Moving AI Lab: a map, or a scenario file of trips on maps."""

import re
from functools import cache
from pathlib import Path, PureWindowsPath

from ...puzzles.errors import InputError
from ...puzzles.terrain import Cell, Terrain, Trip
from ..reading import Document, Reading, read_document
from ..table import joined, read_table, warn_of_unused_lines
from ..words import split_titles
from .letters import Legend, terrain_of

# Out of bounds and trees; ground and swamp; and water, which cannot be entered from the ground.
_LETTERS = Legend(walls="@OT", free=".GS", water="W")
MAP_START = re.compile(r"(?im)^\s*type\s+\w+\s+(height|width)\s+\d")
SCENARIO_START = re.compile(r"(?im)^\W*version\W+[\d.]+\W+\d+\W.*(\W+\d+){7}")
_MAP_HEADER = re.compile(
    r"(?i)(?=.*height\s+(\d{1,9}))(?=.*width\s+(\d{1,9}))"  # In either order.
    r"\s*type\s+octile(\s+\w+\s+\d+){2}\s+map\s*"
)
_SCENARIO = re.compile(r"\d+ (.+?)((?: \d{1,9}){6}) (\d{1,12}(?:\.\d*)?)")
_EXPECTED = (
    "expected lines of a bucket, a map, its width and height, the start's x and y, the goal's, "
    "and a length"
)


def parse_map(document: Document) -> Terrain:
    """Four lines say ``type octile``, the height, the width and ``map``. The rows follow."""
    titles, rows = split_titles(
        document.table().rows, lambda row: not re.match(r"(?i)\s*type\s", row.head)
    )
    header, body = joined(rows[:4], " "), rows[4:]
    if not (size := _MAP_HEADER.fullmatch(header)):
        raise document.error("expected the four lines type octile, height H, width W and map")
    if not body or len(body) != int(size[1]):
        raise document.error(f"expected the stated {size[1]} rows, found {len(body)}")
    for row in body:
        row.text = row.text.strip()
    warn_of_unused_lines(titles)
    return terrain_of(body, _LETTERS, int(size[2]))


def parse_scenarios(document: Document) -> list[Trip]:
    """A trip for each line below ``version 1``."""
    terrain_named = cache(lambda name: _find_map(name, Path(document.source).parent))
    titles, rows = split_titles(read_table(document.text, document.source).rows)
    trips = []
    for row in rows:
        if not (found := _SCENARIO.fullmatch(" ".join(row.cells))):
            raise row.error(_EXPECTED)
        name, numbers, length = found.groups()
        width, height, x, y, goal_x, goal_y = map(int, numbers.split())
        with row.blamed():
            terrain = terrain_named(name)
        if (width, height) != (terrain.width, terrain.height):  # Nothing says how to scale a map.
            raise row.error(f"expected the size of its map, {terrain.width} x {terrain.height}")
        trips.append(Trip(terrain, Cell(x, y), (Cell(goal_x, goal_y),), "8", published=length))
    if not trips:
        raise document.error(_EXPECTED)
    warn_of_unused_lines(titles[:-1])  # The last is the version.
    return trips


def _find_map(name: str, folder: Path) -> Terrain:
    """Read the map at this path from the scenario's folder or ours, or of this name beside it."""
    for place in folder / name, folder / PureWindowsPath(name).name, Path(name):
        if place.is_file():
            return parse_map(read_document(place, Reading()))
    raise InputError("cannot find its map; put it beside this file")
