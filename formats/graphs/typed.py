"""How people type a graph: with comments, arrows, or as a Python list."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..cells import cell_at
from ..numbers import is_real
from ..sheet import LOST_CELL, Row, Sheet

ARROW = re.compile(r"\s*(<-+>|-+>|=>|\u2192|<-+|\u2194|--+|(?<=\s)[-\u2013\u2014](?=\s))\s*")
MOST_TITLES = 20  # Lines above the data.
WORD = re.compile(r"[^\W\d_]{3}")  # A title or a note has one.
_NAME = r'(?:"[^"]*"|[^",;\t])+?'
_ARROW_ROW = re.compile(
    rf"({_NAME}){ARROW.pattern}({_NAME})(?:[\s,;:=(]+([-+]?[\d.]+(?:[eE][-+]?\d+)?))?"
)
_JOINED = re.compile(r"[^\s-]\s*(--|->|<-)>?\s*[^\s-]")
_DASHED_ROW = re.compile(r"(\w\d*)[-\u2013](\w\d*)")  # Such as 1-2, but not Saint-Denis.
_SECOND_NAME_WITH_HASH = re.compile(r"(?m)^(?!#\s)([^,;|\t\n]+[,;|\t]|\S+ )#[^\s#]")


def comment_finder(text: str) -> Callable[[str], int]:
    """Where a line's comment begins, in a file whose names may hold a #, as C# and #ff0000 do."""
    words = set(re.findall(r'[^\s,;|"]+', text)) if "#" in text else set()
    names_begin_with_hash = bool(words and _SECOND_NAME_WITH_HASH.search(text))

    def is_comment(before: str, after: str) -> bool:
        glued, last = bool(after[:1].strip()), re.split(r"[\s,;|]", before)[-1]
        follows_edge = len(re.findall(r"[^\s,;|]+", before)) > 1
        if not before.strip():
            return not (glued and names_begin_with_hash) and not re.match(LOST_CELL, "#" + after)
        if before.endswith(" "):
            in_table = re.search("[,;\t]", before)
            is_name = after[:1].isdigit() if in_table else re.search("[,;\t].", after)  # Room #1
            return not glued or (follows_edge and not is_name)
        if not last:
            return follows_edge and not glued
        ends_there = is_real(last) or last in words or last[-1] in ')]}"'
        return follows_edge and ends_there and not after[:1].isdigit()

    def comment_at(line: str) -> int:
        if re.match(r'```|"# ', line):
            return 0
        marks = (mark.start() for mark in re.finditer(r'"[^"]*"|\{.*\}|#', line) if mark[0] == "#")
        return next((at for at in marks if is_comment(line[:at], line[at + 1 :])), len(line))

    return comment_at


def without_asides(rows: Sequence[Row]) -> list[Row]:
    """Other programs begin a comment with % or //. So may a name, if the row fits the graph."""
    marked = [row for row in rows if row.text.lstrip().startswith(("%", "// "))]
    if not marked:
        return list(rows)
    heads = {cell_at(row, 1) for row in rows}
    others = [row for row in rows if not row.text.lstrip().startswith(("%", "// "))]
    names = {name for row in others for name in row.cells[:2]}

    def is_aside(row: Row) -> bool:
        first = row.cells[0]
        is_glued = first[1:2].strip() and first[1:] not in names
        is_two_words = re.fullmatch(r"\s*[^\s,]+,? +\S+\s*", row.text)
        fits = is_glued and can_be_edge(row) and (row.cells[1] in names or not is_two_words)
        return first not in heads and not fits

    asides = set(filter(is_aside, marked))
    return [row for row in rows if row not in asides]


def split_python_list(sheet: Sheet) -> None:
    """Give each edge of ``edges = [(1, 2), (2, 3)]`` a row of its own."""
    for at, first in enumerate(sheet.rows[:MOST_TITLES]):
        if opening := re.match(r"(\w+\s*=\s*)?\[(?=\s*[(\[])|\w+\s*=\s*\[\s*$", first.text):
            first.text = first.text[opening.end() :]
            edges = [
                replace(row, text=text)
                for row in sheet.rows[at:]
                for text in re.split(r"(?<=[)\]]),[ \t]*(?=[(\[])", row.text)
            ]
            sheet.rows[at:] = [row for row in edges if not row.is_blank]
            return


