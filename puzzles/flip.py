"""The flip puzzle: the Indonesian Dot Puzzle, or Lights Out.

token   one square, black (1) or white (0); tokens are counted row by row from 0
board   all tokens as one int whose top bit is A1, so that smaller ints win ties
touch   the tokens that one move flips, as an int; making the move is one XOR
move    the number of the token that is touched
label   a move as people write it, such as B1
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce
from operator import xor

from .bits import is_bits
from .errors import InputError, require_count, require_type

MAX_SIZE = 16
GOAL = 0


@dataclass(frozen=True)
class FlipPuzzle:
    """One line of a puzzle file.

    - ``size``: the side of the square board.
    - ``max_d``: the deepest level of DFS, where the root is level 1.
    - ``max_l``: the most nodes that best-first and A* search.
    - ``tokens``: a 0 for each white token and a 1 for each black one, row by row.

    >>> str(FlipPuzzle(3, 7, 100, "111001011"))
    '3 7 100 111001011'
    """

    size: int
    max_d: int
    max_l: int
    tokens: str

    def __post_init__(self) -> None:
        """Refuse a size, a limit or tokens that make no puzzle."""
        require_count("n", self.size, 1, MAX_SIZE)
        require_count("max_d", self.max_d)
        require_count("max_l", self.max_l)
        require_tokens(self.size, self.tokens)

    def __str__(self) -> str:
        """The puzzle as its line of a file."""
        return f"{self.size} {self.max_d} {self.max_l} {self.tokens}"

    @property
    def board(self) -> int:
        """The tokens as one int, which is what the searches work on."""
        return int(self.tokens, 2)


def require_tokens(size: int, tokens: str) -> None:
    """Refuse anything but a 0 or a 1 for each square of a board of this size."""
    require_type("tokens", tokens, str)
    if not is_bits(tokens):
        stray = tokens.strip("01")
        raise InputError(f"tokens: expected only 0 and 1, found {stray[0]!r}")
    if len(tokens) != size * size:
        raise InputError(
            f"expected {size * size} tokens for a {size} x {size} board, found {len(tokens)}; "
            "leading zeros count, and spreadsheets drop them"
        )


@cache
def touches(size: int) -> tuple[int, ...]:
    """For each move, the tokens that it flips.

    >>> tokens_of(touches(3)[0], 3)
    '110100000'
    """
    return rectangle_touches(size, size)[::-1]  # A half turn of the square puts A1 in the top bit.


def rectangle_touches(height: int, width: int, torus: bool = False) -> tuple[int, ...]:
    """For each press on a rectangle, the tokens that it flips. Here bit k is the k-th token."""

    def touch(row: int, col: int) -> int:
        """The tokens that a press here flips."""
        near = {(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        if torus:
            near = {(r % height, c % width) for r, c in near}
        return sum(1 << r * width + c for r, c in near if 0 <= r < height and 0 <= c < width)

    return tuple(touch(row, col) for row in range(height) for col in range(width))


@cache
def move_of_touch(size: int) -> dict[int, int]:
    """Look up ``before ^ after`` here to find the move between two boards."""
    return {touch: move for move, touch in enumerate(touches(size))}


def tokens_of(board: int, size: int) -> str:
    """A board as its string of 0 and 1."""
    return bin(board | 1 << size * size)[3:]  # Quicker than a padded format().


def play(board: int, moves: Iterable[int], size: int) -> int:
    """The board after the moves."""
    return reduce(xor, map(touches(size).__getitem__, moves), board)


def row_name(row: int) -> str:
    """Rows are A to Z, then AA, AB and so on."""
    earlier, letter = divmod(row, 26)
    return (row_name(earlier - 1) if earlier else "") + chr(ord("A") + letter)


def label(token: int, columns: int) -> str:
    """A token's row letter and column number.

    >>> label(3, 3)
    'B1'
    """
    row, column = divmod(token, columns)
    return f"{row_name(row)}{column + 1}"


@cache
def labels(size: int) -> tuple[str, ...]:
    """The label of every move, in order."""
    return tuple(label(token, size) for token in range(size * size))


def label_of_touch(size: int) -> dict[int, str]:
    """Look up ``before ^ after`` here to find the label of the move between two boards."""
    return dict(zip(touches(size), labels(size), strict=True))
