"""The searched nodes as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...puzzles.collector import collector_paused
from ...puzzles.flip import labels, move_of_touch
from .node import Node

if TYPE_CHECKING:
    import networkx as nx


@collector_paused()
def build_graph(searched: dict[str, Node], size: int) -> nx.DiGraph[str]:
    """A node for each searched board, named by its tokens, and an edge from its parent.

    A board that was searched twice keeps the parent and the numbers of the last time. The graph
    is therefore a tree, and its one path to the goal is the search's own.
    """
    import networkx as nx  # It loads slowly.

    name_of: dict[int | None, str] = {node[0]: name for name, node in searched.items()}
    graph: nx.DiGraph[str] = nx.DiGraph(size=size)
    graph.add_nodes_from(searched)  # Names alone: for a pair, networkx first raises and catches.
    moves = {touch: {"move": labels(size)[move]} for touch, move in move_of_touch(size).items()}
    graph.add_edges_from(
        (name_of[parent], name, moves[board ^ parent])
        for name, (board, _, _, _, parent) in searched.items()
        if parent is not None
    )
    for name, attributes in graph.nodes(data=True):
        _, attributes["f"], attributes["g"], attributes["h"], parent = searched[name]
        attributes["parent"] = name_of.get(parent)
        attributes["children"] = tuple(graph.successors(name))
    return graph
