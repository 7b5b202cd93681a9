"""Best-first search and A*: one loop, in which only the order of the open list differs."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...puzzles.flip import GOAL
from .heuristics import TunedHeuristic
from .moves import MoveRule
from .node import Node
from .open_list import OpenList, Priority


@dataclass(frozen=True)
class Order:
    """What a move adds to g, and how much h counts in f = g + weight * h."""

    move_cost: int = 1  # Best-first ignores the way so far: with 0, no board is opened again.
    weight: float = 1
    ties_by_h: bool = False

    @property
    def priority(self) -> Callable[[int, float], Priority]:
        """A node's place in the open list, as a function of g and h."""
        weight = self.weight
        if self.ties_by_h:
            return lambda g, h: (g + weight * h, h)
        return operator.add if weight == 1 else lambda g, h: g + weight * h


def best_first(
    start: int, moves_from: MoveRule, heuristic: TunedHeuristic, order: Order, limit: int
) -> Iterator[Node]:
    """Search the open board of smallest priority, until it is the goal.

    The caller may ask for ``limit`` nodes, and one more to learn whether
    any were left.
    """
    move_cost, weight = order.move_cost, order.weight
    open_list = OpenList(
        start, heuristic.estimate(start), heuristic.size, order.priority, limit + 1
    )
    for board, g, h, parent in open_list:
        yield board, g + weight * h, g, h, parent
        if board == GOAL:
            return
        moves = moves_from(board)
        open_list.add_children(board, g + move_cost, moves, heuristic.estimate_after(board, moves))
