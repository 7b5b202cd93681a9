"""The searched nodes as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...puzzles.collector import collector_paused
from ...puzzles.flip import label_of_touch, tokens_of
from .node import Node

if TYPE_CHECKING:
    import networkx as nx


@collector_paused()
def build_graph(searched: dict[int, Node], size: int) -> nx.DiGraph[str]:
    """A node for each searched board, named by its tokens, and an edge from its parent.

    A board that was searched twice keeps the parent and the numbers of the last time. The graph
    is therefore a tree, and its one path to the goal is the search's own.
    """
    import networkx as nx  # It loads slowly.

    name_of: dict[int | None, str] = {board: tokens_of(board, size) for board in searched}
    graph: nx.DiGraph[str] = nx.DiGraph(size=size)
    label_of = label_of_touch(size)
    for board, f, g, h, parent in searched.values():
        graph.add_node(name_of[board], f=f, g=g, h=h, parent=name_of.get(parent))
    for board, _, _, _, parent in searched.values():
        if parent is not None:
            graph.add_edge(name_of[parent], name_of[board], move=label_of[board ^ parent])
    for name, attributes in graph.nodes(data=True):
        attributes["children"] = tuple(graph.successors(name))
    return graph
