"""With the author's heuristic, every open board's key is known, also of those never written."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from ...graph.flip.best_first import Order, best_first
from ...graph.flip.heuristics import TunedHeuristic
from ...graph.flip.moves import all_moves
from ...puzzles.flip import touches
from .. import thresholds
from ..reading.heads import close
from ..reading.trace import Trace


class Open(NamedTuple):
    """A board on the open list. ``key`` is f for A*, and h for best-first."""

    key: float
    board: int
    parent: int  # A position in the trace.


class Departure(NamedTuple):
    """The line at position ``at``, with its key, stands where ``expected`` belongs."""

    at: int
    key: float
    expected: Open


def first_passed_over(trace: Trace, heuristic: TunedHeuristic, end: int) -> Departure | None:
    """The first line before ``end`` that came while a board with a smaller key was open.

    A board that was searched once never counts as open, so not reopening is allowed.
    """
    frontier = _Frontier(trace, heuristic)
    for at, (board, g) in enumerate(islice(zip(trace.boards, _costs(trace), strict=True), end)):
        key = g + heuristic.estimate(board)
        if passed_over := frontier.best_below(key - thresholds.ROUNDING):
            return Departure(at, key, passed_over)
        frontier.expand(at, g)
    return None


def best_open(trace: Trace, heuristic: TunedHeuristic, at: int) -> Open | None:
    """The board that the rules give for a position, after the author's lines before it."""
    frontier = _Frontier(trace, heuristic)
    for earlier, g in enumerate(islice(_costs(trace), at)):
        frontier.expand(earlier, g)
    return frontier.best_below(float("inf"))


def first_lost_tie(trace: Trace, heuristic: TunedHeuristic, end: int) -> Departure | None:
    """Where the file first leaves our search for an equal key, under the rule it keeps longest."""
    if trace.algorithm == "bfs":
        return _leaves_on_a_tie(trace, heuristic, Order(move_cost=0), end)
    by_board = _leaves_on_a_tie(trace, heuristic, Order(), end)
    by_h = by_board and _leaves_on_a_tie(trace, heuristic, Order(ties_by_h=True), end)
    return max(by_board, by_h, key=lambda tie: tie.at) if by_board and by_h else None


class _Frontier:
    """The open list, with one entry for all the children of a line that share its lowest key.

    Most children are never due, so a long file costs an entry a line, and not one a child.
    """

    def __init__(self, trace: Trace, heuristic: TunedHeuristic) -> None:
        self._boards, self._heuristic = trace.boards, heuristic
        self._step = int(trace.algorithm == "astar")
        self._searched: set[int] = set()
        self._heap: list[tuple[float, int, float, float]] = []  # Key, parent, children's g and h.

    def expand(self, at: int, g: float) -> None:
        """Close the board at this position, whose cost is ``g``, and open its children."""
        self._searched.add(self._boards[at])
        h = min(self._heuristic.estimate_children(self._boards[at]))
        heappush(self._heap, (g + self._step + h, at, g + self._step, h))

    def best_below(self, bound: float) -> Open | None:
        """The best open board, if its key is below ``bound``. Finding one ends the list's use."""
        found: list[Open] = []
        while self._heap and self._heap[0][0] < bound:
            if found and self._heap[0][0] > found[0].key:
                break
            key, parent, g, h = heappop(self._heap)
            board = self._boards[parent]
            estimates = self._heuristic.estimate_children(board)
            children = zip(self._heuristic.touches, estimates, strict=True)
            due = {board ^ touch for touch, estimate in children if estimate == h} - self._searched
            if due:
                found.append(Open(key, min(due), parent))
            if (higher := min((e for e in estimates if e > h), default=None)) is not None:
                heappush(self._heap, (g + higher, parent, g, higher))
        return min(found, default=None)


def _costs(trace: Trace) -> Iterator[float]:
    """Each line's g as it counts in the key: as written, or else by the shortest way so far."""
    if trace.algorithm != "astar":
        yield from [0] * len(trace.boards)
    elif trace.rows:
        yield from (row.g for row in trace.rows)
    else:
        depths: dict[int, int] = {}
        moves = touches(trace.puzzle.size)
        for board in trace.boards:
            earlier = (depths[board ^ touch] for touch in moves if board ^ touch in depths)
            depth = min(earlier, default=-1) + 1
            depths[board] = min(depth, depths.get(board, depth))
            yield depths[board]


def _leaves_on_a_tie(
    trace: Trace, heuristic: TunedHeuristic, order: Order, end: int
) -> Departure | None:
    """Where the file first differs from our search in this order, if the keys tie there."""
    stale, costs = set(trace.lineage.repeats), list(islice(_costs(trace), end))
    theirs = [at for at in range(end) if at not in stale]
    position: dict[int, int] = {}
    ours = best_first(trace.puzzle.board, all_moves(trace.puzzle.size), heuristic, order, end)
    for at, (board, f, _, _, parent) in zip(theirs, ours, strict=False):
        if board != trace.boards[at]:
            key = costs[at] + heuristic.estimate(trace.boards[at])
            if board in position or parent is None or not close(key, costs[0] + f):
                return None
            return Departure(at, key, Open(key, board, position[parent]))
        position[board] = at
    return None
