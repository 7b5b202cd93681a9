"""The nodes of a search, its counts, and the whole tree for whoever asks."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from ..puzzles.collector import collector_paused
from .costs import built_in
from .problem import Problem

if TYPE_CHECKING:
    import networkx as nx

_NODES_PER_TICK = 1024
_MOST_LEFT_OUT = 50_000


@dataclass(slots=True, eq=False)
class Node:
    """One way to reach a state. The root has only its state, and perhaps h and f."""

    state: Any
    parent: Node | None = field(default=None, repr=False)
    move: Any = None
    cost: float = 0  # Of that one move.
    g: float = 0  # The cost of all moves from the start.
    depth: int = 0  # The number of moves from the start.
    h: float = 0
    f: float = 0  # What the search orders its nodes by.

    def child(self, move: Any, state: Any, cost: float, h: float = 0, f: float = 0) -> Node:
        """The node that a move from this one leads to."""
        return Node(state, self, move, cost, self.g + cost, self.depth + 1, h, f)

    def solution(self) -> Solution:
        """The way from the start to this node."""
        nodes = way_to(self, attrgetter("parent"))
        return Solution([node.state for node in nodes], [node.cost for node in nodes[1:]])


class Solution(NamedTuple):
    """The states from the start to a goal, and what each move costs.

    Two moves may lead to the same state. A cost of None means the cheapest of them.
    """

    states: list[Any]
    costs: Sequence[float | None]


Tie = Callable[[Any], Any]
"""Of two nodes that a search likes equally, the one whose state has the smaller key goes first."""


def way_to(end: Any, parent_of: Callable[[Any], Any]) -> list[Any]:
    """The states or nodes from the start, whose parent is None, to this one."""
    way = [end]
    while (end := parent_of(end)) is not None:
        way.append(end)
    return way[::-1]


class LimitReached(Exception):
    """The search has a node left, but may not search it."""


class SearchTree:
    """Counts a search's nodes and stops it at its limit. Only if ``is_kept`` does it list them.

    With ``path_only``, iterative deepening and IDA* have no closed list.
    """

    def __init__(
        self, limit: float, tick: Callable[[SearchTree], None], is_kept: bool, path_only: bool
    ) -> None:
        self.is_kept, self.path_only = is_kept, path_only
        self.count = 0  # Of the searched nodes.
        self.generated = 0
        self._states: deque[Any] = deque()  # Those searched, unless it is ``path_only``.
        self._parents: deque[Any] = deque()  # The two take a third of the memory of a dict.
        self.open_list: Sized = ()  # The search's own, so that ``tick`` can watch its size.
        self.latest: Node | None = None
        self.bounds: list[float] = []  # Of each pass of iterative deepening.
        # These stay empty unless the tree is kept.
        self.searched: list[Node] = []  # In the order that they left the open list.
        self.opened: list[Node] = []  # In the order that they entered it.
        self.left_out: list[Node] = []  # Children that a bound or a closed list kept out.
        self.left_out_until: float = math.inf  # The last step whose such children are listed.
        self._limit = limit
        self._tick = tick

    def take(self, state: Any, parent: Any) -> None:
        """Count a state that was taken from the open list, and note where it came from."""
        if self.count >= self._limit:
            raise LimitReached
        if self.count % _NODES_PER_TICK == 0:
            self._tick(self)
        self.count += 1
        if parent is None:
            self.generated += 1  # The start is nobody's successor.
        if not self.path_only:
            self._states.append(state)
            self._parents.append(parent)

    @cached_property
    def parent(self) -> dict[Any, Any]:
        """Once the search is over, the state that each searched one last came from."""
        return dict(zip(self._states, self._parents, strict=True))

    def release(self) -> None:
        """Once the search is over, free what only its loop needed. The lists of nodes stay."""
        del self._states, self._parents, self.open_list, self.latest
        self.parent = {}

    def add(self, node: Node) -> None:
        """Take a node from the open list."""
        self.take(node.state, node.parent and node.parent.state)
        self.latest = node
        if self.is_kept:
            self.searched.append(node)

    def expand(self, problem: Problem[Any], state: Any) -> list[tuple[Any, Any, float]]:
        """The state's successors, each of which counts as generated."""
        successors = [*problem.successors(state)]
        self.generated += len(successors)
        return successors

    def open(self, *nodes: Node) -> None:
        """Record nodes that enter the open list."""
        if self.is_kept:
            self.opened += nodes

    def leave_out(self, child: Node) -> None:
        """Record a child that may not enter the open list. Millions would fill the memory."""
        if self.count <= self.left_out_until:
            self.left_out.append(child)
            if len(self.left_out) > _MOST_LEFT_OUT:
                self.left_out_until = self.count

    def last_nodes(self) -> dict[Any, Node]:
        """For each searched state, the node that it was last searched as."""
        return {node.state: node for node in self.searched}

    @collector_paused()
    def graph(self) -> nx.DiGraph[Any]:
        """A vertex for each searched state, and an edge from the parent that it had last."""
        import networkx as nx  # It loads slowly, and --help reads the table of the searches.

        graph: nx.DiGraph[Any] = nx.DiGraph()
        nodes = self.last_nodes()
        for state, node in nodes.items():
            f, g, h = built_in(node.f), built_in(node.g), built_in(node.h)
            graph.add_node(state, f=f, g=g, h=h, parent=node.parent and node.parent.state)
        for state, node in nodes.items():
            if node.parent:
                graph.add_edge(node.parent.state, state, move=node.move, cost=built_in(node.cost))
        return graph
