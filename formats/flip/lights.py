"""The input of ``exact``: puzzle lines of any size, pictures, Flip game IDs and graphs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, require_count
from ...puzzles.lights import (
    MAX_NETWORK,
    MAX_SIDE,
    Grid,
    Network,
    cut_rows,
    require_flag,
    require_vertices,
)
from ..fields import cells_of, delimiter_of, has_words
from ..puzzle_files import refuse_board_file
from ..text import Document, FilePath, Line, quoted, read_document
from .lines import PuzzleLines, is_flip_title
from .pictures import bare, is_size_of, pictures_in, tokens_of, with_brackets_joined, without_labels

_GAME_ID_START = re.compile(r"\W*\d+x\d+[cr]?:")
_LOST_CELL = re.compile(r"(?i)nan?|n/a|inf|null|none|#.*")
_GAME_ID = re.compile(r"(\d{1,5})x(\d{1,5})[cr]?: *([0-9a-fA-F]+) +([0-9a-fA-F]+)")


def read_lights(
    path: FilePath, *, torus: bool = False, graph: bool = False, lit: Iterable[str] | None = None
) -> list[Grid | Network]:
    """Read the puzzles of an ``exact`` file; ``-`` is standard input."""
    require_flag("torus", torus)
    require_flag("graph", graph)
    if lit is not None:
        require_vertices(lit)
    if graph and torus:
        raise InputError("--torus is for rectangles, and cannot go with --graph")
    if graph:
        from ..graphs.files import read_graph_puzzle

        return [read_graph_puzzle(path, lit)]
    if lit is not None:
        raise InputError("--lit names the vertices of a graph, and needs --graph")
    return parse_lights(read_document(path), torus)


def parse_lights(document: Document, torus: bool = False) -> list[Grid | Network]:
    refuse_board_file(document)
    reader, puzzles = PuzzleLines(MAX_SIDE), list[Grid | Network]()
    titles: list[Line] = []
    lines = with_brackets_joined(map(bare, document.lines()))
    _refuse_empty_rows(lines)
    for blank, run in groupby(lines, lambda line: line.is_blank):
        block = [] if blank else list(run)
        while block:
            block = without_labels(block)
            head = block[0].start()
            if not has_words(head) or not (reader.take_header(head) or _is_title(head)):
                break
            titles.append(block.pop(0))
        if block:
            puzzles += _block(block, titles, reader, torus)
            titles = []
    if not puzzles:
        raise InputError(
            f"{document.source}, line 1: expected a puzzle line, rows of 0 and 1, or a game ID "
            "such as 3x3:d074191345d1644c17058,798, found none"
        )
    if titles:
        raise titles[0].refusal("a puzzle", "put # before a note")
    return puzzles


def _refuse_empty_rows(lines: Sequence[Line]) -> None:
    """In a sheet that has no 0, a row of empty cells may be white tokens and not a blank line."""
    if any("0" in line.text and not has_words(line.start()) for line in lines):
        return
    sheet = [line for line in lines if line.text.strip() and not re.search(r"[^\W1]", line.text)]
    empty = next((line for line in sheet if re.fullmatch("[,;]+", line.text.strip())), None)
    if empty is None:
        return
    boards = [list(run) for blank, run in groupby(sheet, lambda line: line.is_blank) if not blank]
    all_square = all(len(tokens_of(row)) == len(rows) > 1 for rows in boards for row in rows)
    completes_a_square = len(sheet) == len(empty.text.strip()) + 1
    if completes_a_square or not all_square:
        raise empty.refusal("0 or 1 in every cell", "they are empty, so write 0 for white")


def _is_title(line: Line) -> bool:
    """A first row with a slip in it is no title: skipping it would change the board."""
    text = tokens_of(line)
    mostly_bits = text.count("0") + text.count("1") >= len(text) / 2
    drawn = re.fullmatch("[01oOxXlI.]+", text)
    return is_flip_title(line) and not (_GAME_ID_START.match(line.text) or mostly_bits or drawn)


def _refuse_rows_in_titles(titles: Sequence[Line], width: int) -> None:
    for title in titles:
        cells = cells_of(title, delimiter_of(title))
        bits = sum(cell in ("0", "1") for cell in cells)
        is_lost = any(_LOST_CELL.fullmatch(cell) for cell in cells)
        if len(cells) == width and bits and (is_lost or bits == width - 1 > 1):
            raise title.refusal("0 or 1 in every cell", "put # before a note or a title")
        for run in re.findall(r"\b[01]+\b(?:[\s,;]+[01]+\b)*", title.text):
            if len(re.findall("[01]", run)) >= width > 1 and len(run) < 3 * width + 3:
                raise title.refusal("a row of 0 and 1", "put # before a note or a title")


def _block(
    lines: list[Line], titles: Sequence[Line], reader: PuzzleLines, torus: bool
) -> Iterator[Grid | Network]:
    if is_size_of(lines[0], lines[1:]) and all(map(_is_row, lines[1:])):
        lines = lines[1:]
    # "1 1 1 0" is a row of a picture, unless it stands among puzzle lines.
    first = lines[0].start()
    several_words = len(first.fields(2)) > 1 or _GAME_ID_START.match(first.text)
    could_be_a_line = len(first.fields(5)) == 4 and not all(map(_is_row, lines))
    if not several_words or (_is_row(first) and not could_be_a_line):
        for picture in pictures_in(lines):
            _refuse_rows_in_titles(titles, len(picture[0]))
            yield Grid.from_picture(picture, torus=torus)
        return
    too_short = len(first.fields(4)) < 4 and not _GAME_ID_START.match(first.text)
    if too_short and len(lines) > 1 and _is_row(lines[1]):
        raise first.refusal("a row of 0 and 1, or the size of the board", "put # before a note")
    for line in lines:
        if _GAME_ID_START.match(line.text):
            with line.blamed():
                yield _game_id(line, torus)
        elif not (has_words(line.start()) and reader.take_header(line)):
            size, _, _, tokens = reader.read(line)
            yield Grid.from_picture(cut_rows(tokens, size), torus=torus)


def _is_row(line: Line) -> bool:
    fields = line.start().fields()
    return (
        is_bits("".join(fields))
        and len({len(field) for field in fields[:-1] or fields}) == 1
        and len(fields[-1]) <= len(fields[0])
    )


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
