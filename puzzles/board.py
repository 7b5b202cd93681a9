"""The board puzzle: walk a row of cells in strides and take items within a weight limit."""

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass

from .errors import ContradictionError, InputError, require_count

MAX_CELLS = 5_000_000
NUMBER_LIMIT = 2**62  # Below this, every sum of a board's numbers fits in 64 bits.
DEFAULT_STRIDES = (2, 3)


@dataclass(frozen=True)
class Board:
    """A row of items. The piece starts on the last cell and strides to the left.

    - ``capacity``: the most that the items taken may weigh together.
    - ``values`` and ``weights``: a whole number for each cell, from cell 0.
    - ``strides``: how far the piece may move at a time.

    >>> Board(capacity=9, values=[5, 9, 4], weights=[2, 4, 3]).cells
    3
    """

    capacity: int
    values: Sequence[int]
    weights: Sequence[int]
    strides: Sequence[int] = DEFAULT_STRIDES

    def __post_init__(self) -> None:
        """Refuse numbers that make no board, and keep the rest as tuples of plain ints."""
        vars(self).update(  # The board is frozen.
            capacity=_bounded_row("capacity", [self.capacity])[0],
            values=_bounded_row("values", self.values),
            weights=_bounded_row("weights", self.weights),
            strides=tuple(sorted(set(whole_numbers("strides", self.strides)))),
        )
        require_count("number of cells", self.cells, 1, MAX_CELLS)
        if len(self.weights) != self.cells:
            raise InputError(f"expected {self.cells} weights, found {len(self.weights)}")
        if not self.strides or self.strides[0] < 1:
            raise InputError(f"strides: expected numbers of 1 or more, found {list(self.strides)}")

    @property
    def cells(self) -> int:
        """The length of the row."""
        return len(self.values)

    @property
    def start(self) -> int:
        """The cell on which the piece starts, which is the last."""
        return self.cells - 1

    def leaving_stride(self, cell: int) -> int | None:
        """The shortest stride that leaves the board from this cell, if any does."""
        return next((stride for stride in self.strides if stride > cell), None)


@dataclass(frozen=True)
class Walk:
    """The cells that the piece stands on and those whose item it takes, in walking order."""

    path: Sequence[int]
    taken: Sequence[int]


def replay(board: Board, walk: Walk) -> tuple[int, int]:
    """The value and weight of a solver's walk, which must obey every rule."""
    path, taken = walk.path, walk.taken
    if not path or path[0] != board.start:
        raise ContradictionError("a solver's path does not begin on the last cell")
    if not set(map(operator.sub, path, path[1:])) <= set(board.strides):
        raise ContradictionError("a solver's path makes a move that is no stride")
    if path[-1] < 0 or board.leaving_stride(path[-1]) is None:
        raise ContradictionError("a solver's path does not end by leaving the board")
    if len(set(taken).intersection(path)) != len(taken):
        raise ContradictionError("a solver took an item twice, or one off its path")
    weight = sum(map(board.weights.__getitem__, taken))
    if weight > board.capacity:
        raise ContradictionError("a solver took more weight than the capacity")
    return sum(map(board.values.__getitem__, taken)), weight


def _bounded_row(what: str, numbers: Iterable[int]) -> tuple[int, ...]:
    """The numbers as plain ints, refused if their absolute sum is past the limit."""
    if isinstance(numbers, Set):
        raise InputError(f"{what}: expected a list, found a set, which has no order")
    whole = whole_numbers(what, numbers)
    total = sum(map(abs, whole))
    if total >= NUMBER_LIMIT:
        raise InputError(
            f"{what}: expected an absolute sum below 2^62, "
            f"found one of 2^{total.bit_length() - 1} or more"
        )
    return whole


def whole_numbers(what: str, numbers: Iterable[int]) -> tuple[int, ...]:
    """The numbers as plain ints. A float is refused, and never rounded."""
    if isinstance(numbers, Mapping):  # It would give its keys.
        raise InputError(
            f"{what}: expected a list of whole numbers, found {type(numbers).__name__}"
        )
    try:
        return tuple(map(operator.index, numbers))
    except TypeError as error:
        raise InputError(f"{what}: expected whole numbers ({error})") from None
