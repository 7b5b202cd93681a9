"""The nodes of a search, and the networkx graph that grows from them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .costs import built_in

if TYPE_CHECKING:
    import networkx as nx

_BATCH = 1024  # networkx takes edges much faster in batches.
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

    def child(self, move: Any, state: Any, cost: float) -> Node:
        """The node that a move from this one leads to."""
        return Node(state, self, move, cost, self.g + cost, self.depth + 1)


Tie = Callable[[Node], Any]
"""Of two nodes that a search likes equally, the one with the smaller key goes first."""


def no_preference(node: Node) -> int:
    """Give every node the same key, which leaves ties to the one that was generated first."""
    return 0


class LimitReached(Exception):
    """The search has a node left, but may not search it."""


class SearchTree:
    """What a search has done so far.

    ``graph`` has a vertex for each searched state and an edge from its parent. A state that is
    searched again moves to its new parent, so the graph stays a tree.
    """

    def __init__(
        self, limit: float = math.inf, tick: Callable[[SearchTree], None] = lambda tree: None
    ) -> None:
        import networkx as nx  # It loads slowly, and --help reads the table of the searches.

        self.searched: list[Node] = []  # In the order that they left the open list.
        self.opened: list[Node] = []  # In the order that they entered it.
        self.left_out: list[Node] = []  # Children that a bound or a closed list kept out.
        self.left_out_until: float = math.inf  # The last step whose such children are listed.
        self.bounds: list[float] = []  # Of each pass of iterative deepening.
        self.graph: nx.DiGraph[Any] = nx.DiGraph()
        self._in_graph = 0
        self._limit = limit
        self._tick = tick
        self._next_stop: float = 0

    def add(self, node: Node) -> None:
        """Record a node that was taken from the open list."""
        if len(self.searched) >= self._next_stop:
            if len(self.searched) >= self._limit:
                raise LimitReached
            self.grow()
            self._tick(self)
            if len(self.left_out) > _MOST_LEFT_OUT:
                self.left_out_until = min(self.left_out_until, len(self.searched))
            self._next_stop = min(self._limit, len(self.searched) + _BATCH)
        self.searched.append(node)

    def leave_out(self, child: Node) -> None:
        """Record a child that may not enter the open list. Millions would fill the memory."""
        if len(self.searched) <= self.left_out_until:
            self.left_out.append(child)

    def path_to(self, node: Node) -> list[Any]:
        """The states from the start to a searched node."""
        import networkx as nx

        self.grow()
        path: list[Any] = nx.shortest_path(self.graph, self.searched[0].state, node.state)
        return path

    def grow(self) -> None:
        """Bring the graph up to date with the searched nodes."""
        graph, batch = self.graph, self.searched[self._in_graph :]
        self._in_graph, if_all_new = len(self.searched), len(graph) + len(batch)
        if batch and not graph:
            graph.add_node(batch[0].state)
        edges = [(node.parent.state, node.state) for node in batch if node.parent]
        graph.add_edges_from(edges)
        if len(graph) < if_all_new:  # Some states were searched again: keep their last parents.
            last = {state: parent for parent, state in edges}
            graph.remove_edges_from(
                [(old, s) for s in last for old in graph.predecessors(s) if old != last[s]]
            )

    def last_nodes(self) -> dict[Any, Node]:
        """For each searched state, the node that it was last searched as."""
        return {node.state: node for node in self.searched}

    def labelled_graph(self) -> nx.DiGraph[Any]:
        """The graph, with each node's numbers and each edge's move written into it.

        They take as much memory as the graph itself, so they wait until someone asks.
        """
        for state, node in self.last_nodes().items():
            parent = node.parent and node.parent.state
            f, g, h = built_in(node.f), built_in(node.g), built_in(node.h)
            self.graph.add_node(state, f=f, g=g, h=h, parent=parent)
            if node.parent:
                self.graph.add_edge(parent, state, move=node.move, cost=built_in(node.cost))
        return self.graph
