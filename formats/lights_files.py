"""The input of ``exact``: puzzle lines of any size, pictures, Flip game IDs and graphs."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..puzzles.bits import is_bits
from ..puzzles.errors import InputError, require_count
from ..puzzles.flip import require_tokens
from ..puzzles.lights import MAX_NETWORK, MAX_SIDE, Grid, Network, cut_rows
from .puzzle_files import flip_fields, is_flip_title, refuse_board_file
from .text import Document, FilePath, Line, quoted, read_document

_GAME_ID_START = re.compile(r"\W*\d+x\d+[cr]?:")
_GAME_ID = re.compile(r"(\d{1,5})x(\d{1,5})[cr]?: *([0-9a-fA-F]+) +([0-9a-fA-F]+)")


def read_lights(
    path: FilePath, *, torus: bool = False, graph: bool = False, lit: Iterable[str] | None = None
) -> list[Grid | Network]:
    """Read the puzzles of an ``exact`` file; ``-`` is standard input."""
    if graph and torus:
        raise InputError("--torus is for rectangles, and cannot go with --graph")
    if graph:
        from .graph_files import read_graph_puzzle

        return [read_graph_puzzle(path, lit)]
    if lit is not None:
        raise InputError("--lit names the vertices of a graph, and needs --graph")
    return parse_lights(read_document(path), torus)


def parse_lights(document: Document, torus: bool = False) -> list[Grid | Network]:
    refuse_board_file(document)
    data = document.data_lines(_is_title)
    if not data:
        raise InputError(
            f"{document.source}, line 1: expected a puzzle line, rows of 0 and 1, or a game ID "
            "such as 3x3:d074191345d1644c17058,798, found none"
        )
    lines = (line for line in document.lines() if line.number >= data[0].number)
    blocks = groupby(lines, lambda line: bool(line.start().fields(1)))
    return [puzzle for filled, block in blocks if filled for puzzle in _block([*block], torus)]


def _is_title(line: Line) -> bool:
    """A first row with a slip in it is no title: skipping it would change the board."""
    text = "".join(line.fields())
    mostly_bits = text.count("0") + text.count("1") >= len(text) / 2
    return is_flip_title(line) and not _GAME_ID_START.match(line.text) and not mostly_bits


def _block(lines: list[Line], torus: bool) -> Iterator[Grid | Network]:
    # "1 1 1 0" is a row of a picture, unless it stands among puzzle lines.
    first = lines[0].start()
    several_words = len(first.fields(2)) > 1 or _GAME_ID_START.match(first.text)
    could_be_a_line = len(first.fields(5)) == 4 and not all(map(_is_row, lines))
    if not several_words or (_is_row(first) and not could_be_a_line):
        yield _picture(lines, torus)
        return
    for line in lines:
        with line.blamed():
            yield _game_id(line, torus) if _GAME_ID_START.match(line.text) else _line(line, torus)


def _is_row(line: Line) -> bool:
    fields = line.start().fields()
    return (
        is_bits("".join(fields))
        and len({len(field) for field in fields[:-1] or fields}) == 1
        and len(fields[-1]) <= len(fields[0])
    )


def _picture(lines: list[Line], torus: bool) -> Grid:
    rows: list[str] = []
    for line in lines:
        row = "".join(line.fields())
        if not is_bits(row):
            raise line.error(f"expected a row of 0 and 1, found {quoted(line.text)}")
        if rows and len(row) != len(rows[0]):
            raise line.error(
                f"expected {len(rows[0])} tokens, as on line {lines[0].number}, found {len(row)}"
            )
        if len(row) > MAX_SIDE or len(rows) == MAX_SIDE:
            raise line.error(f"expected at most {MAX_SIDE:,} rows and columns, found more")
        rows.append(row)
    return Grid.from_picture(rows, torus=torus)


def _line(line: Line, torus: bool) -> Grid:
    size, _, _, tokens = flip_fields(line)
    require_count("n", size, 1, MAX_SIDE)
    require_tokens(size, tokens)
    return Grid.from_picture(cut_rows(tokens, size), torus=torus)


def _game_id(line: Line, torus: bool) -> Network:
    match = _GAME_ID.fullmatch(" ".join(line.fields()))
    if not match:
        raise InputError(f"expected a game ID, WxH:MATRIX,GRID in hex, found {quoted(line.text)}")
    if torus:
        raise InputError("a game ID holds its own rules, so --torus cannot apply to it")
    columns, rows = int(match[1]), int(match[2])
    cells = rows * columns
    require_count("cells", cells, 1, MAX_NETWORK)
    matrix, grid = _hex_bits("matrix", match[3], cells**2), _hex_bits("grid", match[4], cells)
    touches = tuple(int(flips[::-1], 2) for flips in cut_rows(matrix, cells))
    return Network.on_rectangle(touches, int(grid[::-1], 2), rows, columns)


def _hex_bits(what: str, digits: str, count: int) -> str:
    if len(digits) != (count + 3) // 4:
        raise InputError(f"{what}: expected {(count + 3) // 4} hex digits, found {len(digits)}")
    bits = format(int(digits, 16), f"0{4 * len(digits)}b")
    if "1" in bits[count:]:
        raise InputError(f"{what}: expected zeros after its {count} bits, found a 1")
    return bits[:count]
