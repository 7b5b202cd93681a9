"""The board file: the number of cells, the capacity, the values and the weights."""

import re
from collections.abc import Sequence

from ...puzzles.board import DEFAULT_STRIDES, MAX_CELLS, Board, bounded_numbers
from ...puzzles.errors import InputError, flag, require_count
from ...puzzles.words import counted
from ..numbers import is_real, is_whole, whole_numbers
from ..reading import Document
from ..table import Row, warn_of_unused_lines
from ..words import captioned, is_title, meaning
from .tables import CAPTIONS, LISTS, PARTS, Part, read_items, refuse_headerless_table

_NAMES = {name: f"the {name}" for name in PARTS} | {"cells": "the number of cells"}
_UNKNOWN_CAPTION = re.compile(r"[^\d:=]+[:=]\W*\d+\W*")  # "forbidden: 3" is no title.
_CAPITAL_W = re.compile(r"^W(?=\s*[=:]\s*\d+\W*$)")  # Textbooks call the capacity so.
_WEIGHTS_FIRST = re.compile(r"(?i)\bweights\W+(and |then )?values")
# 1,200 among spaces, (5) among plain numbers, and an empty cell.
_TWO_WAYS = re.compile(
    r'"[-+]?\d+,\d+"|\d,\d+[\s;]+[-+]?\d|\d[\s;]+[-+]?\d+,\d|\d,0\d\d\b'
    r'|\d[\s,;"]+\(\d+\)|\(\d+\)[\s,;"]+[-+(]?\d|\d"?\s*[,;][\s"]*[,;][\s,;"]*+[-+\d]'
)


def parse_board(document: Document, strides: Sequence[int] | None) -> Board:
    """The board in a file of lists, captions or a table. ``strides`` is None if not given."""
    reading = document.reading
    reading.allow_only("a board", "columns", "capacity")
    others, parts = read_items(document, strides)
    _read_lines(others, parts)
    if reading.capacity is not None:
        if "capacity" in parts and parts["capacity"].numbers != [reading.capacity]:
            raise parts["capacity"].row.error(
                f"the file has a capacity, and not {reading.capacity}"
            )
        parts["capacity"] = Part(Row(document.source, 1, ""), [reading.capacity])
    _require_all(document, parts)
    capacity, values, weights = (parts[name].numbers for name in PARTS[1:])
    try:
        return Board(capacity[0], values, weights, DEFAULT_STRIDES if strides is None else strides)
    except InputError:
        for name, part in parts.items():  # Only to say which line it was.
            with part.row.blamed():
                bounded_numbers(_NAMES[name], part.numbers)
        raise


def board_file_lines(board: Board) -> list[str]:
    """The four lines of a board's file."""
    rows = ([board.cells], [board.capacity], board.values, board.weights)
    return [" ".join(map(str, row)) for row in rows]


def _read_lines(rows: list[Row], parts: dict[str, Part]) -> None:
    """Numbers without a caption continue a part that is not full, or else begin the next one."""
    pieces = _pieces(rows)
    named = {name for name, _, _ in pieces}
    if named <= {None, "capacity"} and not parts:
        refuse_headerless_table([row for name, row, _ in pieces if name is None])
    current = None
    for name, row, text in pieces:
        if name in parts:
            raise row.refusal(f"{_NAMES[name]} only once")
        if name is None and current and len(parts[current].numbers) != _size(current, parts):
            parts[current].numbers.extend(_numbers(current, row, text))
        else:
            current = name or next((p for p in PARTS if p not in parts and p not in named), None)
            if current is None:
                raise row.refusal("the end of the file", "put # before a note")
            parts[current] = Part(row, _numbers(current, row, text))
        size = _size(current, parts)
        if size and len(parts[current].numbers) > size:
            raise _wrong_size(current, parts[current], size)


def _pieces(rows: list[Row]) -> list[tuple[str | None, Row, str]]:
    """Each run of numbers, with its caption's meaning or None, and its row."""
    pieces: list[tuple[str | None, Row, str]] = []
    titles = []
    for row in rows:
        words = row.words()
        if not words:
            continue  # Only brackets, as in indented JSON.
        spelled = _CAPITAL_W.sub("capacity", row.text) if row.text[0] == "W" else row.text
        if not is_whole(words[0]) and (found := captioned(spelled, CAPTIONS)):
            pieces += [(name, row, text) for name, text in found]
        elif pieces or all(map(is_real, words)):
            pieces.append((None, row, row.text))  # The reader of numbers will name a stray word.
        elif is_title(row) and not _UNKNOWN_CAPTION.fullmatch(row.head):
            titles.append(row)
        else:
            expected = "numbers, or numbers after a caption such as capacity, values or weights"
            raise row.refusal(expected, f"if it is a note, add {flag('skip', row.number)}")
    warn_of_unused_lines(titles)
    return pieces


def _numbers(name: str, row: Row, text: str) -> list[int]:
    """The numbers of one piece."""
    typed = text[:100_000]  # No person or spreadsheet writes more, and the pattern is slow.
    if re.search("[,;(]", typed) and (found := _TWO_WAYS.search(typed)):
        advice = "write each number plainly, with the same separator and no empty cell"
        raise row.error(f"{_NAMES[name]}: {found[0]!r} reads two ways; {advice}")
    with row.blamed():
        numbers = whole_numbers(_NAMES[name], text)
        if name == "cells" and numbers:
            require_count(_NAMES[name], numbers[0], 1, MAX_CELLS)
    return numbers


def _size(name: str, parts: dict[str, Part]) -> int | None:
    """How many numbers a part has, if that is known yet."""
    if name not in LISTS:
        return 1
    return parts["cells"].numbers[0] if "cells" in parts and parts["cells"].numbers else None


def _require_all(document: Document, parts: dict[str, Part]) -> None:
    """Refuse a part that is missing or not full, or whose comment names the other list."""
    for name in PARTS[1:]:
        if name not in parts:
            last = document.text.rstrip().count("\n") + 2
            problem = f"expected {_NAMES[name]}, found the end of the file"
            if name == "capacity" and "values" in parts:
                problem += f"; write capacity: before it, or give it with {flag('capacity')}"
            raise InputError(f"{document.source}, line {last}: {problem}")
    for name, part in parts.items():
        size = _size(name, parts) or len(parts["values"].numbers) or 1
        if len(part.numbers) != size:
            raise _wrong_size(name, part, size)
        said = meaning(part.row.comment, CAPTIONS)
        if name == "cells" and _WEIGHTS_FIRST.search(part.row.comment):
            raise part.row.error("its comment puts the weights first; write weights: before them")
        if said in PARTS[1:] and said != name:
            advice = f"its comment says {said}, so write '{said}:' before it"
            raise part.row.refusal(_NAMES[name], advice)


def _wrong_size(name: str, part: Part, size: int) -> InputError:
    """The refusal of a part with too few or too many numbers."""
    found = f"{len(part.numbers):,} from here on"
    return part.row.error(f"{_NAMES[name]}: expected {counted(size, 'number')}, found {found}")
