"""Graphs as people type or export them: a list or a table with an edge in each row."""

from __future__ import annotations

import ast
import re
from collections import Counter
from itertools import chain
from typing import Any

import networkx as nx

from ..columns import warn_of_unused_columns
from ..numbers import real_numbers
from ..reading import Reading
from ..table import SPREADSHEET_ERROR, Row, Table, split_cells, warn_of_unused_lines
from ..words import refuse_rows_in_comments
from .costs import choose_cost, is_cost_name
from .edges import Edge, direction_in, graph_of_edges
from .header import USUAL_ENDS, Header, named_ends, split_header
from .headerless import default_header

_ARROW = re.compile(r'("[^"]*"|[^"{]{1,200}?)(?:[\s,;]*+(-+>|\u2192)|\s(?:--|<->)\s)[\s,;]*(\S.*)')
_DICT = re.compile(r"""\{(['"].*)?\}$""")
_LONE_VERTEX = re.compile(r'\s*(\w[\w.#+]*|".*")[\s,;]*')
_NO_NAME = re.compile(rf"{SPREADSHEET_ERROR}|=|[\[(][^\])]*|")


def parse_edge_table(table: Table, reading: Reading, with_costs: bool) -> nx.Graph[Any]:
    """The graph of an edge list. ``with_costs``, each edge's cost is its ``weight``."""
    stated = reading.column_names(named_ends, "from and to")
    arrows = _split_arrows_and_dicts(table.rows)
    titles, header, rows = split_header(table.rows, reading.skip)
    edge_rows = [row for row in rows if row.width > 1]
    header = named_ends(stated) or header or default_header(edge_rows)
    edges = [_edge(row, header, arrows.get(row)) for row in edge_rows]
    vertices = _vertices(rows, edges)
    refuse_rows_in_comments(table, edge_rows)
    cost = _set_costs(edges, reading.cost, stated) if with_costs and edges else None
    graph = graph_of_edges(vertices, edges, reading, titles + table.comments)
    graph.graph["cost_name"] = cost
    warn_of_unused_lines(titles)
    unused = {name for edge in edges for name in edge.data} - {cost}
    warn_of_unused_columns(header.names, rows, {*header.names} - unused)
    return graph


def _split_arrows_and_dicts(rows: list[Row]) -> dict[Row, bool]:
    """Give ``a -> b 3`` and ``a,b,{...}`` their cells, and say which arrows go one way."""
    arrows = {}
    for row in rows:
        row.text = row.text.rstrip()
        if found := _DICT.search(row.text):
            row.cells = [*split_cells(row.text[: found.start()], row.separator), found[0]]
        elif re.search("->|\u2192|--", row.text) and (found := _ARROW.fullmatch(row.text)):
            tail = split_cells(found[1], row.separator)
            if len(tail) == 1:
                row.cells = tail + split_cells(found[3], row.separator)
                arrows[row] = found[2] is not None
    return arrows


def _edge(row: Row, header: Header, arrow: bool | None) -> Edge:
    """The edge in a row. A dict at its end, as networkx writes one, counts as more columns."""
    edge = Edge(row, row.cell(header.tail), row.cell(header.head), {}, arrow)
    cells = row.cells
    if len(cells) > 2 and cells[-1].startswith("{"):
        cells, edge.data = cells[:-1], _dict_in(row)
    if len(cells) > len(header.names):
        raise row.error(f"expected an edge under {', '.join(header.names)}; name every column")
    if _NO_NAME.fullmatch(edge.tail) or _NO_NAME.fullmatch(edge.head):
        raise row.error(
            "expected a name for each end of an edge; correct this row or put # before it"
        )
    for at, (name, cell) in enumerate(zip(header.names, cells, strict=False)):
        if at in (header.tail, header.head) or name in ("", "-") or not cell:
            continue
        if name in edge.data or name.lower() == "lit":
            raise row.error("expected columns with different names, none of them lit")
        if (direction := direction_in(row, name, cell)) is None:
            edge.data[name] = cell
        else:
            edge.is_one_way = direction
    return edge


def _dict_in(row: Row) -> dict[str, Any]:
    """The Python dict in a row's last cell, in which NumPy's numbers print as np.float64(1.5)."""
    try:
        return dict(ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", row.cells[-1])))
    except (ValueError, SyntaxError, TypeError):
        raise row.error("expected an edge's data as a Python dict") from None


def _vertices(rows: list[Row], edges: list[Edge]) -> list[str]:
    """All the vertices, in the order of the file. A second header or a note is refused."""
    names = {row: row.cells for row in rows} | {edge.row: [edge.tail, edge.head] for edge in edges}
    mentions = Counter(chain.from_iterable(names.values()))
    for row, own in names.items():
        if max(map(mentions.__getitem__, own)) > 1:
            continue
        if len(own) == 1 and not _LONE_VERTEX.fullmatch(row.text):
            raise row.error(
                "expected an edge, with the separator of the others; put # before a note, and "
                "quotes around a lone vertex"
            )
        if row is not rows[0] and named_ends(own, USUAL_ENDS):
            raise row.error(
                "expected an edge, and not a second header; delete it, or what is above it"
            )
    return list(mentions)


def _set_costs(edges: list[Edge], stated: str | None, columns: list[str]) -> str | None:
    """Give each edge its ``weight``, and say which column that came from.

    ``stated`` and ``columns`` are the values of ``--cost`` and ``--columns``.
    """
    cost = choose_cost([edge.data for edge in edges], stated, is_table=True)
    if stated is None:  # A cost that the user names and no row has must not pass as 1.
        cost = cost or next(filter(is_cost_name, columns), None)
    if cost:
        cells = {str(edge.data[cost]): edge.row for edge in edges if cost in edge.data}
        numbers = real_numbers(cost, cells)
        for edge in edges:
            if cost in edge.data:
                edge.data["weight"] = numbers[str(edge.data[cost])]
            elif not edge.row.text.endswith("{}"):  # To networkx, that is a cost of 1.
                raise edge.row.error("expected a cost, as on the other edges; put # before a note")
    return cost
