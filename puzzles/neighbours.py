"""The order of a vertex's neighbours, which decides ties under ``--tie-break order``."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx as nx


def in_order_of(original: nx.Graph[Any], copy: nx.Graph[Any]) -> nx.Graph[Any]:
    """The copy, with each vertex's neighbours in the order that they have in the original.

    networkx copies an undirected graph vertex by vertex, which puts earlier vertices first.
    """
    if not copy.is_directed():
        neighbours: dict[Any, Any] = dict(copy.adjacency())
        for vertex, in_order in original.adjacency():
            near = neighbours[vertex]
            for other in in_order:
                near[other] = near.pop(other)
    return copy
