"""Run the checker on a certificate file, and hold the certificate against a given board."""

import os
from dataclasses import dataclass, field
from typing import Any

from ..formats.safe_write import FilePath
from ..formats.text import read_bytes
from ..puzzles.board import Board
from ..puzzles.errors import require_type
from ..puzzles.results import Answer
from . import confirm as checker


@dataclass(frozen=True)
class Confirmation(Answer):
    """What a certificate proves, and of which board. Unless it is confirmed, the rest is None.

    ``reason`` is the proved claim in words, or else why the certificate was refused.
    """

    confirmed: bool
    reason: str
    status: str | None = None
    value: int | None = None
    cells: int | None = None
    capacity: int | None = None
    strides: tuple[int, ...] | None = None
    is_cut_short: bool = field(default=False, repr=False)  # The check hit its limit of steps.

    @property
    def found_fault(self) -> bool:
        """Whether the certificate was refused as wrong."""
        return not self.confirmed and not self.is_cut_short


def confirm_certificate(path: FilePath, board: Board | None = None) -> Confirmation:
    """Prove again what a certificate claims. The result is true only if it is confirmed.

    - ``path``: the certificate's file, or ``-`` for standard input.
    - ``board``: if given, the certificate must be about this board.
    """
    require_type("path", path, str, os.PathLike)
    if board is not None:
        require_type("board", board, Board)
    try:
        data = checker.parse(read_bytes(path, checker.MOST_BYTES))
        fact = checker.confirm(data)
        strides = tuple(sorted(set(data["strides"])))
        if board is not None and (difference := _difference(data, strides, board)):
            raise checker.Refused(f"the certificate is about another board: {difference}")
    except checker.Refused as reason:
        return Confirmation(False, str(reason), is_cut_short=isinstance(reason, checker.OverLimit))
    claim = data["status"], data["value"], len(data["values"]), data["capacity"], strides
    return Confirmation(True, fact, *claim).to(board)


def _difference(data: dict[str, Any], strides: tuple[int, ...], board: Board) -> str | None:
    """The first way in which a well-formed certificate's board is not this one."""
    if len(data["values"]) != board.cells:
        return f"its number of cells is {len(data['values'])}, not {board.cells}"
    if data["capacity"] != board.capacity:
        return f"its capacity is {data['capacity']}, not {board.capacity}"
    for what, numbers in (("value", board.values), ("weight", board.weights)):
        for cell, (found, expected) in enumerate(zip(data[f"{what}s"], numbers, strict=True)):
            if found != expected:
                return f"its {what} on cell {cell} is {found}, not {expected}"
    if strides != board.strides:
        listed = (",".join(map(str, numbers)) for numbers in (strides, board.strides))
        return "its strides are {}, not {}".format(*listed)
    return None
