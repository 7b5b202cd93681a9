"""Depth-first search, and the iterative deepening that repeats it."""

import math
from collections.abc import Callable, Iterator, Sequence

from ...puzzles.flip import GOAL
from .heuristics import TunedHeuristic
from .node import MoveRule, Node

Expand = Callable[[int, int], Sequence[int]]
"""Given a board and its depth in moves, the moves to try from it."""


def depth_first(
    start: int, moves_from: MoveRule, touches: Sequence[int], max_d: float, revisit: bool
) -> Iterator[Node]:
    """Search down to level ``max_d``, where the root is level 1."""

    def expand(board: int, depth: int) -> bytes:
        """The moves to try, or none at the deepest level."""
        return moves_from(board) if depth + 1 < max_d else b""

    if max_d > 0:
        for board, _, parent in _descend(start, touches, expand, revisit, {}):
            yield board, 0, 0, 0, parent


def iterative_deepening(
    start: int, moves_from: MoveRule, allowed: MoveRule, heuristic: TunedHeuristic
) -> Iterator[Node]:
    """IDA*: depth-first passes, each cut off at a larger g + h. With h = 0 it is plain IDS.

    ``allowed`` gives the same moves as ``moves_from``, but does not count them as generated.
    """
    touches = heuristic.touches
    next_bound = heuristic.estimate(start)

    def expand(board: int, depth: int) -> list[int]:
        """The moves whose f is within the bound. The least f beyond it is the next bound."""
        nonlocal next_bound
        moves = moves_from(board)
        costs = [depth + 1 + h for h in heuristic.estimate_after(board, moves)]
        next_bound = min([next_bound, *(f for f in costs if f > bound)])
        return [move for move, f in zip(moves, costs, strict=True) if f <= bound]

    while True:
        bound, next_bound = next_bound, math.inf
        depths: dict[int, int] = {}
        for board, g, parent in _descend(start, touches, expand, True, depths):
            h = heuristic.estimate(board)
            yield board, g + h, g, h, parent
        children = (board ^ touches[move] for board in depths for move in allowed(board))
        if GOAL in depths or all(child in depths for child in children):
            return


def _descend(
    start: int, touches: Sequence[int], expand: Expand, revisit: bool, depths: dict[int, int]
) -> Iterator[tuple[int, int, int | None]]:
    """Yield each searched board with its depth and parent, up to the goal.

    The stack holds untried moves and not boards, so a path a million moves deep stays small.
    """
    depths[start] = 0
    yield start, 0, None
    stack = [] if start == GOAL else [(start, _smallest_first(start, touches, expand(start, 0)))]
    while stack:
        parent, untried = stack[-1]
        depth = len(stack)
        for move in untried:
            board = parent ^ touches[move]
            earlier = depths.get(board)
            if earlier is None or (revisit and depth < earlier):
                depths[board] = depth
                yield board, depth, parent
                if board == GOAL:
                    return
                if moves := expand(board, depth):
                    stack.append((board, _smallest_first(board, touches, moves)))
                    break
        else:
            stack.pop()


def _smallest_first(board: int, touches: Sequence[int], moves: Sequence[int]) -> Iterator[int]:
    """The moves in order of the board that each gives."""
    return iter(bytes(sorted(moves, key=[board ^ touch for touch in touches].__getitem__)))
