"""Graph files: tell the format, have it read, and give every graph the same form."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

import networkx as nx

from ...puzzles.errors import InputError, warn
from ...puzzles.neighbours import in_order_of
from ..reading import Document
from ..text import quoted
from . import structured
from .costs import choose_cost, settle_cost
from .edge_lists import parse_rows
from .pajek import parse_pajek


class _Format(NamedTuple):
    """How to tell a format by a file's name or content."""

    name: str
    suffixes: str
    start: str  # A pattern for how its files begin, after any comments.


_FORMATS = (
    _Format("GEXF", ".gexf", r"<[\s\S]{0,500}?<?gexf"),
    _Format("GraphML", ".graphml", r"<(\?xml|!--|!DOCTYPE|(\w+:)?graphml)"),
    _Format("GML", ".gml", r"[^{]{0,500}?\bgraph\s*\[[\s,;]*(\w+[\s\[]|[#\]])"),
    _Format("JSON", ".json", r"""\{\s*("[^"]*"|'[^']*'|\d+)\s*:"""),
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


def parse_graph(document: Document, directed: bool, with_costs: bool) -> nx.Graph[Any]:
    """A graph whose vertices are strings. Parallel edges give a multigraph.

    ``directed`` is for files that do not state a direction. ``with_costs``, they are in ``weight``,
    and ``graph.graph["cost_name"]`` is what the file calls them, or None.
    """
    document.reading.refuse("a graph", "capacity")
    kind = format_of(document)
    in_rows = kind in ("edge list", "adjacency list")
    if in_rows:
        graph = parse_rows(document, directed, with_costs, listed=kind == "adjacency list")
    else:
        graph = _parse_structured(kind, document, directed)
    try:
        if not graph:
            raise InputError("expected a graph, found no vertices")
        if directed and not graph.is_directed():
            raise InputError("expected a directed graph, found a file that says it is undirected")
        graph = _with_text_names(graph)
        if not in_rows:
            _settle_costs(graph, document, with_costs)
    except InputError as error:
        raise InputError(f"{document.source}: {error}") from None
    graph.graph.setdefault("cost_name", None)
    _warn_of_look_alikes(graph, document.source)
    simple: nx.Graph[Any] = nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)
    if simple.number_of_edges() < graph.number_of_edges():
        return graph
    return in_order_of(graph, simple)


def format_of(document: Document) -> str:
    """What the content shows, or else the suffix."""
    comments = _COMMENTS.match(document.text[:100_000])
    start = document.text[comments.end() if comments else 0 :][:5000]
    if document.suffix == ".json" and start.startswith("["):
        return "edge list"
    by_content = (each.name for each in _FORMATS if re.match(each.start, start, re.I))
    by_suffix = (each.name for each in _FORMATS if document.suffix in each.suffixes.split())
    return next(by_content, None) or next(by_suffix, "edge list")


def _parse_structured(kind: str, document: Document, directed: bool) -> nx.Graph[Any]:
    """Have networkx read a format with a grammar of its own."""
    source, text = document.source, document.text
    bare = _COMMENTS.sub("", text, count=1)  # For the formats that have no such comments.
    readers: dict[str, Callable[[], Any]] = {
        "multiline adjacency list": lambda: structured.parse_multiline_adjlist(text, directed),
        "GraphML": lambda: structured.parse_graphml(bare),
        "GEXF": lambda: structured.parse_gexf(bare),
        "GML": lambda: structured.parse_gml(text),
        "JSON": lambda: structured.parse_json(bare, directed),
        "graph6": lambda: structured.parse_graph6(bare),
        "Pajek": lambda: parse_pajek(text, source),
    }
    if kind not in readers:
        raise InputError(
            f"{source}: expected a graph in a format that boardproof reads, found {kind}; "
            "save it as GraphML or as a list of edges"
        )
    document.reading.refuse(kind, "columns")
    try:
        graph: nx.Graph[Any] = readers[kind]()
    except InputError:
        raise
    except Exception as error:  # networkx raises errors of many types on bad input.
        fault = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{source}: expected a graph as {kind}, found a fault: {fault}") from None
    return graph


def _settle_costs(graph: nx.Graph[Any], document: Document, wanted: bool) -> None:
    """Claim the attribute that is the cost, and warn of the edges' other attributes."""
    edges = [data for *_, data in graph.edges(data=True)]
    cost = choose_cost(edges, document.reading.cost, any_name=False) if wanted else None
    unused = {
        name: value for data in reversed(edges) for name, value in data.items() if value != ""
    }
    examples = [
        f"{name} (such as {quoted(str(value), 20)})"
        for name, value in unused.items()
        if name not in (cost, "id", "key", "networkx_key")
    ]
    if examples:
        advice = "; --cost names the cost, which is now 1" if wanted and cost is None else ""
        found = ", ".join(examples)
        warn(f"{document.source}: these attributes of the edges are not used: {found}{advice}")
    graph.graph["cost_name"] = cost
    for tail, head, data in graph.edges(data=True):
        settle_cost(tail, head, data, cost)


def _with_text_names(graph: nx.Graph[Any]) -> nx.Graph[Any]:
    """The command line knows only text."""
    if all(isinstance(vertex, str) for vertex in graph):
        return graph
    named: nx.Graph[Any] = nx.relabel_nodes(graph, str)
    if len(named) < len(graph):
        raise InputError("expected a name for each vertex, found two that are spelled alike")
    return named


def _warn_of_look_alikes(graph: nx.Graph[str], source: str) -> None:
    """Birch and birch are two vertices, but seldom meant to be. So are two encodings of an é."""
    first: dict[str, str] = {}
    twins = []
    for name in graph:
        twin = first.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if twin != name:
            twins.append(f"{twin} and {name}")
    if twins:
        warn(f"{source}: names that look alike are different vertices: {', '.join(twins[:5])}")
