"""Boards drawn as rows of 0 and 1: typed, saved from a spreadsheet, or printed as nested lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...puzzles.bits import is_bits
from ...puzzles.flip import row_name
from ...puzzles.lights import MAX_SIDE
from ..fields import delimiter_of
from ..tables import is_running_count
from ..text import Line

_ASSIGNMENT = re.compile(r"^\s*(\w+\s*=\s*)?((np\.|numpy\.)?array\()?(?=\s*[\[({])")
_FLOAT_TAIL = re.compile(r"(?<=\b[01])(\.0*([eE]\+00)?|[eE]\+00)(?![\d.])")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_NEXT_BOARD = re.compile(r"(?<=[\])}])\s*[\])}][\s,]*[\[({]\s*(?=[\[({])")
_EMPTY_FIRST_CELL = re.compile(r'("")?[,;\t]')
_ROW_ENDS = re.compile(r"(?<=[01]{2})[\"']\s*,\s*[\"'](?=[01]{2})|/")


def bare(line: Line) -> Line:
    """The line without the ``board = np.array(`` before a list, and with 1 for 1.0."""
    text = _ASSIGNMENT.sub("", line.text, count=1)
    return replace(line, text=_FLOAT_TAIL.sub("", text) if "." in text or "+" in text else text)


def with_brackets_joined(lines: Iterable[Line]) -> list[Line]:
    """A line of brackets alone joins its row. Indented JSON would otherwise fall apart there."""
    joined: list[Line] = []
    opening = ""
    for line in lines:
        if line.is_blank and re.search(r"[\[({]", line.text):
            opening += line.text.strip()
        elif line.is_blank and re.search(r"[\])}]", line.text) and joined:
            joined[-1] = replace(joined[-1], text=joined[-1].text + line.text.strip())
        else:
            joined.append(replace(line, text=opening + line.text) if opening else line)
            opening = ""
    return joined


def tokens_of(line: Line) -> str:
    return "".join(line.fields())


def is_size_of(line: Line, rows: Sequence[Line]) -> bool:
    """Whether the line is ``3`` or ``3 4``, and the rows below it have that size."""
    fields = line.start().fields()
    if not rows or len(fields) > 2:
        return False
    # In a sheet, "1,1" above "1," is a row of tokens, and not the size 1 x 1.
    fits_as_a_row = len(tokens_of(line)) == len(tokens_of(rows[0])) or (
        {*fields} == {"1"} and delimiter_of(rows[0])
    )
    if fits_as_a_row and is_bits(tokens_of(line)):
        return False
    return sorted([fields[0], fields[-1]]) == sorted(map(str, (len(rows), len(tokens_of(rows[0])))))


def without_labels(lines: list[Line]) -> list[Line]:
    """The rows under a line that numbers or names the columns, as pandas and R write one."""
    top, *rows = lines
    names = top.start().fields()
    if len(rows) < 2 or len(names) < 2 or len(rows[0].start().fields()) - len(names) not in (0, 1):
        return lines
    table = [row.fields() for row in rows]
    if {len(cells) for cells in table} == {len(names)}:
        is_numbered = len(names) > 2 and is_running_count(names)
        return rows if is_numbered and all(is_bits("".join(row)) for row in table) else lines
    labels = [cells[0] for cells in table]
    counted = is_running_count(labels) or labels == [*map(row_name, range(len(rows)))]
    has_corner = _EMPTY_FIRST_CELL.match(top.text) and not _EMPTY_FIRST_CELL.match(rows[0].text)
    # Only the names of columns tell a label from the n of a puzzle line.
    in_order = is_running_count(names) or names == [*map(row_name, range(len(names)))]
    named = in_order or (has_corner and not is_bits("".join(names)))
    only_tokens = all(
        len(cells) == len(names) + 1 and {*cells[1:]} <= {"0", "1"} for cells in table
    )
    could_be_tokens = is_bits("".join(labels)) or is_bits("".join(names))
    if not (named and counted and only_tokens) or (could_be_tokens and not has_corner):
        return lines
    return [replace(row, text=" ".join(cells[1:])) for row, cells in zip(rows, table, strict=True)]


def pictures_in(lines: Sequence[Line]) -> Iterator[list[str]]:
    """The boards in a run of lines that has no blank one. Usually it is a single board."""
    for drawn in _split_at_comments(lines):
        for rows in _split_at_brackets(drawn):
            _refuse_empty_cells(rows)
            yield _picture(rows)


def _split_at_comments(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """A comment between rows may be a note inside a board, or the name of the next one."""
    starts = [0, *(at for at, line in enumerate(lines) if at and line.above)]
    if len(starts) == 1:
        return [lines]
    parts = [lines[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]

    def is_square(rows: Sequence[Line]) -> bool:
        return len(rows) == len(tokens_of(rows[0])) > 1

    if all(map(is_square, parts)):
        return parts
    heights, each_is_named = {len(part) for part in parts}, bool(lines[0].above)
    if 1 in heights:  # A single row is a board only among other single rows, all with names.
        may_be_boards = each_is_named and heights == {1} and not is_square(lines)
    else:
        alike = len(heights) == 1 or any(map(is_square, parts))
        may_be_boards = each_is_named or (alike and not is_square(lines))
    if not may_be_boards or all(re.search(r"\brow", part[0].above, re.I) for part in parts[1:]):
        return [lines]
    raise parts[1][0].refusal(
        "a blank line before a new board",
        "the comment above it may or may not begin one, so add a blank line or move the comment",
    )


def _split_at_brackets(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """In nested lists the brackets make the rows, wherever the lines break."""
    first = lines[0]
    if not re.match(r"\s*[\[({]", first.text):
        yield _split_one_line(first) if len(lines) == 1 else lines
        return
    for board in _NEXT_BOARD.split("\n".join(line.text for line in lines)):
        lists = _INNERMOST.findall(board)
        if len(lists) < 2 or re.search(r"\w", _INNERMOST.sub("", board)):
            if "\n".join(line.text for line in lines) != board:
                raise first.refusal("boards of two rows or more, each a list of 0 and 1")
            yield [row for line in lines for row in _split_one_line(line)]
        elif len(lists) == len(lines):
            yield [replace(line, text=row) for line, row in zip(lines, lists, strict=True)]
        else:
            yield [replace(first, text=row) for row in lists]


def _split_one_line(line: Line) -> list[Line]:
    """The rows of ``["10", "01"]``, ``10/01`` or ``[1 0; 0 1]``."""
    rows = _ROW_ENDS.split(line.text)
    if len(rows) == 1 and re.search(r"[01][ ,]+[01]\s*[;|]\s*[01]", line.text):
        rows = re.split("[;|]", line.text)
    return [row for text in rows if not (row := replace(line, text=text)).is_blank]


def _refuse_empty_cells(rows: Sequence[Line]) -> None:
    """A spreadsheet's empty cell may be a white token, and must not close up."""
    margins = set()
    all_black = not any("0" in row.text for row in rows)
    widths = {len(tokens_of(row)) for row in rows} if all_black else set()
    for row in rows:
        mark = delimiter_of(row)
        cells = [cell.strip(" \t\"'[]()") for cell in row.text.split(mark)] if mark else ["1"]
        filled = [at for at, cell in enumerate(cells) if cell] or [0]
        indent = len(row.text) - len(row.text.lstrip(" [(")) if all_black and not mark else 0
        margins.add(filled[0] + indent)
        gap = filled[-1] - filled[0] >= len(filled)
        # With no 0 to show how white is written, empty cells around the tokens may be white too.
        # They are only padding around a square, or after full rows if they complete no square.
        padded = all_black and mark in (",", ";") and len(cells) > len(filled)
        trailing = len(widths) == 1 and filled[0] == 0 and len(cells) != len(rows)
        may_be_white = padded and not (widths == {len(rows)} != {1} or trailing)
        if gap or may_be_white or len(margins) > 1:
            raise row.refusal("0 or 1 in every cell", "one is empty, so write 0 for white")


def _picture(lines: Sequence[Line]) -> list[str]:
    rows: list[str] = []
    for line in lines:
        row = tokens_of(line)
        if not is_bits(row):
            raise line.refusal("a row of 0 and 1")
        if rows and len(row) != len(rows[0]):
            raise line.error(
                f"expected {len(rows[0])} tokens, as on line {lines[0].number}, found {len(row)}"
            )
        if len(row) > MAX_SIDE or len(rows) == MAX_SIDE:
            raise line.error(f"expected at most {MAX_SIDE:,} rows and columns, found more")
        rows.append(row)
    groups = lines[0].fields()
    squared = len(groups) > 1 and {*map(len, groups)} == {len(groups)}
    if squared and len(rows) != len(rows[0]):
        raise lines[0].refusal(
            "one row", "it may be a whole board, so put each row on a line, without gaps"
        )
    return rows
