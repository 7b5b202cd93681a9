"""Adjacency lists: each line is a vertex, perhaps a colon, and its neighbours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import networkx as nx

from ..numbers import is_real
from ..reading import Reading
from ..table import SPACES, Row, Table, split_cells, warn_of_unused_lines
from ..words import split_titles
from .edges import Edge, graph_of_edges

# But not http://a, 12:30:00 or gene:1.
_WITH_COLON = re.compile(r"\s*([^:,;\t{]+):(?:\s+|$|(?=\[))\[?([^\]{]*)\]?,?\s*")
_TITLE = re.compile(r"(?!.*:).*\w{4}")  # A word, and no colon.
_MORE_THAN_A_NAME = re.compile(r"[:=]|->|\w\(|^[^(]*\)|\([^)]*$|^$")  # Such as b(3) or b=3.


def has_colons(rows: Sequence[Row]) -> bool:
    """Whether most rows are like ``a: b c``."""
    return 2 * sum(bool(_WITH_COLON.fullmatch(row.head)) for row in rows) > len(rows)


def parse_adjacency_list(table: Table, reading: Reading) -> nx.Graph[Any]:
    """The graph in which each row's first vertex is joined to the others."""
    reading.allow_only("an adjacency list", "directed", "undirected", "match_case")
    titles: list[Row] = []
    rows = table.rows
    if has_colons(rows):
        titles, rows = split_titles(rows, lambda row: _TITLE.match(row.head))
        _split_at_colons(rows)
    listed = {row.first for row in rows}
    # networkx writes a line for each vertex, but does not quote a name that has a space.
    is_by_networkx = any(row.text.startswith("# GMT") for row in table.comments)
    for row in rows:
        unlisted = [name for name in row.cells if name not in listed]
        has_costs = not is_real(row.first) and any(map(is_real, unlisted))
        if has_costs or any(map(_MORE_THAN_A_NAME.search, row.cells)):
            raise row.error("expected a vertex and its neighbours; give costs in a list of edges")
        if any(is_by_networkx or " " in name for name in unlisted):
            raise row.error(
                "expected names without spaces; put commas between the neighbours, and give each "
                "such vertex its own line"
            )
    edges = [Edge(row, row.first, head, {}) for row in rows for head in row.cells[1:]]
    vertices = [name for row in rows for name in row.cells]
    warn_of_unused_lines(titles)
    # An edge may be listed from both its ends, and is still one edge.
    return graph_of_edges(vertices, edges, reading, titles + table.comments, is_simple=True)


def _split_at_colons(rows: Sequence[Row]) -> None:
    """Commas part the neighbours if the file has any, or a vertex with a space. Else spaces do."""
    has_commas = any(re.search(r",|^[^:]*\S \S[^:]*:", row.text) for row in rows)
    for row in rows:
        if not (found := _WITH_COLON.fullmatch(re.sub(r"(?<!\w)'|'(?!\w)", '"', row.text))):
            raise row.error("expected a vertex, a colon and its neighbours; put # before a note")
        near = split_cells(found[2], "," if has_commas else SPACES) if found[2].strip() else []
        row.cells = [found[1].strip(' "'), *near]
