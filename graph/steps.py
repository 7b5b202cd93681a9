"""The open and the closed list after each step, worked out from the record of a search."""

import math
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from operator import attrgetter
from typing import Any, Literal

from ..puzzles.groups import grouped
from .algorithms import ALGORITHMS, PlainSearch
from .costs import below
from .options import SearchOptions
from .tree import Node, SearchTree

Change = Literal["added", "improved", "reopened", "cut off", "discarded"]
WonBy = Literal["start", "alone", "f", "rounding", "h", "key", "age", "newest", "goal"]

_F = attrgetter("f")


@dataclass(frozen=True)
class Choice:
    """What put the head of the open list before the ``rival`` that stood second.

    start     it is the root                 h       the same f, and a smaller h
    alone     nothing else was waiting       key     a smaller ``tie_key``
    f         a smaller f                    age     it was generated first
    rounding  a smaller f, by rounding only  newest  on a stack, its parent was searched later
    goal      it is a goal, and was tested when it was generated
    """

    won_by: WonBy
    rival: Node | None = None
    waiting: int = 1
    tied: int = 1  # The entries of a heap that had its f. Both counts include the winner.


@dataclass(frozen=True)
class Step:
    """The node that was taken, and the lists once its children were in."""

    node: Node
    changes: list[tuple[Change, Node]]  # The children that entered the open list, best first.
    open: list[Node]  # Its head, in the order of taking.
    open_count: int
    closed: list[Any]  # The states that were closed last, oldest first.
    closed_count: int
    bound: float | None  # On f, in this pass of iterative deepening.
    choice: Choice  # Why this node was taken.
    dropped: list[Node]  # The entries that left the open list unsearched, for a better way.
    # Children above the bound, or cheaper ways to closed states; None if they were not listed.
    left_out: list[tuple[Change, Node]] | None

    @property
    def children(self) -> list[tuple[Change, Node]]:
        """The children that entered the open list, and then those that were left out."""
        return self.changes + (self.left_out or [])


def steps(search: PlainSearch, rules: SearchOptions, shown: int) -> Iterator[Step]:
    """Each step, with at most ``shown`` entries of each list."""
    tree = search.tree
    bounds, children = iter(tree.bounds), children_of(tree)
    left_out = grouped(sorted(tree.left_out, key=_F), "parent")
    fate: Change = "cut off" if tree.bounds else "discarded"
    for number, node in enumerate(tree.searched, 1):
        if node.parent is None:  # The search, or a new pass of it, begins.
            lists, bound = _Lists(search, rules), next(bounds, None)
        choice = lists.choice()
        lists.take(node)
        changes = {child: lists.put(child) for child in children[node]}
        still_open = sorted(filter(lists.rank.get, changes), key=lists.rank.__getitem__)
        yield Step(
            node,
            [(changes[child], child) for child in still_open],
            lists.open[:shown],
            len(lists.open),
            list(islice(reversed(lists.closed), shown))[::-1],
            len(lists.closed),
            bound,
            choice,
            [entry for entry in lists.removed if entry is not node],
            [(fate, child) for child in left_out[node]] if number <= tree.left_out_until else None,
        )


def children_of(tree: SearchTree) -> dict[Node | None, list[Node]]:
    """The children that each node put in the open list, in that order."""
    return grouped(tree.opened, "parent")


class _Lists:
    """The lists as a textbook draws them: without the entries that the search will skip."""

    def __init__(self, search: PlainSearch, rules: SearchOptions) -> None:
        self._rules, self._tie, self._path_only = rules, search.tie, search.tree.path_only
        self._algorithm = ALGORITHMS[search.algorithm]
        is_early = rules.early and search.path is not None
        self._early_goal = search.tree.searched[-1] if is_early else None  # It jumps the queue.
        self._entries: dict[Any, list[Node]] = defaultdict(list)  # A stack may hold a state twice.
        self._tickets = count()
        self.rank: dict[Node, tuple[Any, ...]] = {}
        self.open: list[Node] = []
        self.closed: dict[Any, None] = {}  # An ordered set.
        self.removed: list[Node] = []  # From the open list, in this step.

    def choice(self) -> Choice:
        """Why the head of the open list is its head."""
        if self.open and self.open[0] is self._early_goal:
            return Choice("goal", waiting=len(self.open))
        if len(self.open) < 2:
            return Choice("alone" if self.open else "start")
        head, rival = self.open[:2]
        tied = 1 if self._algorithm.stack else bisect_right(self.open, head.f, key=_F)
        return Choice(self._what_decides(head, rival), rival, len(self.open), tied)

    def take(self, node: Node) -> None:
        """Close a node's state, and drop the entries that the search will now skip."""
        self.removed = []
        while self._path_only and len(self.closed) > node.depth:
            self.closed.popitem()  # All that is closed is the way to this node.
        self.closed.pop(node.state, None)
        self.closed[node.state] = None
        for entry in list(self._entries[node.state]):
            if not self._is_searched_again(entry, node):
                self._remove(entry)

    def put(self, node: Node) -> Change:
        """Open a node, and say what that changed."""
        number = next(self._tickets)
        change: Change = "reopened" if node.state in self.closed else "added"
        self.closed.pop(node.state, None)
        if node is self._early_goal:
            self.rank[node] = (-math.inf,)
        elif self._algorithm.stack:
            self.rank[node] = (-number,)
        else:
            h = node.h if self._rules.tie_break == "h" else 0
            self.rank[node] = (node.f, h, self._tie(node.state), number)
            for replaced in list(self._entries[node.state]):
                self._remove(replaced)
                change = "improved"
        self._entries[node.state].append(node)
        insort(self.open, node, key=self.rank.__getitem__)
        return change

    def _remove(self, node: Node) -> None:
        """Take an entry out of the open list."""
        del self.open[bisect_left(self.open, self.rank[node], key=self.rank.__getitem__)]
        del self.rank[node]
        self._entries[node.state].remove(node)
        self.removed.append(node)

    def _what_decides(self, head: Node, rival: Node) -> WonBy:
        """The first rule that tells these two entries apart."""
        if self._algorithm.stack:
            if head.parent is not rival.parent:
                return "newest"
        elif head.f != rival.f:
            return "f" if below(head.f, rival.f) else "rounding"
        elif self._rules.tie_break == "h" and head.h != rival.h:
            return "h"
        return "age" if self._tie(head.state) == self._tie(rival.state) else "key"

    def _is_searched_again(self, entry: Node, taken: Node) -> bool:
        """Whether an entry still counts after its state was taken by another way."""
        if not self._algorithm.stack:
            return False
        if self._path_only:
            return entry is not taken
        if self._algorithm.informed:
            return below(entry.g, taken.g)
        return entry.depth < taken.depth and (self._algorithm.f == "moves" or self._rules.revisits)
