"""A solution file, and the rules that it must keep."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from ...formats.text import quoted
from ...puzzles.flip import GOAL, labels, move_of_touch, row_name
from ..authors.files import Unreadable
from ..findings import Finding
from .lines import BoardFile


class Solution(BoardFile):
    """A list of boards, each with the label of the move that led to it, or ``no solution``."""

    kind = "solution"
    form = "a label"

    def _interpret(self) -> None:
        """A file holds either a solution or the words that there is none."""
        if self.no_solution and GOAL in self.boards:
            self.bad_lines[self.no_solution] = "no solution"
        elif self.no_solution:  # It may show the start before it gives up.
            self.boards.clear()
        elif not (self.boards or self.bad_lines):
            raise Unreadable("expected a solution or 'no solution', found neither")

    @cached_property
    def moves(self) -> dict[int, int | None]:
        """For each position after the first, the move that leads there. None if no touch does."""
        steps = enumerate(pairwise(self.boards), 1)
        return {at: move_of_touch(self.size).get(before ^ after) for at, (before, after) in steps}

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
        illegal = [at for at, move in self.moves.items() if move is None]
        yield from self.findings("illegal-move", illegal, self._flipped_tokens)
        yield from self._wrong_labels(author_counts_from_0)
        if self.boards[-1] != GOAL:
            message = f"expected the last board to be all white, found {self.tokens(-1)}"
            yield self.finding("not-goal", -1, message)
        length, max_d = len(self.moves), self.puzzle.max_d
        if algorithm == "dfs" and length >= max_d:
            message = (
                f"expected under max_d = {max_d} moves, as the root is level 1, found {length}"
            )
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
            wrong,
            lambda at: (
                f"expected the label {wrong[at]!r}, for the token whose touch makes this move, "
                f"found {quoted(self.heads[at])}"
            ),
        )

    def _flipped_tokens(self, at: int) -> str:
        """Say which tokens an illegal move flipped."""
        tokens = zip(labels(self.size), self.tokens(at - 1), self.tokens(at), strict=True)
        flipped = " ".join(label for label, before, after in tokens if before != after)
        return f"expected one touch after the board above, found {flipped or 'no token'} flipped"
