"""How people type a graph: with comments, arrows, or as a Python list."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..cells import cell_at
from ..numbers import is_real
from ..sheet import LOST_CELL, Row, Sheet

ARROW = re.compile(r"\s*(<-+>|-+>|=>|\u2192|<-+|\u2194|--+|(?<=\s)[-\u2013\u2014](?=\s))\s*")
_NAME = r'(?:"[^"]*"|[^",;\t])+?'
_ARROW_ROW = re.compile(
    rf"({_NAME}){ARROW.pattern}({_NAME})(?:[\s,;:=(]+([-+]?[\d.]+(?:[eE][-+]?\d+)?))?"
)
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
            is_name = after[:1].isdigit() if in_table else re.search("[,;\t]", after)  # Room #1
            return not glued or (follows_edge and not is_name)
        if not last:
            return follows_edge and not glued
        return follows_edge and not after[:1].isdigit() and (is_real(last) or last in words)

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
        fits = (
            is_glued and can_be_edge(row) and (row.cells[1] in names or len(row.text.split()) != 2)
        )
        return first not in heads and not fits

    asides = set(filter(is_aside, marked))
    return [row for row in rows if row not in asides]


def split_python_list(sheet: Sheet) -> None:
    """Give each edge of ``edges = [(1, 2), (2, 3)]`` a row of its own."""
    for at, first in enumerate(sheet.rows[:20]):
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
    return (
        len(ends) == 2 and all(ends) and all(is_real(cell) or cell.startswith("{") for cell in rest)
    )


def read_arrows(rows: Sequence[Row]) -> dict[Row, bool | None]:
    """Turn ``a -> b 3``, ``a -- b`` and ``1-2`` into cells, and say which of them go one way.

    An arrow is part of a name if the row is an edge as it stands, like others with no arrow.
    """
    arrows = {row: found for row in rows if (found := _arrow_edge(row))}
    plain_widths = {len(row.cells) for row in rows if row not in arrows}
    directions = {}
    for row, (cells, directed) in arrows.items():
        if not can_be_edge(row) or len(row.cells) not in plain_widths:
            row.cells, directions[row] = cells, directed
    return directions


def _arrow_edge(row: Row) -> tuple[list[str], bool | None] | None:
    """The cells of a row with one arrow, tail first, and whether it is directed."""
    data = row.cells[-1:] if len(row.cells) > 1 and row.cells[-1].startswith("{") else []
    text = row.text.strip().removesuffix("".join(data)).strip(" ()[],;")
    if dashed := _DASHED_ROW.fullmatch(text):
        return [*dashed.groups()], None
    found = _ARROW_ROW.fullmatch(text) if ARROW.search(text) else None
    if found is None:
        return None
    tail, arrow, head, cost = found.groups()
    bare = re.sub('"[^"]*"', "", f"{tail} {head}")
    if ARROW.search(bare) or re.search(r"[:=(\[]", re.sub('"[^"]*"', "", head)):
        return None
    if cost and re.search(r"\s\d+$", tail):  # In "Gate 1 -> Gate 2", the 2 is no cost.
        return None
    ends = [tail.strip("\"' "), head.strip("\"' ")]
    rest = [cost, *data] if cost else data
    backward, forward = arrow.startswith("<"), arrow.endswith((">", "\u2192"))
    if backward != forward:
        return (ends[::-1] if backward else ends) + rest, True
    return ends + rest, None if len(arrow) == 1 and arrow != "\u2194" else False
