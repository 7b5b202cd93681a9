"""What a graph's vertices say of themselves: a label beside their id, and whether they are lit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

import networkx as nx

from ...puzzles.errors import InputError

_TRUE = {"1", "1.0", "true", "yes", "on"}
_FALSE = {"0", "0.0", "false", "no", "off", ""}


def named_as(graph: nx.Graph[Any], wanted: Collection[str]) -> nx.Graph[Any]:
    """The graph under its vertices' unique names or labels, if the user speaks of those."""
    missing = {name for name in wanted if name not in graph}
    for attribute in ("name", "label"):
        labels = {v: str(label) for v, label in nx.get_node_attributes(graph, attribute).items()}
        uses = Counter([*labels.values(), *graph])
        unique = {v: label for v, label in labels.items() if uses[label] == 1 and v not in wanted}
        if not missing.isdisjoint(unique.values()):
            return nx.relabel_nodes(graph, unique)
    return graph


def lit_vertices(graph: nx.Graph[Any]) -> list[str] | None:
    """Those with a true ``lit`` attribute, or None if no vertex has that attribute."""
    states = {
        vertex: str(state).lower()
        for vertex, data in graph.nodes.items()
        for name, state in data.items()
        if str(name).lower() == "lit"
    }
    for vertex, state in states.items():
        if state not in _TRUE | _FALSE:
            raise InputError(f"vertex {vertex!r}: expected lit to be 0 or 1, found {state!r}")
    return [vertex for vertex, state in states.items() if state in _TRUE] if states else None
