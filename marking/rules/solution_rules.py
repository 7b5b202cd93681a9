"""Rules for a solution file that has steps."""

from collections.abc import Iterator

from ...formats.text import quoted
from ...graph.flip.heuristics import TunedHeuristic
from ...puzzles.bits import set_bits
from ...puzzles.flip import GOAL, labels, move_of_touch, tokens_of, touches
from .. import thresholds
from ..findings import Fault, Habit, on_each
from ..reading.labels import normalised
from ..reading.solution import Solution
from ..reading.trace import Trace
from .missed_optimum import where_lost


def illegal_moves(solution: Solution) -> Iterator[Fault]:
    """Each board is one touch from the one before. One wrong board spoils two moves."""
    size, lines = solution.puzzle.size, solution.lines
    illegal: list[int] = []
    followers: dict[int, int] = {}
    for step in (step for step, move in enumerate(solution.moves) if move is None):
        if illegal[-1:] == [step - 1] and _bridges(solution, step - 1):
            followers[lines[step + 1]] = lines[step]
        else:
            illegal.append(step)

    def explain(index: int) -> str:
        """With the nearest touch, and the board that it gives."""
        step = illegal[index]
        change = solution.boards[step] ^ solution.boards[step + 1]
        likely = _bridges(solution, step) or touches(size)
        nearest = min(likely, key=lambda touch: (touch ^ change).bit_count())
        return (
            f"expected one touch after line {lines[step]}, found {_names(change, size)} "
            f"flipped; the nearest touch, {labels(size)[move_of_touch(size)[nearest]]}, flips "
            f"{_names(nearest, size)} and gives {tokens_of(solution.boards[step] ^ nearest, size)}"
        )

    yield from on_each("illegal-move", [lines[step + 1] for step in illegal], explain, followers)


def _bridges(solution: Solution, step: int) -> list[int]:
    """Where this move and the next are both illegal, the touches that would mend both."""
    if solution.moves[step : step + 2] != (None, None):
        return []
    both, known = (
        solution.boards[step] ^ solution.boards[step + 2],
        move_of_touch(solution.puzzle.size),
    )
    return [touch for touch in known if touch ^ both in known]


def wrong_labels(solution: Solution) -> Iterator[Fault]:
    """Each label names the move that was made, in the file's own convention."""
    wrong = [label for label in solution.labels if normalised(label.written) != label.expected]

    def explain(index: int) -> str:
        """With the label that belongs there."""
        return (
            f"expected the label {wrong[index].expected!r}, for the token whose touch makes this "
            f"move, found {quoted(wrong[index].written)}"
        )

    yield from on_each("wrong-label", [label.line for label in wrong], explain)


def not_goal(solution: Solution) -> Iterator[Fault]:
    """The last board is all white."""
    if solution.boards[-1] != GOAL:
        found = tokens_of(solution.boards[-1], solution.puzzle.size)
        message = f"expected the last board to be all white, found {found}"
        yield Fault("not-goal", solution.lines[-1:], message)


def too_many_moves(solution: Solution) -> Iterator[Fault]:
    """A DFS solution fits in max_d levels, of which the start is the first."""
    length, max_d = len(solution.moves), solution.puzzle.max_d
    if length >= max_d:
        hint = "; max_d is off by one, as the root is level 1" if length == max_d else ""
        message = f"expected at most {max_d - 1} moves for max_d {max_d}, found {length}{hint}"
        yield Fault("too-deep", [solution.lines[max_d]], message)


def not_optimal(
    solution: Solution, optimum: int | None, trace: Trace | None, heuristic: TunedHeuristic | None
) -> Iterator[Fault]:
    """A valid A* solution is a shortest one. The message says where that was lost."""
    length = len(solution.moves)
    if solution.is_valid and optimum is not None and length > optimum:
        cause = where_lost(trace, optimum, length, heuristic)
        message = f"expected the optimum of {optimum} moves, found {length}; {cause}"
        yield Fault("not-optimal", solution.lines[-1:], message)


def goal_not_searched(solution: Solution, trace: Trace) -> Iterator[Fault | Habit]:
    """On the search file. Many programs test for the goal before they write its line."""
    if solution.is_valid and trace.goal_at is None:
        if trace.boards[-1] in move_of_touch(trace.puzzle.size):
            yield Habit("leaves out the goal's line", trace.lines[-1])
        else:
            message = "expected the goal, as the run has a solution, found a trace without it"
            yield Fault("goal-not-searched", trace.lines[-1:], message)


def _names(tokens: int, size: int) -> str:
    """The labels of these tokens, or their count if there are none or many."""
    names = [labels(size)[-1 - bit] for bit in set_bits(tokens)][::-1]
    return " ".join(names) if 0 < len(names) <= thresholds.NAMED_TOKENS else f"{len(names)} tokens"
