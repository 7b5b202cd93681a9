"""A search file in one canonical form. Every dialect is settled here, before any rule runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import cast

from ...puzzles.flip import GOAL, FlipPuzzle, labels, move_of_touch, tokens_of
from .. import thresholds
from ..findings import Habit
from .columns import Columns, Scores, read_columns
from .heads import read_heads
from .lines import BoardLines, Text
from .parents import Lineage, best_first_lineage, depth_first_lineage
from .slips import Slips
from .spelling import LISTS, SPACED


@dataclass(frozen=True)
class Trace:
    """``lines``, ``boards``, the rows of ``columns`` and the parents have an entry for each node.

    A node's *position* is its place in them, and ``lines`` turns that into a line of the file.
    """

    puzzle: FlipPuzzle
    algorithm: str
    lines: tuple[int, ...]
    boards: tuple[int, ...]
    columns: Columns | None  # None for DFS, and for a file without numbers.
    lineage: Lineage
    lost: tuple[Text, ...]  # Lines without a board. They are no nodes.
    odd: tuple[Text, ...]  # Lines of another form than most. Their boards count.
    habits: tuple[Habit, ...]

    @cached_property
    def rows(self) -> tuple[Scores, ...] | None:
        """f, g and h, if every line has them. The root has the g that its children count from."""
        if not self.columns or self.odd:
            return None
        rows = cast("tuple[Scores, ...]", self.columns.rows)
        return (rows[0]._replace(g=self.columns.root_g), *rows[1:])

    @cached_property
    def goal_at(self) -> int | None:
        """The position of the first line that is the goal, if any is."""
        return self.boards.index(GOAL) if GOAL in self.boards else None

    @cached_property
    def orphans(self) -> list[int]:
        """The positions of boards that no earlier line generates."""
        root, parents = self.boards[0], self.lineage.parents
        if parents.count(None) == 1:
            return []
        return [
            at for at, parent in enumerate(parents) if parent is None and self.boards[at] != root
        ]

    @cached_property
    def slips(self) -> Slips:
        """What the lines without a fitting parent should have been."""
        counts_moves = bool(self.rows and self.columns and self.columns.counts_moves)
        costs = [row.g for row in self.rows or ()] if counts_moves else [0.0] * len(self.boards)
        suspects = sorted({*self.orphans, *(self.lineage.off_g if counts_moves else ())})
        return Slips(self.boards, costs, int(counts_moves), suspects, self.puzzle.size)

    def own_faults(self, suspects: Sequence[int]) -> tuple[list[int], dict[int, int]]:
        """Those that follow from no other; and each line that follows from them, with its cause."""
        cause_of = self.slips.cause_of
        own = [at for at in suspects if at not in cause_of]
        causes = set(own)
        return own, {self.lines[at]: self.lines[by] for at, by in cause_of.items() if by in causes}

    def nearest_legal(self, at: int) -> str:
        """The end of a message on a line, if a change of its board is the likeliest repair."""
        repair = self.slips.repair(at)
        if repair is None or repair.board == self.boards[at]:
            return ""
        size = self.puzzle.size
        move = labels(size)[move_of_touch(size)[repair.board ^ self.boards[repair.parent]]]
        origin = f"from line {self.lines[repair.parent]} by {move}"
        return f"; the nearest legal board is {tokens_of(repair.board, size)}, {origin}"

    @property
    def is_whole(self) -> bool:
        """Whether it begins at the puzzle's board and lacks no line, so lines can be compared."""
        return self.boards[:1] == (self.puzzle.board,) and not self.lost

    @property
    def has_wrong_touch(self) -> bool:
        """If so, boards are neighbours only by chance, and their places prove nothing."""
        strays = len(self.orphans)
        return strays > max(thresholds.STRAY_BOARDS, thresholds.STRAY_SHARE * len(self.boards))

    def tokens(self, at: int) -> str:
        """The board at a position, as text."""
        return tokens_of(self.boards[at], self.puzzle.size)

    def lines_at(self, positions: list[int] | tuple[int, ...]) -> list[int]:
        """The file's line numbers for these positions."""
        return [self.lines[at] for at in positions]


def read_trace(file: BoardLines, puzzle: FlipPuzzle, algorithm: str) -> Trace:
    """Settle a search file's form, the meaning of its columns and each line's parent."""
    heads = read_heads(file)
    if misread := _misread(file, heads.odd):
        file = _without(file, misread, puzzle.size)
        heads = read_heads(file)
    habits, columns = [*file.habits, *heads.habits], None
    if file.no_solution:
        habits.append(Habit("repeats the result in the search file", file.no_solution.line))
    if heads.triples and any(heads.triples):
        if algorithm != "dfs":
            columns = read_columns(
                heads.triples, file.boards, move_of_touch(puzzle.size), algorithm
            )
            habits += [Habit(remark, file.lines[0]) for remark in columns.remarks]
        elif set(heads.triples) - {(0, 0, 0), None}:
            habits.append(Habit("has numbers where DFS writes 0 0 0", file.lines[0]))
    odd = tuple(_text(file, at, puzzle.size) for at in heads.odd)
    lineage = _lineage(file.boards, None if odd else columns, puzzle, algorithm)
    return Trace(
        puzzle, algorithm, file.lines, file.boards, columns, lineage, file.lost, odd, tuple(habits)
    )


def _lineage(
    boards: tuple[int, ...], columns: Columns | None, puzzle: FlipPuzzle, algorithm: str
) -> Lineage:
    """Infer the tree by the algorithm's own rule, and by g where the file has it."""
    if not boards:
        return Lineage(())
    if algorithm == "dfs":
        return depth_first_lineage(boards, puzzle.size, puzzle.max_d)
    costs = [columns.root_g, *(row.g for row in columns.rows[1:] if row)] if columns else None
    step = int(bool(columns and columns.counts_moves))
    return best_first_lineage(boards, puzzle.size, costs, step, reopens=algorithm == "astar")


def _misread(file: BoardLines, odd: list[int]) -> list[int]:
    """Where tokens are spaced, a board of another length shifts them into or out of the head."""
    if not any(habit.remark in (SPACED, LISTS) for habit in file.habits):
        return []
    return [at for at in odd if not any(map(str.isalpha, file.heads[at]))]


def _without(file: BoardLines, positions: list[int], size: int) -> BoardLines:
    """The file with the lines at these positions counted as lost."""
    keep = [True] * len(file.lines)
    for at in positions:
        keep[at] = False
    return replace(
        file,
        lines=tuple(compress(file.lines, keep)),
        heads=tuple(compress(file.heads, keep)),
        boards=tuple(compress(file.boards, keep)),
        lost=tuple(sorted([*file.lost, *(_text(file, at, size) for at in positions)])),
    )


def _text(file: BoardLines, at: int, size: int) -> Text:
    """The line at a position as it was written, if that was kept, or else in plain form."""
    plain = f"{file.heads[at]} {tokens_of(file.boards[at], size)}".lstrip()
    return Text(file.lines[at], file.spellings.get(file.lines[at], plain))