def can_be_edge(row: Row) -> bool:
    """Without a header, an edge is two names, and then only numbers or networkx's dict."""
    ends, rest = row.cells[:2], row.cells[2:]
    has_ends = len(ends) == 2 and all(ends) and not re.search(r":$", ends[0]) and ends[1] != "="
    return has_ends and all(is_real(cell) or cell.startswith("{") for cell in rest)


def could_be_title(row: Row) -> bool:
    """A title has words, but not an arrow between two, or several and then a cost."""
    words = row.words()
    ends_in_cost = len(words) > 2 and is_real(words[-1])
    return bool(WORD.search(row.text)) and not ends_in_cost and not _JOINED.search(row.text)


def is_by_networkx(row: Row) -> bool:
    """Two names and a dict are an edge, whatever arrows or colons the names hold."""
    return len(row.cells) == 3 and row.cells[2].startswith("{") and can_be_edge(row)


def read_arrows(rows: Sequence[Row]) -> dict[Row, bool | None]:
    """Turn ``a -> b 3``, ``a -- b`` and ``1-2`` into cells, and say which of them go one way.

    An arrow is part of a name if the row is an edge as it stands, like others with no arrow.
    """
    arrows = {row: found for row in rows if (found := _arrow_edge(row)) and not is_by_networkx(row)}
    plain_widths = {len(row.cells) for row in rows if row not in arrows}
    directions = {}
    for row, (cells, directed) in arrows.items():
        if not can_be_edge(row) or len(row.cells) not in plain_widths:
            row.cells, directions[row] = cells, directed
    return directions


def is_arrow(cell: str) -> bool:
    """Whether a whole cell is an arrow or a dash."""
    return ARROW.fullmatch(f" {cell} ") is not None


def _arrow_edge(row: Row) -> tuple[list[str], bool | None] | None:
    """The cells of a row with one arrow, tail first, and whether it is directed."""
    cells = _around_arrow(row)
    if cells is None:
        return None
    tail, arrow, head, *rest = cells
    backward, forward = arrow.startswith("<"), arrow.endswith((">", "\u2192"))
    if backward != forward:
        return [head, tail, *rest] if backward else [tail, head, *rest], True
    return [tail, head, *rest], None if len(arrow) == 1 and arrow != "\u2194" else False


def _around_arrow(row: Row) -> list[str] | None:
    """The first name, the arrow, the second name and any cost. The names may have spaces."""
    if not ARROW.search(row.text) and not _DASHED_ROW.match(row.cells[0]):
        return None
    cells = row.cells
    data = cells[-1:] if len(cells) > 2 and cells[-1].startswith("{") else []
    if (
        len(cells) > 2
        and is_arrow(cells[1])
        and all(map(is_real, cells[3 : len(cells) - len(data)]))
    ):
        return cells
    text = row.text.strip().removesuffix("".join(data)).strip(" ()[],;")
    if dashed := _DASHED_ROW.fullmatch(text):
        return [dashed[1], "-", dashed[2]]
    if not (found := _ARROW_ROW.fullmatch(text)):
        return None
    tail, arrow, head, cost = found.groups()
    if cost and head.endswith(" -") and not is_real(head[:-1].strip()):  # But 1 - 2 - 3 is a path.
        head = head[:-1]
    has_more = re.search(rf"{ARROW.pattern}|[:=(\[]", re.sub('"[^"]*"', "", head) + " ")
    if has_more or (cost and re.search(r"\s\d+$", tail)):  # In "Gate 1 -> Gate 2", 2 is no cost.
        return None
    return [tail.strip("\"' "), arrow, head.strip("\"' "), *filter(None, [cost]), *data]
