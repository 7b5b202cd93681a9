"""The searched nodes as a networkx graph, and the solution read back from it."""

from __future__ import annotations

from itertools import pairwise
from typing import TypeAlias

import networkx as nx

from ..puzzles.flip import labels, move_of_touch
from .node import Node

StateGraph: TypeAlias = "nx.DiGraph[str]"


def build_graph(searched: dict[int, Node], names: dict[int, str], size: int) -> StateGraph:
    """A node for each searched board, named by its tokens, and an edge from its parent.

    A board that was searched twice keeps the parent and the numbers of the last time. The graph
    is therefore a tree, and its one path to the goal is the search's own.
    """
    label_of = {touch: labels(size)[move] for touch, move in move_of_touch(size).items()}
    graph: StateGraph = nx.DiGraph(size=size)
    graph.add_nodes_from(names.values())
    graph.add_edges_from(
        (names[parent], name, {"move": label_of[board ^ parent]})
        for name, (board, _, _, _, parent) in zip(names.values(), searched.values(), strict=True)
        if parent is not None
    )
    rows = zip(graph.nodes.values(), graph.adjacency(), searched.values(), strict=True)
    for data, (_, children), (_, f, g, h, parent) in rows:
        data["f"] = f
        data["g"] = g
        data["h"] = h
        data["parent"] = None if parent is None else names[parent]
        data["children"] = tuple(children)
    return graph


def solution_path(graph: StateGraph, start: str, goal: str) -> tuple[list[str], list[str]]:
    """The boards from the start to the goal, and the labels of the moves between them."""
    boards = nx.shortest_path(graph, start, goal)
    return boards, [graph.edges[step]["move"] for step in pairwise(boards)]
