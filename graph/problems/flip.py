"""A flip puzzle as a problem: a state is the token string, and every touch costs 1.

A search tries all moves from a board, or only those that flip the first black token. Every
solution presses something that flips that token, and presses commute, so that press may as well
come first. Every board therefore keeps its distance from the goal, with at most five children in
place of n * n. So each search keeps its guarantee: DFS finds a solution if one fits within max_d,
running out of boards proves that there is none, and a heuristic that was admissible or consistent
still is. What is lost is the way back: a move cannot always be undone, and a board other than the
goal may be reached later than it could be, or never.
"""

from collections.abc import Iterable
from functools import cache

from ...puzzles.flip import FlipPuzzle, labels, tokens_of, touches


class FlipProblem:
    """With ``moves="first-black"``, only presses that flip the first black token are tried."""

    tie_key = str  # The board whose first white token comes earlier wins a tie.

    def __init__(self, puzzle: FlipPuzzle, moves: str = "all") -> None:
        self.start = puzzle.tokens
        self.size = puzzle.size
        self.first_black = moves == "first-black"
        self._moves_by_length = _moves_by_length(puzzle.size, self.first_black)

    def is_goal(self, tokens: str) -> bool:
        """Whether every token is white."""
        return "1" not in tokens

    def moves_from(self, board: int) -> bytes:
        """The moves that are tried on a board, in rising order."""
        return self._moves_by_length[board.bit_length()]

    def successors(self, tokens: str) -> list[tuple[str, str, int]]:
        """Each allowed press, as its label, the board after it and its cost."""
        board, size = int(tokens, 2), self.size
        label, touch = labels(size), touches(size)
        return [
            (label[move], tokens_of(board ^ touch[move], size), 1)
            for move in self.moves_from(board)
        ]

    def boards_along(self, presses: Iterable[int]) -> list[str]:
        """The path that a shortest solution takes, with its presses in an order that is allowed.

        >>> FlipProblem(FlipPuzzle(2, 1, 1, "0110"), "first-black").boards_along([1, 2])
        ['0110', '1011', '0000']
        """
        left, board, path = list(presses), int(self.start, 2), [self.start]
        while left:
            move = next(filter(self.moves_from(board).__contains__, left))
            left.remove(move)
            board ^= touches(self.size)[move]
            path.append(tokens_of(board, self.size))
        return path


@cache
def _moves_by_length(size: int, first_black: bool) -> list[bytes]:
    """The moves for each bit length of a board. Its top bit is its first black token."""
    return [
        bytes(
            move
            for move, touch in enumerate(touches(size))
            if not first_black or touch & (1 << length >> 1)
        )
        for length in range(size * size + 1)
    ]
