"""A board as a table with a row for each item, under a header or under ``--columns``."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...puzzles.board import MAX_CELLS
from ...puzzles.errors import flag
from ..columns import INDEX, Schema, warn_of_unused_columns, with_index
from ..numbers import is_running_count, is_whole, whole_numbers
from ..reading import Document, Reading
from ..table import Row, warn_of_unused_lines
from ..words import (
    MOST_TITLES,
    captioned,
    is_summary,
    is_title,
    phrase_of,
    refuse_rows_in_comments,
    two_readings,
)

PARTS = ("cells", "capacity", "values", "weights")
LISTS = ["values", "weights"]
CAPTIONS = {
    "cells": "n|size|length|count|(board|cell|item) (size|length|count)"
    "|((n|num|number) )?(cell|item)s?",
    "capacity": "c|cap|limit|(knapsack |weight |max |maximum )?capacity"
    "|max(imum)? w(eight)?|weight limit",
    "values": "v|p|vals?|(cell |item )?(value|profit|price)s?",
    "weights": "w|wts?|(cell |item )?weights?",
}
_SCHEMA = Schema({"index": INDEX + "|cell|item|position"} | CAPTIONS, needed=LISTS)
# A run of numbers: the part that it is said to be, its row, and its text.
Piece = tuple[str | None, Row, str]


def header_in(rows: Sequence[Row]) -> Row | None:
    """The row near the top that names a column of values and one of weights."""
    for row in rows[:MOST_TITLES]:
        if len(row.text) < 2000 and _SCHEMA.columns(row.cells):
            return row
    return None


def read_items(document: Document, strides: Sequence[int] | None) -> tuple[list[Row], list[Piece]]:
    """The rows that stand outside the file's table, and a piece for each of its columns."""
    names = document.reading.column_names(_SCHEMA.columns, "value and weight")
    if not names and not header_in(document.top.rows):
        return document.table().rows, []
    if document.text.strip().count("\n") > MAX_CELLS:  # Making so many rows would take a while.
        raise document.error(f"expected a table of at most {MAX_CELLS:,} rows, found more")
    table = document.table()
    if header := header_in(table.rows):
        names = names or header.cells
    others: list[Row] = []
    items: list[Row] = []
    for row in table.rows:
        if items and re.match(r"\W*\d", row.text):  # Most rows are such, and this test is quick.
            items.append(row)
        elif row is not header:
            count = sum(map(is_whole, row.words()))
            has_begun = row.number > header.number if header else items or count > 1
            is_captioned = count == 1 and captioned(row.text, CAPTIONS)
            (items if has_begun and not is_captioned else others).append(row)
    if not items:
        raise document.error("expected a row for each item, found none")
    if not header:
        _move_benchmark_lines(items, others, len(names), document.reading)
        if strides is None and any(is_whole(row.text.strip()) for row in others):
            raise table.rows[0].error(
                f"a knapsack benchmark has no strides; add {flag('strides', [1])} for the plain "
                f"knapsack, or {flag('strides', [2, 3])} for the board puzzle"
            )
    pieces = _columns(with_index(names, items), items)
    refuse_rows_in_comments(table, items)
    return others, pieces


def refuse_headerless_table(rows: Sequence[Row]) -> None:
    """Refuse lines of numbers that look like one item each, as we cannot know their order."""
    widths = [len(row.words()) for row in rows[:6]]
    has_pairs = widths[:1] == [2] or widths[2:5] == [2, 2, 2]
    if has_pairs or widths[:1] == [3] or widths[:3] == [1, 3, 3]:
        columns = flag("columns", "value,weight" if has_pairs else "-,value,weight")
        raise rows[0].error(
            f"expected a board's four lines; if each line is an item, add {columns} "
            f"{flag('strides', [1])} or the like, for the plain knapsack"
        )


def _move_benchmark_lines(
    items: list[Row], others: list[Row], width: int, reading: Reading
) -> None:
    """Take ``n capacity`` from above the items, and a capacity or a solution from below them."""
    if len(items) < 2:
        return
    first, last = items[0], items[-1].words()
    if len(last) == 1:
        others.append(items.pop())
    elif len(last) > width and {*last} <= {"0", "1"}:
        warn_of_unused_lines([items.pop()])
    if len(first.words()) != 2:
        return
    count, capacity = first.words()
    counts_the_rest = count == str(len(items) - 1)
    has_numbers = any(not is_title(row) or captioned(row.head, CAPTIONS) for row in others)
    if reading.capacity is not None or has_numbers:
        if counts_the_rest and reading.skip is None and not others:
            raise two_readings(first, "the number of items and the capacity")
    elif counts_the_rest:
        others += [replace(items.pop(0), text=count), replace(first, text=capacity)]
    else:
        raise first.error(
            f"expected the number of items, {len(items) - 1:,}, and the capacity; if it is an "
            f"item, give {flag('capacity')}, and if the capacity is first, add "
            f"{flag('skip', first.number)} {flag('capacity', count)}"
        )


def _columns(names: list[str], rows: list[Row]) -> list[Piece]:
    """A piece for each column that holds a part of the board."""
    parts = _SCHEMA.columns(names)
    lists = [parts.index(name) for name in LISTS]
    for row in rows:
        row.cells = [cell.strip("[]'") for cell in row.cells]
        if row.width > len(names) or not all(is_whole(row.cell(at)) for at in lists):
            raise row.error(f"expected whole numbers under {', '.join(names)}; put # before a note")
    rows = _without_total(rows, lists)
    pieces: list[Piece] = []
    used = []
    for at, part in enumerate(parts):
        cells = [row.cell(at) for row in rows if row.cell(at)]
        if part in PARTS[1:] and cells:
            text = " ".join(cells if part in LISTS else set(cells))  # Rows may repeat a capacity.
            pieces.append((part, rows[0], text))
            used.append(names[at])
        elif part in _SCHEMA.known and is_running_count(sorted(sorted(cells), key=len)):
            if not is_running_count(cells):  # An item's place might be its row or its index.
                raise rows[0].error(
                    "expected an index in order; sort the rows, or delete the index"
                )
            used.append(names[at])
    warn_of_unused_columns(names, rows, used)
    return pieces


def _without_total(rows: list[Row], lists: list[int]) -> list[Row]:
    """Drop a last row that is called Total and holds the sums. Any other summary is refused."""
    *items, last = rows
    columns = [whole_numbers("an item", " ".join(row.cells[at] for row in rows)) for at in lists]

    def sums_up(at: int, count: int = 1) -> bool:
        """Whether this row, times ``count``, is the sum of those above it."""
        return all(column[at] * count == sum(column[:at]) for column in columns)

    if items and sums_up(-1) and "total" in map(phrase_of, last.cells):
        rows = items
    elif len(items) > 1:
        is_mean = sums_up(-1, len(items)) and any(len(set(column)) > 1 for column in columns)
        lacks_name = not last.first and all(row.first for row in items)
        if sums_up(-1) or is_mean or lacks_name or (len(items) > 2 and sums_up(-2)):
            raise last.error(
                "the table may end in sums or means; delete them, or if they are items, write "
                "the board as four lines"
            )
    for row in rows:
        if any(is_summary(cell) or cell.lower() in ("min", "max") for cell in row.cells):
            raise row.error(
                "expected an item, or a last row Total with the sums; delete or rename it"
            )
    return rows
