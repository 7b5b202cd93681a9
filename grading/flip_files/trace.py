"""A search file. Every dialect of its numbers is decided here, before any rule runs."""

from collections import Counter
from functools import cached_property
from typing import cast

from ...puzzles.flip import GOAL, FlipPuzzle, labels, move_of_touch, tokens_of, touches
from ..authors.files import Source
from ..findings import finding
from .columns import Numbers, commonest_f_rule, is_h_before_g, numbers_of
from .lines import BoardFile
from .parents import Tree, best_first_tree, depth_first_tree


class Trace(BoardFile):
    """The boards that a program searched, in order.

    ``rows`` has each one's f, g and h. It is empty for DFS, and unless every line has them.
    """

    def __init__(
        self, name: str, source: Source | None, puzzle: FlipPuzzle, algorithm: str
    ) -> None:
        super().__init__(name, source, puzzle)
        self.algorithm = algorithm
        self.rows: list[Numbers] = []
        self.f_rule = "g + h"
        self.step = int(algorithm == "astar")  # What a move adds to g.
        self.root_g: float = 0  # What the root's children count from, whatever its own line says.
        self.goal_at = self.boards.index(GOAL) if GOAL in self.boards else None
        limit = puzzle.max_d if algorithm == "dfs" else puzzle.max_l
        if self.boards:
            self._find_numbers()
        elif limit and not (self.bad_lines or self.failure):
            self.failure = finding(name, "unreadable", "expected the root, found no searched node")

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
        moves = move_of_touch(self.size)
        if is_h_before_g(self.rows, self.boards, moves, may_be_zero=self.algorithm == "bfs"):
            swapped = {row: Numbers(row.f, row.h, row.g) for row in set(self.rows)}
            self.rows = list(map(swapped.__getitem__, self.rows))
            self.note("has its columns in the order f h g")
        root, later = self.rows[0], Counter(self.rows[1:] or self.rows)
        if self.algorithm == "bfs":
            self.f_rule = commonest_f_rule(later)
            self.step = int(2 * sum(later[row] for row in later if row.g) > later.total())
            if self.step or self.f_rule != "g + h":
                self.note("does not write f = h and g = 0 for best-first")
        least_g = min(row.g for row in later)
        if root == (0, 0, 0) and self.rows[1:] and self.rows[1].h:
            self.note("gives the root h = 0")
            if self.step and self.rows[1].g == least_g > 1:  # This changes no choice of the search.
                self.root_g = least_g - 1
        elif self.step and root.g == 1:
            self.root_g = 1
        if self.root_g:
            self.note("does not count g from 0")

    @cached_property
    def costs(self) -> list[float]:
        """Each line's g, counted from 0. If none is written, it is by the shortest way so far."""
        if self.rows:
            from_0 = {row: round(row.g - self.root_g, 3) for row in set(self.rows)}
            return [0, *map(from_0.__getitem__, self.rows[1:])]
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
            return depth_first_tree(self.boards, self.size, self.puzzle.max_d)
        return best_first_tree(self.boards, self.size, self.costs, self.step)

    @cached_property
    def first_misfit(self) -> int | None:
        """The first position whose board, or whose g, no earlier line had left open."""
        root, parents = self.boards[0], enumerate(self.tree.parents)
        orphans = [at for at, parent in parents if parent is None and self.boards[at] != root]
        return min(orphans + self.tree.surplus + self.tree.wrong_g, default=None)

    def origin(self, board: int, parent: int) -> str:
        """A child of the line at a position in words, with that line and the move."""
        size = self.size
        label = labels(size)[move_of_touch(size)[board ^ self.boards[parent]]]
        return f"{tokens_of(board, size)}, from line {self.lines[parent]} by {label}"
