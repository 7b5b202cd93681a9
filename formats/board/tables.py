"""A board as a table with a row for each item, under a header or under ``--columns``."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.board import MAX_CELLS
from ...puzzles.errors import InputError, flag
from ..numbers import is_running_count, is_whole, whole_numbers
from ..reading import Document, Reading
from ..table import Row, warn_of_unused_columns, warn_of_unused_lines
from ..words import (
    INDEX,
    MOST_TITLES,
    captioned,
    is_summary,
    is_title,
    meaning,
    phrase_of,
    refuse_rows_in_comments,
    two_readings,
    with_index,
)

PARTS = ("cells", "capacity", "values", "weights")
LISTS = ("values", "weights")
CAPTIONS = {
    "cells": "n|size|length|count|(board|cell|item) (size|length|count)"
    "|((n|num|number) )?(cell|item)s?",
    "capacity": "c|cap|limit|(knapsack |weight |max |maximum )?capacity"
    "|max(imum)? w(eight)?|weight limit",
    "values": "v|p|vals?|(cell |item )?(value|profit|price)s?",
    "weights": "w|wts?|(cell |item )?weights?",
}
_COLUMNS = {"index": INDEX + "|cell|item|position"} | CAPTIONS


class Part(NamedTuple):
    """One of a board's four parts, as far as it has been read, and the row where it begins."""

    row: Row
    numbers: list[int]


def header_in(rows: Sequence[Row]) -> Row | None:
    """The row near the top that names a column of values and one of weights."""
    for row in rows[:MOST_TITLES]:
        if len(row.text) < 2000 and _names_both_lists(row.cells):
            return row
    return None


def read_items(
    document: Document, strides: Sequence[int] | None
) -> tuple[list[Row], dict[str, Part]]:
    """The rows that stand outside the file's table, and the parts that the table gives."""
    names, header, text = (
        document.reading.column_names(),
        header_in(document.top.rows),
        document.text,
    )
    # Making millions of rows takes a while, so they are counted first.
    lines = text.rstrip().count("\n") - text.count("\n\n") - (header.number - 1 if header else 0)
    if lines > (MAX_CELLS if names or header else 2 * MAX_CELLS + 100):
        raise InputError(f"{document.source}: expected at most {MAX_CELLS:,} cells, found more")
    table = document.table()
    rows, header = table.rows, header_in(table.rows)
    if not names and header is None:
        return rows, {}
    names = names or (header or rows[0]).cells
    document.reading.require_columns(_names_both_lists(names), "value and weight")
    others, items = list[Row](), list[Row]()
    for row in rows:
        if items and re.match(r"\W*\d", row.text):
            items.append(row)
        elif row is not header:
            count = sum(map(is_whole, row.words()))
            has_begun = row.number > header.number if header else items or count > 1
            is_captioned = count == 1 and captioned(row.text, CAPTIONS)
            (items if has_begun and not is_captioned else others).append(row)
    if not items:
        raise InputError(f"{document.source}: expected a row for each item, found none")
    parts = {} if header else _benchmark_parts(others, items, names, document.reading)
    is_counted = "cells" in parts or any(is_whole(row.text.strip()) for row in others)
    if is_counted and not header and strides is None:
        raise rows[0].error(
            f"a knapsack benchmark has no strides; add {flag('strides', [1])} for the plain "
            f"knapsack, or {flag('strides', [2, 3])} for the board puzzle"
        )
    parts |= _columns(with_index(names, items), items)
    refuse_rows_in_comments(table, items)
    return others, parts


def refuse_headerless_table(rows: Sequence[Row]) -> None:
    """Refuse lines of numbers that look like one item each, as we cannot know their order."""
    widths = [len(row.words()) for row in rows[:6]]
    has_pairs = widths[:1] == [2] or (len(widths) > 4 and {*widths[2:]} == {2})
    if has_pairs or widths[:1] == [3] or widths[:3] == [1, 3, 3]:
        columns = flag("columns", "value,weight" if has_pairs else "-,value,weight")
        advice = f"if each line is an item, add {columns} {flag('strides', [1])} or the like"
        raise rows[0].refusal("a board's four lines", f"{advice}, for the plain knapsack")


