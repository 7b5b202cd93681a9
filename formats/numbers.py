"""Numbers as people and spreadsheets spell them. A spelling with two values is refused."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from ..puzzles.errors import InputError
from .table import Row
from .text import SEPARATORS, plain, quoted

_WHOLE = re.compile(r"[+-]?[0-9]{1,400}(\.0*|(\.[0-9]{1,30})?[eE]\+?[0-9]{1,2})?")
_REAL = re.compile(r"[+-]?([0-9]{1,300}[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"([+-]?[1-9][0-9]{0,2})[.,]([0-9]{3})")


def is_whole(cell: str) -> bool:
    """Whether a cell is spelled as a whole number, as 5, 5.0 and 1E+22 are."""
    return _WHOLE.fullmatch(cell) is not None


def is_real(cell: str) -> bool:
    """Whether a cell is spelled as a number, with a decimal point or comma."""
    return _REAL.fullmatch(plain(cell)) is not None


def is_running_count(cells: Sequence[str]) -> bool:
    """Whether the cells count 0, 1, 2 or 1, 2, 3, as an index column does."""
    return any(all(cell == str(at) for at, cell in enumerate(cells, first)) for first in (0, 1))


def whole_number(what: str, cell: str) -> int:
    """The value of a cell that must be whole. ``what`` names it in a refusal."""
    if cell.endswith(".000"):
        _refuse_thousands(what, cell)
    if is_whole(cell) and (number := Decimal(cell)) == int(number):
        return int(number)
    raise InputError(f"{what}: expected a whole number, found {quoted(cell)}")


def whole_numbers(what: str, text: str) -> list[int]:
    """All the numbers in a text, whatever separates them."""
    cells = text.translate(SEPARATORS).split()
    if text.isascii() and "_" not in text:  # int would also take 1_0, and digits of any script.
        with suppress(ValueError):
            return list(map(int, cells))
    return [whole_number(what, cell) for cell in cells]


def real_number(what: str, cell: str) -> float:
    """The value of a cell that must be finite. A whole one stays an int."""
    if "," in cell:
        _refuse_thousands(what, cell)
    spelled = plain(cell).replace(",", ".")
    if not is_real(cell) or not math.isfinite(float(spelled)):
        raise InputError(f"{what}: expected a finite number, found {quoted(cell)}")
    return int(spelled) if spelled.lstrip("+-").isdigit() else float(spelled)


def real_numbers(
    what: str, cells: Mapping[str, Row], check: Callable[[float], object] | None = None
) -> dict[str, float]:
    """The value of each cell, given a row that has it. ``check`` may refuse a value.

    Where commas may be decimal, 1.300 may be 1300, unless another point is plainly decimal.
    """
    may_have_commas = any(row.separator == ";" or "," in cell for cell, row in cells.items())
    has_decimal_point = any("." in cell and not _THOUSANDS.fullmatch(cell) for cell in cells)
    numbers = {}
    for cell, row in cells.items():
        with row.blamed():
            if may_have_commas and not has_decimal_point:
                _refuse_thousands(what, cell)
            numbers[cell] = real_number(what, cell)
            if check:
                check(numbers[cell])
    return numbers


def _refuse_thousands(what: str, cell: str) -> None:
    """Refuse a number whose point or comma may mark either thousands or decimals."""
    if found := _THOUSANDS.fullmatch(cell):
        whole, fraction = found.groups()
        raise InputError(
            f"{what}: {cell} reads two ways; write {whole}{fraction} or {whole}.{fraction}0"
        )
