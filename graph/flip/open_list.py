"""The open list of best-first search and A*, tuned for boards with hundreds of children.

It yields exactly what a heap of (priority, board) would. But most children are never searched,
so it puts off making them (*partial expansion*):

* Boards of equal priority share a bucket, and the buckets form a heap.
* A searched board leaves one family record, which waits in the bucket of its best children.
* When that bucket comes to the front, those children are made, and the family moves on to
  wait in the bucket of its next best.
* A bucket that holds far more boards than the search may still take drops the worst.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from operator import attrgetter

from ...puzzles.flip import move_of_touch, touches
from .family import Family, fit_in_arrays, next_children_at_once

Priority = float | tuple[float, float]

_MANY_FAMILIES = 64
_FAMILIES_AT_ONCE = 1 << 16
_UNREACHED = 2**30 - 1  # An int, because comparing with infinity is slower.
_SEARCH_ORDER = attrgetter("number")


@dataclass(slots=True)
class _Bucket:
    """The open boards of one priority, and the families that have children of it to make."""

    boards: list[int]
    waiting: list[Family]
    ceiling: int  # The search will end before it reaches a larger board.


class OpenList:
    """The open boards, in order of ``priority(g, h)``. At most ``most`` will be taken."""

    def __init__(
        self, start: int, h: float, size: int, priority: Callable[[int, float], Priority], most: int
    ) -> None:
        self._root = start, 0, h, None
        self._touches = touches(size)
        self._move_of_touch = move_of_touch(size)
        self._largest_board = (1 << size * size) - 1
        self._priority = priority
        self._most = most
        self._taken = 1  # The root is taken first.
        self._buckets: dict[Priority, _Bucket] = {}
        self._priorities: list[Priority] = []
        self._best_g = {start: 0}
        self._family_of: dict[int, Family] = {}  # Open boards only.

    def __iter__(self) -> Iterator[tuple[int, int, float, int | None]]:
        """Take the best board, with its g, h and parent, for as long as there is one."""
        priorities, buckets, family_of = self._priorities, self._buckets, self._family_of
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
                    h = family.estimates[family.moves.index(move)]
                    if type(h) is float and h.is_integer():  # It was packed among fractions.
                        h = int(h)
                    yield board, family.g, h, family.parent
            else:
                del buckets[heappop(priorities)]

    def add_children(self, parent: int, g: int, moves: bytes, estimates: Sequence[float]) -> None:
        """Open the board after each move, at cost ``g``, unless it was reached as cheaply."""
        self._wait(Family(self._taken, parent, g, moves, estimates, min(estimates)))

    def _wait(self, family: Family) -> None:
        """Put a family in the bucket of its best remaining children."""
        priority = self._priority(family.g, family.h)
        bucket = self._buckets.get(priority)
        if bucket is None:
            self._buckets[priority] = _Bucket([], [family], self._largest_board)
            heappush(self._priorities, priority)
        else:
            bucket.waiting.append(family)

    def _make_children(self, bucket: _Bucket) -> None:
        """Open the children that the families in this bucket have at its priority."""
        families, bucket.waiting = bucket.waiting, []
        families.sort(key=_SEARCH_ORDER)  # Among equal ways to a board, the earliest wins.
        if len(families) >= _MANY_FAMILIES and fit_in_arrays(families, self._touches):
            for at in range(0, len(families), _FAMILIES_AT_ONCE):
                self._open_at_once(families[at : at + _FAMILIES_AT_ONCE], bucket)
        else:
            for family in families:
                self._open(family, bucket)
        for family in families:
            if not family.finished:
                self._wait(family)

    def _open(self, family: Family, bucket: _Bucket) -> None:
        """Open one family's next children."""
        parent, g, best_g, ceiling = family.parent, family.g, self._best_g, bucket.ceiling
        touches = self._touches
        for move in family.next_moves():
            child = parent ^ touches[move]
            if child <= ceiling and g < best_g.get(child, _UNREACHED):
                best_g[child] = g
                self._family_of[child] = family
                heappush(bucket.boards, child)
        self._keep_best(bucket)

    def _open_at_once(self, families: list[Family], bucket: _Bucket) -> None:
        """Open the next children of many families, with NumPy."""
        best_g, room = self._best_g, self._most - self._taken
        for child, family in next_children_at_once(families, self._touches):  # Smallest first.
            if child > bucket.ceiling:
                break
            if family.g < best_g.get(child, _UNREACHED):
                best_g[child] = family.g
                self._family_of[child] = family
                heappush(bucket.boards, child)
                room -= 1
                if room == 0:
                    bucket.ceiling = child
        self._keep_best(bucket)

    def _keep_best(self, bucket: _Bucket) -> None:
        """Drop the boards that the search will end before it takes, once they are many."""
        room = self._most - self._taken
        if len(bucket.boards) <= 2 * room:
            return
        still_open = sorted(self._family_of.keys() & bucket.boards)
        bucket.boards[:] = still_open[:room]  # A sorted list is a heap.
        for board in still_open[room:]:
            del self._family_of[board], self._best_g[board]
        if len(still_open) > room > 0:
            bucket.ceiling = still_open[room - 1]
