"""Pajek files. We read them ourselves, as networkx skips the lines that it does not know."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

import networkx as nx

from ..table import Row, read_table

_SECTION = re.compile(r"(?i)\s*\*(network|vertices\s+\d{1,6}|edges|arcs)\b")


def parse_pajek(text: str, source: str) -> nx.Graph[Any]:
    """The vertices, edges and arcs of a Pajek file."""
    sections: dict[str, list[Row]] = defaultdict(list)
    section, count = "network", 0
    for row in read_table(text, source).rows:
        row.separator = " "
        if found := _SECTION.match(row.text):
            section, *size = found[1].lower().split()
            count = int(size[0]) if size else count
        elif section == "network" or row.cells[0].startswith("*"):
            raise row.refusal("*Vertices, fewer than a million, and *Edges or *Arcs")
        else:
            sections[section].append(row)
    graph: nx.Graph[Any] = nx.MultiDiGraph() if sections["arcs"] else nx.MultiGraph()
    names = _add_vertices(graph, sections["vertices"], count)
    for section in ("arcs", "edges"):
        for row in sections[section]:
            tail, head = names.get(row.cell(0)), names.get(row.cell(1))
            if not tail or not head:
                raise row.refusal("a Pajek edge between two of the numbered vertices")
            data = _attributes(["weight", *row.cells[2:]])
            graph.add_edges_from([(tail, head, data)])
            if section == "edges" and graph.is_directed():  # Among arcs, an edge goes both ways.
                graph.add_edges_from([(head, tail, data)])
    return graph


def _add_vertices(graph: nx.Graph[Any], rows: list[Row], count: int) -> dict[str, str]:
    """Add each vertex under its label, and give the labels by number. A line may be left out."""
    names = {str(number): str(number) for number in range(1, count + 1)}
    data = {}
    for row in rows:
        number = row.cells[0]
        if number not in names or number in data:
            raise row.refusal(f"a new vertex among the {count:,}")
        names[number], data[number] = row.cell(1) or number, _attributes(row.cells[5:])
    graph.add_nodes_from((name, data.get(number, {})) for number, name in names.items())
    if len(graph) < count:
        raise ValueError("a label repeats, so give each vertex its own")
    return names


def _attributes(words: list[str]) -> dict[str, str]:
    """Names, each followed by its value."""
    return dict(zip(words[::2], words[1::2], strict=False))
