"""Graph files, through networkx's readers."""

from __future__ import annotations

import io
import json
import os
import re
import shlex
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any

import networkx as nx

from ..puzzles.errors import InputError
from ..puzzles.lights import Network
from .text import Document, FilePath, Line, decode, quoted, read_bytes, source_name

_COLUMN = r"(source|target|from|to|src|dst|node_?[12])"
_HEADER = re.compile(rf"\W*{_COLUMN}\W+{_COLUMN}\b", re.I)
_TRUE, _FALSE = {"1", "1.0", "true", "yes", "on"}, {"0", "0.0", "false", "no", "off", ""}


def read_graph_puzzle(path: FilePath, lit: Iterable[str] | None) -> Network:
    data, source = read_bytes(path), source_name(path)
    graph = parse_graph(data, source, PurePath(os.fspath(path)).suffix.lower())
    try:
        if lit is None:
            return Network.from_graph(graph, _lit_by_attribute(graph))
        by_name = {str(vertex): vertex for vertex in graph}
        return Network.from_graph(graph, [by_name.get(name, name) for name in lit if name])
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def parse_graph(data: bytes, source: str, suffix: str) -> nx.Graph[Any]:
    document = decode(data, source)
    text = document.text.strip()
    readers: dict[str, Callable[[], Any]] = {
        ".graphml": lambda: nx.read_graphml(io.BytesIO(data)),
        ".gexf": lambda: nx.read_gexf(io.BytesIO(data)),
        ".gml": lambda: nx.parse_gml(text, label="label" if "label" in text else "id"),
        ".json": lambda: _node_link(json.loads(text)),
        ".g6": lambda: nx.from_graph6_bytes(text.encode()),
        ".net": lambda: nx.parse_pajek(text),
        ".adjlist": lambda: _lists(document, edges_only=False),
    }
    kind = suffix if suffix in readers else _kind_by_content(text)
    if kind is None:
        return _lists(document, edges_only=True)
    try:
        graph: nx.Graph[Any] = readers[kind]()
    except Exception as error:  # The readers raise errors of many types on bad input.
        raise InputError(f"{source}: expected a {kind} graph, found a fault: {error}") from None
    return graph


def _kind_by_content(text: str) -> str | None:
    starts = {
        ".gexf": r"<[\s\S]{0,500}?gexf",
        ".graphml": r"<",
        ".gml": r"graph\s*\[",
        ".json": r'\{\s*"',
        ".net": r"\*vertices",
    }
    return next((kind for kind, start in starts.items() if re.match(start, text, re.I)), None)


def _node_link(data: dict[str, Any]) -> Any:
    return nx.node_link_graph(data, edges="edges" if "edges" in data else "links")


def _lists(document: Document, edges_only: bool) -> nx.Graph[Any]:
    """Each line is a vertex and its neighbours. In an edge list, a weight or data may follow."""
    rows = []
    lines = document.data_lines(lambda line: line.text.startswith("sep="))
    header = next((at for at, line in enumerate(lines[:9]) if _HEADER.match(line.text)), None)
    for line in lines if header is None else lines[header + 1 :]:  # Titles stand above a header.
        names = _names(line)
        rest_is_a_weight = re.fullmatch(r"[-+.\de]*", " ".join(names[2:]))
        if edges_only and header is None and not rest_is_a_weight:
            raise line.error(
                f"expected an edge of two vertices, found {quoted(line.text)}; put # before a "
                "title, or name an adjacency list *.adjlist"
            )
        rows.append("\t".join(names[:2] if edges_only else names))
    graph: nx.Graph[Any] = nx.parse_adjlist(filter(None, rows), delimiter="\t")
    return graph


def _names(line: Line) -> list[str]:
    text = line.text.partition("{")[0].strip("[](), ")  # networkx writes an edge's data in braces.
    words = shlex.shlex(text, posix=True)
    words.whitespace, words.whitespace_split = " \t,;\xa0", True
    words.quotes, words.escape = '"', ""
    try:
        return [word for word in words if word and word not in ("-", "--")]
    except ValueError:
        raise line.error(f"expected a closing quote, found {quoted(line.text)}") from None


def _lit_by_attribute(graph: nx.Graph[Any]) -> list[Any] | None:
    states = {vertex: data["lit"] for vertex, data in graph.nodes.items() if "lit" in data}
    for vertex, state in states.items():
        if str(state).lower() not in _TRUE | _FALSE:
            raise InputError(f"vertex {vertex!r}: expected lit to be 0 or 1, found {state!r}")
    return [v for v, state in states.items() if str(state).lower() in _TRUE] if states else None
