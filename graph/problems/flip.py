"""A flip puzzle as a problem: a state is the token string, and every touch costs 1."""

from collections.abc import Iterable

from ...puzzles.flip import FlipPuzzle, labels, tokens_of, touches


class FlipProblem:
    """With ``moves="first-black"``, only presses that flip the first black token are tried.

    Every solution has one of those, and presses commute, so no optimum is lost.
    """

    def __init__(self, puzzle: FlipPuzzle, moves: str = "all") -> None:
        self.start = puzzle.tokens
        self.size = puzzle.size
        self.first_black = moves == "first-black"

    def is_goal(self, tokens: str) -> bool:
        """Whether every token is white."""
        return "1" not in tokens

    def successors(self, tokens: str) -> list[tuple[str, str, int]]:
        """Each allowed press, as its label, the board after it and its cost."""
        board = int(tokens, 2)
        return [
            (label, tokens_of(board ^ touch, self.size), 1)
            for label, touch in zip(labels(self.size), touches(self.size), strict=True)
            if self.allows(board, touch)
        ]

    def tie_key(self, tokens: str) -> str:
        """The board whose first white token comes earlier wins a tie."""
        return tokens

    def boards_along(self, presses: Iterable[int]) -> list[str]:
        """The path that a shortest solution takes, with its presses in an order that is allowed.

        >>> FlipProblem(FlipPuzzle(2, 1, 1, "0110"), "first-black").boards_along([1, 2])
        ['0110', '1011', '0000']
        """
        left = [touches(self.size)[press] for press in presses]
        boards = [int(self.start, 2)]
        while left:
            touch = next(touch for touch in left if self.allows(boards[-1], touch))
            left.remove(touch)
            boards.append(boards[-1] ^ touch)
        return [tokens_of(board, self.size) for board in boards]

    def allows(self, board: int, touch: int) -> bool:
        """Whether the press that flips the tokens of ``touch`` is tried on this board."""
        if not self.first_black:
            return True
        first_black = 1 << board.bit_length() >> 1  # The top bit, or none at the goal.
        return touch & first_black != 0
