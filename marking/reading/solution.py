"""A solution file in one canonical form: its steps in playing order, or that it gives up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from ...formats.flip.output import NO_SOLUTION
from ...formats.text import quoted
from ...puzzles.flip import GOAL, FlipPuzzle, move_of_touch
from ..findings import Habit
from .labels import STANDARD, choose_convention, normalised, spelled, votes
from .lines import BoardLines, Text


class Label(NamedTuple):
    """What stands beside a legal move, and what the file's own convention calls that move."""

    line: int
    written: str
    expected: str


@dataclass(frozen=True)
class Solution:
    """Without boards, it either gives up on the line ``gave_up_at`` or cannot be read."""

    puzzle: FlipPuzzle
    lines: tuple[int, ...] = ()
    boards: tuple[int, ...] = ()
    moves: tuple[int | None, ...] = ()  # From each board to the next; None if no touch does that.
    labels: tuple[Label, ...] = ()
    gave_up_at: int | None = None
    lost: tuple[Text, ...] = ()
    habits: tuple[Habit, ...] = ()

    @property
    def is_valid(self) -> bool:
        """Whether it leads from the puzzle's board to the goal by legal moves."""
        ends = self.boards[:1] + self.boards[-1:]
        return ends == (self.puzzle.board, GOAL) and None not in self.moves


def label_votes(file: BoardLines, puzzle: FlipPuzzle) -> Counter[str]:
    """How many of the file's labels each convention explains."""
    return Counter() if _has_no_steps(file) else votes(_Steps(file, puzzle).labelled, puzzle.size)


def read_solution(file: BoardLines, puzzle: FlipPuzzle, folder_votes: Counter[str]) -> Solution:
    """``folder_votes`` adds up the author's label votes, for a file too short to show a habit."""
    habits = list(file.habits)
    if _has_no_steps(file):
        line, text = file.no_solution or (None, NO_SOLUTION)
        if text != NO_SOLUTION or file.boards:
            habits.append(Habit(f"says {quoted(text)} for {NO_SOLUTION!r}", line))
        return Solution(puzzle, gave_up_at=line, lost=file.lost, habits=tuple(habits))
    steps, convention = _Steps(file, puzzle), STANDARD
    if steps.labelled:
        convention = choose_convention(steps.labelled, puzzle.size, folder_votes)
    labels = tuple(steps.labels(convention))
    if steps.reversed:
        habits.append(Habit("lists the solution in reverse", file.lines[0]))
    elif steps.heads[0] != "0" and steps.boards[0] == puzzle.board:
        habits.append(Habit(f"labels the start {quoted(steps.heads[0])}, not 0", file.lines[0]))
    habits += _label_habits(labels, convention)
    lost = tuple(sorted([*file.lost, *filter(None, [file.no_solution])]))
    return Solution(
        puzzle, steps.lines, steps.boards, steps.moves, labels, None, lost, tuple(habits)
    )


class _Steps:
    """A file's lines in playing order."""

    def __init__(self, file: BoardLines, puzzle: FlipPuzzle) -> None:
        self._size = size = puzzle.size
        first, last = file.boards[0], file.boards[-1]
        self.reversed = first != puzzle.board and (last == puzzle.board or first == GOAL != last)
        order = slice(None, None, -1 if self.reversed else 1)
        self.lines, self.heads = file.lines[order], file.heads[order]
        self.boards = file.boards[order]
        move_of = move_of_touch(size)
        self.moves = tuple(move_of.get(before ^ after) for before, after in pairwise(self.boards))
        # In reverse, a label may also stand beside the board that its move starts from.
        self._shift = max(
            (1, 0) if self.reversed else (1,),
            key=lambda shift: max(votes(self._labelled(shift), size).values(), default=0),
        )
        self.labelled = self._labelled(self._shift)

    def labels(self, convention: str) -> Iterator[Label]:
        """What stands beside each legal move, with what the convention would write there."""
        for at, move in enumerate(self.moves, self._shift):
            if move is not None:
                yield Label(self.lines[at], self.heads[at], spelled(convention, move, self._size))

    def _labelled(self, shift: int) -> list[tuple[str, int]]:
        """Each legal move with the label on the line before it (shift 0) or after it (1)."""
        steps = zip(self.heads[shift:], self.moves, strict=False)
        return [(normalised(head), move) for head, move in steps if move is not None]


def _has_no_steps(file: BoardLines) -> bool:
    """Whether the file has no board, or gives up without showing the goal."""
    return not file.boards or (file.no_solution is not None and GOAL not in file.boards)


def _label_habits(labels: Sequence[Label], convention: str) -> Iterator[Habit]:
    """A remark on the first label that is right but is not spelled as ours."""
    for label in labels:
        if normalised(label.written) != label.expected:
            continue
        if convention != STANDARD:
            yield Habit(convention, label.line)
            return
        if label.written != label.expected:
            yield Habit("spells labels in a way of its own", label.line)
            return
