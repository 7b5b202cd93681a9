"""The board file: the number of cells, the capacity, the values and the weights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...puzzles.board import MAX_CELLS, Board, bounded_numbers
from ...puzzles.errors import InputError, require_count
from ..captions import meaning
from ..cells import doubt_hashed_rows
from ..numbers import is_running_count, whole_numbers
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from ..text import quoted
from .pieces import pieces_of
from .tables import CAPTIONS, LISTS, Piece

_NAMES = {name: f"the {name}" for name in CAPTIONS} | {"cells": "the number of cells"}
_IF_PAIRS = "if each line is an item, add --columns value,weight or --columns weight,value"
_IF_NOT_FOUR_LINES = (
    "if the file is not a board's four lines, write values: and weights: before its lists, "
    "or name a table's columns, as in --columns value,weight or --columns -,value,weight"
)
_GAP = re.compile(r"[,;]\s*(\"\")?[,;][\s,;\"]*[-+\d]")
_COMMA_IN_NUMBER = re.compile(r'"[-+]?\d+,\d+"|\d,\d+[\s;]+[-+]?\d|\d[\s;]+[-+]?\d+,\d|\d,0\d\d\b')


@dataclass
class _Part:
    """One of the four, as far as it has been read."""

    captioned: bool
    pieces: list[Piece] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)

    @property
    def row(self) -> Row:
        """Where it begins."""
        return self.pieces[0].row


def parse_board(document: Document, strides: Sequence[int]) -> Board:
    """The board in a file of lists, captions or a table."""
    document.reading.refuse("a board", "cost")
    with open_sheet(document) as sheet:
        order, pieces = pieces_of(sheet)
        _refuse_pairs(pieces)
        parts = _gather(order, pieces)
        _require_whole_board(sheet, order, parts)
        _refuse_second_readings(parts)
        doubt_hashed_rows(sheet)
        return _board(parts, sheet.reading.capacity, strides)


def board_file_lines(board: Board) -> list[str]:
    """The four lines of a board's file."""
    rows = ([board.cells], [board.capacity], board.values, board.weights)
    return [" ".join(map(str, row)) for row in rows]


def _board(parts: dict[str, _Part], capacity: int | None, strides: Sequence[int]) -> Board:
    """Where the file and a flag both speak, they must agree."""
    if "capacity" in parts:
        if capacity not in (None, parts["capacity"].numbers[0]):
            raise parts["capacity"].row.error(f"the file has a capacity, and not {capacity}")
        capacity = parts["capacity"].numbers[0]
    assert capacity is not None
    try:
        board = Board(capacity, parts["values"].numbers, parts["weights"].numbers, strides)
    except InputError:
        for name, part in parts.items():
            with part.row.blamed():
                bounded_numbers(_NAMES[name], part.numbers)
        raise
    if "strides" in parts and set(parts["strides"].numbers) != set(board.strides):
        wanted = ",".join(map(str, parts["strides"].numbers))
        raise parts["strides"].row.refusal("the strides in use", f"add --strides {wanted}")
    return board


def _gather(order: Sequence[str], pieces: Sequence[Piece]) -> dict[str, _Part]:
    """Numbers without a caption continue a part that is not full, or else begin the next one."""
    parts: dict[str, _Part] = {}
    named = {piece.part for piece in pieces}
    current = None
    for piece in pieces:
        name = piece.part
        if name in parts:
            raise piece.row.refusal(f"{_NAMES[name]} only once")
        if name is None and current and len(parts[current].numbers) != _size(current, parts):
            name = current
        name = name or next((n for n in order if n not in parts and n not in named), None)
        if name is None:
            raise piece.row.refusal("the end of the file")
        current, part = name, parts.setdefault(name, _Part(captioned=piece.part is not None))
        with piece.row.blamed():
            numbers = whole_numbers(_NAMES[name], piece.numbers)
            if name == "cells" and len(numbers) > 1 and is_running_count([*map(str, numbers)]):
                numbers = [len(numbers)]  # A row that numbers the columns of a table.
            if name == "cells" and len(numbers) == 1:
                require_count(_NAMES[name], numbers[0], 1, MAX_CELLS)
        part.pieces.append(piece)
        if part.numbers:
            part.numbers += numbers
        else:
            part.numbers = numbers  # A copy of a million would show in the time.
        if len(part.numbers) > (_size(name, parts) or len(part.numbers)):
            _require_full(name, parts)
    return parts


def _size(name: str, parts: dict[str, _Part]) -> int | None:
    """How many numbers a part has, if that is known yet."""
    if name in ("cells", "capacity"):
        return 1
    stated = parts["cells"].numbers if "cells" in parts and name != "strides" else []
    return stated[0] if stated else None


