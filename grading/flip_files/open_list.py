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
from .lines import MAX_LINES
from .trace import Trace

_FLOAT_ERROR = 1e-9
_LINES_WITH_ALL_TIES = 5000  # Later lines open no unlisted board that could only tie.

# A board on the open list: its key (f for A*, h for best-first), what breaks a tie before the
# token string does, the board, and its parent's position.
Entry = tuple[float, float, int, int]
# For each position that came while a better board was open, its own key and that board's entry.
Departures = dict[int, tuple[float, Entry]]


def replay(
    trace: Trace, heuristic: TunedHeuristic | None, ties_by_h: bool = False, end: int = MAX_LINES
) -> tuple[Departures, Departures]:
    """Find the lines that pass over a smaller key, and those that only lose a tie.

    The file is followed as far as the goal, the first line that was never open, or ``end``.
    """
    misfit = trace.first_misfit
    boards = trace.boards[: min(trace.goal_at or end, misfit or end, end) + 1]
    step = int(trace.algorithm == "astar")
    estimates = map(heuristic.estimate, boards) if heuristic else (row.h for row in trace.rows)
    parents = trace.tree.parents
    # Each line as the entry that it was on the open list.
    entries: list[Entry] = [
        (step * g + h, h if ties_by_h else 0, board, parent or 0)
        for g, h, board, parent in zip(trace.costs, estimates, boards, parents, strict=False)
    ]
    children: dict[int, list[Entry]] = defaultdict(list)
    if heuristic:  # A child whose key is above that of every later line need not be opened.
        bounds = list(accumulate((entry[0] for entry in reversed(entries)), max))[::-1]
    else:
        for entry in entries[1:misfit]:
            children[entry[3]].append(entry)

    tolerance = ROUNDING if heuristic else _FLOAT_ERROR
    open_list: list[Entry] = []
    searched: set[int] = set()
    passed_over: Departures = {}
    lost_ties: Departures = {}
    for at, (key, tie, board, _) in enumerate(entries):
        while open_list and open_list[0][2] in searched:
            heappop(open_list)
        if open_list:
            best = open_list[0]
            if at == misfit or best[0] < key - tolerance:
                passed_over[at] = key, heappop(open_list)  # Each board is passed over only once.
            elif best[0] == key and best < (key, tie, board):
                lost_ties[at] = key, best
        searched.add(board)
        if heuristic:
            g = step * (trace.costs[at] + 1)
            bound = bounds[at] + (_FLOAT_ERROR if at < _LINES_WITH_ALL_TIES else -_FLOAT_ERROR)
            for touch, h in zip(heuristic.touches, heuristic.estimate_children(board), strict=True):
                if g + h < bound:
                    heappush(open_list, (g + h, h if ties_by_h else 0, board ^ touch, at))
        for entry in children.pop(at, ()):
            heappush(open_list, entry)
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

    written = set(trace.boards if passed_over else ())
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
    departures, lost_ties = replay(trace, Zero(trace.size), end=_LINES_WITH_ALL_TIES)
    # Best-first may break its ties in any way, unless that only ever leads straight on.
    moves = len(trace.boards) - 1
    if trace.algorithm == "bfs" and moves > 1 and trace.tree.parents[1:] == list(range(moves)):
        departures = lost_ties
    written = set(trace.boards)
    for at, (_, entry) in departures.items():
        if entry[2] not in written:
            message = (
                f"with h = {h:g} on every line, expected {trace.origin(*entry[2:])}, before this "
                "one, but it is never searched; that is right only if its h is larger"
            )
            yield replace(trace.finding("skipped-node", at, message), severity="warning")
            yield unchecked
            return
