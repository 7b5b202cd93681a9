"""Best-first search and A*, tuned for boards with hundreds of children.

It takes exactly the nodes that a heap of (priority, board) would give. But most children are never
searched, so it puts off making them (*partial expansion*):

* Boards of equal priority share a bucket, and the buckets form a heap.
* A searched board leaves one family record, which waits in the bucket of its best children.
* When that bucket comes to the front, those children are made, and the family moves on to
  wait in the bucket of its next best.
* A bucket that holds many more boards than the search may still take drops the worst.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from operator import attrgetter

from ...puzzles.flip import GOAL
from .family import Family, Way, children, in_rising_order
from .heuristics import TunedHeuristic
from .node import MoveRule, Node

Priority = float | tuple[float, float]

_UNREACHED = 2**30 - 1  # An int, because comparing with infinity is slower.
_SEARCH_ORDER = attrgetter("number")


@dataclass(slots=True)
class _Bucket:
    """The open boards of one priority, and the families that have children of it to make."""

    boards: list[int]
    waiting: list[Family]
    ceiling: int  # The search will end before it reaches this board.
    capacity: int  # Once it has more boards, it drops the worst.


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
    buckets: dict[Priority, _Bucket] = {}
    priorities: list[Priority] = []
    best_g = {start: 0}
    ways: dict[int, Way] = {}  # Of the open boards.

    def wait(family: Family) -> None:
        """Put a family in the bucket of its best children that are not made yet, if it has any."""
        if (h := next(family.later, None)) is None:
            return
        if type(h) is float and h.is_integer():  # It was packed among fractions.
            h = int(h)
        g, _, parent = family.way
        family.way, f = (g, h, parent), g + weight * h
        priority = (f, h) if ties_by_h else f
        if priority not in buckets:
            buckets[priority] = _Bucket([], [], 1 << len(heuristic.touches), limit)
            heappush(priorities, priority)
        buckets[priority].waiting.append(family)

    def make_children(bucket: _Bucket, room: int) -> None:
        """Open the children that wait in a bucket. The search may take ``room`` more boards."""
        families, bucket.waiting = bucket.waiting, []
        families.sort(key=_SEARCH_ORDER)  # Among equal ways to a board, the earliest wins.
        for child, way in children(families, heuristic.touches):
            if child < bucket.ceiling and way[0] < best_g.get(child, _UNREACHED):
                best_g[child], ways[child] = way[0], way
                heappush(bucket.boards, child)
                if len(bucket.boards) > bucket.capacity:
                    drop_worst(bucket, room)
        for family in families:
            wait(family)

    def drop_worst(bucket: _Bucket, room: int) -> None:
        """Forget the boards that the search will end before it takes."""
        still_open = sorted(ways.keys() & bucket.boards)
        bucket.boards, bucket.capacity = still_open[:room], 2 * room  # A sorted list is a heap.
        for board in still_open[room:]:
            del ways[board], best_g[board]
        if len(still_open) > room:
            bucket.ceiling = still_open[room]

    def best_open_boards() -> Iterator[tuple[int, tuple[int, float, int | None]]]:
        """Take the best board, for as long as there is one. ``number`` is that of the last."""
        yield start, (0, heuristic.estimate(start), None)
        while priorities:
            bucket = buckets[priorities[0]]
            if bucket.waiting:
                make_children(bucket, limit - number)
            elif not bucket.boards:
                del buckets[heappop(priorities)]
            elif (board := heappop(bucket.boards)) in ways:  # Or else a shorter way was taken.
                yield board, ways.pop(board)

    for number, (board, (g, h, parent)) in enumerate(best_open_boards()):
        yield board, g + weight * h, g, h, parent
        if board == GOAL:
            return
        moves = moves_from(board)
        estimates = heuristic.estimate_after(board, moves)
        rising = iter(in_rising_order(frozenset(estimates)))
        wait(Family(number, moves, estimates, rising, (g + move_cost, 0, board)))
