"""Say where A* lost the optimum, and name a cause only where the search file shows it."""

from ...graph.flip.heuristics import TunedHeuristic
from ...models.flip.kernels.distance import distances
from ...puzzles.flip import GOAL, labels, tokens_of, touches
from .. import thresholds
from ..reading.trace import Trace
from .number_rules import bad_h


def where_lost(
    trace: Trace | None, optimum: int, length: int, heuristic: TunedHeuristic | None
) -> str:
    """The end of the message on a solution of ``length`` moves."""
    if (
        not (trace and trace.rows and trace.is_whole)
        or trace.has_wrong_touch
        or trace.lineage.off_g
    ):
        return "without a sound search file that has f, g and h, the cause cannot be told"
    size, rows = trace.puzzle.size, trace.rows
    distance = distances(size).distance
    depths = [0, *(row.g - rows[0].g for row in rows[1:])]
    on_path = (
        at for at, board in enumerate(trace.boards) if distance(board) == optimum - depths[at]
    )
    at = max(on_path, key=depths.__getitem__)  # The root is one.
    if trace.boards[at] == GOAL:
        return f"line {trace.lines[at]} of the search file reaches the goal in {optimum}"

    ask = "" if heuristic else "; give --heuristic to learn why"
    if heuristic and any(bad_h(trace, heuristic)):
        heuristic = None  # The search did not use it.
    left = optimum - depths[at] - 1
    children = {trace.boards[at] ^ touch: move for move, touch in enumerate(touches(size))}
    onward = [child for child in children if distance(child) == left]
    child = min(onward, key=heuristic.estimate) if heuristic else min(onward)
    fact = (
        f"line {trace.lines[at]} of the search file is on a shortest path, but the next board, "
        f"{tokens_of(child, size)} by {labels(size)[children[child]]},"
    )
    if heuristic and depths[at] + 1 + (h := heuristic.estimate(child)) >= length:
        return f"{fact} has h = {h:g} and is {left:g} from the goal: the heuristic overestimates"
    if _is_never_used(trace, touches(size)[children[child]]):
        return f"{fact} is never searched from there, and no line at all comes by that touch"
    if child in trace.boards:
        later = trace.boards.index(child)
        if (parent := trace.lineage.parents[later]) is not None and parent < at:
            return (
                f"{fact} is searched only on line {trace.lines[later]}, with the larger g that "
                f"line {trace.lines[parent]} had given it"
            )
    return f"{fact} is never searched from there{ask}"


def _is_never_used(trace: Trace, touch: int) -> bool:
    """Whether a trace is long enough to need this touch, and yet no line comes by it."""
    boards = trace.boards
    links = zip(boards, trace.lineage.parents, strict=True)
    used = (board ^ boards[parent] for board, parent in links if parent is not None)
    return len(boards) >= thresholds.LINES_PER_TOUCH * trace.puzzle.size**2 and touch not in used
