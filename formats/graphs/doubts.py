"""Rows that can be edges, but may be something else: counts, a title, or a table of vertices."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile

from ..numbers import is_real
from ..sheet import LOST_CELL, Row, Sheet
from .edges import Edge
from .typed import WORD


def refuse_counts(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Contest files begin with the number of vertices, of edges, or of both."""
    alone = list(takewhile(lambda row: len(row.cells) == 1, rows[:2]))
    top = alone or rows[:1]
    counts, rest = [cell for row in top for cell in row.cells], rows[len(top) :]
    if sheet.reading.skip is not None or not rest or not all(map(_is_count, counts)):
        return
    names = {name for row in rest for name in row.cells[:2]}
    if len(counts) == 1:
        matches = counts[0] not in names and int(counts[0]) in (len(names), len(rest))
    else:
        matches = len(counts) == 2 and int(counts[1]) == len(rest) and _fit(names, int(counts[0]))
    if matches:
        raise top[0].refusal(
            "an edge, or the counts of the vertices and edges",
            f"it reads both ways, so add --skip {top[-1].number} if these are counts, "
            f"or --skip {top[0].number - 1} if this is data",
        )


def doubt_edges(sheet: Sheet, edges: Sequence[Edge], lone: Sequence[Row], is_guessed: bool) -> None:
    """Warn of rows that are read as data, though they may not be meant so."""
    mentions = Counter(end for edge in edges for end in {edge.tail, edge.head})
    for edge in edges:
        if "#" in edge.row.text and re.search(LOST_CELL, f"{edge.tail} {edge.head}"):
            sheet.doubt(edge.row, "a spreadsheet's error is taken for a vertex")
        elif mentions[edge.head] == 1 and re.search(r"\w#[^\W\d]", edge.head) and not edge.data:
            sheet.doubt(edge.row, "a # with no space before it is part of a name")
    for row in lone:
        if row.cells[0] not in mentions:
            sheet.doubt(row, "this is taken for a vertex with no edge")
    if not is_guessed or not edges:
        return
    for edge in (edges[0], edges[-1]) if len(edges) > 1 else ():
        joins_nothing = mentions[edge.tail] == 1 and (
            mentions[edge.head] == 1 or is_real(edge.head)
        )
        if joins_nothing and not edge.data and WORD.search(edge.row.text):
            sheet.doubt(
                edge.row, "this is taken for an edge; if it is a title or a note, put # before it"
            )
    numbered = [edge for edge in edges if is_real(edge.head) or is_real(edge.tail)]
    tails = {edge.tail for edge in numbered if not is_real(edge.tail)}
    if 1 < len(tails) == len(numbered) < len(edges) and all(mentions[tail] > 1 for tail in tails):
        for edge in numbered:
            sheet.doubt(
                edge.row, "these are taken for edges; if they describe vertices, add --skip"
            )
    if len(edges) > 1 and all(re.fullmatch(r"\w+-\w+:?\s+[\d.]+", e.row.text) for e in edges):
        sheet.doubt(edges[0].row, "a dash without spaces around it is part of a name")


def _is_count(cell: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", cell) is not None


def _fit(names: Collection[str], count: int) -> bool:
    """Whether these can be so many vertices, which have names or count from 0 or from 1."""
    if not all(map(_is_count, names)):
        return len(names) <= count
    numbers = set(map(int, names))
    return max(numbers) < count or (max(numbers) == count and 0 not in numbers)
