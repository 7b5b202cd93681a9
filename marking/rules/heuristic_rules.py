"""Name the first line where a search leaves the rules, and what should have come there."""

from collections.abc import Iterator

from ...graph.flip.heuristics import TunedHeuristic, Zero
from ...puzzles.flip import labels, move_of_touch, tokens_of
from .. import thresholds
from ..findings import Fault
from ..reading.heads import close
from ..reading.trace import Trace
from .open_boards import Departure, Open, best_open, first_lost_tie, first_passed_over


def departures(trace: Trace, heuristic: TunedHeuristic) -> Iterator[Fault]:
    """With the author's heuristic. Another choice among equal keys is only a warning."""
    if not trace.is_whole:
        return
    end = _sound_lines(trace, heuristic)
    is_unreachable = end in (*trace.orphans[:1], *trace.lineage.surplus[:1])
    if departure := first_passed_over(trace, heuristic, end):
        end = departure.at
        yield _passed_over(trace, departure)
    elif is_unreachable and (expected := best_open(trace, heuristic, end)):
        message = (
            f"expected {_described(trace, expected)}, found {trace.tokens(end)}, "
            "which no earlier line had left open"
        )
        yield Fault("unreachable-node", [trace.lines[end]], message)
    if tie := first_lost_tie(trace, heuristic, end):
        message = (
            f"among equal {_key_name(trace)}, expected {_described(trace, tie.expected)}, found "
            f"{trace.tokens(tie.at)}; ties go to the smaller token string"
        )
        yield Fault("tie-break", [trace.lines[tie.at]], message)


def skipped_under_constant_h(trace: Trace) -> Iterator[Fault]:
    """Without the heuristic. It may differ on the boards that are not written, hence a warning."""
    rows = trace.rows
    if not (rows and trace.is_whole) or any(row.h != rows[0].h for row in rows):
        return
    long_astar = trace.algorithm == "astar" and len(set(trace.boards)) >= thresholds.PLATEAU_BOARDS
    if rows[0].h and trace.goal_at is None and not long_astar:
        return
    zero, end = Zero(trace.puzzle.size), _sound_lines(trace, None)
    if trace.algorithm == "astar":
        departure = first_passed_over(trace, zero, end)
    else:
        departure = first_lost_tie(trace, zero, min(end, thresholds.COMPARED_LINES))
    if departure and departure.expected.board not in trace.boards:
        message = (
            f"with h = {rows[0].h:g} on every line, expected {_origin(trace, departure.expected)}, "
            f"before {trace.tokens(departure.at)}, but it is never searched; that is right only "
            "if its h is larger, which --heuristic settles"
        )
        yield Fault("skipped-node", [trace.lines[departure.at]], message, "warning")


def _sound_lines(trace: Trace, heuristic: TunedHeuristic | None) -> int:
    """How many lines come before one that breaks another rule, and so cannot be followed."""
    lineage = trace.lineage
    ends = [len(trace.boards), *trace.orphans[:1], *lineage.surplus[:1], *lineage.off_g[:1]]
    if trace.goal_at is not None:
        ends.append(trace.goal_at + 1)
    end = min(ends)
    if heuristic and trace.rows:
        for at in range(1, end):
            if not close(trace.rows[at].h, heuristic.estimate(trace.boards[at])):
                return at
    return end


def _passed_over(trace: Trace, departure: Departure) -> Fault:
    """The fault of passing over a better board, which comes too late or never."""
    at, expected = departure.at, departure.expected
    message = (
        f"expected {_described(trace, expected)}, found {trace.tokens(at)} with "
        f"{_key_name(trace)} = {departure.key:g}; the first"
    )
    if expected.board not in trace.boards:
        return Fault("skipped-node", [trace.lines[at]], f"{message} is never searched")
    later, rows = trace.boards.index(expected.board), trace.rows
    message += f" comes only on line {trace.lines[later]}"
    if trace.algorithm == "astar" and rows and rows[later].g > rows[expected.parent].g + 1:
        message += f", with g = {rows[later].g:g} and not {rows[expected.parent].g + 1:g}"
    return Fault("order", [trace.lines[at]], message)


def _described(trace: Trace, board: Open) -> str:
    """An open board in words, with its origin and its key."""
    return f"{_origin(trace, board)}, with {_key_name(trace)} = {board.key:g}"


def _origin(trace: Trace, board: Open) -> str:
    """An open board in words, with the line and the move that generated it."""
    size = trace.puzzle.size
    label = labels(size)[move_of_touch(size)[board.board ^ trace.boards[board.parent]]]
    return f"{tokens_of(board.board, size)}, from line {trace.lines[board.parent]} by {label}"


def _key_name(trace: Trace) -> str:
    """The number by which this search orders its open list."""
    return "f" if trace.algorithm == "astar" else "h"
