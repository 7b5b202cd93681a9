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
from .tables import CAPTIONS, LISTS, PARTS, Part, read_items, refuse_headerless_table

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
    others, parts = read_items(document, strides)
    _read_lines(others, parts)
    for name in parts:
        _require_whole(name, parts)
    numbers = {name: part.numbers for name, part in parts.items()}
    stated = document.reading.capacity
    if stated is not None and numbers.setdefault("capacity", [stated]) != [stated]:
        raise parts["capacity"].row.error(f"the file has a capacity; drop {flag('capacity')}")
    for name in PARTS[1:]:
        if name not in numbers:
            raise document.error(
                f"expected the {name}, found the end of the file; a board has values, weights, and "
                f"a line such as 'capacity: 9' or else {flag('capacity')}"
            )
    lists = numbers["values"], numbers["weights"]
    if "cells" not in parts and all(row[2:] and 2 * row[-1] == sum(row) for row in lists):
        raise document.error("the lists may end in sums; delete those, or add a line 'cells: N'")
    strides = DEFAULT_STRIDES if strides is None else strides
    return Board(numbers["capacity"][0], *lists, strides)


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
            raise row.error(f"expected the {name} only once")
        if name or not current or len(parts[current].numbers) == _size(current, parts):
            current = name or next((p for p in PARTS if p not in parts and p not in named), None)
            if current is None:
                raise row.error("expected the end of the file; put # before a note")
            parts[current] = Part(row, [])
        parts[current].numbers.extend(_numbers(current, row, text))


def _pieces(rows: list[Row]) -> list[tuple[str | None, Row, str]]:
    """Each run of numbers, with its caption's meaning or None, and its row."""
    pieces: list[tuple[str | None, Row, str]] = []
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


def _size(name: str, parts: dict[str, Part]) -> int | None:
    """How many numbers a part has, if that is known yet."""
    if name not in LISTS:
        return 1
    return parts["cells"].numbers[0] if "cells" in parts and parts["cells"].numbers else None


def _require_whole(name: str, parts: dict[str, Part]) -> None:
    """Refuse a part with too few or too many numbers, or whose comment calls it something else."""
    (row, numbers), size = parts[name], _size(name, parts)
    if size is not None and len(numbers) != size:
        raise row.error(f"{name}: expected {counted(size, 'number')}, found {len(numbers):,}")
    is_misnamed = meaning(row.comment, CAPTIONS) not in ("", "cells", name)
    if is_misnamed or (name == "cells" and _WEIGHTS_FIRST.search(row.comment)):
        raise row.error("its comment gives another order; write values: and weights: as captions")
