"""A user's function as a flip heuristic, and the forms in which it can be given a board."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from inspect import Parameter, signature
from itertools import product
from reprlib import repr as short_repr

import numpy as np

from ..graph.costs import as_number
from ..graph.flip.estimates import packed
from ..graph.flip.heuristics import TunedHeuristic
from ..puzzles.flip import tokens_of
from .heuristic import checked_heuristic

DESCRIPTIONS = {
    "rows": "a tuple of row tuples",
    "string": "a string of tokens",
    "flat": "a flat list",
    "array": "a NumPy array",
}
_REMEMBERED_TOKENS = 1 << 23  # In all of the cached boards, since large ones are seldom met again.
NEEDS_AN_OBJECT = (
    "Its first parameter is self, so make an object in the file and name FILE.py:OBJECT.METHOD"
)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class BoardFunction(TunedHeuristic):
    """The function gets a board in one form, and n if it has a second required parameter."""

    def __init__(self, function: Callable[..., float], name: str, size: int, form: str) -> None:
        super().__init__(size)
        of_board, in_form = _of_board_alone(function, size), converter(form, size)

        def blame(board: int, fault: str) -> str:
            """Say what the function was given, as it may have expected another form."""
            given = " ".join(short_repr(in_form(board)).split())
            return (
                f"on the {size} x {size} board {tokens_of(board, size)}, {fault}. "
                f"It was given {DESCRIPTIONS[form]}: {given}"
                + (f". {NEEDS_AN_OBJECT}" if is_unbound_method(function) else "")
            )

        self._h = checked_heuristic(lambda board: of_board(in_form(board)), name, blame)
        # Many parents share a child, and the user's function may be slow.
        self._remembered = lru_cache(maxsize=_REMEMBERED_TOKENS // size**2)(self.estimate)

    def estimate(self, board: int) -> float:
        """The function's answer, as an int if it is whole."""
        h = self._h(board)
        return h if type(h) is int and -(2**53) < h < 2**53 else as_number(h) or 0

    def estimate_children(self, board: int) -> Sequence[float]:
        """h after each move, from memory where the child has been met before."""
        return packed([self._remembered(board ^ touch) for touch in self.touches])


def converter(form: str, size: int) -> Callable[[int], object]:
    """What puts a board in this form. Each list or array is new, so its taker may change it.

    >>> [converter(form, 2)(0b1011) for form in ("rows", "string", "flat")]
    [((1, 0), (1, 1)), '1011', [1, 0, 1, 1]]
    """
    every_row, mask = _all_rows(size), (1 << size) - 1
    shifts = range(size * (size - 1), -1, -size)

    def rows(board: int) -> tuple[tuple[int, ...], ...]:
        """The default form, from which the list and the array are made."""
        return tuple([every_row[board >> shift & mask] for shift in shifts])

    converters: dict[str, Callable[[int], object]] = {
        "rows": rows,
        "string": lambda board: tokens_of(board, size),
        "flat": lambda board: [token for row in rows(board) for token in row],
        "array": lambda board: np.array(rows(board)),
    }
    return converters[form]


@cache
def _all_rows(size: int) -> list[tuple[int, ...]]:
    """Each row of tokens, at the index that its bits spell."""
    return list(product((0, 1), repeat=size))


def second_argument(
    function: Callable[..., float], value: object
) -> tuple[tuple[object, ...], dict[str, object]]:
    """The value as a positional or a named argument, if a second parameter is required."""
    required = [
        parameter
        for parameter in _parameters(function)
        if parameter.default is Parameter.empty and parameter.kind not in _VARIADIC
    ]
    if len(required) < 2:
        return (), {}
    if required[1].kind is Parameter.KEYWORD_ONLY:
        return (), {required[1].name: value}
    return (value,), {}


def is_unbound_method(function: Callable[..., float]) -> bool:
    """Whether the state would go to ``self``, and a second argument to the state's parameter."""
    names = [parameter.name for parameter in _parameters(function)]
    return names[:1] == ["self"] and any(second_argument(function, None))


def _of_board_alone(function: Callable[..., float], size: int) -> Callable[..., float]:
    """The function, with n filled in if it has a second required parameter."""
    more, named = second_argument(function, size)
    return (lambda board: function(board, *more, **named)) if more or named else function


def _parameters(function: Callable[..., float]) -> list[Parameter]:
    """A decorator's own parameters count, unless it only passes on whatever it gets."""
    for follow_wrapped in (False, True):
        with suppress(TypeError, ValueError):  # Some builtins have no signature.
            found = list(signature(function, follow_wrapped=follow_wrapped).parameters.values())
            if any(parameter.kind not in _VARIADIC for parameter in found):
                return found
    return []
