"""The board file: the number of cells, the capacity, the values and the weights."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...puzzles.board import MAX_CELLS, Board, bounded_numbers
from ...puzzles.errors import InputError, require_count
from ..fields import meaning, whole_number
from ..tables import is_running_count
from ..text import SEPARATORS, Document, Line, quoted
from .parts import CAPTIONS, Piece, pieces_of

_NAMES = {
    "cells": "the number of cells",
    "capacity": "the capacity",
    "values": "the values",
    "weights": "the weights",
    "strides": "the strides",
}
_GAP = re.compile(r"[,;]\s*(\"\")?[,;][\s,;\"]*[-+\d]")
_COMMA_IN_NUMBER = re.compile(r'"[-+]?\d+,\d+"|\d,\d+[\s;]+[-+]?\d|\d[\s;]+[-+]?\d+,\d|\d,0\d\d\b')


@dataclass
class _Part:
    captioned: bool
    pieces: list[Piece] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)

    @property
    def line(self) -> Line:
        return self.pieces[0].line


def board_of(document: Document, strides: Sequence[int]) -> Board:
    lines = list(document.filled_lines())
    order, pieces = pieces_of(lines)
    parts = _gather(order, pieces)
    # Where captions say which list is which, their length gives the number of cells.
    self_counting = all(name in parts and parts[name].captioned for name in ("values", "weights"))
    for name in order:
        if name not in parts and not (name == "cells" and self_counting):
            place = f"{document.source}, line {lines[-1].number + 1 if lines else 1}"
            raise InputError(f"{place}: expected {_NAMES[name]}, found the end of the file")
        if name in parts:
            _require_full(name, parts)
    _refuse_second_readings(parts)
    capacity, values, weights = (parts[name].numbers for name in ("capacity", "values", "weights"))
    try:
        board = Board(capacity[0], values, weights, strides)
    except InputError:
        for name, part in parts.items():
            with part.line.blamed():
                bounded_numbers(_NAMES[name], part.numbers)
        raise
    if "strides" in parts and set(parts["strides"].numbers) != set(board.strides):
        wanted = ",".join(map(str, parts["strides"].numbers))
        raise parts["strides"].line.refusal("the strides in use", f"add --strides {wanted}")
    return board


def _gather(order: Sequence[str], pieces: Sequence[Piece]) -> dict[str, _Part]:
    """Numbers without a caption continue a part that is not full, or else begin the next one."""
    parts: dict[str, _Part] = {}
    named = {piece.part for piece in pieces}
    current = None
    for piece in pieces:
        name = piece.part
        if name in parts:
            raise piece.line.refusal(f"{_NAMES[name]} only once")
        if name is None and current and _has_room(current, parts):
            name = current
        name = name or next((n for n in order if n not in parts and n not in named), None)
        if name is None:
            raise piece.line.refusal("the end of the file")
        current, part = name, parts.setdefault(name, _Part(captioned=piece.part is not None))
        with piece.line.blamed():
            numbers = _numbers(_NAMES[name], piece.numbers)
            if name == "cells" and len(numbers) > 1 and is_running_count([*map(str, numbers)]):
                numbers = [len(numbers)]  # A row that numbers the columns of a table.
            if name == "cells" and len(numbers) == 1:
                require_count(_NAMES[name], numbers[0], 1, MAX_CELLS)
        part.pieces.append(piece)
        part.numbers += numbers
        if len(part.numbers) > (_size(name, parts) or len(part.numbers)):
            _require_full(name, parts)
    return parts


def _size(name: str, parts: dict[str, _Part]) -> int | None:
    if name in ("cells", "capacity"):
        return 1
    stated = parts["cells"].numbers if "cells" in parts and name != "strides" else []
    return stated[0] if stated else None


def _has_room(name: str, parts: dict[str, _Part]) -> bool:
    size = _size(name, parts)
    return size is None or len(parts[name].numbers) < size


def _require_full(name: str, parts: dict[str, _Part]) -> None:
    part, size = parts[name], _size(name, parts) or len(parts["values"].numbers) or 1
    if len(part.numbers) != size:
        expected = "one number" if size == 1 else f"{size:,} numbers"
        first, last = part.pieces[0], part.pieces[-1]
        found = f"{len(_numbers(name, first.numbers)):,}"
        if last is not first:
            found += f", or {len(part.numbers):,} up to line {last.line.number}"
        raise part.line.error(
            f"{_NAMES[name]}: expected {expected}, found {found}: {quoted(part.line.text.strip())}"
        )


def _refuse_second_readings(parts: dict[str, _Part]) -> None:
    values, weights = parts["values"], parts["weights"]
    pieces = values.pieces + weights.pieces
    wrapped = len(pieces) > 2 and not values.captioned and not weights.captioned
    if wrapped and all(len(piece.line.fields(3)) == 2 for piece in pieces):
        raise values.line.refusal(
            "the values",
            "pairs need a header such as value,weight, and wrapped lists need captions",
        )
    # Looking for a character is far quicker than the patterns, and most long boards have none.
    if any(mark in piece.numbers for piece in pieces for mark in ",;("):
        _refuse_doubtful_punctuation(pieces, is_counted="cells" in parts)
    for name, other in (("values", "weights"), ("weights", "values")):
        line = parts[name].line
        says = meaning(line.comment or line.above, CAPTIONS)
        if says == other and not parts[name].captioned:
            raise line.refusal(
                _NAMES[name], f"its comment says {other}; write '{other}:' before it"
            )


def _refuse_doubtful_punctuation(pieces: Sequence[Piece], is_counted: bool) -> None:
    for piece in pieces:
        # Without the number of cells, nothing else would show that 1,200 became two numbers.
        if not is_counted and _COMMA_IN_NUMBER.search(piece.numbers):
            raise piece.line.refusal("whole numbers", "a comma seems to stand inside one")
        bracketed = len(re.findall(r"\(\d+\)", piece.numbers))
        if bracketed and bracketed < len(re.findall(r"\d+", piece.numbers)):
            raise piece.line.refusal("plain numbers", "accountants write (5) for -5, so say which")
    gaps = [
        [not cell.strip(' "') for cell in re.split("[,;]", piece.numbers.strip(",; "))]
        if _GAP.search(piece.numbers.lstrip(',; "'))
        else []
        for piece in pieces
    ]
    for piece, gap in zip(pieces, gaps, strict=True):  # An empty column in both lists is harmless.
        if gap and (not is_counted or any(other != gap for other in gaps)):
            raise piece.line.refusal("a number in each cell", "one is empty")


def _numbers(what: str, text: str) -> list[int]:
    fields = text.translate(SEPARATORS).split()
    if text.isascii() and "_" not in text:  # int would also take 1_0, and digits of any script.
        with suppress(ValueError):
            return list(map(int, fields))
    return [whole_number(what, field) for field in fields]
