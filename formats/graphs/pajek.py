"""Pajek files. We read them ourselves, as networkx skips the lines that it does not know."""

from __future__ import annotations

import re
from typing import Any

import networkx as nx

from ..reading import Document
from ..table import SPACES, read_table
from .edges import Edge, graph_of_edges

_SECTION = re.compile(r"(?i)\s*\*(network|edges|arcs)\b")
_VERTICES = re.compile(r"(?i)\s*\*vertices\s+(\d{1,6})\b")


def parse_pajek(document: Document) -> nx.Graph[Any]:
    """The vertices, edges and arcs of a Pajek file."""
    names: dict[str, str] = {}  # Each number's label. A vertex's line may be left out.
    section, attributes, edges = "network", {}, []
    for row in read_table(document.text, document.source).rows:
        row.separator = SPACES
        if not names and (found := _VERTICES.match(row.text)):
            section = "vertices"
            names = {str(number): str(number) for number in range(1, int(found[1]) + 1)}
        elif found := _SECTION.match(row.text):
            section = found[1].lower()
        elif section == "network" or row.first.startswith("*"):
            raise row.error("expected one *Vertices, fewer than a million, and *Edges or *Arcs")
        elif section == "vertices":
            if names.get(row.first) != row.first:
                raise row.error(f"expected a new vertex among the {len(names):,}")
            names[row.first] = name = row.cell(1) or row.first
            attributes[name] = _attributes(row.cells[5:])
        else:
            tail, head = names.get(row.first), names.get(row.cell(1))
            if not tail or not head:
                raise row.error("expected a Pajek edge between two of the numbered vertices")
            data = _attributes(["weight", *row.cells[2:]])
            edges.append(Edge(row, tail, head, data, is_one_way=section == "arcs"))
    graph = graph_of_edges(names.values(), edges, document.reading, notes=())
    nx.set_node_attributes(graph, attributes)
    if len(graph) < len(names):
        raise ValueError("a label repeats, so give each vertex its own")
    return graph


def _attributes(words: list[str]) -> dict[str, str]:
    """Names, each followed by its value."""
    return dict(zip(words[::2], words[1::2], strict=False))
