"""Graphs as people type or export them: a list or a table with an edge in each row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import networkx as nx

from ..cells import column, doubt_hashed_rows, split_cells
from ..numbers import is_running_count, refuse_thousands_points
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from .adjacency_lists import adjacency_graph, has_colons
from .costs import choose_cost, settle_cost
from .doubts import doubt_edges, refuse_counts
from .edge_rows import sort_rows
from .edges import Edge, edge_of
from .ends import Header, stated_header
from .header import split_header
from .matrices import matrix_graph, named_matrix, refuse_broken_matrix, refuse_unnamed_matrix
from .typed import (
    WORD,
    comment_finder,
    could_be_title,
    is_arrow,
    read_arrows,
    split_python_list,
    without_asides,
)


def parse_rows(document: Document, directed: bool, with_costs: bool, listed: bool) -> nx.Graph[Any]:
    """The graph of an edge list, a matrix or an adjacency list; ``listed`` says it is the last."""
    with open_sheet(document, comment_finder(document.text)) as sheet:
        split_python_list(sheet)
        rows = without_asides(split_cells(sheet.rows, sheet.delimiter))
        stated = sheet.reading.column_names()
        if listed or (not stated and has_colons(rows)):
            return adjacency_graph(sheet, rows, directed)
        if not stated and (matrix := named_matrix(rows)):
            return matrix_graph(sheet, matrix, with_costs)
        edges, lone = _table(sheet, rows, stated)
        edges = _without_titles(sheet, edges, with_costs)
        cost = _settle_costs(sheet, edges) if with_costs and edges else None
        _claim(edges, cost)
        doubt_hashed_rows(sheet)
        graph = _graph(edges, lone, directed)
        graph.graph["cost_name"] = cost
        return graph


def _table(sheet: Sheet, rows: list[Row], stated: list[str]) -> tuple[list[Edge], list[Row]]:
    """The edges, and the rows with a lone vertex, under the file's header or the user's."""
    if rows and "\t\t" in rows[0].text.strip():
        _close_up(rows)
    header, body = split_header(sheet, rows)
    header_row = rows[-len(body) - 1] if len(body) < len(rows) else None
    if stated:
        if header_row:
            header_row.claimed = False  # The flag overrules the header.
        header = stated_header(stated)
        _require_columns(stated, body)
    else:
        if header_row:
            refuse_broken_matrix(header_row, body)
        if header is None or (len(header.names) == len(body) and header.names[0]):
            refuse_unnamed_matrix(body)
    if header is None:
        _close_up([row for row in body if "\t" in row.text] if column(body, 0) else body)
        refuse_counts(sheet, body)
    spaced = [row for row in body if header is None or _has_spare_arrow(row, header)]
    directions = read_arrows(spaced)
    edge_rows, lone = sort_rows(body, header)
    edges = [edge_of(row, header or Header(["", ""])) for row in edge_rows]
    for edge in edges:
        edge.directed = directions.get(edge.row, edge.directed)
    doubt_edges(sheet, edges, lone, is_guessed=header is None and sheet.reading.skip is None)
    return edges, lone


def _require_columns(stated: Sequence[str], rows: Sequence[Row]) -> None:
    """A cost that the user names and no row has would pass as 1."""
    for at, name in enumerate(stated):
        if rows and name not in ("", "-") and not column(rows, at):
            raise rows[0].refusal(f"a cell under {name}, as in --columns", "no row has one")


def _close_up(rows: Sequence[Row]) -> None:
    """Drop empty cells, where tabs only line the names up or a sheet has a margin."""
    for row in rows:
        row.cells = [cell for cell in row.cells if cell] or [""]


def _has_spare_arrow(row: Row, header: Header) -> bool:
    """Under a header, only an arrow with a cell of its own, and no column, is one."""
    return len(row.cells) > len(header.names) and is_arrow(row.cells[1])


def _without_titles(sheet: Sheet, edges: list[Edge], with_costs: bool) -> list[Edge]:
    """Among edges with costs, two words that join nothing are a title."""
    costed = [edge for edge in edges if len(edge.names) > 2 or edge.has_dict]
    if len(costed) in (0, len(edges)):
        return edges
    vertices = {end for edge in costed for end in (edge.tail, edge.head)}
    for edge in edges:
        lacks_cost = len(edge.names) == 2 and not edge.has_dict
        if lacks_cost and ({edge.tail, edge.head} & vertices or _has_stray_cost(edge.row)):
            if with_costs:
                raise edge.row.refusal("a cost, as on the other edges", "put # before a note")
            sheet.doubt(edge.row, "this is taken for an edge, though the others have a cost")
    return costed if with_costs else edges


def _has_stray_cost(row: Row) -> bool:
    """A comma in a name can leave a cost in its cell, as in ``Ash -- Paris, Texas 140``."""
    return WORD.search(row.text) is not None and not could_be_title(row)


def _settle_costs(sheet: Sheet, edges: list[Edge]) -> str | None:
    """Give each edge its ``weight``, and say which column that came from."""
    if sheet.reading.columns and not sheet.reading.cost:  # Then an unnamed column is no cost.
        for edge in edges:
            edge.data = {k: v for k, v in edge.data.items() if not k.startswith("column ")}
    with edges[0].row.blamed():
        cost = choose_cost([edge.data for edge in edges], sheet.reading.cost, any_name=True)
    cells = [(edge.row, str(edge.data[cost])) for edge in edges if cost in edge.data]
    refuse_thousands_points("the cost", cells)
    for edge in edges:
        if cost and cost not in edge.data and not edge.has_dict:  # To networkx, {} is a cost of 1.
            raise edge.row.refusal("a cost, as on the other edges")
        with edge.row.blamed():
            settle_cost(edge.tail, edge.head, edge.data, cost)
    return cost


def _claim(edges: Sequence[Edge], cost: str | None) -> None:
    """Claim the ends, the direction, the cost, and an index that counts the rows."""
    has_index = is_running_count([edge.row.cells[0] for edge in edges])
    for edge in edges:
        if cost in edge.names:
            edge.used.add(edge.names.index(cost))
        edge.row.claim(edge.used | {0} if has_index else edge.used, edge.names)


def _graph(edges: Sequence[Edge], lone: Sequence[Row], directed: bool) -> nx.Graph[Any]:
    """A multigraph. ``directed`` decides only for edges that do not say what they are."""
    stated = {edge.directed for edge in edges}
    one_way = True in stated or (directed and False not in stated)
    graph: nx.Graph[Any] = nx.MultiDiGraph() if one_way else nx.MultiGraph()
    for row in lone:
        row.claim()
    mentions = [(row.number, row.cells) for row in lone]
    mentions += [(edge.row.number, [edge.tail, edge.head]) for edge in edges] if lone else []
    graph.add_nodes_from(
        name for _, names in sorted(mentions, key=lambda m: m[0]) for name in names
    )
    for edge in edges:
        if edge.directed is None and True in stated:
            raise edge.row.refusal("a direction, as on the other edges")
        graph.add_edges_from([(edge.tail, edge.head, edge.data)])
        if one_way and edge.directed is False and edge.tail != edge.head:
            graph.add_edges_from([(edge.head, edge.tail, edge.data)])
    return graph
