"""The board file: the number of cells, the capacity, the values and the weights."""

import re
from collections.abc import Sequence

from ...puzzles.board import DEFAULT_STRIDES, Board
from ...puzzles.errors import flag
from ...puzzles.words import counted
from ..numbers import is_real, is_whole, whole_numbers
from ..reading import Document
from ..table import Row, warn_of_unused_lines
from ..words import captioned, is_title, meaning
from .tables import CAPTIONS, LISTS, PARTS, Piece, read_items, refuse_headerless_table

_UNKNOWN_CAPTION = re.compile(r"[^\d:=]+[:=]\W*\d+\W*")  # "forbidden: 3" is no title.
_WEIGHTS_FIRST = re.compile(r"(?i)\bweights\W+(and |then )?values")
# 1,200 among spaces, (5) among plain numbers, and an empty cell.
_TWO_WAYS = re.compile(
    r'"[-+]?\d+,\d+"|\d,\d+[\s;]+[-+]?\d|\d[\s;]+[-+]?\d+,\d|\d,0\d\d\b'
    r'|\d[\s,;"]+\(\d+\)|\(\d+\)[\s,;"]+[-+(]?\d|\d"?\s*[,;][\s"]*[,;][\s,;"]*+[-+\d]'
)


def parse_board(document: Document, strides: Sequence[int] | None) -> Board:
    """The board in a file of lists, captions or a table. ``strides`` is None if not given."""
    document.reading.allow_only("a board", "columns", "capacity")
    others, columns = read_items(document, strides)
    rows, numbers = _parts(_pieces(others) + columns)
    for name, row in rows.items():
        _require_whole(name, row, numbers)
    stated = document.reading.capacity
    if stated is not None and numbers.setdefault("capacity", [stated]) != [stated]:
        raise rows["capacity"].error(f"the file has a capacity; drop {flag('capacity')}")
    for name in PARTS[1:]:
        if name not in numbers:
            raise document.error(
                f"expected the {name}, found the end of the file; a board has values, weights, and "
                f"a line such as 'capacity: 9' or else {flag('capacity')}"
            )
    lists = numbers["values"], numbers["weights"]
    if "cells" not in numbers and all(one[2:] and 2 * one[-1] == sum(one) for one in lists):
        raise document.error("the lists may end in sums; delete those, or add a line 'cells: N'")
    strides = DEFAULT_STRIDES if strides is None else strides
    return Board(numbers["capacity"][0], *lists, strides)


def board_file_lines(board: Board) -> list[str]:
    """The four lines of a board's file."""
    rows = ([board.cells], [board.capacity], board.values, board.weights)
    return [" ".join(map(str, row)) for row in rows]


def _parts(pieces: list[Piece]) -> tuple[dict[str, Row], dict[str, list[int]]]:
    """The row where each part of the board begins, and its numbers.

    Numbers without a caption continue a part that is not full, or else begin the next one.
    """
    named = {name for name, _, _ in pieces}
    if named <= {None, "capacity"}:
        refuse_headerless_table([row for name, row, _ in pieces if name is None])
    rows: dict[str, Row] = {}
    numbers: dict[str, list[int]] = {}
    current = None
    for name, row, text in pieces:
        if name in numbers:
            raise row.error(f"expected the {name} only once")
        if name or not current or len(numbers[current]) == _size(current, numbers):
            current = name or next((p for p in PARTS if p not in {*named, *rows}), None)
            if current is None:
                raise row.error("expected the end of the file; put # before a note")
            rows[current], numbers[current] = row, []
        numbers[current] += _numbers(current, row, text)
    return rows, numbers


def _pieces(rows: list[Row]) -> list[Piece]:
    """Each run of numbers, with its caption's meaning or None, and its row."""
    pieces: list[Piece] = []
    titles = []
    for row in rows:
        words = row.words()
        if not words:
            continue  # Only brackets, as in indented JSON.
        if not is_whole(words[0]) and (found := captioned(row.text, CAPTIONS)):
            pieces += [(name, row, text) for name, text in found]
        elif pieces or all(map(is_real, words)):
            pieces.append((None, row, row.text))  # The reader of numbers will name a stray word.
        elif is_title(row) and not _UNKNOWN_CAPTION.fullmatch(row.head):
            titles.append(row)
        else:
            raise row.error(
                "expected numbers, or numbers after a caption such as capacity, values or "
                "weights; put # before a note"
            )
    warn_of_unused_lines(titles)
    return pieces


def _numbers(name: str, row: Row, text: str) -> list[int]:
    """The numbers of one piece."""
    typed = text[:100_000]  # No person or spreadsheet writes more, and the pattern is slow.
    if re.search("[,;(]", typed) and (found := _TWO_WAYS.search(typed)):
        raise row.error(
            f"{found[0]!r} reads two ways; write each number plainly, with the same separator "
            "and no empty cell"
        )
    with row.blamed():
        return whole_numbers(name, text)


def _size(name: str, numbers: dict[str, list[int]]) -> int | None:
    """How many numbers a part has, if that is known yet."""
    return next(iter(numbers.get("cells", ())), None) if name in LISTS else 1


def _require_whole(name: str, row: Row, numbers: dict[str, list[int]]) -> None:
    """Refuse a part with too few or too many numbers, or whose comment calls it something else."""
    size, found = _size(name, numbers), len(numbers[name])
    if size is not None and found != size:
        raise row.error(f"{name}: expected {counted(size, 'number')}, found {found:,}")
    is_misnamed = meaning(row.comment, CAPTIONS) not in ("", "cells", name)
    if is_misnamed or (name == "cells" and _WEIGHTS_FIRST.search(row.comment)):
        raise row.error("its comment gives another order; write values: and weights: as captions")
