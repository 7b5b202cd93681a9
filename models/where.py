"""A user's constraints: linear comparisons in Python, such as ``sum(take) <= 3``.

Each is evaluated twice. On variables it gives the rows for the solver. On the solver's answer, in
plain integers, it must then come out true.
"""

import ast
import builtins
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag, require_type, warn
from ..puzzles.words import listed
from .linear import Linear, Row, total, weighted_sum

Names = Mapping[str, Any]
MOST_SOLUTIONS = 100  # How many optima are listed, unless the user says otherwise.

_FUNCTIONS = "abs all any enumerate len list max min range reversed sorted str sum zip"
_BUILT_INS = {name: getattr(builtins, name) for name in _FUNCTIONS.split()}


class _Cells(tuple[Any, ...]):
    """Something for each cell. Unlike in Python, an index below 0 does not wrap around."""

    def __getitem__(self, index: Any) -> Any:
        cells = f"the cells are 0 to {len(self) - 1}"
        if not isinstance(index, slice):
            if not 0 <= index < len(self):
                raise ValueError(f"there is no cell {index}; {cells}")
            return super().__getitem__(index)
        part = _Cells(super().__getitem__(index))
        if not part and None not in (index.start, index.stop) and index.start != index.stop:
            raise ValueError(f"the slice {index.start}:{index.stop} has no cell; {cells}")
        return part

    def __eq__(self, other: object) -> NoReturn:
        raise ValueError("a whole list cannot be compared; give an index, or take its sum")

    __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__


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
        require_type("where", text, str)
        self.text = text
        try:
            self._code = _compiled(text, names)
            self.rows = list(map(_as_row, self._comparisons({**names, "sum": total})))
        except KeyError as error:
            tokens = ", ".join(map(repr, list(names.get("press", ()))[:3]))
            raise self._refusal(f"there is no token {error}; the first are {tokens}") from None
        except (ArithmeticError, AttributeError, IndexError, NameError, TypeError) as error:
            raise self._refusal(
                "variables can only be added, multiplied by whole numbers and then compared; "
                f"the names are {listed(names)} (Python says: {error})"
            ) from None
        except (SyntaxError, ValueError) as error:
            raise self._refusal(error.args[0]) from None
        if not self.rows:
            warn(f"`{text}` is an empty list here, so it rules nothing out")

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
        raise ValueError(
            f"{error.msg}; write one comparison, as in a == b, or a list of them in [ ]"
        ) from None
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
