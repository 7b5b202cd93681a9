"""Adjacency lists: each line is a vertex, perhaps a colon, and its neighbours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import networkx as nx

from ..cells import column
from ..numbers import is_real
from ..sheet import Row, Sheet
from .typed import ARROW, is_by_networkx

# But not http://a or 12:30:00.
_WITH_COLON = re.compile(r"([^:,;\t{]+):(?!\S*[/:])\s*\[?(.*?)\]?,?\s*")
_WORD = re.compile(r"""\"[^"]*"|'[^']*'(?!\S)|\S+""")
_AROUND = " '\""
_HEADER = re.compile(r"(?i)\W*(source|from|node|vertex)\W+(target|to|neighbo)")


def has_colons(rows: Sequence[Row]) -> bool:
    """Whether each row is like ``a: b c``, and not an edge between names such as gene:1."""
    if not rows or any(not _WITH_COLON.fullmatch(row.text) or is_by_networkx(row) for row in rows):
        return False
    vertices = {row.text.partition(":")[0] for row in rows}
    return any(
        re.search(r":(\s|\[|$)", row.text) or row.cells[0].partition(":")[2] in vertices
        for row in rows
    ) or all(len(row.cells) == 1 for row in rows)


def adjacency_graph(sheet: Sheet, rows: list[Row], directed: bool) -> nx.Graph[Any]:
    """The graph in which each row's first vertex is joined to the others."""
    sheet.reading.refuse("an adjacency list", "columns", "cost")
    graph: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
    _split_at_colons(sheet, rows)
    for row in rows:
        row.claim()
    if rows and sheet.reading.skip is None and _HEADER.match(rows[0].text):
        header, *rows = rows
        if any(header.cells[0] in row.cells for row in rows):
            rows = [header, *rows]
    has_costs, listed = _gives_costs(rows), set(column(rows, 0))
    for row in rows:
        vertex, *neighbours = row.cells
        if not all(row.cells) or any(map(_has_marks, row.cells)) or (has_costs and neighbours):
            raise row.refusal("a vertex and its neighbours", "give weights in an edge list")
        # networkx begins a line with each vertex, but does not quote a name that has a space.
        if rows[0].above.strip() == "#" and not listed.issuperset(neighbours):
            raise row.refusal("names without spaces", "save this graph as GraphML")
        graph.add_node(vertex)
        graph.add_edges_from((vertex, neighbour) for neighbour in neighbours)
    return graph


def _split_at_colons(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Commas part the neighbours. Without one, the file's other names say whether spaces do."""
    lists = {row: found[2] for row in rows if (found := _WITH_COLON.fullmatch(row.text))}
    for row, text in lists.items():
        row.cells = [name.strip(_AROUND) for name in [row.text.split(":")[0], *text.split(",")]]
    names = {name for row in lists for name in row.cells[: None if "," in lists[row] else 1]}
    spaced = [name for name in names if " " in name]
    has_commas = any("," in text for text in lists.values())
    for row, text in lists.items():
        if "," in text or (row.cells[1] and row.cells[1] in names):
            continue
        words = [word.strip(_AROUND) for word in _WORD.findall(text)]
        if len(words) > 1 and not names.issuperset(words) and '"' not in text:
            if any(f" {name} " in f" {text} " for name in spaced):
                raise row.refusal("commas between the neighbours", "some names have spaces")
            if spaced or has_commas:
                taken = "one neighbour" if spaced else "a neighbour for each word"
                sheet.doubt(row, f"this is taken for {taken}, as it has no comma or quotes")
            words = row.cells[1:] if spaced else words
        row.cells[1:] = words


def _gives_costs(rows: Sequence[Row]) -> bool:
    """Whether a number follows each neighbour, as in ``a: b 2 c 5``, and none has its own line."""
    if any(map(is_real, column(rows, 0))):
        return False
    words = [word for row in rows for cell in row.cells[1:] for word in cell.split()]
    names, numbers = words[::2], words[1::2]
    is_paired = len(names) == len(numbers) and all(map(is_real, numbers))
    return is_paired and not any(map(is_real, names))


def _has_marks(name: str) -> bool:
    """Whether a cell is more than a name, as ``b(3)`` or ``b=3`` is."""
    return bool(ARROW.search(name) or re.search(r"[:=]|\w\(|^[^(]*\)|\([^)]*$", name))
