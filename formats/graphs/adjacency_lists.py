"""Adjacency lists: each line is a vertex, perhaps a colon, and its neighbours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import networkx as nx

from ..numbers import is_real
from ..reading import Reading
from ..table import SPACES, Row, Table, split_cells, warn_of_unused_lines
from .edges import Edge, graph_of_edges

# But not http://a, 12:30:00 or gene:1.
_WITH_COLON = re.compile(r"\s*([^:,;\t{]+):(?:\s+|$|(?=\[))\[?([^\]{]*)\]?,?\s*")
_MORE_THAN_A_NAME = re.compile(r"[:=]|->|\w\(|^[^(]*\)|\([^)]*$|^$")  # Such as b(3) or b=3.


def has_colons(rows: Sequence[Row]) -> bool:
    """Whether most rows are like ``a: b c``."""
    return 2 * sum(bool(_WITH_COLON.fullmatch(row.head)) for row in rows) > len(rows)


def parse_adjacency_list(table: Table, reading: Reading) -> nx.Graph[Any]:
    """The graph in which each row's first vertex is joined to the others."""
    reading.allow_only("an adjacency list", "directed", "undirected", "match_case")
    rows, titles = table.rows, []
    if has_colons(rows):
        first = next(at for at, row in enumerate(rows) if _WITH_COLON.fullmatch(row.head))
        titles, rows = rows[:first], rows[first:]
        _split_at_colons(rows)
    listed = {row.cells[0] for row in rows}
    for row in titles:
        if not listed.isdisjoint(row.words()):
            raise row.refusal("a vertex, a colon and its neighbours", "put # before a note")
    # networkx writes a line for each vertex, but does not quote a name that has a space.
    is_by_networkx = any(row.text.startswith("# GMT") for row in table.comments)
    has_names = not any(map(is_real, listed))
    for row in rows:
        if any(map(_MORE_THAN_A_NAME.search, row.cells)) or (
            has_names
            and any(is_real(cell.split()[-1]) and cell not in listed for cell in row.cells)
        ):
            raise row.refusal("a vertex and its neighbours", "give costs in a list of edges")
        if is_by_networkx and not listed.issuperset(row.cells):
            raise row.refusal("names without spaces", "save this graph as GraphML")
    edges = [Edge(row, row.cells[0], head, {}) for row in rows for head in row.cells[1:]]
    vertices = [name for row in rows for name in row.cells]
    graph = graph_of_edges(vertices, edges, reading, titles + table.comments)
    warn_of_unused_lines(titles)
    # An edge may be listed from both its ends.
    simple: nx.Graph[Any] = nx.DiGraph() if graph.is_directed() else nx.Graph()
    simple.add_nodes_from(vertices)
    simple.add_edges_from((edge.tail, edge.head) for edge in edges)
    return simple


def _split_at_colons(rows: Sequence[Row]) -> None:
    """Commas part the neighbours if the file has any, or a vertex with a space. Else spaces do."""
    found = {}
    for row in rows:
        if not (match := _WITH_COLON.fullmatch(row.text)):
            raise row.refusal("a vertex, a colon and its neighbours", "put # before a note")
        found[row] = match[1].strip(" '\""), re.sub(r"(?<!\w)'|'(?!\w)", '"', match[2])
    listed = {vertex for vertex, _ in found.values()}
    has_commas = any("," in text or " " in vertex for vertex, text in found.values())
    for row, (vertex, text) in found.items():
        near = split_cells(text, "," if has_commas else SPACES) if text.strip() else []
        if any(" " in name and name not in listed for name in near):
            advice = "put commas between them, and give a name with a space a line of its own"
            raise row.refusal("a vertex and its neighbours", advice)
        row.cells = [vertex, *near]
