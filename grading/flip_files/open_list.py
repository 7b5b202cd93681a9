"""Judge the order of a best-first or A* file by replaying its open list.

With the author's heuristic, every child of a line is opened. Without it, we know h only for the
boards that the file lists, so only those are. A board that was searched once never counts as open,
so an A* that does not reopen is allowed.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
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
# For each code, the positions that came while a better board was open, each with its own key and
# that board's entry.
Departures = dict[str, dict[int, tuple[float, Entry]]]

_REASONS = {
    "unreachable-node": "no line had left that open",
    "order": "the smaller comes first",
    "skipped-node": "it is never searched",
    "tie-break": "ties go to the smaller token string",
}


def replay(
    trace: Trace, heuristic: TunedHeuristic | None, ties_by_h: bool = False, end: int = MAX_LINES
) -> Departures:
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
    departures: Departures = {code: {} for code in _REASONS}
    for at, (key, tie, board, _) in enumerate(entries):
        while open_list and trace.first_at.get(open_list[0][2], at) < at:
            heappop(open_list)  # Its board has been searched.
        if open_list:
            best = open_list[0]
            if at == misfit:  # Only with the heuristic do we know what belongs here.
                if heuristic and trace.tree.misfits[at] == "unreachable-node":
                    departures["unreachable-node"][at] = key, best
            elif best[0] < key - tolerance:
                code = "order" if best[2] in trace.first_at else "skipped-node"
                departures[code][at] = key, heappop(open_list)  # A board is passed over only once.
            elif best[0] == key and best < (key, tie, board):
                departures["tie-break"][at] = key, best
        if heuristic:
            g = step * (trace.costs[at] + 1)
            bound = bounds[at] + (_FLOAT_ERROR if at < _LINES_WITH_ALL_TIES else -_FLOAT_ERROR)
            for touch, h in zip(heuristic.touches, heuristic.estimate_children(board), strict=True):
                if g + h < bound:
                    heappush(open_list, (g + h, h if ties_by_h else 0, board ^ touch, at))
        for entry in children.pop(at, ()):
            heappush(open_list, entry)
    return departures


def order(trace: Trace, heuristic: TunedHeuristic | None) -> Iterator[Finding]:
    """No line comes while a board with a smaller key is open. A lost tie is only a warning."""
    departures = replay(trace, heuristic)
    name = "f" if trace.algorithm == "astar" else "h"
    if name == "f" and (lost := departures["tie-break"]):  # A* may prefer the smaller h in a tie.
        lost_by_h = replay(trace, heuristic, ties_by_h=True)["tie-break"]
        departures["tie-break"] = min(lost, lost_by_h, key=len)

    def explain(code: str, at: int) -> str:
        key, (best_key, _, board, parent) = departures[code][at]
        return (
            f"expected {trace.origin(board, parent)}, with {name} = {best_key:g}, found "
            f"{trace.tokens(at)} with {name} = {key:g}; {_REASONS[code]}"
        )

    for code, positions in departures.items():
        yield from trace.findings(code, positions, partial(explain, code))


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
    # Best-first may break its ties in any way, unless that only ever leads straight on.
    moves = len(trace.boards) - 1
    is_straight = moves > 1 and trace.tree.parents[1:] == list(range(moves))
    code = "tie-break" if trace.algorithm == "bfs" and is_straight else "skipped-node"
    departures = replay(trace, Zero(trace.size), end=_LINES_WITH_ALL_TIES)[code]
    for at, (_, (_, _, board, parent)) in departures.items():
        if board not in trace.first_at:
            message = (
                f"with h = {h:g} on every line, expected {trace.origin(board, parent)}, before "
                "this one, but it is never searched; that is right only if its h is larger"
            )
            yield replace(trace.finding("skipped-node", at, message), severity="warning")
            yield unchecked
            return
