"""Graphs as people type or export them: a list or a table with an edge in each row."""

from __future__ import annotations

import ast
import re
from typing import Any

import networkx as nx

from ...puzzles.errors import flag
from ..numbers import real_number, refuse_thousands_points
from ..reading import Reading
from ..table import (
    SPREADSHEET_ERROR,
    Row,
    Table,
    split_cells,
    warn_of_unused_columns,
    warn_of_unused_lines,
)
from ..words import refuse_rows_in_comments
from .costs import choose_cost
from .edges import Edge, direction_in, graph_of_edges
from .header import Header, named_ends, split_header
from .headerless import count_titles, default_header

_ARROW = re.compile(r'("[^"]*"|[^"{]{1,200}?)(?:[\s,;]*+(<->|-+>|\u2192)|\s(--)\s)[\s,;]*(\S[^{]*)')
_IN_BRACKETS = re.compile(r"\s*[(\[]+([^()\[\]]*)[)\]]+,?\s*")
_PLAIN_NAME = re.compile(r'\w[\w.#+]*|".*"')
_NO_NAME = re.compile(rf"{SPREADSHEET_ERROR}|=|\[[^\]]*|")


def parse_edge_table(table: Table, reading: Reading, with_costs: bool) -> nx.Graph[Any]:
    """The multigraph of an edge list. ``with_costs``, each edge's cost is its ``weight``."""
    arrows = _split_typed_rows(table.rows)
    titles, header, rows = split_header(table.rows, reading)
    if len(rows) == len(table.rows):
        count = count_titles(rows, header)
        titles, rows = rows[:count], rows[count:]
    header = header or default_header(rows, is_data=reading.skip is not None)
    lone = {row for row in rows if [*filter(None, row.cells[1:])] == [] and header.tail == 0}
    edges = [_edge(row, header, arrows.get(row)) for row in rows if row not in lone]
    vertices = _vertices(rows, lone, edges)
    refuse_rows_in_comments(table, [edge.row for edge in edges])
    cost = _set_costs(edges, reading) if with_costs and edges else None
    graph = graph_of_edges(vertices, edges, reading, titles + table.comments)
    graph.graph["cost_name"] = cost
    warn_of_unused_lines(titles)
    unused = {name for edge in edges for name in edge.data} - {cost, "weight"}
    used = [at for at, name in enumerate(header.names) if name not in unused]
    warn_of_unused_columns(header.names, rows, used)
    return graph


def _split_typed_rows(rows: list[Row]) -> dict[Row, bool]:
    """Give ``a -> b 3``, ``(a, b, 3)`` and ``a,b,{...}`` their cells; say which arrows go one way."""
    in_brackets = 2 * sum(bool(_IN_BRACKETS.fullmatch(row.head)) for row in rows) > len(rows)
    arrows = {}
    for row in rows:
        text = row.text.strip()
        if in_brackets and (found := _IN_BRACKETS.fullmatch(text)):
            row.cells = split_cells(found[1].replace("'", '"'), ",")
        elif text.endswith("}") and "{" in text:
            ends, _, data = text.partition("{")
            row.cells = [*split_cells(ends, row.separator), "{" + data]
        elif re.search("->|\u2192| -- ", text) and (found := _ARROW.fullmatch(text)):
            tail = split_cells(found[1], row.separator)
            if len(tail) == 1:
                row.cells = tail + split_cells(found[4], row.separator)
                arrows[row] = found[2] not in (None, "<->")
    return arrows


def _edge(row: Row, header: Header, arrow: bool | None) -> Edge:
    """The edge in a row. A dict at its end, as networkx writes one, counts as more columns."""
    cells = row.cells
    has_dict = len(cells) > 2 and cells[-1].startswith("{")
    edge = Edge(row, row.cell(header.tail), row.cell(header.head), {}, arrow, has_dict)
    if has_dict:
        cells, edge.data = cells[:-1], _dict_in(row)
    if len(cells) > len(header.names):
        advice = f"put # before a note, or name all the columns with {flag('columns')}"
        raise row.refusal(f"an edge under {', '.join(header.names)}", advice)
    if _NO_NAME.fullmatch(edge.tail) or _NO_NAME.fullmatch(edge.head):
        raise row.refusal("a name for each end of an edge", "correct this row or put # before it")
    for at, (name, cell) in enumerate(zip(header.names, cells, strict=False)):
        if at in (header.tail, header.head) or name in ("", "-") or not cell:
            continue
        if name in edge.data or name.lower() == "lit":
            raise row.refusal("columns with different names, none of them lit")
        if (direction := direction_in(row, name, cell)) is None:
            edge.data[name] = cell
        else:
            edge.is_one_way = direction
    return edge


def _dict_in(row: Row) -> dict[str, Any]:
    """The Python dict in a row's last cell, in which NumPy's numbers print as np.float64(1.5)."""
    try:
        data = ast.literal_eval(re.sub(r"np\.\w+\(([^()]*)\)", r"\1", row.cells[-1]))
        return {str(name): value for name, value in data.items()}
    except (ValueError, SyntaxError, TypeError, AttributeError):
        raise row.refusal("an edge's data as a Python dict") from None


def _vertices(rows: list[Row], lone: set[Row], edges: list[Edge]) -> list[str]:
    """All the vertices, in the order of the file. A second header or a note is none."""
    ends = {edge.row: [edge.tail, edge.head] for edge in edges}
    names = [name for row in rows for name in ends.get(row, row.cells[:1])]
    joined = {name for pair in ends.values() for name in pair}
    for row in rows:
        if row in lone:
            if row.cells[0] not in joined and not _PLAIN_NAME.fullmatch(row.text.strip(" \t,;")):
                advice = "put # before a note, and quotes around a lone vertex"
                raise row.refusal("an edge, with the separator of the others", advice)
        elif row is not rows[0] and ends[row][0][:1] in "sSfF" and named_ends(ends[row]):
            if sum(map(names.count, ends[row])) == 2:
                advice = f"delete it, or add {flag('skip', row.number - 1)} to begin here"
                raise row.error(f"this is a second header; {advice}")
    return names


def _set_costs(edges: list[Edge], reading: Reading) -> str | None:
    """Give each edge its ``weight``, and say which column that came from."""
    with edges[0].row.blamed():
        cost = choose_cost([edge.data for edge in edges], reading.cost, is_table=True)
    if cost is None and reading.cost is None and "cost" in reading.column_names():
        cost = "cost"  # The user has named it, so it must not pass as 1.
    costed = [edge for edge in edges if cost in edge.data]
    refuse_thousands_points("the cost", [(e.row, str(e.data[cost or ""])) for e in costed])
    for edge in edges:
        if cost is not None and cost in edge.data:
            with edge.row.blamed():
                edge.data["weight"] = edge.data[cost] = real_number(cost, str(edge.data[cost]))
        elif cost and (edge.data or not edge.has_dict):  # To networkx, {} is a cost of 1.
            raise edge.row.refusal("a cost, as on the other edges", "put # before a note")
        else:
            edge.data.pop("weight", None)
    return cost
