"""The input of ``exact``: puzzle lines of any size, pictures and Flip game IDs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, require_count
from ...puzzles.lights import MAX_NETWORK, MAX_SIDE, Grid, Network, cut_rows
from ..reading import Document
from ..rectangles import Line, has_size, opens_a_list, rectangles
from ..table import Row
from ..text import SEPARATORS, quoted
from .lines import FIELDS, order_and_rows, puzzle_line

_TOKEN = re.compile(r"([01])(\.0*)?([eE]\+00)?")  # NumPy writes 1. or 1.000e+00.
_GAME_ID_START = re.compile(r"\W*\d+x\d+[cr]?:")
_GAME_ID = re.compile(r"(\d{1,5})x(\d{1,5})[cr]?: *([0-9a-fA-F]+) +([0-9a-fA-F]+)")
_LIMITS_AND_TOKENS = re.compile(r"\w\W+\w+\W+\d{4}|=\s*\d")


def parse_lights(document: Document, torus: bool = False) -> list[Grid | Network]:
    """The puzzles of a file. A blank line or a comment ends a picture."""
    table = document.table()
    order, rows = order_and_rows(document, table.rows)
    gaps = {row.number for row in table.blanks + table.comments}
    blanks = {row.number for row in table.blanks}
    puzzles: list[Grid | Network] = []
    above = None  # The last picture, if nothing but a gap has followed it.
    for run in _runs(rows, gaps):
        if order is not FIELDS or not _is_picture(run):
            puzzles += [_one_line(row, order, torus) for row in run]
            above = None
            continue
        first = run[0]
        has_heading = first.comment and first.number - 2 in blanks
        is_new = has_heading or opens_a_list(first) or has_size(run)
        for lines in rectangles(run, has_costs=False, is_data=False):
            picture = _picture(lines)
            if above and not is_new:
                _refuse_one_picture(above, picture, first)
            puzzles.append(Grid.from_picture(picture, torus=torus))
            above = picture
    return puzzles


def _runs(rows: list[Row], gaps: set[int]) -> Iterator[list[Row]]:
    """The rows between one gap and the next."""
    run: list[Row] = []
    for row in rows:
        if run and row.number - 1 in gaps:
            yield run
            run = []
        run.append(row)
    yield run


def _is_picture(run: list[Row]) -> bool:
    """``1 1 1 0`` is a row of a picture, unless it stands among puzzle lines."""
    rows_of_tokens = sum(all(map(_TOKEN.fullmatch, row.words()[:5])) for row in run)
    if 2 * rows_of_tokens > len(run):
        return True
    for row in run[:2]:
        if _GAME_ID_START.match(row.head) or _LIMITS_AND_TOKENS.search(row.head[:100]):
            return False
        with suppress(InputError):
            return not puzzle_line(row, FIELDS, MAX_SIDE)
    return True


def _picture(lines: list[Line]) -> list[str]:
    """The tokens of each row."""
    picture = []
    for row, cells in lines:
        tokens = cells if isinstance(cells, str) else "".join(cells)
        if len(tokens) != len(cells):
            tokens = "".join(found[1] if (found := _TOKEN.fullmatch(c)) else "?" for c in cells)
        if not is_bits(tokens):
            raise row.refusal("0 or 1 in every cell", "write 0 for white, and # before a note")
        if max(len(tokens), len(lines)) > MAX_SIDE:
            raise row.error(f"expected at most {MAX_SIDE:,} rows and columns, found more")
        picture.append(tokens)
    if not any("0" in tokens for tokens in picture):  # Then a margin may be its white tokens.
        for row, _ in lines:
            if re.search(r"^[,;]|[,;]$", row.text.strip()):
                raise row.refusal("0 or 1 in every cell", "one is empty, so write 0 for white")
    return picture


def _refuse_one_picture(above: list[str], below: list[str], first: Row) -> None:
    """Two pictures of one width may be one with a gap in it, unless both are square."""
    width = len(above[0])
    if len(below[0]) == width and not len(above) == len(below) == width:
        raise first.error(
            "this may begin a picture or continue the one above; remove the gap, or put the new "
            f"picture's size above it, as in '{len(below)} {width}'"
        )


def _one_line(row: Row, order: list[str], torus: bool) -> Grid | Network:
    """A puzzle line or a game ID."""
    with row.blamed():
        if _GAME_ID_START.match(row.head):
            return _game_id(row, torus)
        size, _, _, tokens = puzzle_line(row, order, MAX_SIDE)
        return Grid.from_picture(cut_rows(tokens, size), torus=torus)


def _game_id(row: Row, torus: bool) -> Network:
    """A puzzle of Simon Tatham's Flip, whose ID says what each touch flips."""
    match = _GAME_ID.fullmatch(" ".join(row.text.translate(SEPARATORS).split()))
    if not match:
        raise InputError(f"expected a game ID, WxH:MATRIX,GRID in hex, found {quoted(row.text)}")
    if torus:
        raise InputError("a game ID holds its own rules, so --torus cannot apply to it")
    columns, rows = int(match[1]), int(match[2])
    cells = rows * columns
    require_count("cells", cells, 1, MAX_NETWORK)
    matrix, grid = _hex_bits("matrix", match[3], cells**2), _hex_bits("grid", match[4], cells)
    touches = tuple(int(flips[::-1], 2) for flips in cut_rows(matrix, cells))
    return Network.on_rectangle(touches, int(grid[::-1], 2), rows, columns)


def _hex_bits(what: str, digits: str, count: int) -> str:
    """The first ``count`` bits of a field in hex, which is padded with zeros."""
    if len(digits) != (count + 3) // 4:
        raise InputError(f"{what}: expected {(count + 3) // 4} hex digits, found {len(digits)}")
    bits = format(int(digits, 16), f"0{4 * len(digits)}b")
    if "1" in bits[count:]:
        raise InputError(f"{what}: expected zeros after its {count} bits, found a 1")
    return bits[:count]
