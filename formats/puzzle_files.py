"""Readers of the two input formats, which also recognise each other's files."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile, islice

from ..puzzles.bits import is_bits
from ..puzzles.board import DEFAULT_STRIDES, Board
from ..puzzles.errors import InputError
from ..puzzles.flip import MAX_SIZE, FlipPuzzle
from .board.lists import board_of
from .board.parts import CAPTIONS, header_columns
from .fields import captioned, has_words, is_number
from .flip.lines import PuzzleLines, is_flip_title
from .text import Document, FilePath, Line, read_document

_TELLING_LINES = 40  # How many lines from the top say what kind of file this is.


def read_board(path: FilePath, *, strides: Sequence[int] = DEFAULT_STRIDES) -> Board:
    """Read a board file; ``-`` is standard input."""
    return parse_board(read_document(path), strides)


def read_flip_puzzles(path: FilePath) -> list[FlipPuzzle]:
    """Read a file of flip puzzles; ``-`` is standard input."""
    return parse_flip_puzzles(read_document(path))


def read_either(
    path: FilePath, strides: Sequence[int] = DEFAULT_STRIDES
) -> Board | list[FlipPuzzle]:
    """Read a board file or a flip file, whichever this is."""
    document = read_document(path)
    top = _top(document)
    if _names_board_parts(top) or _starts_like_board(_untitled(top)):
        return parse_board(document, strides)
    try:
        return parse_flip_puzzles(document)
    except InputError:
        with suppress(InputError):  # A board with captions on some lines has neither sign.
            return parse_board(document, strides)
        raise


def parse_board(document: Document, strides: Sequence[int] = DEFAULT_STRIDES) -> Board:
    try:
        return board_of(document, strides)
    except InputError:
        top = _top(document)
        lines = _untitled(top)
        if lines and _is_flip_line(lines[0]) and not _names_board_parts(top):
            raise lines[0].error(
                "expected the number of cells, found a flip puzzle; "
                "use 'boardproof flip' for this file"
            ) from None
        raise


def parse_flip_puzzles(document: Document) -> list[FlipPuzzle]:
    refuse_board_file(document)
    _refuse_picture(_top(document))
    reader, puzzles = PuzzleLines(MAX_SIZE), list[FlipPuzzle]()
    for line in document.filled_lines():
        head = line.start()
        if has_words(head) and (reader.take_header(line) or (not puzzles and is_flip_title(head))):
            continue
        fields = reader.read(line)
        with line.blamed():
            puzzles.append(FlipPuzzle(*fields))
    if not puzzles:
        raise InputError(
            f"{document.source}, line 1: expected a puzzle such as '3 7 100 111001011', found none"
        )
    return puzzles


def board_file_lines(board: Board) -> list[str]:
    rows = ([board.cells], [board.capacity], board.values, board.weights)
    return [" ".join(map(str, row)) for row in rows]


def refuse_board_file(document: Document) -> None:
    top = _top(document)
    lines = _untitled(top)
    four_parts = len(lines) == 4 and _starts_like_board(lines) and not _is_picture(lines)
    # A size above three rows of tokens has four lines too.
    if four_parts and (len(lines[2].fields()) > 1 or lines[0].fields() == ["1"]):
        first = lines[0]
    elif _names_board_parts(top):
        first = top[0]
    else:
        return
    raise first.error(
        "expected a flip puzzle, found a board file (cells, capacity, values, weights); "
        "use 'boardproof board' for this file"
    )


def _refuse_picture(top: list[Line]) -> None:
    """``1 1 1 0`` is a 1 x 1 puzzle too, so such lines are a picture only if they draw squares."""
    lines = _untitled(top)
    titles = top[: len(top) - len(lines)]
    if not _is_picture(lines) or any(map(PuzzleLines(MAX_SIZE).take_header, titles)):
        return
    advice = "this is a picture, which 'boardproof exact' reads"
    if all(re.fullmatch("1( [01]){3}", " ".join(line.fields())) for line in lines):
        blocks = Counter(line.number - at for at, line in enumerate(lines))  # Unbroken runs.
        if len(lines) != 4 and set(blocks.values()) != {4}:
            return
        advice += "; for 1 x 1 puzzles, write n max_d max_l tokens above them"
    raise lines[0].refusal("a puzzle line (n max_d max_l tokens)", advice)


def _top(document: Document) -> list[Line]:
    return [line.start() for line in islice(document.filled_lines(), _TELLING_LINES)]


def _untitled(lines: list[Line]) -> list[Line]:
    return list(dropwhile(has_words, lines))


def _names_board_parts(lines: list[Line]) -> bool:
    """Whether a caption or a header names what only a board has."""
    names: set[str | None] = set()
    for line in filter(has_words, lines):
        names.update(header_columns(line), (name for name, _ in captioned(line, CAPTIONS) or ()))
    return len(names & {"capacity", "values", "weights"}) > 1


def _starts_like_board(lines: list[Line]) -> bool:
    if len(lines) < 2 or any(len(line.fields(2)) != 1 for line in lines[:2]):
        return False
    return len(lines[0].fields()[0]) <= 8 and is_number(lines[0].fields()[0])


def _is_picture(lines: list[Line]) -> bool:
    """Rows of 0 and 1, in which no field is longer than the first."""
    rows = [line.fields() for line in lines]
    return len(rows) > 1 and all(
        is_bits("".join(row)) and len({*map(len, row)}) == 1 for row in rows
    )


def _is_flip_line(line: Line) -> bool:
    fields = line.fields()
    return len(fields) >= 4 and is_bits("".join(fields[3:]))
