"""Pajek files. We read them ourselves, as networkx skips the lines that it does not know."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

import networkx as nx

from ..table import Row, read_table

_SECTION = re.compile(r"(?i)\s*\*(network|vertices\s+\d{1,6}|edges|arcs|matrix)\b")


def parse_pajek(text: str, source: str) -> nx.Graph[Any]:
    """The vertices, edges, arcs and matrix of a Pajek file."""
    sections: dict[str, list[Row]] = defaultdict(list)
    section, count = "network", 0
    for row in read_table(text, source).rows:
        row.separator = " "
        if found := _SECTION.match(row.text):
            section, *size = found[1].lower().split()
            count = int(size[0]) if size else count
        elif section == "network" or row.cells[0].startswith("*"):
            raise row.refusal("*Vertices, fewer than a million, and *Edges, *Arcs or *Matrix")
        else:
            sections[section].append(row)
    graph: nx.Graph[Any] = nx.MultiGraph()
    if sections["arcs"] or sections["matrix"]:
        graph = nx.MultiDiGraph()
    names = _add_vertices(graph, sections["vertices"], count)
    for section in ("arcs", "edges"):
        for row in sections[section]:
            if row.cell(0) not in names or row.cell(1) not in names:
                raise row.refusal("a Pajek edge between two of the numbered vertices")
            tail, head = names[row.cells[0]], names[row.cells[1]]
            data = _attributes(["weight", *row.cells[2:]])
            graph.add_edges_from([(tail, head, data)])
            if section == "edges" and graph.is_directed():  # Among arcs, an edge goes both ways.
                graph.add_edges_from([(head, tail, data)])
    for tail, row in zip(names.values(), sections["matrix"], strict=bool(sections["matrix"])):
        weights = zip(names.values(), row.cells, strict=True)
        graph.add_weighted_edges_from((tail, head, float(w)) for head, w in weights if float(w))
    return graph


def _add_vertices(graph: nx.Graph[Any], rows: list[Row], count: int) -> dict[str, str]:
    """Add each vertex under its label, and give the labels by number. A line may be left out."""
    first = 0 if rows and rows[0].cells[0] == "0" else 1  # networkx may count from 0.
    names = {str(number): str(number) for number in range(first, first + count)}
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
