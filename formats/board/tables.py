"""A board as a table, with a row for each item."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...puzzles.errors import InputError
from ..captions import INDEX, captioned, is_total, meaning
from ..cells import RULER, cell_at, column, split_cells
from ..numbers import is_running_count, is_whole
from ..sheet import Row

PARTS = ("cells", "capacity", "values", "weights")
LISTS = ("values", "weights")
CAPTIONS = {
    "cells": "n|size|length|count|(board|cell|item) (size|length|count)"
    "|((n|num|number) )?(cell|item)s?",
    "capacity": "c|cap|limit|(knapsack |weight |max |maximum )?capacity"
    "|max(imum)? w(eight)?|weight limit",
    "values": "v|p|vals?|(cell |item )?(value|profit|price)s?",
    "weights": "w|wts?|(cell |item )?weights?",
    "strides": "strides?",
}
_COLUMNS = {"index": INDEX + "|cell|item|position"} | CAPTIONS


class Piece(NamedTuple):
    """Some of a file's numbers, and the part that a caption or header gives them to."""

    part: str | None
    row: Row
    numbers: str


def parts_named(names: Sequence[str]) -> list[str]:
    """The parts of a board that a header names, if it names two or more, and each once."""
    parts = [part for name in names if (part := meaning(name, _COLUMNS)) in PARTS]
    return [part for part in parts if part] if len(set(parts)) == len(parts) > 1 else []


def stated_header(names: Sequence[str]) -> Sequence[str]:
    """The names in ``--columns``, which must have those of both lists."""
    if not set(LISTS) <= set(parts_named(names)):
        raise InputError(f"--columns: expected value and weight, found {','.join(names)}")
    return names


def rows_of_table(names: Sequence[str], below: Sequence[Row]) -> list[Row]:
    """The rows under a header, up to the next caption. An item may be called c or w, though."""
    if not set(LISTS) & set(parts_named(names)):
        below = below[:1]  # Only the number of cells and the capacity.
    lists = [at for at, name in enumerate(names) if meaning(name, _COLUMNS) in LISTS]
    rows = []
    for row in below:
        if not row.head[:1].isdigit() and captioned(row.head, CAPTIONS):
            split_cells([row])
            if len(lists) < 2 or not all(is_whole(cell_at(row, at)) for at in lists):
                break
        rows.append(row)
    first = next((row.words() for row in rows if not RULER.fullmatch(row.head)), [])
    least_numbers = 2 if "cells" in parts_named(names) else 1  # Such a header may be a title.
    return rows if len(first) > 1 and sum(map(is_whole, first)) >= least_numbers else []


def table_pieces(names: Sequence[str], rows: Sequence[Row]) -> Iterator[Piece]:
    """The numbers in each column that we know. The other columns are left unclaimed."""
    rows = split_cells(rows)
    if all(len(row.cells) == len(names) + 1 for row in rows):
        names = ["", *names]  # R and printed data frames have no header above the index.
    parts = [meaning(name, _COLUMNS) for name in names]
    for row in rows:
        row.cells = [cell.strip("[]()'") for cell in row.cells]
        if len(row.cells) > len(names):
            raise row.refusal(f"{len(names)} cells, one for each of {', '.join(names)}")
    rows = _without_totals(rows, [at for at, part in enumerate(parts) if part in LISTS])
    used = set()
    for at, part in enumerate(parts if rows else ()):
        cells = column(rows, at)
        if part in LISTS:
            if slip := next((row for row in rows if not is_whole(cell_at(row, at))), None):
                raise slip.refusal(f"a whole number among the {part} in each row")
            yield Piece(part, rows[0], " ".join(cells))
        elif part == "index" or (part == "cells" and len(rows) > 1 and is_running_count(cells)):
            if not _counts_the_rows(rows[0], cells):
                continue
        elif part is None:
            continue
        elif len(set(cells)) == 1:
            yield Piece(part, rows[0], cells[0])
        else:
            raise rows[0].refusal(f"the same number all down the column {names[at]}")
        used.add(at)
    for row in rows:
        row.claim(used, names)


def _counts_the_rows(first: Row, cells: Sequence[str]) -> bool:
    """An item's place is its row, so an index that says otherwise gives a second reading."""
    in_order = sorted(cells, key=lambda cell: (len(cell), cell))
    if is_running_count(in_order) and in_order != cells:
        raise first.refusal("an index that counts the rows", "sort them, or delete the index")
    return is_running_count(cells)


def _without_totals(rows: list[Row], lists: Sequence[int]) -> list[Row]:
    """The row of sums under a table is no item."""
    if len(rows) < 2:
        return rows
    *items, last = rows
    labels = [cell_at(last, at) for at in range(len(items[0].cells)) if at not in lists]
    is_named, is_bare = any(map(is_total, labels)), bool(labels) and not any(labels)
    if not (is_named or is_bare) or not all(is_whole(cell_at(r, c)) for r in rows for c in lists):
        return rows
    adds_up = all(Decimal(last.cells[at]) == sum(map(Decimal, column(items, at))) for at in lists)
    if is_named and not adds_up:
        raise last.refusal("the sums of the rows above", "correct this row or delete it")
    if is_bare and adds_up:
        raise last.refusal("an item with a name", "if these are sums, write Total before them")
    return items if is_named else rows
