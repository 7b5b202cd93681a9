"""Adjacency matrices. One with names on top and on the left is read, and any other is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import networkx as nx

from ..cells import column
from ..numbers import is_real, real_number
from ..sheet import Row, Sheet
from .ends import usual_ends
from .typed import MOST_TITLES, can_be_edge

_NO_EDGE = {"", "-", "inf", "infinity", "\N{INFINITY}"}  # And 0.
_IF_NO_EDGE = "where there is no edge, write 0 or leave the cell empty"


def named_matrix(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows of a matrix whose first column repeats its top row, if no edge stands beside it."""
    for at, top in enumerate(rows[:MOST_TITLES]):
        has_corner = column(rows[at + 1 : at + 2], 0) != top.cells[:1]
        names = top.cells[has_corner:]
        body = rows[at + 1 : at + 1 + len(names)]
        cells = [cell for row in body for cell in row.cells[1:]]
        if (
            column(body, 0) == names
            and len(set(names)) == len(names) > 1
            and not (has_corner and is_real(top.cells[0]))
            and all(is_real(cell) or cell.lower() in _NO_EDGE for cell in cells)
            and len(cells) > len(names)  # "a b", "a 1", "b 2" is a list of edges.
            and not any(map(can_be_edge, [*rows[:at], *rows[at + 1 + len(names) :]]))
        ):
            return [top, *body]
    return []


def matrix_graph(sheet: Sheet, rows: Sequence[Row], with_costs: bool) -> nx.Graph[Any]:
    """The graph of a named matrix, which is directed unless the matrix is symmetric."""
    sheet.reading.refuse("an adjacency matrix", "cost")
    top, *body = rows
    names = column(body, 0)
    costs, halves = {}, set()
    for tail, row in enumerate(body):
        if len(row.cells) > len(names) + 1:
            raise row.refusal(f"a name and {len(names)} numbers, as in an adjacency matrix")
        for head, cell in enumerate(row.cells[1:]):
            halves |= {tail < head} if cell and tail != head else set()
            with row.blamed():
                cost = 0 if cell.lower() in _NO_EDGE else real_number(names[head], cell)
            if cost < 0 and cost != -1 and with_costs:
                raise row.refusal("costs of 0 or more", _IF_NO_EDGE)
            if cost not in (0, -1):
                costs[names[tail], names[head]] = cost
    if len(halves) == 1:  # Tables of distances leave one half empty, but so may one-way streets.
        raise top.refusal("a whole matrix", "one half is empty, so mirror it or fill it with 0")
    for row in rows:
        row.claim()
        if "-1" in row.cells[1:]:
            sheet.doubt(row, "-1 is taken for no edge")
    symmetric = all(costs.get((head, tail)) == cost for (tail, head), cost in costs.items())
    graph: nx.Graph[Any] = nx.Graph() if symmetric else nx.DiGraph()
    graph.add_nodes_from(names)
    graph.add_weighted_edges_from((*ends, cost) for ends, cost in costs.items())
    graph.graph["cost_name"] = "weight"
    return graph


def refuse_broken_matrix(header: Row, body: Sequence[Row]) -> None:
    """A table whose rows are named after its columns is no list of edges, whatever is amiss."""
    labels = [cell.casefold() for cell in column(body, 0) if not is_real(cell)]
    shared = {*labels} & {name.casefold() for name in header.cells[1:]}
    if len(shared) > 1 and 2 * len(shared) > len(body) and not usual_ends(header.cells):
        raise header.refusal(
            "an adjacency matrix with the same names on top and on the left, and only numbers",
            "if these are edges, add --columns",
        )


def refuse_unnamed_matrix(rows: Sequence[Row]) -> None:
    """Refuse a square of numbers. Three edges with costs are one too, so those need more proof."""
    square = rows[1:] if rows and len(rows[0].cells) == 1 else rows  # Its size may stand on top.
    size = len(square)
    if size < 3 or any(len(row.cells) != size for row in square):
        return
    cells = {cell for row in square for cell in row.cells}
    diagonal = [row.cells[at] for at, row in enumerate(square)]
    zero_diagonal = all(re.fullmatch(r"0\.?0*(e\+00)?", cell) for cell in diagonal)
    if all(map(is_real, cells)) and (size > 3 or zero_diagonal or cells <= {"0", "1"}):
        raise rows[0].refusal(
            "an edge",
            "this is an adjacency matrix, which needs names on top and on the left; "
            "if these are edges, add --columns from,to,cost",
        )
