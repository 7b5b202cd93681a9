"""Graph files: have each read by its format's reader, and give every graph the same form."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import networkx as nx

from ...puzzles.collector import collector_paused
from ...puzzles.errors import InputError, flag
from ..reading import Document
from ..table import read_table
from . import structured
from .adjacency_lists import has_colons, parse_adjacency_list
from .costs import with_cost
from .edge_tables import parse_edge_table
from .matrices import matrix_top, parse_matrix
from .names import COMMENTS, format_of
from .pajek import parse_pajek


@collector_paused()
def parse_graph(document: Document, with_costs: bool) -> nx.Graph[Any]:
    """A graph whose vertices are strings. It may be a multigraph.

    ``with_costs``, they are in ``weight``, and ``graph.graph["cost_name"]`` is the file's own name
    for them, if it has one.
    """
    reading = document.reading
    kind = format_of(document)
    if kind in (None, "adjacency list"):
        graph = _parse_rows(document, kind, with_costs)
    else:
        graph = _parse_structured(document, kind, with_costs)
    if not graph:
        raise document.error("expected a graph, found no vertices")
    wrong = "undirected" if graph.is_directed() else "directed"
    if getattr(reading, wrong):
        raise document.error(f"the file contradicts {flag(wrong)}; leave that out")
    if not reading.match_case:
        _refuse_look_alikes(graph, document)
    graph.graph.setdefault("cost_name", None)
    return graph


def _parse_rows(document: Document, kind: str | None, with_costs: bool) -> nx.Graph[Any]:
    """Read an adjacency list, a matrix or a table of edges."""
    reading = document.reading
    table = read_table(re.sub("[\u201c\u201d]", '"', document.text), document.source)
    if kind or (not reading.columns and has_colons(table.rows[:100])):
        return parse_adjacency_list(table, reading)
    if not reading.columns and (top := matrix_top(table.rows)) is not None:
        return parse_matrix(table.rows, top, reading)
    return parse_edge_table(table, reading, with_costs)


def _parse_structured(document: Document, kind: str, with_costs: bool) -> nx.Graph[Any]:
    """Have networkx read a format with a grammar of its own."""
    reading = document.reading
    text = COMMENTS.sub("", document.text, count=1).rstrip("`\n")
    readers: dict[str, Callable[[str], nx.Graph[Any]]] = {
        "GraphML": partial(structured.parse_xml, nx.read_graphml, force_multigraph=True),
        "GEXF": partial(structured.parse_xml, nx.read_gexf),
        "GML": structured.parse_gml,
        "graph6": structured.parse_graph6,
        "JSON": lambda text: structured.parse_json(text, reading.directed),
        "Pajek": lambda _: parse_pajek(document),
    }
    if kind not in readers:
        raise document.error(
            f"expected a graph in a format that boardproof reads, found {kind}; "
            "save it as GraphML or as a list of edges"
        )
    reading.allow_only(kind, "cost", "directed", "undirected", "match_case")
    try:
        graph = readers[kind](text)
        if not all(isinstance(vertex, str) for vertex in graph):  # A command line has only text.
            count, graph = len(graph), nx.relabel_nodes(graph, str)
            if len(graph) < count:
                raise ValueError("two vertices are spelled alike")
        return with_cost(graph, reading.cost) if with_costs else graph
    except InputError:
        raise
    except Exception as error:  # networkx raises errors of many types on bad input.
        fault = f"{error} is missing" if isinstance(error, KeyError) else error
        raise document.error(f"expected a graph as {kind}, found a fault: {fault}") from None


def _refuse_look_alikes(graph: nx.Graph[str], document: Document) -> None:
    """Birch and birch may be two vertices or one."""
    first: dict[str, str] = {}
    for name in graph:
        twin = first.setdefault(name.casefold().rstrip("."), name)
        if twin != name:
            raise document.error(
                f"{twin} and {name} may be one vertex or two; spell them alike, or add "
                f"{flag('match-case', True)} if they are two"
            )
