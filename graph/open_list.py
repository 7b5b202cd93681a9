"""The open list of best-first search and A*, tuned for boards with hundreds of children.

It yields exactly what a heap of (priority, board) would. But most children are never searched,
so it puts off making them (*partial expansion*):

* Boards of equal priority share a bucket, and the buckets form a heap.
* A searched board leaves one family record, which waits in the bucket of its best children.
* When that bucket comes to the front, those children are made, and the family moves on to
  wait in the bucket of its next best.
* A bucket that holds far more boards than the search may still take drops the worst.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import compress
from operator import attrgetter

from ..puzzles.flip import move_of_touch, touches

Priority = float | tuple[float, float]

_EQUALS = [bytes(value == wanted for value in range(256)) for wanted in range(256)]
_SEARCH_ORDER = attrgetter("number")


@dataclass(slots=True)
class _Family:
    """A searched board's children."""

    number: int
    parent: int
    g: int
    estimates: Sequence[float]
    unmade: list[float]  # The values of h whose children are not made yet, smallest last.


@dataclass(slots=True)
class _Bucket:
    boards: list[int]
    waiting: list[_Family]
    ceiling: float = math.inf  # The search will end before it reaches a larger board.


class OpenList:
    def __init__(
        self, start: int, h: float, size: int, priority: Callable[[int, float], Priority], most: int
    ) -> None:
        self._root = start, 0, h, None
        self._touches = touches(size)
        self._move_of_touch = move_of_touch(size)
        self._priority = priority
        self._most = most
        self._taken = 0
        self._buckets: dict[Priority, _Bucket] = {}
        self._priorities: list[Priority] = []
        self._best_g = {start: 0}
        self._family_of: dict[int, _Family] = {}  # Open boards only.

    def __iter__(self) -> Iterator[tuple[int, int, float, int | None]]:
        """Take the best board, with its g, h and parent, for as long as there is one."""
        priorities, buckets, family_of = self._priorities, self._buckets, self._family_of
        self._taken = 1
        yield self._root
        while priorities:
            bucket = buckets[priorities[0]]
            if bucket.waiting:
                self._make_children(bucket)
            elif bucket.boards:
                board = heappop(bucket.boards)
                family = family_of.pop(board, None)
                if family is not None:  # Otherwise a shorter way to it was taken already.
                    self._taken += 1
                    move = self._move_of_touch[board ^ family.parent]
                    yield board, family.g, family.estimates[move], family.parent
            else:
                del buckets[heappop(priorities)]

    def add_children(self, parent: int, g: int, estimates: Sequence[float]) -> None:
        """Open the board after each move, at cost ``g``, unless it was reached as cheaply."""
        self._wait(_Family(self._taken, parent, g, estimates, sorted(set(estimates), reverse=True)))

    def _wait(self, family: _Family) -> None:
        priority = self._priority(family.g, family.unmade[-1])
        bucket = self._buckets.get(priority)
        if bucket is None:
            self._buckets[priority] = _Bucket([], [family])
            heappush(self._priorities, priority)
        else:
            bucket.waiting.append(family)

    def _make_children(self, bucket: _Bucket) -> None:
        families, bucket.waiting = bucket.waiting, []
        if len(families) > 1:
            families.sort(key=_SEARCH_ORDER)  # Among equal ways to a board, the earliest wins.
        best_g, family_of, boards = self._best_g, self._family_of, bucket.boards
        room = self._most - self._taken
        for family in families:
            parent, g, ceiling = family.parent, family.g, bucket.ceiling
            for touch in self._touches_giving(family.unmade.pop(), family.estimates):
                child = parent ^ touch
                if child <= ceiling and g < best_g.get(child, math.inf):
                    best_g[child] = g
                    family_of[child] = family
                    heappush(boards, child)
            if family.unmade:
                self._wait(family)
            if len(boards) > 2 * room:
                self._keep_best(bucket, room)

    def _touches_giving(self, h: float, estimates: Sequence[float]) -> Iterable[int]:
        if isinstance(estimates, bytes):
            return compress(self._touches, estimates.translate(_EQUALS[int(h)]))
        return [touch for touch, other in zip(self._touches, estimates, strict=True) if other == h]

    def _keep_best(self, bucket: _Bucket, room: int) -> None:
        still_open = sorted(self._family_of.keys() & bucket.boards)
        bucket.boards[:] = still_open[:room]  # A sorted list is a heap.
        for board in still_open[room:]:
            del self._family_of[board], self._best_g[board]
        if len(still_open) > room > 0:
            bucket.ceiling = still_open[room - 1]
