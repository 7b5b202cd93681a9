"""A board as a table with a row for each item, under a header or under ``--columns``."""

from collections.abc import Sequence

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
    meaning,
    phrase_of,
    refuse_rows_in_comments,
    with_index,
)

Columns = dict[str, tuple[Row, list[int]]]  # A part of the board: its first row, and its numbers.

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
_PLAIN_KNAPSACK = "for the plain knapsack"


def header_in(rows: Sequence[Row]) -> Row | None:
    """The row near the top that names a column of values and one of weights."""
    for row in rows[:MOST_TITLES]:
        if len(row.text) < 2000 and _names_both_lists(row.cells):
            return row
    return None


def read_items(document: Document, strides: Sequence[int] | None) -> tuple[list[Row], Columns]:
    """The rows that stand outside the file's table, and the parts that the table gives."""
    names, header = document.reading.column_names(), header_in(document.top.rows)
    if (names or header) and _has_too_many_rows(document.text):
        raise InputError(f"{document.source}: expected at most {MAX_CELLS:,} cells, found more")
    table = document.table()
    rows, header = table.rows, header_in(table.rows)
    if not names and header is None:
        return rows, {}
    if names and not _names_both_lists(names):
        raise InputError(f"{flag('columns')}: expected value and weight, found {','.join(names)}")
    if header:
        first = rows.index(header) + 1
    else:
        first = next((at for at, row in enumerate(rows) if _count_numbers(row) > 1), len(rows))
    others = [row for row in rows[:first] if row is not header]
    items = []
    for row in rows[first:]:
        is_caption = not row.text[0].isdigit() and captioned(row.text, CAPTIONS)
        (others if is_caption and _count_numbers(row) == 1 else items).append(row)
    if not items:
        raise InputError(f"{document.source}: expected a row for each item, found none")
    columns: Columns = {}
    if header is None:
        columns = _benchmark_parts(others, items, names, document.reading)
        is_counted = "cells" in columns or any(is_whole(row.text.strip()) for row in others)
        if is_counted and strides is None:
            raise rows[0].error(
                "this is the form of a knapsack benchmark, which has no strides; add "
                f"{_strides(1)} {_PLAIN_KNAPSACK}, or {_strides(2, 3)} for the board puzzle"
            )
    columns |= _columns(with_index(names or (header or items[0]).cells, items), items)
    refuse_rows_in_comments(table, items)
    return others, columns


def refuse_headerless_table(rows: Sequence[Row]) -> None:
    """Refuse lines of numbers that look like one item each, as we cannot know their order."""
    widths = [len(row.words()) for row in rows[:6]]
    if widths[:1] == [2] or (len(widths) > 4 and {*widths[2:]} == {2}):
        names = "value,weight"
    elif widths[:3] == [1, 3, 3]:
        names = "-,value,weight"
    else:
        return
    advice = f"if each line is an item, name its columns, as in {flag('columns', names)}"
    raise rows[0].refusal("a board's four lines", f"{advice} {_strides(1)} {_PLAIN_KNAPSACK}")


def _strides(*strides: int) -> str:
    """The setting of these strides, for a message."""
    in_python = flag("strides", list(strides))
    return flag("strides", ",".join(map(str, strides))) if "--" in in_python else in_python


def _names_both_lists(names: Sequence[str]) -> bool:
    """Whether a header has the values and the weights, once each."""
    parts = [meaning(name, _COLUMNS) for name in names[:100]]
    return parts.count("values") == parts.count("weights") == 1


def _count_numbers(row: Row) -> int:
    """How many whole numbers a row has."""
    return sum(map(is_whole, row.words()))


def _has_too_many_rows(text: str) -> bool:
    """Whether a table is past the limit, without the time that making its rows would take."""
    return text.strip().count("\n") - text.count("\n\n") > MAX_CELLS


def _benchmark_parts(
    others: list[Row], items: list[Row], names: list[str], reading: Reading
) -> Columns:
    """Take ``n capacity`` from above the items, and a capacity or a solution from below them."""
    parts: Columns = {}
    first, last = items[0], items[-1]
    if len(items) > 1 and len(last.words()) == 1:
        parts["capacity"] = last, _numbers_in(items.pop())
    elif len(last.words()) > len(names) and {*last.words()} <= {"0", "1"}:
        warn_of_unused_lines([items.pop()])
    if len(first.words()) != 2 or len(items) < 2:
        return parts
    count, capacity = _numbers_in(first)
    has_capacity = parts or reading.capacity is not None or any(map(_count_numbers, others))
    if len(names) == 2 and has_capacity:
        if count == len(items) - 1 and reading.skip is None and not others:
            advice = f"add {flag('skip', first.number)} if it is n and the capacity"
            raise first.error(f"this reads two ways, so {advice}, or {flag('skip', 0)} if an item")
        return parts
    items.pop(0)
    if count != len(items):
        advice = f"give the capacity with {flag('capacity')} if this is an item"
        if capacity == len(items):
            advice = f"if the capacity is first, add {flag('skip', first.number)} "
            advice += flag("capacity", count)
        raise first.refusal(f"the number of items, {len(items):,}, and the capacity", advice)
    return {"cells": (first, [count]), "capacity": (first, [capacity])}


def _numbers_in(row: Row) -> list[int]:
    """The numbers on a benchmark's first or last line."""
    with row.blamed():
        return whole_numbers("the size or the capacity", row.text)


def _columns(names: list[str], rows: list[Row]) -> Columns:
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
    columns: Columns = {}
    used = set()
    for at, part in enumerate(parts):
        cells = [row.cell(at) for row in rows if row.cell(at)]
        if part in ("index", "cells") and cells and _counts_the_rows(rows[0], cells):
            used.add(at)
        elif part in PARTS and cells:
            if part not in LISTS:
                cells = list(set(cells))  # One number, which each row may repeat.
            with rows[0].blamed():
                columns[part] = rows[0], whole_numbers(f"the {part}", " ".join(cells))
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
    adds_up = all(column[-1] == sum(column[:-1]) for column in numbers)
    is_total = adds_up and any(phrase_of(cell) == "total" for cell in last.cells)
    for row in items if is_total else rows:
        if any(map(is_summary, row.cells)):
            raise row.refusal("an item, or a last row Total with the sums", "delete this row")
    is_numbered = 0 not in lists and is_running_count([row.cells[0] for row in rows])
    lacks_name = not last.cells[0] and all(row.cells[0] for row in items)
    if len(items) > 1 and (adds_up or lacks_name) and not (is_total or is_numbered):
        advice = "delete it if it holds sums or means, or else number the items in a first column"
        raise last.error(f"this row reads two ways, so {advice}")
    return is_total
