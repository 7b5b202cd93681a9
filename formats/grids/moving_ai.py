"""The benchmarks of Sturtevant's Moving AI Lab: a map, or a scenario file of trips on maps."""

import re
from functools import cache
from pathlib import Path, PureWindowsPath

from ...puzzles.errors import InputError
from ...puzzles.terrain import Cell, Terrain, Trip, require_size
from ..reading import Document, Reading, read_document
from ..sheet import Row, open_sheet
from .letters import Legend, lines_of, terrain_of

# Out of bounds and trees; ground and swamp; and water, which cannot be entered from the ground.
_LETTERS = Legend(walls="@OT", free=".GS", water="W")
_MAP_START = re.compile(r"(?i)\s*type\s+\w+\s+(height|width)\s+\d")
_SCENARIO_START = re.compile(r"(?i)\s*version\s+[\d.]+\s+\d+\s+\S.*(\s+[\d.]+){7}")
_SCENARIO = re.compile(r"\s*\d+\s+(\S.*?)" + r"\s+(\d{1,9})" * 6 + r"\s+(\d{1,12}(?:\.\d*)?)\s*")
_FIELDS = "a bucket, a map, its width and height, the start's x and y, the goal's, and a length"


def is_map(document: Document) -> bool:
    """Whether the file begins as a map does."""
    return _MAP_START.match(document.text[:1000]) is not None


def is_scenario(document: Document) -> bool:
    """Whether the file is named as a scenario is, or begins as one."""
    return document.suffix == ".scen" or _SCENARIO_START.match(document.text[:1000]) is not None


def parse_map(document: Document) -> Terrain:
    """Four lines say ``type octile``, the height, the width and ``map``. The rows follow."""
    rows = [row for row in lines_of(document) if row.text.strip()]
    if not is_map(document) or len(rows) < 4:
        raise InputError(f"{document.source}, line 1: expected type, height, width and map lines")
    kind, *sides, last = rows[:4]
    if kind.text.lower().split() != ["type", "octile"]:
        raise kind.refusal("type octile")
    size = dict(map(_side, sides))
    if len(size) < 2 or last.text.strip().lower() != "map":
        raise last.refusal("a height and a width, and then the line map")
    with sides[1].blamed():
        require_size(size["width"], size["height"])
    for row in rows[4:]:
        row.text = row.text.strip()
        if len(row.text) != size["width"]:
            raise row.error(f"expected the stated {size['width']} cells, found {len(row.text)}")
    if len(rows) - 4 != size["height"]:
        raise rows[-1].error(f"expected the stated {size['height']} rows, found {len(rows) - 4}")
    return terrain_of(rows[4:], _LETTERS, document.source)


def parse_scenarios(document: Document) -> list[Trip]:
    """A trip for each line below ``version 1``."""
    terrain_named = cache(lambda name: _find_map(name, Path(document.source).parent))
    with open_sheet(document, lambda line: 0 if line.startswith("#") else len(line)) as sheet:
        trips = []
        for row in sheet.rows:
            row.claim()
            if row is sheet.rows[0] and re.fullmatch(r"(?i)\s*version\s+1(\.0)?\s*", row.text):
                continue
            if not (found := _SCENARIO.fullmatch(row.text)):
                raise row.refusal("version 1" if "version" in row.text.lower() else _FIELDS)
            with row.blamed():
                trips.append(_trip(terrain_named(found[1]), *found.groups()[1:]))
        if not trips:
            raise InputError(f"{sheet.source}: expected lines of {_FIELDS}, found none")
        return trips


def _side(row: Row) -> tuple[str, int]:
    """The line of the height, or of the width."""
    if not (found := re.fullmatch(r"\s*(height|width)\s+(\d{1,9})\s*", row.text.lower())):
        raise row.refusal("the height or the width")
    return found[1], int(found[2])


def _trip(terrain: Terrain, *fields: str) -> Trip:
    """The format would have a map scaled to the line's size, but does not say how."""
    width, height, *ends = map(int, fields[:-1])
    if (width, height) != (terrain.width, terrain.height):
        size = f"{terrain.width} x {terrain.height}"
        raise InputError(f"expected the size of its map, {size}, found {width} x {height}")
    start, goal = Cell(*ends[:2]), Cell(*ends[2:])
    terrain.require_free("start", start)
    terrain.require_free("goal", goal)
    return Trip(terrain, start, (goal,), "8", published=fields[-1])


def _find_map(name: str, folder: Path) -> Terrain:
    """By its path from the scenario's folder, by its name in that folder, or by its path."""
    places = dict.fromkeys([folder / name, folder / PureWindowsPath(name).name, Path(name)])
    for place in places:
        if place.is_file():
            return parse_map(read_document(place, Reading()))
    raise InputError(f"cannot find its map; put it at {' or '.join(map(str, places))}")
