"""Graph files: tell the format, have it read, and give every graph the same form."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any, NamedTuple

import networkx as nx

from ...puzzles.errors import InputError, require_type
from ...puzzles.lights import Network
from ..adjacency_lists import parse_adjacency_list
from ..edge_lists import parse_edge_list
from ..edge_weights import cost_attribute, settle_weight
from ..text import COMPRESSED, FilePath, read_bytes, source_name, to_text
from . import structured
from .pajek import parse_pajek


class _Format(NamedTuple):
    name: str
    suffixes: str
    start: str  # A pattern for how its files begin, after any comments.


_FORMATS = (
    _Format("GEXF", ".gexf", r"<[\s\S]{0,500}?<?gexf"),
    _Format("GraphML", ".graphml", r"<[?!a-z]"),
    _Format("GML", ".gml", r"((creator|version) .*\s+)*graph\s*\["),
    _Format("JSON", ".json", r"""\{\s*["'\d]"""),
    _Format("Pajek", ".net .paj", r"\*(vertices|network)"),
    _Format("graph6", ".g6 .s6 .graph6 .sparse6", r">>(graph|sparse)6<<"),
    _Format("multiline adjacency list", ".multiline_adjlist", r"(\S+ 0\n)*\S+ \d+\n\S+ \{"),
    _Format("adjacency list", ".adjlist", r"(?!)"),
    # Known only so that they are refused by name, and never taken for a list of edges.
    _Format("DOT", ".dot .gv", r"(strict\s+)?(di)?graph\b[^\n{]*\s*\{(?!['}])"),
    _Format("DIMACS", ".col .clq .dimacs .gr", r"(c\b.*\s+)*p \w+ \d+ \d+"),
    _Format("Matrix Market", ".mtx .mm", r"%%MatrixMarket"),
    _Format("Trivial Graph Format", ".tgf", r"(\d+( .*)?\n)+#\n\d+ \d"),
    _Format("LEDA", ".gw .lgr .leda", r"LEDA\.GRAPH"),
    _Format("UCINET DL", ".dl", r"dl\s+n\s*="),
    _Format("GDF", ".gdf", r"nodedef>"),
    _Format("LGL", ".lgl", r"(?!)"),
    _Format("METIS", ".metis", r"(?!)"),
    _Format("digraph6", ".d6", r">>digraph6<<"),
    _Format("TSPLIB", ".tsp .hcp", r"name\s*:.*\n(comment|type)\s*:"),
    _Format("Mermaid", ".mmd", r"(graph|flowchart) (TD|TB|LR|RL|BT)\b"),
    _Format("YAML", ".yaml .yml", r"(?!)"),
)
_COMMENTS = re.compile(r"(\s*(#|//|%(?!%Matrix)).*\n)*\s*")
_TRUE, _FALSE = {"1", "1.0", "true", "yes", "on"}, {"0", "0.0", "false", "no", "off", ""}


def read_graph(path: FilePath, *, directed: bool = False) -> nx.Graph[Any]:
    """Read a graph whose vertices are strings and whose costs, if it has any, are in ``weight``.

    ``directed`` is for files that do not state a direction. Parallel edges give a multigraph.
    ``graph.graph`` has the ``cost_name`` in the file or None, and ``notes`` on unused columns.
    """
    require_type("directed", directed, bool)
    data = read_bytes(path)
    return parse_graph(data, source_name(path), _suffix(path), directed=directed, weights=True)


def read_graph_puzzle(path: FilePath, lit: Iterable[str] | None) -> Network:
    data, source = read_bytes(path), source_name(path)
    graph = parse_graph(data, source, _suffix(path))
    try:
        if lit is None:
            return Network.from_graph(graph, _lit_by_attribute(graph))
        names = (str(name) for name in lit if name != "")
        return Network.from_graph(graph, [n if n in graph else n.strip() for n in names])
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def parse_graph(
    data: bytes, source: str, suffix: str, *, directed: bool = False, weights: bool = False
) -> nx.Graph[Any]:
    text = to_text(data, source)
    kind = _format_of(text, suffix)
    if kind in ("GraphML", "GEXF", "JSON", "graph6"):  # They have no comments of this kind.
        text = _COMMENTS.sub("", text, count=1)
    graph = _read_as(kind, text, source, directed, weights)
    try:
        if not graph:
            raise InputError("expected a graph, found no vertices")
        if directed and not graph.is_directed():
            raise InputError("expected a directed graph, found a file that says it is undirected")
        graph = _with_text_names(graph)
        if weights and kind != "edge list":  # That reader does this itself, to quote the line.
            cost = cost_attribute([data for *_, data in graph.edges(data=True)], any_name=False)
            graph.graph.update(cost_name=cost, notes=[])
            for tail, head, attributes in graph.edges(data=True):
                settle_weight(tail, head, attributes, cost)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    simple: nx.Graph[Any] = nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)
    return simple if simple.number_of_edges() == graph.number_of_edges() else graph


def _suffix(path: FilePath) -> str:
    name = PurePath(os.fspath(path).lower())
    return PurePath(name.stem).suffix if name.suffix in COMPRESSED else name.suffix


def _format_of(text: str, suffix: str) -> str:
    """What the content shows, or else the suffix."""
    comments = _COMMENTS.match(text[:100_000])
    start = text[comments.end() if comments else 0 :][:5000]
    if suffix == ".json" and start.startswith("["):
        return "edge list"
    by_content = (each.name for each in _FORMATS if re.match(each.start, start, re.I))
    by_suffix = (each.name for each in _FORMATS if suffix in each.suffixes.split())
    return next(by_content, None) or next(by_suffix, "edge list")


def _read_as(kind: str, text: str, source: str, directed: bool, weights: bool) -> nx.Graph[Any]:
    readers: dict[str, Callable[[], Any]] = {
        "edge list": lambda: parse_edge_list(text, source, directed, weights),
        "adjacency list": lambda: parse_adjacency_list(text, source, directed),
        "multiline adjacency list": lambda: structured.parse_multiline_adjlist(text, directed),
        "GraphML": lambda: structured.parse_graphml(text),
        "GEXF": lambda: structured.parse_gexf(text),
        "GML": lambda: structured.parse_gml(text),
        "JSON": lambda: structured.parse_node_link(text, directed),
        "graph6": lambda: structured.parse_graph6(text),
        "Pajek": lambda: parse_pajek(text, source),
    }
    if kind not in readers:
        raise InputError(
            f"{source}: expected a graph in a format that boardproof reads, found {kind}; "
            "save it as GraphML or as a list of edges"
        )
    try:
        graph: nx.Graph[Any] = readers[kind]()
    except InputError:
        raise
    except Exception as error:  # networkx raises errors of many types on bad input.
        fault = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{source}: expected a graph as {kind}, found a fault: {fault}") from None
    return graph


def _with_text_names(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    if all(isinstance(vertex, str) for vertex in graph):
        return graph
    named: nx.Graph[Any] = nx.relabel_nodes(graph, str)
    if len(named) < len(graph):
        raise InputError("expected a name for each vertex, found two that are spelled alike")
    return named


def _lit_by_attribute(graph: nx.Graph[Any]) -> list[str] | None:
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
