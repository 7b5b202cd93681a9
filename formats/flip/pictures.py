"""Boards drawn as rows of 0 and 1: typed, saved from a spreadsheet, or printed as nested lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ...puzzles.bits import is_bits
from ...puzzles.flip import row_name
from ...puzzles.lights import MAX_SIDE
from ..captions import has_words
from ..numbers import is_running_count
from ..sheet import Row, Sheet
from ..text import SEPARATORS

_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_NEXT_BOARD = re.compile(r"(?<=[\])}])\s*[\])}][\s,]*[\[({]\s*(?=[\[({])")
_EMPTY_FIRST_CELL = re.compile(r'("")?[,;\t]')
_ROW_ENDS = re.compile(r"(?<=[01]{2})[\"']\s*,\s*[\"'](?=[01]{2})|/")
_WRITE_WHITE = "one is empty, so write 0 for white"


def tokens_of(row: Row) -> str:
    """The row without its separators."""
    return "".join(row.text.translate(SEPARATORS).split())


def without_size(rows: list[Row]) -> list[Row]:
    """The rows under a first line such as ``3`` or ``3 4``, if they have that size."""
    top, *below = rows
    sides = top.words()
    if not below or len(sides) > 2 or not all(is_bits(tokens_of(row)) for row in below):
        return rows
    width = len(tokens_of(below[0]))
    # In a sheet, "1,1" above "1," is a row of tokens, and not the size 1 x 1.
    fits = len(tokens_of(top)) == width or ({*sides} == {"1"} and re.search("[,;]", below[0].text))
    is_size = sorted([sides[0], sides[-1]]) == sorted(map(str, (len(below), width)))
    if not is_size or (fits and is_bits(tokens_of(top))):
        return rows
    top.claim()
    return below


def without_labels(rows: list[Row]) -> list[Row]:
    """The tokens under a line that numbers or names the columns, as pandas and R write one."""
    top, *below = rows
    names = top.words()
    if len(below) < 2 or len(names) < 2 or len(below[0].words()) - len(names) not in (0, 1):
        return rows
    table = [row.text.translate(SEPARATORS).split() for row in below]
    labels = [cells[0] for cells in table]
    if {*map(len, table)} == {len(names)}:  # Only the columns have labels.
        is_labelled = len(names) > 2 and is_running_count(names)
    else:
        table = [cells[1:] for cells in table]
        has_corner = _EMPTY_FIRST_CELL.match(top.text) and not _EMPTY_FIRST_CELL.match(
            below[0].text
        )
        could_be_tokens = is_bits("".join(labels)) or is_bits("".join(names))
        named = _counts(names) or (bool(has_corner) and not is_bits("".join(names)))
        is_labelled = named and _counts(labels) and (bool(has_corner) or not could_be_tokens)
    if not is_labelled or not all(len(row) == len(names) and {*row} <= {"0", "1"} for row in table):
        return rows
    top.claim()
    for row, cells in zip(below, table, strict=True):
        row.text = " ".join(cells)
    return below


def pictures_in(sheet: Sheet, rows: list[Row]) -> Iterator[list[str]]:
    """The boards in a run of lines that has no blank one. Usually it is a single board."""
    for drawn in _split_at_comments(sheet, rows):
        for board in _split_at_brackets(drawn):
            _refuse_empty_cells(board)
            yield _picture(board)
    for row in rows:
        row.claim()


def doubt_empty_cells(sheet: Sheet) -> None:
    """In a spreadsheet that has no 0, the empty cells around the tokens may be white tokens."""
    if any("[" in row.text or ("0" in row.text and not has_words(row)) for row in sheet.lines):
        return
    rows = [row for row in sheet.lines if re.fullmatch(r"[1\s]*+[,;][1\s,;]*", row.text)]
    cells = [re.split("[,;]", row.text) for row in rows]
    padded = [row for row, own in zip(rows, cells, strict=True) if not all(map(str.strip, own))]
    if padded and {*map(len, cells)} == {len(rows)}:  # With them, the board would be square.
        raise padded[0].refusal("0 or 1 in every cell", _WRITE_WHITE)
    for row in padded:
        sheet.doubt(row, "empty cells are taken for a margin, and not for white tokens")


def doubt_empty_rows(sheet: Sheet) -> None:
    """A sheet's empty row ends a board. Below one that is not square, it may be white tokens."""
    runs = [list(run) for _, run in groupby(sheet.lines, lambda row: row.is_blank)]
    for above, gap, below in zip(runs, runs[1:], runs[2:], strict=False):
        if gap[0].is_blank and re.search("[,;]", gap[0].text):
            drawn = [tokens for tokens in map(tokens_of, [*above, below[0]]) if is_bits(tokens)]
            widths = {*map(len, drawn)}
            if len(drawn) > 1 and len(widths) == 1 and len(drawn) - 1 not in widths:
                sheet.doubt(gap[0], "an empty row ends a board, so write 0 for white tokens")


