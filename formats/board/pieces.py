"""Find a board file's numbers, with the caption or header that says what they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...puzzles.errors import warnings_to
from ..captions import captioned, has_words, header_names
from ..numbers import is_whole
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from .tables import CAPTIONS, PARTS, Piece, parts_named, rows_of_table, stated_header, table_pieces

_UNKNOWN_CAPTION = re.compile(r"\D+[:=][\s\[]*-?\d+([\s,;]+-?\d+)+[\s\],;]*")  # forbidden: 1 3


def looks_like_a_board(document: Document) -> bool:
    """Whether the top of a file names a board's parts, or begins with a number or two alone."""
    top = replace(document, text=document.text[:10_000])
    with warnings_to(lambda _: None), open_sheet(top) as sheet:
        rows = sheet.rows[:40]
    named = set(parts_named(document.reading.column_names()))
    for row in filter(has_words, rows):
        named.update(parts_named(header_names(row.head)), dict(captioned(row.head, CAPTIONS)))
    first = next((row.words() for row in rows if not has_words(row)), [])
    is_count = len(first) in (1, 2) and len(first[0]) <= 8
    return "weights" in named or "capacity" in named or is_count


def pieces_of(sheet: Sheet) -> tuple[list[str], list[Piece]]:
    """The order of the parts that have no caption, and all the file's numbers."""
    order, pieces, rows = list(PARTS), list[Piece](), sheet.rows
    stated, at = sheet.reading.column_names(), 0
    while at < len(rows):
        row, at = rows[at], at + 1
        if named := parts_named(names := header_names(row.head)):
            table = rows_of_table(names, rows[at:])
            if stated:
                continue  # The flag overrules the header.
            if table:
                pieces += table_pieces(names, table)
            else:  # The header only lists the order of the lines.
                listed = iter(named)
                order = [next(listed) if part in named else part for part in order]
            row.claim()
            at += len(table)
        elif stated and _is_item(row, stated) and (table := rows_of_table(stated, rows[at - 1 :])):
            pieces += _stated_table(sheet, stated_header(stated), table, has_head=bool(pieces))
            at += len(table) - 1
        else:
            pieces += _line_pieces(row, follows_numbers=bool(pieces and pieces[-1].numbers))
    if stated and not any(row.used_columns for row in rows):
        stated_header(stated)
        sheet.reading.refuse("a board with no table of items", "columns")
    return order, pieces


def _line_pieces(row: Row, follows_numbers: bool) -> list[Piece]:
    """The numbers on a line. A title has none, and stays unclaimed."""
    words = row.words()
    if not has_words(row) and (len(words) > 100 or not re.search(r"[^\W\d_]", row.text)):
        pieces = [Piece(None, row, row.text)]
    elif found := captioned(row.text, CAPTIONS):
        pieces = [Piece(_part(name, row, numbers), row, numbers) for name, numbers in found]
    elif has_words(row) and not follows_numbers and not _holds_data(row):
        return []
    elif re.match(r"\W*[^\W\d]", row.head):
        raise row.refusal(
            "numbers, or a caption such as capacity, values or weights",
            "put # before a note, or pass over the first lines with --skip",
        )
    else:
        pieces = [Piece(None, row, row.text)]  # The reader of numbers will name any stray word.
    row.claim()
    return pieces


def _part(name: str, row: Row, numbers: str) -> str:
    """Textbooks write W for the capacity, and w for the weights."""
    is_single = len(re.findall(r"\d+", numbers[:100])) == 1
    is_capital = name == "weights" and is_single and re.search(r"\bW\b", row.text)
    return "capacity" if is_capital else name


def _holds_data(row: Row) -> bool:
    """A title may name a course or a date, but is not mostly numbers, or a list of them."""
    words = row.words()
    numbers = sum(map(is_whole, words))
    return numbers > max(2, len(words) / 2) or _UNKNOWN_CAPTION.fullmatch(row.head) is not None


def _is_item(row: Row, names: Sequence[str]) -> bool:
    """Whether a table without a header may begin here."""
    words = row.words()
    return sum(map(is_whole, words)) > 1 and (len(words) == len(names) or not has_words(row))


def _stated_table(
    sheet: Sheet, names: Sequence[str], rows: list[Row], has_head: bool
) -> Iterator[Piece]:
    """A table under ``--columns``. Benchmarks put n and the capacity above or around it."""
    first, last, reading = rows[0], rows[-1], sheet.reading
    has_capacity = has_head or reading.capacity is not None or "capacity" in parts_named(names)
    counts_the_rest = len(first.words()) == 2 and first.words()[0] == str(len(rows) - 1)
    if len(first.words()) == 2 and (len(names) > 2 or not has_capacity):
        first.claim()
        yield Piece("cells", first, first.words()[0])
        yield Piece("capacity", first, first.words()[1])
        rows = rows[1:]
    elif counts_the_rest and not has_head and reading.skip is None:
        raise first.refusal(
            "an item, or n and the capacity",
            "it reads both ways, so add --skip 1 if it is no item, or --skip 0 if it is one",
        )
    if len(rows) > 1 and len(last.text.split()) == 1 and is_whole(last.text.strip()):
        last.claim()
        yield Piece("capacity", last, last.text)
        rows = rows[:-1]
    elif len(rows) > 2 and len(last.text.split()) == len(rows) - 1 > len(names):
        rows = rows[:-1]  # Some benchmarks end with a solution, which is a 0 or 1 for each item.
    yield from table_pieces(names, rows)
