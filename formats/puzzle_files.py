"""Readers of the two input formats, which also recognise each other's files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..puzzles.bits import is_bits
from ..puzzles.board import DEFAULT_STRIDES, MAX_CELLS, Board, bounded_numbers
from ..puzzles.errors import InputError, require_count
from ..puzzles.flip import FlipPuzzle
from .text import (
    Document,
    FilePath,
    Line,
    has_words,
    is_number,
    quoted,
    read_document,
    whole_number,
)

_BOARD_LINES = ("the number of cells", "the capacity", "the values", "the weights")
_CAPTION = re.compile(r"^\W*(n|cells|capacity|values|weights)\"?\s*[:=,;\t ](?=.*\d)", re.I)
_PLAIN_NUMBERS = re.compile(r"[-+0-9\s,;]*", re.ASCII)


def read_board(path: FilePath, *, strides: Sequence[int] = DEFAULT_STRIDES) -> Board:
    """Read a board file; ``-`` is standard input."""
    return parse_board(read_document(path), strides)


def read_flip_puzzles(path: FilePath) -> list[FlipPuzzle]:
    """Read a file of flip puzzles; ``-`` is standard input."""
    return parse_flip_puzzles(read_document(path))


def read_either(
    path: FilePath, strides: Sequence[int] = DEFAULT_STRIDES
) -> Board | list[FlipPuzzle]:
    document = read_document(path)
    if _starts_like_board(_board_lines(document)):
        return parse_board(document, strides)
    return parse_flip_puzzles(document)


def parse_board(document: Document, strides: Sequence[int] = DEFAULT_STRIDES) -> Board:
    lines = _board_lines(document)
    if lines and _is_flip_line(lines[0].start()):
        raise lines[0].error(
            "expected the number of cells, found a flip puzzle; use 'boardproof flip' for this file"
        )

    def numbers(position: int, count: int) -> tuple[int, ...]:
        what = _BOARD_LINES[position]
        if position >= len(lines):
            place = f"line {lines[-1].number + 1 if lines else 1}"
            raise InputError(
                f"{document.source}, {place}: expected {what}, found the end of the file"
            )
        with lines[position].blamed():
            return _numbers(what, lines[position], count)

    (cells,) = numbers(0, 1)
    with lines[0].blamed():
        require_count(_BOARD_LINES[0], cells, 1, MAX_CELLS)
    (capacity,), values, weights = numbers(1, 1), numbers(2, cells), numbers(3, cells)
    if len(lines) > 4:
        raise lines[4].error(f"expected the end of the file, found {quoted(lines[4].text)}")
    return Board(capacity, values, weights, strides)


def parse_flip_puzzles(document: Document) -> list[FlipPuzzle]:
    refuse_board_file(document)
    lines = document.data_lines(is_flip_title)
    if not lines:
        raise InputError(
            f"{document.source}, line 1: expected a puzzle such as '3 7 100 111001011', found none"
        )
    puzzles = []
    for line in lines:
        with line.blamed():
            puzzles.append(FlipPuzzle(*flip_fields(line)))
    return puzzles


def board_file_lines(board: Board) -> list[str]:
    rows = ([board.cells], [board.capacity], board.values, board.weights)
    return [" ".join(map(str, row)) for row in rows]


def flip_fields(line: Line) -> tuple[int, int, int, str]:
    """n, max_d, max_l and the tokens of a puzzle line."""
    fields = line.fields(4)
    if len(fields) < 4:
        count = ("one field", "two fields", "three fields")[len(fields) - 1]
        advice = "; add the missing limit" if len(fields) == 3 else ""
        raise InputError(
            f"expected four fields (n max_d max_l tokens), found {count}: "
            f"{quoted(line.text)}{advice}"
        )
    size, max_d, max_l = map(whole_number, ("n", "max_d", "max_l"), fields)
    tokens = fields[3].rstrip()
    if "." in tokens and len(tokens.split(maxsplit=1)) > 1:  # NumPy prints [1. 0. 1.].
        tokens = re.sub(r"(?<=[01])\.0?(?!\S)", "", tokens)
    return size, max_d, max_l, "".join(tokens.split())


def is_flip_title(line: Line) -> bool:
    """A mistyped first puzzle is no title: skipping it would renumber all the others."""
    if not has_words(line):
        return False
    fields = line.fields()
    mostly_numbers = len(fields) >= 3 and sum(map(is_number, fields)) >= max(3, len(fields) / 2)
    two_numbers_first = len(fields) >= 3 and all(map(is_number, fields[:2]))
    return not (mostly_numbers or two_numbers_first or re.search(r"\b[01]{9}", line.text))


def refuse_board_file(document: Document) -> None:
    lines = _board_lines(document)
    if len(lines) == 4 and _starts_like_board(lines) and not _is_picture(lines):
        raise lines[0].error(
            "expected a flip puzzle, found a board file (cells, capacity, values, weights); "
            "use 'boardproof board' for this file"
        )


def _board_lines(document: Document) -> list[Line]:
    def uncaptioned(line: Line) -> Line:
        caption = _CAPTION.match(line.text)
        return replace(line, text=line.text[caption.end() :]) if caption else line

    lines = document.data_lines(lambda line: has_words(uncaptioned(line)))
    return [*map(uncaptioned, lines[:4]), *lines[4:]]


def _starts_like_board(lines: list[Line]) -> bool:
    if len(lines) < 2 or any(len(line.fields(2)) != 1 for line in lines[:2]):
        return False
    return len(lines[0].fields()[0]) <= 8 and is_number(lines[0].fields()[0])


def _is_picture(lines: list[Line]) -> bool:
    return all(is_bits("".join(line.start().fields())) for line in lines)


def _is_flip_line(line: Line) -> bool:
    fields = line.fields()
    return len(fields) >= 4 and is_bits("".join(fields[3:]))


def _numbers(what: str, line: Line, count: int) -> tuple[int, ...]:
    fields = line.fields()
    if _PLAIN_NUMBERS.fullmatch(line.text):
        try:
            numbers = list(map(int, fields))
        except ValueError:
            numbers = [whole_number(what, field) for field in fields]
    else:
        numbers = [whole_number(what, field) for field in fields]
    if len(numbers) != count:
        expected = "one number" if count == 1 else f"{count:,} numbers"
        raise InputError(
            f"{what}: expected {expected}, found {len(numbers):,}: {quoted(line.text)}"
        )
    return bounded_numbers(what, numbers)
