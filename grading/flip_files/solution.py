"""A solution file, and the rules that it must keep."""

from collections.abc import Iterator
from itertools import pairwise

from ...formats.text import quoted
from ...puzzles.bits import set_bits
from ...puzzles.flip import GOAL, FlipPuzzle, labels, move_of_touch, row_name, tokens_of
from ..authors.files import Source
from ..findings import Finding, finding
from .lines import BoardFile

_NAMED_TOKENS = 8


class Solution(BoardFile):
    """A list of boards, each with the label of the move that led to it, or ``no solution``."""

    kind, form = "solution", "a label"

    def __init__(self, name: str, source: Source | None, puzzle: FlipPuzzle) -> None:
        super().__init__(name, source, puzzle)
        if self.no_solution and GOAL in self.boards:
            self.bad_lines[self.no_solution] = "no solution"
        elif self.no_solution:  # It may show the start before it gives up.
            self.lines, self.heads, self.boards = [], [], []
        elif not (self.boards or self.bad_lines or self.failure):
            message = "expected a solution or 'no solution', found neither"
            self.failure = finding(name, "unreadable", message)
        touched = move_of_touch(puzzle.size)
        # For each position after the first, the move that leads there. None if no touch does.
        self.moves = {
            at: touched.get(before ^ after)
            for at, (before, after) in enumerate(pairwise(self.boards), 1)
        }

    @property
    def is_valid(self) -> bool:
        """Whether it leads from the puzzle's board to the goal by legal moves."""
        ends = self.boards[:1] + self.boards[-1:]
        return ends == [self.puzzle.board, GOAL] and None not in self.moves.values()

    @property
    def votes_for_column_0(self) -> int:
        """How many more labels are right if columns count from 0 than if they count from 1."""
        return len(self._mislabelled(1)) - len(self._mislabelled(0))

    def _mislabelled(self, first_column: int) -> dict[int, str]:
        """The positions of legal moves that have another label than their own, with their own."""
        wrong = {}
        for at, move in self.moves.items():
            if move is not None:
                row, column = divmod(move, self.size)
                label = f"{row_name(row)}{column + first_column}"
                if self.heads[at].upper().strip(":") != label:
                    wrong[at] = label
        return wrong

    def step_findings(self, algorithm: str, author_counts_from_0: bool) -> Iterator[Finding]:
        """The moves are legal and rightly labelled, end on the goal, and for DFS fit in max_d."""
        yield from self._illegal_moves()
        yield from self._wrong_labels(author_counts_from_0)
        if self.boards[-1] != GOAL:
            message = f"expected the last board to be all white, found {self.tokens(-1)}"
            yield self.finding("not-goal", -1, message)
        length, max_d = len(self.moves), self.puzzle.max_d
        if algorithm == "dfs" and length >= max_d:
            message = f"expected at most {max_d - 1} moves for max_d {max_d}, found {length}"
            if length == max_d:
                message += "; max_d is off by one, as the root is level 1"
            yield self.finding("too-deep", max_d, message)

    def _wrong_labels(self, author_counts_from_0: bool) -> Iterator[Finding]:
        """Each label names the move that was made. It takes two to differ from the author's way."""
        first_column = 1
        if self.votes_for_column_0 >= (-1 if author_counts_from_0 else 2):
            first_column = 0
            self.note("labels columns from 0")
        wrong = self._mislabelled(first_column)
        return self.findings(
            "wrong-label",
            list(wrong),
            lambda at: (
                f"expected the label {wrong[at]!r}, for the token whose touch makes this move, "
                f"found {quoted(self.heads[at])}"
            ),
        )

    def _illegal_moves(self) -> Iterator[Finding]:
        """Each board is one touch from the one before. One wrong board spoils two moves."""
        size, boards = self.size, self.boards
        touched = move_of_touch(size)
        nearest: dict[int, int] = {}  # The touch that was likeliest meant.
        excused = None
        for at, move in self.moves.items():
            if move is None and at != excused:
                bridges = []
                if self.moves.get(at + 1, 0) is None:
                    both = boards[at - 1] ^ boards[at + 1]
                    bridges = [touch for touch in touched if touch ^ both in touched]
                excused = at + 1 if bridges else None
                change = boards[at - 1] ^ boards[at]
                nearest[at] = min(bridges or touched, key=lambda one: (one ^ change).bit_count())

        def explain(at: int) -> str:
            before, touch = boards[at - 1], nearest[at]
            return (
                f"expected one touch after line {self.lines[at - 1]}, found "
                f"{_names(before ^ boards[at], size)} flipped; the nearest touch, "
                f"{labels(size)[touched[touch]]}, flips {_names(touch, size)} and gives "
                f"{tokens_of(before ^ touch, size)}"
            )

        return self.findings("illegal-move", list(nearest), explain)


def _names(tokens: int, size: int) -> str:
    """The labels of these tokens, or their count if there are none or many."""
    names = [labels(size)[-1 - bit] for bit in set_bits(tokens)][::-1]
    return " ".join(names) if 0 < len(names) <= _NAMED_TOKENS else f"{len(names)} tokens"
