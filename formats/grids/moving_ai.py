"""The benchmarks of Sturtevant's Moving AI Lab: a map, or a scenario file of trips on maps."""

import re
from functools import cache
from pathlib import Path, PureWindowsPath

from ...puzzles.errors import InputError
from ...puzzles.terrain import Cell, Terrain, Trip
from ..reading import Document, Reading, read_document
from ..table import read_table, warn_of_unused_lines
from ..words import split_titles
from .letters import Legend, terrain_of

# Out of bounds and trees; ground and swamp; and water, which cannot be entered from the ground.
_LETTERS = Legend(walls="@OT", free=".GS", water="W")
MAP_START = re.compile(r"(?im)^\s*type\s+\w+\s+(height|width)\s+\d")
SCENARIO_START = re.compile(r"(?im)^\W*version\W+[\d.]+\W+\d+\W.*(\W+\d+){7}")
_SCENARIO = re.compile(r"\d+ (.+?)" + r" (\d{1,9})" * 6 + r" (\d{1,12}(?:\.\d*)?)")
_FIELDS = "a bucket, a map, its width and height, the start's x and y, the goal's, and a length"


def parse_map(document: Document) -> Terrain:
    """Four lines say ``type octile``, the height, the width and ``map``. The rows follow."""
    rows = read_table(document.text, document.source).rows
    first = next((at for at, row in enumerate(rows) if row.head.lower().split()[0] == "type"), 0)
    head, body = rows[first : first + 4], rows[first + 4 :]
    lines = " ".join(" ".join(row.text for row in head).lower().split())
    size = {side: int(number) for side, number in re.findall(r"(height|width) (\d{1,9})", lines)}
    if len(size) < 2 or not re.fullmatch(r"type octile( \w+ \d+){2} map", lines):
        raise head[0].refusal("the four lines type octile, height H, width W and map")
    if len(body) != size["height"]:
        raise rows[-1].error(f"expected the stated {size['height']} rows, found {len(body)}")
    for row in body:
        row.text = row.text.strip()
    warn_of_unused_lines(rows[:first])
    return terrain_of(body, _LETTERS, size["width"])


def parse_scenarios(document: Document) -> list[Trip]:
    """A trip for each line below ``version 1``."""
    terrain_named = cache(lambda name: _find_map(name, Path(document.source).parent))
    titles, rows = split_titles(read_table(document.text, document.source).rows)
    if titles and re.fullmatch(r"(?i)\W*version\W+1(\.0)?\W*", titles[-1].text):
        titles.pop()
    trips = []
    for row in rows:
        if not (found := _SCENARIO.fullmatch(" ".join(" ".join(row.cells).split()))):
            raise row.refusal(_FIELDS)
        with row.blamed():
            trips.append(_trip(terrain_named(found[1]), *found.groups()[1:]))
    if not trips:
        raise InputError(f"{document.source}: expected lines of {_FIELDS}, found none")
    warn_of_unused_lines(titles)
    return trips


def _trip(terrain: Terrain, *fields: str) -> Trip:
    """One line's trip. Its map must have its size, as the format does not say how to scale one."""
    width, height, *ends = map(int, fields[:-1])
    if (width, height) != (terrain.width, terrain.height):
        size = f"{terrain.width} x {terrain.height}"
        raise InputError(f"expected the size of its map, {size}, found {width} x {height}")
    start, goal = Cell(*ends[:2]), Cell(*ends[2:])
    terrain.require_free("start", start)
    terrain.require_free("goal", goal)
    return Trip(terrain, start, (goal,), "8", published=fields[-1])


def _find_map(name: str, folder: Path) -> Terrain:
    """Read the map at this path from the scenario's folder or ours, or of this name beside it."""
    places = dict.fromkeys([folder / name, folder / PureWindowsPath(name).name, Path(name)])
    for place in places:
        if place.is_file():
            return parse_map(read_document(place, Reading()))
    raise InputError(f"cannot find its map; put it at {' or '.join(map(str, places))}")
