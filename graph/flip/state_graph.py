"""The searched nodes as a networkx graph."""

from __future__ import annotations

from collections import defaultdict
from typing import TypeAlias

import networkx as nx

from ...puzzles.flip import labels, move_of_touch
from .node import Node

StateGraph: TypeAlias = "nx.DiGraph[str]"


def build_graph(searched: dict[str, Node], size: int) -> StateGraph:
    """A node for each searched board, named by its tokens, and an edge from its parent.

    A board that was searched twice keeps the parent and the numbers of the last time. The graph
    is therefore a tree, and its one path to the goal is the search's own.
    """
    name_of = {node[0]: name for name, node in searched.items()}
    children: dict[int | None, list[str]] = defaultdict(list)
    for name, node in searched.items():
        children[node[4]].append(name)

    graph: StateGraph = nx.DiGraph(size=size)
    graph.add_nodes_from(searched)  # Names alone: for a pair, networkx first raises and catches.
    for name, attributes in graph.nodes(data=True):
        board, f, g, h, parent = searched[name]
        attributes["f"], attributes["g"], attributes["h"] = f, g, h
        attributes["parent"] = None if parent is None else name_of[parent]
        attributes["children"] = tuple(children.get(board, ()))
    moves = {touch: {"move": labels(size)[move]} for touch, move in move_of_touch(size).items()}
    graph.add_edges_from(
        (name_of[parent], name, moves[board ^ parent])
        for name, (board, _, _, _, parent) in searched.items()
        if parent is not None
    )
    return graph
