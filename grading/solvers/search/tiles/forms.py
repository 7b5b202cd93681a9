"""A sliding puzzle's state as people write it: flat, in rows or as text, with any blank."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import Any

from .....puzzles.tiles import SIDES, Tiles

CELL = re.compile(r"-?\d{1,9}|(?<!_)_(?!_)")  # A tile or the blank, in a text.


def tiles_in(board: Any) -> Tiles | None:
    """The tiles, if each is there once. The one cell that is no tile is the blank.

    >>> tiles_in([[1, 2, 3], [4, "_", 5], [6, 7, 8]]), tiles_in("123405678") == tiles_in([1, 2])
    ((1, 2, 3, 4, 0, 5, 6, 7, 8), False)
    """
    cells = _cells(board)
    if len(cells) not in (side * side for side in SIDES):
        return None
    numbers = {str(tile): tile for tile in range(len(cells))}
    tiles = tuple(numbers.get(str(cell), 0) for cell in cells)
    return tiles if len(set(tiles)) == len(tiles) else None


def in_the_form_of(example: Any, tiles: Tiles) -> Any:
    """The tiles, written as the example board is.

    >>> in_the_form_of([[1, 2, 3], [4, 5, 6], [7, 8, -1]], (0, 1, 2, 3, 4, 5, 6, 7, 8))
    [[-1, 1, 2], [3, 4, 5], [6, 7, 8]]
    """
    written = dict(zip(tiles_in(example) or (), _cells(example), strict=True))
    return _filled(example, map(written.get, tiles))


def _filled(example: Any, cells: Iterator[Any]) -> Any:
    """The example, or a part of it, with the next cells in place of its own."""
    if isinstance(example, list | tuple):
        return type(example)(_filled(part, cells) for part in example)
    if isinstance(example, str) and len(example) > 2:
        return "".join(next(cells) for _ in example)
    return next(cells)


def _cells(board: Any) -> Sequence[Any]:
    """The cells of a text with a letter for each, of a list or an array, or of rows of those."""
    if not _is_a_row(board):
        return ()
    if len(board) in SIDES and all(map(_is_a_row, board)):
        return [cell for row in board for cell in row]
    return list(board)


def _is_a_row(value: Any) -> bool:
    """Whether the value has a length, and its parts an order."""
    is_a_number = getattr(value, "ndim", None) == 0  # Such an array only seems to have a length.
    return isinstance(value, Collection) and not (is_a_number or isinstance(value, Mapping | Set))
