"""The searched nodes as a networkx graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...puzzles.collector import collector_paused
from ...puzzles.flip import labels, move_of_touch, tokens_of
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
    graph.add_nodes_from(name_of.values())  # Names alone: networkx is slow to take pairs.
    moves = {touch: {"move": labels(size)[move]} for touch, move in move_of_touch(size).items()}
    graph.add_edges_from(
        (name_of[parent], name_of[board], moves[board ^ parent])
        for board, _, _, _, parent in searched.values()
        if parent is not None
    )
    for (name, attributes), node in zip(graph.nodes(data=True), searched.values(), strict=True):
        _, attributes["f"], attributes["g"], attributes["h"], parent = node
        attributes["parent"] = name_of.get(parent)
        attributes["children"] = tuple(graph.successors(name))
    return graph
