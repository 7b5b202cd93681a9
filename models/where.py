"""A user's constraints: linear comparisons in Python, such as ``sum(take) <= 3``.

Each is evaluated twice. On variables it gives the rows for the solver. On the solver's answer, in
plain integers, it must then come out true.
"""

import ast
import builtins
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Any

from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag
from ..puzzles.words import listed
from .linear import Linear, Row, total, weighted_sum

Names = Mapping[str, Any]

_FUNCTIONS = "abs all any enumerate len list max min range reversed sorted str sum zip"
_BUILT_INS = {name: getattr(builtins, name) for name in _FUNCTIONS.split()}


class _Cells(tuple[Any, ...]):
    """Something for each cell. Unlike in Python, an index below 0 does not wrap around."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            if (index.start or 0) < 0 and index.stop is not None and index.stop >= 0:
                index = index.start  # A window that hangs over the edge, which Python leaves empty.
            else:
                return super().__getitem__(index)
        if not 0 <= index < len(self):
            raise ValueError(f"there is no cell {index}; the cells are 0 to {len(self) - 1}")
        return super().__getitem__(index)


def board_names(board: Board, x: Sequence[Any]) -> Names:
    """What a constraint on a board sees. ``x`` has ``take`` for each cell, and then ``visit``."""
    take = x[: board.cells]
    return {
        "take": _Cells(take),
        "visit": _Cells(x[board.cells :]),
        "value": weighted_sum(board.values, take),
        "weight": weighted_sum(board.weights, take),
        "values": _Cells(board.values),
        "weights": _Cells(board.weights),
        "cells": board.cells,
    }


def flip_names(tokens: Sequence[str], x: Sequence[Any]) -> Names:
    """What a constraint on a flip puzzle sees. ``x`` says for each token whether it is pressed."""
    return {"press": dict(zip(tokens, x, strict=True)), "presses": _Cells(x)}


class Constraint:
    """One comparison, or a list of them, as its ``text`` and as the solver's ``rows``."""

    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        try:
            self._code = _compiled(text, names)
            self.rows = list(map(_as_row, self._comparisons({**names, "sum": total})))
        except KeyError as error:
            raise self._refusal(f"there is no token {error}") from None
        except (ArithmeticError, AttributeError, IndexError, NameError, TypeError) as error:
            raise self._refusal(f"it is no linear comparison ({error})") from None
        except (SyntaxError, ValueError) as error:
            raise self._refusal(error.args[0]) from None

    def holds(self, names: Names) -> bool:
        """Whether it is true of these plain integers."""
        return all(self._comparisons(names))

    def _comparisons(self, names: Names) -> Iterator[Any]:
        """Evaluate the text, and give each item of the result."""
        return _flattened(eval(self._code, {"__builtins__": _BUILT_INS, **names}))

    def _refusal(self, reason: str) -> InputError:
        """The error that quotes this constraint."""
        return InputError(f"{flag('where')} `{self.text}`: {reason}")


def _compiled(text: str, names: Names) -> Any:
    """Compile an expression. Names are checked here, as a branch may never be evaluated."""
    try:
        tree = ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise ValueError(f"{error.msg}; write a comparison with ==, !=, <=, <, >= or >") from None
    nodes = list(ast.walk(tree))
    used = [node for node in nodes if isinstance(node, ast.Name)]
    known = {*names, *_BUILT_INS, *(name.id for name in used if isinstance(name.ctx, ast.Store))}
    for name in used:
        if name.id not in known:
            raise ValueError(f"expected {listed(names, 'or')}, found the name {name.id!r}")
    if any(isinstance(node, ast.Is | ast.IsNot) for node in nodes):
        raise ValueError("write == or != in place of is")
    return compile(tree, "where", "eval")


def _flattened(found: Any) -> Iterator[Any]:
    """The items of lists within lists, or the one thing that is no list."""
    if isinstance(found, list | tuple | Generator):
        for item in found:
            yield from _flattened(item)
    else:
        yield found


def _as_row(found: object) -> Row:
    """Refuse anything but a comparison of variables."""
    if isinstance(found, Row):
        return found
    what = "a sum that is compared with nothing" if isinstance(found, Linear) else f"{found!r:.40}"
    raise ValueError(f"expected a comparison of variables, found {what}")
