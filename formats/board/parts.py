"""Find the parts of a board in a file: by caption, by a table's header, or else by their order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from ..fields import captioned, cells_of, delimiter_of, has_words, is_number, is_total, meaning
from ..tables import is_running_count
from ..text import Line

PARTS = ("cells", "capacity", "values", "weights")
CAPTIONS = {
    "cells": "n|size|length|count|(board|cell|item) (size|length|count)"
    "|((n|num|number) )?(cell|item)s?",
    "capacity": "c|cap|limit|(knapsack |weight |max |maximum )?capacity"
    "|max(imum)? w(eight)?|weight limit",
    "values": "v|p|vals?|(cell |item )?(value|profit|price)s?",
    "weights": "w|wts?|(cell |item )?weights?",
    "strides": "strides?",
}
_COLUMNS = {"index": "|index|id|i|no|unnamed 0|cell|item|position", "name": "name|label"} | CAPTIONS
_RULER = re.compile(r"[\s|:+]*--[-\s|:+]*")  # As under the header of a Markdown table.
_PLAIN = re.compile(r"[-+0-9\s,;\[\]]*+", re.ASCII)


class Piece(NamedTuple):
    """Numbers from one line, and the part that a caption or header gives them to."""

    part: str | None
    line: Line
    numbers: str


def pieces_of(lines: Sequence[Line]) -> tuple[list[str], list[Piece]]:
    """The order of the parts that have no caption, and all the file's numbers."""
    order, pieces, at = list(PARTS), list[Piece](), 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if is_plain(line.text):
            pieces.append(Piece(None, line, line.text))
        elif columns := header_columns(line):
            rows = _table_rows(line, columns, lines[at:])
            pieces += _table_pieces(line, columns, rows)
            at += len(rows)
            if not rows:
                listed = iter(name for name in columns if name in PARTS)
                order = [next(listed) if part in columns else part for part in order]
        elif found := captioned(line, CAPTIONS):
            pieces += [Piece(_part(name, line, text), line, text) for name, text in found]
        elif not has_words(line.start()):
            pieces.append(Piece(None, line, line.text))
        elif _holds_data(line.start()) or (pieces and pieces[-1].numbers):
            if not is_number(line.start().fields()[0]) and re.match(r"\W*[^\W\d]", line.text):
                expected = "numbers, or a caption such as capacity, values or weights"
                raise line.refusal(expected, "put # before a note")
            pieces.append(Piece(None, line, line.text))  # Its reader will name the stray word.
    return order, pieces


def is_plain(text: str) -> bool:
    """Whether the text holds only digits, signs and separators, and is no date or ruler."""
    head = text[:100]
    return (
        bool(re.search(r"\d", head))
        and not re.search(r"\d-\d", head)
        and bool(_PLAIN.fullmatch(text))
    )


def header_columns(line: Line) -> list[str | None]:
    """What each column holds, if the line names two parts or more and has no numbers."""
    head = line.start()
    if any(map(is_number, head.fields())) and "Unnamed: 0" not in head.text:
        return []
    columns = [meaning(cell, _COLUMNS) for cell in cells_of(head, delimiter_of(head))]
    parts = [name for name in columns if name in PARTS]
    return columns if len(set(parts)) == len(parts) > 1 else []


def _part(name: str, line: Line, numbers: str) -> str:
    """Textbooks write W for the capacity, and w for the weights."""
    single = len(replace(line, text=numbers[:100]).fields()) == 1
    return "capacity" if name == "weights" and single and re.search(r"\bW\b", line.text) else name


def _holds_data(line: Line) -> bool:
    """A title may name a course or a date, but is not mostly numbers."""
    fields = line.fields()
    numbers = sum(map(is_number, fields))
    return numbers >= 3 and numbers > len(fields) / 2


def _table_rows(header: Line, columns: list[str | None], below: Sequence[Line]) -> list[Line]:
    """The rows under a header. There are none if it only lists the order of the lines."""
    if not below or len(below[0].start().fields(2)) < 2 or _is_caption(below[0], header, columns):
        return []
    if "values" not in columns and "weights" not in columns:
        return [below[0]]
    rows = []
    for line in below:
        if not is_plain(line.text) and _is_caption(line, header, columns):
            break
        rows.append(line)
    return rows


def _is_caption(line: Line, header: Line, columns: list[str | None]) -> bool:
    """An item may be called c or w, but then it has a value and a weight in their columns."""
    if not captioned(line.start(), CAPTIONS):
        return False
    cells = dict(zip(columns, cells_of(line.start(), delimiter_of(header)), strict=False))
    return not all(is_number(cells.get(name, "")) for name in ("values", "weights"))


def _without_totals(rows: list[Line], columns: list[str | None], mark: str | None) -> list[Line]:
    """The row of sums under a table is no item."""
    table = [cells_of(row, mark) for row in rows]
    if len(table) < 2 or any(len(cells) != len(columns) for cells in table):
        return rows
    *items, last = table
    lists = [at for at, name in enumerate(columns) if name in ("values", "weights")]
    labels = [at for at in range(len(columns)) if at not in lists]
    if not all(is_number(cells[at]) for cells in table for at in lists):
        return rows
    adds_up = all(Decimal(last[at]) == sum(Decimal(row[at]) for row in items) for at in lists)
    if any(is_total(last[at]) for at in labels):
        if not adds_up:
            raise rows[-1].refusal("the sums of the rows above", "correct this row or delete it")
        return rows[:-1]
    if adds_up and labels and not any(last[at] for at in labels):
        raise rows[-1].refusal("an item with a name", "if these are sums, write Total before them")
    return rows


def _table_pieces(header: Line, columns: list[str | None], rows: list[Line]) -> Iterator[Piece]:
    delimiter = delimiter_of(header)
    rows = [row for row in rows if not _RULER.fullmatch(row.text)]
    if rows and all(len(cells_of(row, delimiter)) == len(columns) + 1 for row in rows):
        columns = ["index", *columns]  # R and printed data frames have no header above the index.
    if rows and (has_words(rows[-1]) or "" in cells_of(rows[-1], delimiter)):
        rows = _without_totals(rows, columns, delimiter)
    table = [cells_of(row, delimiter) for row in rows]
    for row, cells in zip(rows, table, strict=True):
        if len(cells) > len(columns):
            raise row.refusal(f"{len(columns)} cells, as in the header")
        cells += [""] * (len(columns) - len(cells))
    for name, cells_below in zip(columns, zip(*table, strict=True), strict=False):
        if name in ("values", "weights"):
            for at, (row, cell) in enumerate(zip(rows, cells_below, strict=True)):
                if not is_number(cell):
                    raise row.refusal(f"a whole number among the {name} in each row")
                yield Piece(None if at else name, row, cell)
        elif name == "cells" and len(rows) > 1 and is_running_count(cells_below):
            continue
        elif name in CAPTIONS:
            if len({*cells_below} - {""}) != 1:
                raise header.refusal(f"one number in the column of {name}")
            yield Piece(name, rows[0], max(cells_below))
        elif name != "name" and any(map(is_number, cells_below)):
            if name != "index":
                raise header.refusal("columns of values and weights", "another holds numbers too")
            if not is_running_count(cells_below):
                raise header.refusal("an index that counts the rows from 0 or 1", "sort them")
