"""Best-first search and A*: one loop, in which only the order of the open list differs."""

from collections.abc import Iterator

from ...puzzles.flip import GOAL
from .heuristics import TunedHeuristic
from .moves import MoveRule
from .node import Node
from .open_list import OpenList, Priority


def best_first(
    start: int,
    moves_from: MoveRule,
    heuristic: TunedHeuristic,
    limit: int,
    move_cost: int,
    weight: float,
    ties_by_h: bool,
) -> Iterator[Node]:
    """Search the open board of smallest f = g + weight * h, until it is the goal.

    Greedy search ignores the way so far: with a ``move_cost`` of 0, no board is opened again.
    The caller may ask for ``limit`` nodes, and one more to learn whether any were left.
    """

    def priority(g: int, h: float) -> Priority:
        """A node's place in the open list."""
        return (g + weight * h, h) if ties_by_h else g + weight * h

    open_list = OpenList(start, heuristic.estimate(start), heuristic.size, priority, limit + 1)
    for board, g, h, parent in open_list:
        yield board, g + weight * h, g, h, parent
        if board == GOAL:
            return
        moves = moves_from(board)
        open_list.add_children(board, g + move_cost, moves, heuristic.estimate_after(board, moves))