def _counts(labels: Sequence[str]) -> bool:
    """Whether the labels run 0, 1, 2 or 1, 2, 3 or A, B, C."""
    return is_running_count(labels) or labels == [*map(row_name, range(len(labels)))]


def _split_at_comments(sheet: Sheet, rows: list[Row]) -> list[list[Row]]:
    """A comment between rows begins a new board if all the parts are square. Else it is a note."""
    starts = [at for at, row in enumerate(rows) if at and row.above]
    parts = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
    all_square = all(len(part) == len(tokens_of(part[0])) > 1 for part in parts)
    reading = "begins a new board" if all_square else "is a note, and the same board goes on"
    for at in starts:
        sheet.doubt(rows[at], f"a comment between rows {reading} (a blank line always ends one)")
    return parts if all_square else [rows]


def _split_at_brackets(rows: list[Row]) -> Iterator[list[Row]]:
    """In nested lists the brackets make the rows, wherever the lines break."""
    first = rows[0]
    if not re.match(r"\s*[\[({]", first.text):
        yield _split_one_line(first) if len(rows) == 1 else rows
        return
    boards = _NEXT_BOARD.split("\n".join(row.text for row in rows))
    for board in boards:
        lists = _INNERMOST.findall(board)
        if len(lists) > 1 and not re.search(r"\w", _INNERMOST.sub("", board)):
            places = rows if len(lists) == len(rows) else [first] * len(lists)
            yield [replace(row, text=text) for row, text in zip(places, lists, strict=True)]
        elif len(boards) == 1:
            yield [part for row in rows for part in _split_one_line(row)]
        else:
            raise first.refusal("boards of two rows or more, each a list of 0 and 1")


def _split_one_line(row: Row) -> list[Row]:
    """The rows of ``["10", "01"]``, ``10/01`` or ``[1 0; 0 1]``."""
    texts = _ROW_ENDS.split(row.text)
    if len(texts) == 1 and re.search(r"[01][ ,]+[01]\s*[;|]\s*[01]", row.text):
        texts = re.split("[;|]", row.text)
    return [part for text in texts if not (part := replace(row, text=text)).is_blank]


def _refuse_empty_cells(rows: Sequence[Row]) -> None:
    """An empty cell between tokens, or before only some rows, must not close up."""
    all_black, margins = not any("0" in row.text for row in rows), set()
    marks = ";,|\t" if all_black else ";,|"  # Where 0 is written, tabs may only line things up.
    for row in rows:
        mark = next((mark for mark in marks if mark in row.text), None)
        cells = [cell.strip(" \t\"'[]()") for cell in row.text.split(mark)] if mark else ["1"]
        filled = [at for at, cell in enumerate(cells) if cell] or [0]
        indent = len(row.text) - len(row.text.lstrip(" [(")) if all_black and not mark else 0
        margins.add(filled[0] + indent)
        if filled[-1] - filled[0] >= len(filled) or len(margins) > 1:
            raise row.refusal("0 or 1 in every cell", _WRITE_WHITE)


def _picture(rows: Sequence[Row]) -> list[str]:
    """The tokens of each row, which must all be equally long."""
    picture: list[str] = []
    for row in rows:
        tokens = tokens_of(row)
        if not is_bits(tokens):
            raise row.refusal("a row of 0 and 1")
        if picture and len(tokens) != len(picture[0]):
            expected = f"{len(picture[0])} tokens, as on line {rows[0].number}"
            raise row.error(f"expected {expected}, found {len(tokens)}")
        if len(tokens) > MAX_SIDE or len(picture) == MAX_SIDE:
            raise row.error(f"expected at most {MAX_SIDE:,} rows and columns, found more")
        picture.append(tokens)
    groups = rows[0].words()
    if len(groups) > 1 and {*map(len, groups)} == {len(groups)} and len(picture) != len(picture[0]):
        advice = "it may be a whole board, so put each row on a line, without gaps"
        raise rows[0].refusal("one row", advice)
    return picture
