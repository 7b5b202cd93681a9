"""A search file. Every dialect of its numbers is decided here, before any rule runs."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from typing import cast

from ...puzzles.flip import GOAL, FlipPuzzle, label_of_touch, tokens_of, touches
from ..authors.files import Files, Unreadable
from .columns import Numbers, commonest_f_rule, is_h_before_g, numbers_of
from .lines import BoardFile
from .parents import Tree, best_first_tree, depth_first_tree


class Trace(BoardFile):
    """The boards that a program searched, in order.

    ``rows`` has each one's f, g and h. It is empty for DFS, and unless every line has them.
    """

    rows: Sequence[Numbers] = ()
    f_rule = "g + h"
    root_g: float = 0  # What the root's children count from, whatever its own line says.

    def __init__(self, files: Files, name: str, puzzle: FlipPuzzle, algorithm: str) -> None:
        self.algorithm = algorithm
        self.step = int(algorithm == "astar")  # What a move adds to g.
        super().__init__(files, name, puzzle)
        self.goal_at = self.first_at.get(GOAL)

    def _interpret(self) -> None:
        """Only a limit of 0 excuses an empty file."""
        limit = self.puzzle.max_d if self.algorithm == "dfs" else self.puzzle.max_l
        if self.boards:
            self._find_numbers()
        elif limit and not self.bad_lines:
            raise Unreadable("expected the root, found no searched node")

    def _find_numbers(self) -> None:
        """Most lines decide whether the file has numbers. The root may go without."""
        rows = numbers_of(self.heads)
        later = rows[1:] or rows
        if 2 * later.count(None) > len(later):
            self.note("has no f, g and h")
        elif None in later:
            for at, row in enumerate(rows):
                if at and row is None:
                    self.bad_lines[self.lines[at]] = f"{self.heads[at]} {self.tokens(at)}"
        else:
            if len(self.heads[-1].split()) > 3:
                self.note("has a move label beside f, g and h")
            if self.algorithm != "dfs":
                rows[0] = rows[0] or Numbers(0, 0, 0)
                self.rows = cast("list[Numbers]", rows)
                self._name_columns()

    def _name_columns(self) -> None:
        """Decide which column is g, what g and f stand for, and where g begins."""
        if is_h_before_g(self.rows, self.boards, self.size, may_be_zero=self.algorithm == "bfs"):
            self.rows = list(map(cache(Numbers.swapped), self.rows))
            self.note("has its columns in the order f h g")
        root = self.rows[0]
        later = Counter(self.rows[1:] or self.rows)
        if self.algorithm == "bfs":
            self.f_rule = commonest_f_rule(later)
            self.step = int(2 * sum(later[row] for row in later if row.g) > later.total())
            if self.step or self.f_rule != "g + h":
                self.note("does not write f = h and g = 0 for best-first")
        child = next(iter(later))
        if root == (0, 0, 0) and child.h:
            self.note("gives the root h = 0")
            # A constant that is added to every other g changes no choice of the search.
            if self.step and child.g == min(row.g for row in later) > 1:
                self.root_g = child.g - 1
        elif self.step and root.g == 1:
            self.root_g = 1
        if self.root_g:
            self.note("does not count g from 0")

    @cached_property
    def costs(self) -> list[float]:
        """Each line's g, counted from 0. If none is written, it is by the shortest way so far."""
        if self.rows:
            from_0 = cache(lambda row: round(row.g - self.root_g, 3))  # Few rows differ.
            return [0, *map(from_0, self.rows[1:])]
        costs: list[float] = []
        least: dict[int, float] = {}
        moves = touches(self.size) if self.step else ()
        for board in self.boards:
            ways = (least[board ^ touch] + 1 for touch in moves if board ^ touch in least)
            costs.append(min(ways, default=0))
            least[board] = min(costs[-1], least.get(board, costs[-1]))
        return costs

    @cached_property
    def tree(self) -> Tree:
        """Each line's parent, by the algorithm's own rule."""
        if self.algorithm == "dfs":
            return depth_first_tree(self)
        return best_first_tree(self, self.costs, self.step)

    @property
    def first_misfit(self) -> int | None:
        """The first position whose board, or whose g, no earlier line had left open."""
        return next(iter(self.tree.misfits), None)

    def is_expanded(self, board: int) -> bool:
        """Whether all the children of a board were searched."""
        return all(board ^ touch in self.first_at for touch in touches(self.size))

    def origin(self, board: int, parent: int) -> str:
        """A child of the line at a position in words, with that line and the move."""
        label = label_of_touch(self.size)[board ^ self.boards[parent]]
        return f"{tokens_of(board, self.size)}, from line {self.lines[parent]} by {label}"
