"""Pajek files. We read them ourselves, as networkx skips the lines that it does not know."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

import networkx as nx

from ..reading import Document
from ..table import Row, read_table
from .edges import Edge, graph_of_edges

_SECTION = re.compile(r"(?i)\s*\*(network|vertices\s+\d{1,6}|edges|arcs)\b")


def parse_pajek(document: Document) -> nx.Graph[Any]:
    """The vertices, edges and arcs of a Pajek file."""
    sections: dict[str, list[Row]] = defaultdict(list)
    section, count = "network", 0
    for row in read_table(document.text, document.source).rows:
        row.separator = " "
        if found := _SECTION.match(row.text):
            section, *size = found[1].lower().split()
            count = int(size[0]) if size else count
        elif section == "network" or row.cells[0].startswith("*"):
            raise row.error("expected *Vertices, fewer than a million, and *Edges or *Arcs")
        else:
            sections[section].append(row)
    names, attributes = _vertices(sections["vertices"], count)
    edges = []
    for section in ("arcs", "edges"):
        for row in sections[section]:
            tail, head = names.get(row.cell(0)), names.get(row.cell(1))
            if not tail or not head:
                raise row.error("expected a Pajek edge between two of the numbered vertices")
            data = _attributes(["weight", *row.cells[2:]])
            edges.append(Edge(row, tail, head, data, is_one_way=section == "arcs"))
    graph = graph_of_edges(names.values(), edges, document.reading, notes=())
    nx.set_node_attributes(graph, attributes)
    if len(graph) < count:
        raise ValueError("a label repeats, so give each vertex its own")
    return graph


def _vertices(rows: list[Row], count: int) -> tuple[dict[str, str], dict[str, Any]]:
    """Each number's label, and each label's attributes. A vertex's line may be left out."""
    names = {str(number): str(number) for number in range(1, count + 1)}
    attributes = {}
    for row in rows:
        number = row.cells[0]
        if names.get(number) != number:
            raise row.error(f"expected a new vertex among the {count:,}")
        names[number] = row.cell(1) or number
        attributes[names[number]] = _attributes(row.cells[5:])
    return names, attributes


def _attributes(words: list[str]) -> dict[str, str]:
    """Names, each followed by its value."""
    return dict(zip(words[::2], words[1::2], strict=False))
