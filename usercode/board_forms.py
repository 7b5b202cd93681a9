"""The forms in which a user's function can be given a board."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from ..puzzles.flip import tokens_of

DESCRIPTIONS = {
    "rows": "a tuple of row tuples",
    "string": "a string of tokens",
    "flat": "a flat list",
    "array": "a NumPy array",
}


def converter(form: str, size: int) -> Callable[[int], object]:
    """What puts a board in this form. Each list or array is new, so its taker may change it.

    >>> [converter(form, 2)(0b1011) for form in ("rows", "string", "flat")]
    [((1, 0), (1, 1)), '1011', [1, 0, 1, 1]]
    """
    every_row, mask = _all_rows(size), (1 << size) - 1
    shifts = range(size * (size - 1), -1, -size)

    def rows(board: int) -> tuple[tuple[int, ...], ...]:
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
    return list(product((0, 1), repeat=size))
