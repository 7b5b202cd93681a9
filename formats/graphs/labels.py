"""What a graph's vertices say of themselves: a label beside their id, and whether they are lit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError
from ..words import TRUTHS


def named_as(graph: nx.Graph[Any], wanted: Collection[str]) -> nx.Graph[Any]:
    """The graph under its vertices' unique names or labels, if the user speaks of those."""
    for attribute in ("name", "label"):
        labels = {v: str(label) for v, label in nx.get_node_attributes(graph, attribute).items()}
        uses = Counter([*labels.values(), *graph])
        unique = {v: label for v, label in labels.items() if uses[label] == 1 and v not in wanted}
        if set(unique.values()).intersection(wanted):
            return nx.relabel_nodes(graph, unique)
    return graph


def lit_vertices(graph: nx.Graph[Any]) -> list[str] | None:
    """Those with a true ``lit`` attribute, or None if no vertex has that attribute."""
    is_lit = {}
    for vertex, data in graph.nodes.items():
        for name, state in data.items():
            if str(name).lower() == "lit":
                is_lit[vertex] = TRUTHS.get(str(state).lower() or "no")
                if is_lit[vertex] is None:
                    raise InputError(
                        f"vertex {vertex!r}: expected lit to be 0 or 1, found {state!r}"
                    )
    return list(filter(is_lit.get, is_lit)) if is_lit else None
