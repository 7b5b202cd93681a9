"""Judge the order of a best-first or A* file by replaying its open list.

With the author's heuristic, every child of a line is opened. Without it, we know h only for the
boards that the file lists, so only those are. A board that was searched once never counts as open,
so an A* that does not reopen is allowed.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import accumulate

from ...graph.flip.heuristics import TunedHeuristic, Zero
from ...puzzles.errors import flag
from ..findings import Finding, finding
from .columns import ROUNDING
from .trace import Trace

_FLOAT_ERROR = 1e-9
_LINES_WITH_ALL_TIES = 5000  # Later lines open no unlisted board that could only tie.

# A board on the open list: its key (f for A*, h for best-first), what breaks a tie before the
# token string does, the board, and its parent's position.
Entry = tuple[float, float, int, int]
# For each position that came while a better board was open, its own key and that board's entry.
Departures = dict[int, tuple[float, Entry]]


def replay(
    trace: Trace, heuristic: TunedHeuristic | None, ties_by_h: bool = False
) -> tuple[Departures, Departures]:
    """Find the lines that pass over a smaller key, and those that only lose a tie.

    The file is followed as far as the goal, or the first line that was never open.
    """
    misfit = trace.first_misfit
    boards = trace.boards[: min(filter(None, [trace.goal_at, misfit, len(trace.boards)])) + 1]
    step = int(trace.algorithm == "astar")
    costs = trace.costs if step else [0] * len(boards)
    estimates = (
        list(map(heuristic.estimate, boards)) if heuristic else [row.h for row in trace.rows]
    )
    keys = [g + h for g, h, _ in zip(costs, estimates, boards, strict=False)]
    # A child whose key is above that of every later line is never due, and need not be opened.
    bounds = list(accumulate(reversed(keys), max))[::-1]
    listed: dict[int | None, list[int]] = defaultdict(list)
    for at, parent in enumerate(trace.tree.parents[: len(boards)]):
        if at != misfit:
            listed[parent].append(at)

    def children(at: int) -> list[tuple[float, float, int]]:
        """The key, h and board of each child that the line at this position opens."""
        if not heuristic:
            return [(keys[child], estimates[child], boards[child]) for child in listed.pop(at, ())]
        board, g = boards[at], costs[at] + step
        bound = bounds[at] + (_FLOAT_ERROR if at < _LINES_WITH_ALL_TIES else -_FLOAT_ERROR)
        moves = zip(heuristic.touches, heuristic.estimate_children(board), strict=True)
        return [(g + h, h, board ^ touch) for touch, h in moves if g + h < bound]

    tolerance = ROUNDING if heuristic else _FLOAT_ERROR
    open_list: list[Entry] = []
    searched: set[int] = set()
    passed_over: Departures = {}
    lost_ties: Departures = {}
    for at, (key, h, board) in enumerate(zip(keys, estimates, boards, strict=False)):
        while open_list and open_list[0][2] in searched:
            heappop(open_list)
        if open_list:
            best = open_list[0]
            if at == misfit or best[0] < key - tolerance:
                passed_over[at] = key, heappop(open_list)  # Each board is passed over only once.
            elif best[0] == key and best < (key, h if ties_by_h else 0, board):
                lost_ties[at] = key, best
        searched.add(board)
        for key, h, child in children(at):
            heappush(open_list, (key, h if ties_by_h else 0, child, at))
    return passed_over, lost_ties


def order(trace: Trace, heuristic: TunedHeuristic | None) -> Iterator[Finding]:
    """No line comes while a board with a smaller key is open. A lost tie is only a warning."""
    passed_over, lost_ties = replay(trace, heuristic)
    name = "h"
    if trace.algorithm == "astar":
        name = "f"
        if lost_ties:  # It may give ties to the smaller h first.
            lost_ties = min(lost_ties, replay(trace, heuristic, ties_by_h=True)[1], key=len)

    def explain(at: int, reason: str) -> str:
        key, (best_key, _, board, parent) = passed_over.get(at) or lost_ties[at]
        expected = f"expected {trace.origin(board, parent)}, with {name} = {best_key:g}"
        return f"{expected}, found {trace.tokens(at)} with {name} = {key:g}; {reason}"

    written = set(trace.boards)
    late: list[int] = []
    never: list[int] = []
    for at, (_, entry) in passed_over.items():
        if at != trace.first_misfit:
            (late if entry[2] in written else never).append(at)
        elif heuristic and at not in trace.tree.wrong_g:
            yield trace.finding("unreachable-node", at, explain(at, "no line had left that open"))
    yield from trace.findings("order", late, lambda at: explain(at, "the smaller comes first"))
    yield from trace.findings("skipped-node", never, lambda at: explain(at, "it is never searched"))
    yield from trace.findings(
        "tie-break", list(lost_ties), lambda at: explain(at, "ties go to the smaller token string")
    )


def order_without_heuristic(trace: Trace) -> Iterator[Finding]:
    """Judge the order by the file's own numbers, or say that they cannot show it to be right.

    If h is the same on every line, a board that is never searched needs a larger one. A file that
    only lists its solution looks like this, and so does a rare right one.
    """
    message = f"its numbers do not show that the order is right; give {flag('heuristic')}"
    unchecked = finding(trace.name, "unchecked", message)
    if not trace.rows:
        yield unchecked
        return
    yield from order(trace, None)
    h = trace.rows[0].h
    if (h and trace.goal_at is None) or any(row.h != h for row in trace.rows):
        return
    passed_over, lost_ties = replay(trace, Zero(trace.size))
    written = set(trace.boards)
    for at, (_, entry) in (passed_over if trace.algorithm == "astar" else lost_ties).items():
        if entry[2] not in written:
            message = (
                f"with h = {h:g} on every line, expected {trace.origin(*entry[2:])}, before this "
                "one, but it is never searched; that is right only if its h is larger"
            )
            yield replace(trace.finding("skipped-node", at, message), severity="warning")
            yield unchecked
            return
