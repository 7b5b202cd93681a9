"""Rules for both files of a run: each line can be read, and the first is the puzzle's board."""

from collections.abc import Iterator, Sequence

from ...formats.flip.output import NO_SOLUTION
from ...formats.text import quoted
from ...puzzles.flip import FlipPuzzle, move_of_touch, tokens_of
from .. import thresholds
from ..findings import Fault, on_each
from ..reading.lines import Text
from ..reading.solution import Solution
from ..reading.spelling import board_of_any_size
from ..reading.trace import Trace


def search_form(trace: Trace) -> Iterator[Fault]:
    """A search file has a root, lines of one form, and the puzzle's board first."""
    puzzle = trace.puzzle
    limit = puzzle.max_d if trace.algorithm == "dfs" else puzzle.max_l
    if limit and not trace.boards and not trace.lost:
        yield Fault("unreadable", (), "expected the root, found no searched node")
    yield from _unread_lines(sorted(trace.lost + trace.odd), trace, "f g h")
    yield from _start(trace)


def solution_form(solution: Solution) -> Iterator[Fault]:
    """A solution file has steps or gives up, has no stray line, and starts on the board."""
    if not (solution.boards or solution.gave_up_at or solution.lost):
        message = f"expected a solution or {NO_SOLUTION!r}, found an empty file"
        yield Fault("unreadable", (), message)
    yield from _unread_lines(solution.lost, solution, "a label")
    yield from _start(solution)


def _unread_lines(texts: Sequence[Text], file: Trace | Solution, head: str) -> Iterator[Fault]:
    """One fault for the lines that could not be read, which may be another puzzle's."""
    if not texts:
        return
    puzzle = file.puzzle
    other = None if file.boards else board_of_any_size(texts[0].text)
    if other and len(other) != puzzle.size**2:
        message = f"{_expected(puzzle)}, found {quoted(other)}, which has another size"
        yield Fault("wrong-start", [texts[0].line], message)
        return
    first, *others = texts[: thresholds.QUOTED_LINES]
    found = [_whole(first), *(f"{_whole(other)} on line {other.line}" for other in others)]
    form = f"{head} and {puzzle.size**2} tokens"
    if isinstance(file, Trace) and file.boards and not file.columns and file.algorithm != "dfs":
        form = f"the form of the other lines, with {puzzle.size**2} tokens"
    message = f"expected {form}, found {', and '.join(found)}"

    def explain(index: int) -> str:
        """Only the first message quotes other lines too."""
        return f"expected {form}, found {_whole(texts[index])}" if index else message

    yield from on_each("unreadable", [text.line for text in texts], explain)


def _start(file: Trace | Solution) -> Iterator[Fault]:
    """The first board must be the puzzle's own."""
    puzzle = file.puzzle
    if not file.boards or file.boards[0] == puzzle.board:
        return
    message = f"{_expected(puzzle)}, found {tokens_of(file.boards[0], puzzle.size)}"
    if file.boards[0] ^ puzzle.board in move_of_touch(puzzle.size):
        message += ", which is one move on; write the start first"
    yield Fault("wrong-start", file.lines[:1], message)


def _expected(puzzle: FlipPuzzle) -> str:
    """How a message on a wrong start begins."""
    return f"expected the puzzle's board {puzzle.tokens}"


def _whole(text: Text) -> str:
    """A line in quotes, with room for the largest board."""
    return quoted(text.text, thresholds.QUOTED_LENGTH)
