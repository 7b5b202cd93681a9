"""The input of ``exact``: puzzle lines of any size, pictures and Flip game IDs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, require_count
from ...puzzles.lights import MAX_NETWORK, MAX_SIDE, Grid, Network, cut_rows
from ..cells import ASSIGNMENT, doubt_hashed_rows
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from ..text import SEPARATORS, quoted
from .lines import PuzzleLines, is_flip_title
from .pictures import (
    doubt_empty_cells,
    doubt_empty_rows,
    pictures_in,
    tokens_of,
    without_labels,
    without_size,
)

_FLOAT_TAIL = re.compile(r"(?<=\b[01])(\.0*([eE]\+00)?|[eE]\+00)(?![\d.])")
_GAME_ID_START = re.compile(r"\W*\d+x\d+[cr]?:")
_GAME_ID = re.compile(r"(\d{1,5})x(\d{1,5})[cr]?: *([0-9a-fA-F]+) +([0-9a-fA-F]+)")
_IF_A_NOTE = "put # before a note, or pass over the first lines with --skip"


def parse_lights(document: Document, torus: bool = False) -> list[Grid | Network]:
    """The puzzles in each block of lines. Titles may stand above a block."""
    with open_sheet(document) as sheet:
        reader, puzzles = PuzzleLines(sheet, MAX_SIDE), list[Grid | Network]()
        titles: list[Row] = []
        doubt_empty_cells(sheet)
        doubt_empty_rows(sheet)
        for block in _blocks(sheet):
            while block and (block := without_labels(block)) and _is_heading(block[0], reader):
                titles.append(block.pop(0))
            if not block:
                continue
            block = without_size(block)
            if sheet.reading.columns or not _is_picture(block):
                puzzles += _lines(block, reader, torus)
            else:
                for picture in pictures_in(sheet, block):
                    _refuse_rows_in_titles(titles, len(picture[0]))
                    puzzles.append(Grid.from_picture(picture, torus=torus))
            titles = []
        if not puzzles:
            raise InputError(
                f"{sheet.source}, line 1: expected a puzzle line, rows of 0 and 1, or a game ID "
                "such as 3x3:d074191345d1644c17058,798, found none"
            )
        doubt_hashed_rows(sheet)
        return puzzles


def _blocks(sheet: Sheet) -> list[list[Row]]:
    """The runs of lines between blank ones, without ``board = np.array(`` and with 1 for 1.0."""
    rows: list[Row] = []
    opening = ""  # A line of brackets alone joins its row, or indented JSON would fall apart.
    for row in sheet.lines:
        row.text = ASSIGNMENT.sub("", row.text, count=1)
        if "." in row.text or "+" in row.text:
            row.text = _FLOAT_TAIL.sub("", row.text)
        if row.is_blank and re.search(r"[\[({]", row.text):
            opening += row.text.strip()
            row.claim()
        elif row.is_blank and re.search(r"[\])}]", row.text) and rows:
            rows[-1].text += row.text.strip()
        else:
            row.text, opening = opening + row.text, ""
            rows.append(row)
    return [list(run) for blank, run in groupby(rows, lambda row: row.is_blank) if not blank]


def _is_heading(row: Row, reader: PuzzleLines) -> bool:
    """A first row with a slip in it is no title: passing over it would change the board."""
    if reader.take_header(row):
        return True
    if not is_flip_title(row) or _GAME_ID_START.match(row.head):
        return False
    text = tokens_of(row)
    mostly_bits = text.count("0") + text.count("1") >= len(text) / 2
    return not mostly_bits and not re.fullmatch("[01oOxXlI.]+", text)


def _refuse_rows_in_titles(titles: Sequence[Row], width: int) -> None:
    """Nor is a line that holds a whole row of tokens, or all of one but a lost cell."""
    for title in titles:
        words = title.words()
        runs = ["".join(run) for are_bits, run in groupby(words, is_bits) if are_bits]
        has_row = any(1 < width <= len(run) <= 2 * width for run in runs)
        if has_row or (len(words) == width and len("".join(runs)) == width - 1 > 1):
            raise title.refusal("0 or 1 in every cell", _IF_A_NOTE)


def _is_picture(block: Sequence[Row]) -> bool:
    """``1 1 1 0`` is a row of a picture, unless it stands among puzzle lines."""
    first, words = block[0], len(block[0].words())
    if _GAME_ID_START.match(first.head):
        return False
    if words == 1 or (_is_row(first) and (words != 4 or all(map(_is_row, block)))):
        return True
    if words < 4 and len(block) > 1 and _is_row(block[1]):
        raise first.refusal("a row of 0 and 1, or the size of the board", _IF_A_NOTE)
    return False


def _is_row(row: Row) -> bool:
    """Whether the line is tokens alone, in groups of one length."""
    groups = row.words()
    return (
        is_bits("".join(groups))
        and len({len(group) for group in groups[:-1] or groups}) == 1
        and len(groups[-1]) <= len(groups[0])
    )


def _lines(block: Sequence[Row], reader: PuzzleLines, torus: bool) -> Iterator[Grid | Network]:
    """The puzzles of a block in which each line is one."""
    for row in block:
        if _GAME_ID_START.match(row.head):
            row.claim()
            with row.blamed():
                yield _game_id(row, torus)
        elif not reader.take_header(row):
            size, _, _, tokens = reader.read(row)
            yield Grid.from_picture(cut_rows(tokens, size), torus=torus)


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