def _require_whole_board(sheet: Sheet, order: Sequence[str], parts: dict[str, _Part]) -> None:
    """Captioned lists count their own cells, and ``--capacity`` may stand in for the capacity."""
    self_counting = all(name in parts and parts[name].captioned for name in LISTS)
    optional = {"cells": self_counting, "capacity": sheet.reading.capacity is not None}
    if self_counting and "cells" in parts and not parts["cells"].captioned:
        _require_count_of_items(parts["cells"], len(parts["values"].numbers), "capacity" in parts)
    for name in order:
        if name in parts:
            _require_full(name, parts)
        elif not optional.get(name):
            place = f"{sheet.source}, line {sheet.rows[-1].number + 1 if sheet.rows else 1}"
            advice = "; give it with --capacity" if name == "capacity" and self_counting else ""
            advice = advice or "; put a name with a # in quotes" * bool(sheet.hashed)
            raise InputError(f"{place}: expected {_NAMES[name]}, found the end of the file{advice}")


def _require_count_of_items(stated: _Part, count: int, has_capacity: bool) -> None:
    """A lone number above the items may be their capacity, or count some that were lost."""
    if stated.numbers != [count] and len(stated.numbers) == 1 and not has_capacity:
        advice = "if it is the capacity, write capacity: before it"
        raise stated.row.refusal(f"the number of cells, which is {count:,}", advice)


def _require_full(name: str, parts: dict[str, _Part]) -> None:
    """Refuse a part with too few or too many numbers."""
    part, size = parts[name], _size(name, parts) or len(parts["values"].numbers) or 1
    if len(part.numbers) != size:
        expected = "one number" if size == 1 else f"{size:,} numbers"
        first, last = part.pieces[0], part.pieces[-1]
        found = f"{len(whole_numbers(name, first.numbers)):,}"
        if last is not first:
            found += f", or {len(part.numbers):,} up to line {last.row.number}"
        found += f": {quoted(part.row.text.strip())}"
        if name not in LISTS and not part.captioned:
            found += f"; {_IF_NOT_FOUR_LINES}"
        raise part.row.error(f"{_NAMES[name]}: expected {expected}, found {found}")


def _refuse_pairs(pieces: Sequence[Piece]) -> None:
    """Lines of two numbers may be items, in either order, or lists that were wrapped."""
    if any(piece.part in LISTS for piece in pieces):
        return
    bare = [piece.row for piece in pieces if piece.part is None]
    widths = [len(row.words()) for row in bare]
    pairs = [row for row, width in zip(bare, widths, strict=True) if width == 2]
    only_pairs = pairs and max(widths) == 2 and 1 not in widths[2:]
    if only_pairs and (len(pairs) > 2 or pairs[0] is pieces[0].row):
        raise pairs[0].refusal("a line for each of the board's four parts", _IF_PAIRS)


def _refuse_second_readings(parts: dict[str, _Part]) -> None:
    """Refuse lists whose comments or punctuation say something else than their order does."""
    for name, other in (LISTS, LISTS[::-1]):
        row = parts[name].row
        if not parts[name].captioned and meaning(row.comment or row.above, CAPTIONS) == other:
            raise row.refusal(_NAMES[name], f"its comment says {other}; write '{other}:' before it")
    pieces = parts["values"].pieces + parts["weights"].pieces
    # Looking for a character is far quicker than the patterns, and most long boards have none.
    if any(mark in piece.numbers for piece in pieces for mark in ",;("):
        _refuse_doubtful_punctuation(pieces, is_counted="cells" in parts)


def _refuse_doubtful_punctuation(pieces: Sequence[Piece], is_counted: bool) -> None:
    """Refuse 1,200 as two numbers, (5) as a positive one, and an empty cell as none at all."""
    for piece in pieces:
        # Without the number of cells, nothing else would show that 1,200 became two numbers.
        if not is_counted and _COMMA_IN_NUMBER.search(piece.numbers):
            raise piece.row.refusal("whole numbers", "a comma seems to stand inside one")
        bracketed = len(re.findall(r"\(\d+\)", piece.numbers))
        if bracketed and bracketed < len(re.findall(r"\d+", piece.numbers)):
            raise piece.row.refusal("plain numbers", "accountants write (5) for -5, so say which")
    gaps = [
        [not cell.strip(' "') for cell in re.split("[,;]", piece.numbers.strip(",; "))]
        if _GAP.search(piece.numbers.lstrip(',; "'))
        else []
        for piece in pieces
    ]
    for piece, gap in zip(pieces, gaps, strict=True):  # An empty column in both lists is harmless.
        if gap and (not is_counted or any(other != gap for other in gaps)):
            raise piece.row.refusal("a number in each cell", "one is empty")
