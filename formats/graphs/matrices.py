"""Adjacency matrices, with the names of the vertices on top and on the left."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import networkx as nx

from ..numbers import is_real, real_numbers
from ..reading import Reading
from ..table import Row, warn_of_unused_lines
from ..words import MOST_TITLES, is_summary, split_titles
from .header import USUAL_ENDS, named_ends

_NO_EDGE = {"", "-", "-1", "-1.0", "inf", "infinity", "\N{INFINITY}"}  # And 0.


def matrix_top(rows: list[Row]) -> int | None:
    """Where the top row of a matrix is: at least half of its names begin the rows below it."""
    for at, top in enumerate(rows[:-1][: len(split_titles(rows[:MOST_TITLES])[0]) + 1]):
        body = rows[at + 1 :]
        names = _column_names(top, body)
        if len(names) < 2 or abs(len(body) - len(names)) > 1:
            continue
        shared = {name.casefold() for name in names} & {row.first.casefold() for row in body}
        has_numbers = all(_is_entry(cell) for row in body for cell in row.cells[1:3])
        # "S 1 5" above "1 2 3" is a list of edges, and so is "a b" above "a 1" and "b 2".
        is_edge = body[0].width < (4 if is_real(names[-1]) else 3)
        # The first column of a symmetric matrix repeats its first row, even without names.
        is_unnamed = all(map(_is_entry, top.cells)) and body[0].width <= top.width
        has_its_form = not top.first or (has_numbers and not is_edge and not is_unnamed)
        if has_its_form and 2 * len(shared) >= len(names):
            return None if named_ends(top.cells, USUAL_ENDS) else at
    return None


def parse_matrix(rows: Sequence[Row], at: int, reading: Reading) -> nx.Graph[Any]:
    """The graph of the matrix whose top row is ``at``. It is directed unless it is symmetric."""
    reading.allow_only("an adjacency matrix", "directed", "undirected", "match_case")
    top, *body = rows[at:]
    names = [row.first for row in body]
    for above, left in zip_longest(_column_names(top, body), names, fillvalue="nothing"):
        if above.casefold() != left.casefold() or names.count(left) > 1 or not left:
            raise top.error(
                "expected the same names on top and on the left of a matrix, once each, found "
                f"column {above} and row {left}"
            )
    if is_summary(names[-1]):
        raise body[-1].error("this may hold sums; delete its row and column, or rename them")
    if re.match(r"(?i)(to|target)\W+(from|source)", top.first):
        raise top.error("expected edges to lead from rows to columns; transpose the matrix")
    has_diagonal = any(row.cell(at) for at, row in enumerate(body, 1))
    if not has_diagonal and all(map(_is_entry, top.cells)):
        raise top.error(
            "these numbers may be costs or names; put names on top and on the left, or if these "
            "are the names, write 0 on the diagonal"
        )
    entries = {cell: row for row in body for cell in row.cells[1:] if cell.lower() not in _NO_EDGE}
    costs = real_numbers("a cost", entries)
    graph: nx.DiGraph[Any] = nx.empty_graph(names, nx.DiGraph)
    marks = set()
    filled_halves = set()
    for tail, row in enumerate(body):
        if row.width > len(names) + 1:
            raise row.error(f"expected a name and {len(names)} numbers, as in an adjacency matrix")
        for head, name in enumerate(names):
            cell = row.cell(head + 1)
            cost = costs.get(cell)
            if cost:
                if cost < 0:
                    raise row.error("expected costs of 0 or more; where there is no edge, write 0")
                graph.add_edge(row.first, name, weight=cost)
            elif tail != head:
                marks.add(cost)
            if cell and tail != head:
                filled_halves.add(tail < head)
    if len(filled_halves) == 1:  # Tables of distances are so, but one-way streets may be too.
        raise top.error("one half of the matrix is empty; mirror it, or write 0 in each empty cell")
    if len(marks) > 1:
        raise top.error(
            "0 may be no edge or a free one, as the matrix has another mark for no edge; "
            "use only one mark, or give free edges in a list of edges"
        )
    warn_of_unused_lines(rows[:at])
    is_symmetric = graph.succ == graph.pred
    return graph.to_undirected() if is_symmetric and not reading.directed else graph


def _is_entry(cell: str) -> bool:
    """Whether a cell is a number, or a mark for no edge."""
    return is_real(cell) or cell.lower() in _NO_EDGE


def _column_names(top: Row, body: Sequence[Row]) -> list[str]:
    """The top row without its corner, which a printed data frame leaves out."""
    has_corner = top.first.casefold() != body[0].first.casefold()
    return top.cells[1:] if has_corner else top.cells