def _names_both_lists(names: Sequence[str]) -> bool:
    """Whether a header has the values and the weights, once each."""
    parts = [meaning(name, _COLUMNS) for name in names[:100]]
    return parts.count("values") == parts.count("weights") == 1


def _benchmark_parts(
    others: list[Row], items: list[Row], names: list[str], reading: Reading
) -> dict[str, Part]:
    """Take ``n capacity`` from above the items, and a capacity or a solution from below them."""
    first, last = items[0], items[-1].words()
    if len(last) == 1 < len(items):
        others.append(items.pop())
    elif len(last) > len(names) and {*last} <= {"0", "1"} and len(items) > 1:
        warn_of_unused_lines([items.pop()])
    if len(first.words()) != 2 or len(items) < 2:
        return {}
    with first.blamed():
        count, capacity = whole_numbers("the first line", first.text)
    has_capacity = reading.capacity is not None or not all(map(is_title, others))
    if has_capacity or any(captioned(row.head, CAPTIONS) for row in others):
        if count == len(items) - 1 and reading.skip is None and not others:
            raise two_readings(first, "the number of items and the capacity")
        return {}
    del items[0]
    if count != len(items):
        advice = f"if it is an item, give {flag('capacity')}"
        if capacity == len(items):
            advice = f"if the capacity is first, add {flag('skip', first.number)} "
            advice += flag("capacity", count)
        raise first.refusal(f"the number of items, {len(items):,}, and the capacity", advice)
    return {"cells": Part(first, [count]), "capacity": Part(first, [capacity])}


def _columns(names: list[str], rows: list[Row]) -> dict[str, Part]:
    """The parts in the columns that we know."""
    parts = [meaning(name, _COLUMNS) for name in names]
    lists = [parts.index(name) for name in LISTS]
    for row in rows:
        row.cells = [cell.strip("[]'") for cell in row.cells]
        if len(row.cells) > len(names) or not all(is_whole(row.cell(at)) for at in lists):
            expected = f"an item under {', '.join(names)}, with whole numbers"
            raise row.refusal(expected, "put # before a note")
    if _ends_in_total(rows, lists):
        rows = rows[:-1]
    columns = {}
    used = set()
    for at, part in enumerate(parts):
        cells = [row.cell(at) for row in rows if row.cell(at)]
        if part in ("index", "cells") and cells and _counts_the_rows(rows[0], cells):
            used.add(at)
        elif part in PARTS and cells:
            if part not in LISTS:
                cells = list(set(cells))  # One number, which each row may repeat.
            with rows[0].blamed():
                columns[part] = Part(rows[0], whole_numbers(f"the {part}", " ".join(cells)))
            used.add(at)
    warn_of_unused_columns(names, rows, used)
    return columns


def _counts_the_rows(first: Row, cells: list[str]) -> bool:
    """An item's place is its row, so an index in another order gives a second reading."""
    in_order = sorted(cells, key=lambda cell: (len(cell), cell))
    if is_running_count(in_order) and in_order != cells:
        raise first.refusal("an index that counts the rows", "sort them, or delete the index")
    return is_running_count(cells)


def _ends_in_total(rows: list[Row], lists: list[int]) -> bool:
    """Whether the last row is called Total and holds the sums. Any other summary is refused."""
    *items, last = rows
    with last.blamed():
        numbers = [
            whole_numbers("an item", " ".join(row.cells[at] for row in rows)) for at in lists
        ]
    # The sums may stand last, or above the means.
    sums_at = [at for at in range(1, len(rows))[-2:] if all(c[at] == sum(c[:at]) for c in numbers)]
    is_total = len(items) in sums_at and any(phrase_of(cell) == "total" for cell in last.cells)
    for row in items if is_total else rows:
        if any(is_summary(cell) or cell.lower() in ("min", "max") for cell in row.cells):
            raise row.refusal("an item, or a last row Total with the sums", "delete or rename it")
    is_mean = all(column[-1] * len(items) == sum(column[:-1]) for column in numbers)
    is_mean = is_mean and any(len(set(column)) > 1 for column in numbers)
    lacks_name = not last.cells[0] and all(row.cells[0] for row in items)
    if not is_total and (max(sums_at, default=0) > 1 or (items[1:] and (is_mean or lacks_name))):
        advice = "delete them, or if they are items, write the values and weights as two lists"
        raise last.error(f"the table may end in sums or means; {advice}")
    return is_total
