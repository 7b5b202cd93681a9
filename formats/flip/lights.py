"""The input of ``exact``: puzzle lines of any size, pictures and Flip game IDs."""

import re
from collections.abc import Sequence
from itertools import groupby

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, require_count
from ...puzzles.lights import MAX_NETWORK, Grid, Network, cut_rows
from ..reading import Document
from ..rectangles import has_size, rectangle
from ..table import Row
from .lines import FIELDS, order_and_rows, puzzle_line

_TOKEN = re.compile(r"([01])(\.0*)?([eE]\+00)?")  # NumPy writes 1. or 1.000e+00.
_GAME_ID_START = re.compile(r"\W*\d+x\d+[cr]?:")
_GAME_ID = re.compile(r"\W*(\d{1,5})x(\d{1,5})[cr]?:\W*([0-9a-fA-F]+)\W+([0-9a-fA-F]+)\W*")
_NESTED = re.compile(r"""[^\[]*\[\s*([\['"]|$)""")
_LIMITS_AND_TOKENS = re.compile(r"\w\W+\w+\W+\d{4}|=\s*\d")


def parse_lights(document: Document, torus: bool = False) -> list[Grid | Network]:
    """The puzzles of a file. A blank line or a comment ends a picture."""
    order, rows = order_and_rows(document)
    puzzles: list[Grid | Network] = []
    above, end = None, 0  # The last picture, and its last line.
    for _, numbered in groupby(enumerate(rows), lambda pair: pair[1].number - pair[0]):
        run = [row for _, row in numbered]
        if order is not FIELDS or not _is_picture(run):
            puzzles += [_one_line(row, order, torus) for row in run]
            above = None
            continue
        first = run[0]
        picture = _picture(rectangle(run))
        with first.blamed():
            grid = Grid.from_picture(picture, torus=torus)
        if above and above.width == grid.width and not above.height == grid.height == grid.width:
            is_apart = (first.comment and first.number > end + 2) or _NESTED.match(first.head)
            if not is_apart and not has_size(run):
                raise first.error(
                    "this may begin a picture or continue the one above; remove the gap, or put "
                    f"the new picture's size above it, as in '{grid.height} {grid.width}'"
                )
        puzzles.append(grid)
        above, end = grid, run[-1].number
    return puzzles


def _is_picture(run: list[Row]) -> bool:
    """``1 1 1 0`` is a row of a picture, unless it stands among puzzle lines."""
    rows_of_tokens = sum(all(map(_TOKEN.fullmatch, row.words()[:5])) for row in run)
    if 2 * rows_of_tokens > len(run):
        return True
    if _GAME_ID_START.match(run[0].head) or _LIMITS_AND_TOKENS.search(run[0].head[:100]):
        return False
    try:
        puzzle_line(run[0], FIELDS)
    except InputError:
        return True
    return False


def _picture(lines: dict[Row, Sequence[str]]) -> list[str]:
    """The tokens of each row."""
    picture = []
    is_all_black = not any("0" in row.text for row in lines)  # Then a margin may be its white.
    for row, cells in lines.items():
        if not isinstance(cells, str):
            spelled = {c: found[1] if (found := _TOKEN.fullmatch(c)) else "?" for c in set(cells)}
            cells = "".join(map(spelled.__getitem__, cells))
        if not is_bits(cells) or (is_all_black and re.search("^[,;]|[,;]$", row.text)):
            raise row.error("expected 0 or 1 in every cell; write 0 for white, and # before a note")
        picture.append(cells)
    return picture


def _one_line(row: Row, order: list[str], torus: bool) -> Grid | Network:
    """A puzzle line or a game ID."""
    with row.blamed():
        if _GAME_ID_START.match(row.head):
            return _game_id(row, torus)
        size, _, _, tokens = puzzle_line(row, order)
        return Grid.from_picture(cut_rows(tokens, size), torus=torus)


def _game_id(row: Row, torus: bool) -> Network:
    """A puzzle of Simon Tatham's Flip, whose ID says what each touch flips."""
    match = _GAME_ID.fullmatch(row.text)
    if not match:
        raise InputError("expected a game ID, WxH:MATRIX,GRID in hex")
    if torus:
        raise InputError("a game ID holds its own rules, so --torus cannot apply to it")
    columns, rows = int(match[1]), int(match[2])
    cells = rows * columns
    require_count("cells", cells, 1, MAX_NETWORK)
    matrix = _hex_bits("matrix", match[3], cells**2)
    grid = _hex_bits("grid", match[4], cells)
    touches = tuple(int(flips[::-1], 2) for flips in cut_rows(matrix, cells))
    return Network.on_rectangle(touches, int(grid[::-1], 2), rows, columns)


def _hex_bits(what: str, digits: str, count: int) -> str:
    """The first ``count`` bits of a field in hex, which is padded with zeros."""
    bits = format(int(digits, 16), f"0{4 * len(digits)}b")
    if not count <= len(bits) < count + 4 or "1" in bits[count:]:
        raise InputError(f"{what}: expected {count} bits in hex digits, padded with zeros")
    return bits[:count]
