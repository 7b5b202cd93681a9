"""Formats that networkx reads, each with a check that its reader lost and invented nothing."""

from __future__ import annotations

import io
import json
import re
from collections import Counter
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from ...puzzles.dict_graphs import graph_of_dict
from ..reading import Reading
from ..text import quoted

_GML_EXPONENT = re.compile(r'("[^"]*")|(?<![\w.])(\d+)(?=[eE][-+]?\d)')
_GML_START = re.compile(r'(?m)^([^#"\n]|"[^"]*")*?\bgraph\s*\[')
_GML_MULTIGRAPH = re.compile(r'("[^"]*")|\bmultigraph\s+\d')


def parse_graphml(text: str) -> Any:
    """GraphML, as networkx, igraph and yEd write it."""
    return _checked_xml(nx.read_graphml(_as_xml(text), force_multigraph=True), text)


def parse_gexf(text: str) -> Any:
    """GEXF, which is Gephi's format."""
    return _checked_xml(nx.read_gexf(_as_xml(text)), text)


def parse_gml(text: str) -> Any:
    """Labels name the vertices if each has its own. Otherwise the ids do."""
    # networkx takes 5e-05 for a 5 and a key, and refuses parallel edges unless it is told of them.
    text = _GML_EXPONENT.sub(lambda found: found[1] or f"{found[2]}.0", text)
    text = _GML_MULTIGRAPH.sub(lambda found: found[1] or "", text)
    text = _GML_START.sub(r"\g<0> multigraph 1 ", text, count=1)
    graph = nx.parse_gml(text, label="id")
    labels = nx.get_node_attributes(graph, "label")
    return nx.relabel_nodes(graph, labels) if len(set(labels.values())) == len(graph) else graph


def parse_json(text: str, reading: Reading) -> Any:
    """Node-link data, as networkx and D3 write it, or each vertex with its neighbours."""
    data = json.loads(text)
    if not isinstance(data, dict):
        raise ValueError("it is no object with nodes and edges, or with each vertex's neighbours")
    keys = [key for key in ("edges", "links") if key in data]
    if not keys and data.keys().isdisjoint(["nodes", "vertices", "elements", "graph", "graphs"]):
        return graph_of_dict(data)
    if "nodes" not in data or len(keys) != 1:
        raise ValueError('node-link JSON has "nodes", and "edges" or "links"')
    nodes = [node if isinstance(node, dict) else {"id": node} for node in data["nodes"]]
    names = [node.get("id", node.get("name", at)) for at, node in enumerate(nodes)]
    known = set(map(repr, names))
    if len(known) < len(names):
        raise ValueError("two vertices have the same id")
    links = [{k: v for k, v in link.items() if k != "key"} for link in data[keys[0]]]
    by_position = not any(isinstance(node.get("id"), int) for node in nodes)  # As D3 writes them.
    for link in links:
        for end in ("source", "target"):
            if by_position and type(link[end]) is int and repr(link[end]) not in known:
                if repr(str(link[end])) in known or not 0 <= link[end] < len(names):
                    raise ValueError(f"an edge ends at {link[end]}, which is no vertex's id")
                link[end] = names[link[end]]
            if repr(link[end]) not in known:
                raise ValueError(f"an edge ends at {link[end]!r}, which is no vertex's id")
    nodes = [node | {"id": name} for node, name in zip(nodes, names, strict=True)]
    whole = {"directed": reading.directed} | data
    whole |= {"multigraph": True, "nodes": nodes, "edges": links}
    return nx.node_link_graph(whole, edges="edges")


def parse_graph6(text: str) -> Any:
    """graph6, or its sibling sparse6."""
    graphs = text.split()
    if len(graphs) != 1:
        raise ValueError(f"the file holds {len(graphs)} graphs, not one")
    sparse = graphs[0].startswith((":", ">>sparse6"))
    read: Any = nx.from_sparse6_bytes if sparse else nx.from_graph6_bytes
    return read(graphs[0].encode())


def _as_xml(text: str) -> io.BytesIO:
    """The text as a file, without its declaration, which names an encoding that it no longer has."""
    return io.BytesIO(re.sub(r"^\s*<\?xml[^>]*>", "", text).encode())


def _checked_xml(graph: Any, text: str) -> Any:
    """Hold the graph against the file's elements, and give it the attributes' defaults."""
    elements = [
        (each.tag.rpartition("}")[2], each) for each in ElementTree.parse(_as_xml(text)).iter()
    ]
    counts = Counter(tag for tag, _ in elements)
    declared = {each.get("id") for tag, each in elements if tag == "node"}
    if undeclared := [vertex for vertex in graph if str(vertex) not in declared]:
        raise ValueError(f"an edge ends at {quoted(str(undeclared[0]))}, which is no vertex's id")
    if len(graph) < counts["node"] or graph.number_of_edges() < counts["edge"]:
        raise ValueError("some vertices or edges repeat an id, or belong to a second graph")
    for _, data in graph.nodes(data=True):
        data.update(graph.graph.get("node_default", {}) | data)
    for *_, data in graph.edges(data=True):
        data.update(graph.graph.get("edge_default", {}) | data)
    return graph
