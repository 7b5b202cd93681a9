"""Formats that networkx reads, each with a check that its reader lost and invented nothing."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from ...puzzles.dict_graphs import graph_of_dict

_GML_EXPONENT = re.compile(r'("[^"]*")|(?<![\w.])(\d+)(?=[eE][-+]?\d)')
_GML_START = re.compile(r'(?m)^([^#"\n]|"[^"]*")*?\bgraph\s*\[')


def parse_xml(read: Callable[..., Any], text: str, **options: bool) -> Any:
    """GraphML or GEXF, by networkx's reader. Vertices and edges get their attributes' defaults."""
    data = re.sub(r"^\s*<\?xml[^>]*>", "", text).encode()  # It may declare another encoding.
    graph = read(io.BytesIO(data), **options)
    root = ElementTree.fromstring(data)
    _require_all(graph, len(root.findall(".//{*}node")), len(root.findall(".//{*}edge")))
    for key, elements in ("node_default", graph.nodes), ("edge_default", graph.edges):
        for own in elements.values():
            own.update(graph.graph.get(key, {}) | own)
    return graph


def parse_gml(text: str) -> Any:
    """Labels name the vertices if each has its own. Otherwise the ids do."""
    # networkx takes 5e-05 for a 5 and a key, and refuses parallel edges unless it is told of them.
    text = _GML_EXPONENT.sub(lambda found: found[1] or f"{found[2]}.0", text)
    text = _GML_START.sub(r"\g<0> multigraph 1 ", text, count=1)
    graph = nx.parse_gml(text, label="id")
    labels = nx.get_node_attributes(graph, "label")
    return nx.relabel_nodes(graph, labels) if len(set(labels.values())) == len(graph) else graph


def parse_json(text: str, is_directed: bool | None) -> Any:
    """Node-link data, as networkx and D3 write it, or each vertex with its neighbours."""
    data = json.loads(text)
    key = "links" if "links" in data else "edges"
    if "nodes" not in data and key not in data:
        return graph_of_dict({**data})
    graph = nx.node_link_graph({"directed": is_directed} | data | {"multigraph": True}, edges=key)
    _require_all(graph, len(data["nodes"]), len(data[key]))
    return graph


def parse_graph6(text: str) -> Any:
    """One graph as graph6, or as its sibling sparse6."""
    line, *others = text.split()
    if others:
        raise ValueError("the file holds several graphs")
    read: Any = nx.from_sparse6_bytes if re.match(":|>>sparse6", line) else nx.from_graph6_bytes
    return read(line.encode())


def _require_all(graph: Any, vertices: int, edges: int) -> None:
    """Refuse a graph that has another number of vertices than the file lists, or fewer edges."""
    if len(graph) > vertices:  # networkx adds those that only an edge names, after the others.
        raise ValueError(f"an edge ends at {list(graph)[-1]!r}, which is no vertex's id")
    if len(graph) < vertices or graph.number_of_edges() < edges:
        raise ValueError("some vertices or edges repeat an id, or belong to a second graph")
