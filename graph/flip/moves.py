"""Which moves a search tries from a board: all, or those that flip the first black token.

Every solution presses something that flips the first black token, and presses commute, so that
press may as well come first. Every board therefore keeps its distance from the goal, with at
most five children in place of n * n. So each search keeps its guarantee: DFS finds a solution
if one fits within max_d, running out of boards proves that there is none, and a heuristic that
was admissible or consistent still is. What is lost is the way back: a move cannot always be
undone, and a board other than the goal may be reached later than it could be, or never.
"""

from collections.abc import Callable

from ...puzzles.flip import touches
from ..problems.flip import FlipProblem

MoveRule = Callable[[int], bytes]
"""Given a board, the moves to try from it, in rising order."""


def move_rule(problem: FlipProblem) -> MoveRule:
    """The rule that allows the same presses as this problem."""
    # Only the first black token matters. That is the top bit, and the goal has none.
    presses = touches(problem.size)
    by_length = [
        bytes(move for move, touch in enumerate(presses) if problem.allows(1 << length >> 1, touch))
        for length in range(len(presses) + 1)
    ]
    return lambda board: by_length[board.bit_length()]
