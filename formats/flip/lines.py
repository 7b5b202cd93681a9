"""Puzzle lines, ``n max_d max_l tokens``: in that order, or as a header or captions say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError, flag, require_count
from ...puzzles.flip import MAX_SIZE, FlipPuzzle, require_tokens
from ..numbers import whole_number
from ..reading import Document
from ..table import Row, warn_of_unused_columns, warn_of_unused_lines
from ..text import SEPARATORS
from ..words import MOST_TITLES, captioned, is_title, meaning, with_index

FIELDS = ["n", "max_d", "max_l", "tokens"]
_CAPTIONS = {
    "n": "n|(board |grid )?(size|side|dimension)",
    "max_d": "(max(imum)? ?)?(search )?(d|depth)( limit)?",
    "max_l": "(max(imum)? ?)?(search )?(path )?(l|len|length|nodes?)( limit)?",
    "tokens": "tokens?|bits|values|grid|puzzle|(initial |start )?(board|state)|config(uration)?",
}
_THOUSANDS = re.compile(r'(?<![^\s";])\d{1,3}(,\d{3})+(?=[\s";])')
# No title has tokens (even mistyped ones), a game ID or the start of a list.
_NO_TITLE = re.compile(r"[01]{3}|^[01oOlI\W]*[01][01oOlI\W]*$|^\W*\dx\d+[cr]?:|=.*[\[(]\W*$")


class PuzzleLine(NamedTuple):
    """The four fields, checked."""

    size: int
    max_d: int
    max_l: int
    tokens: str


def parse_flip_puzzles(document: Document) -> list[FlipPuzzle]:
    """The puzzles of a flip file."""
    order, rows = order_and_rows(document, document.table().rows)
    puzzles = []
    for row in rows:
        with row.blamed():
            puzzles.append(FlipPuzzle(*puzzle_line(row, order, MAX_SIZE)))
    limits = {(puzzle.max_d, puzzle.max_l) for puzzle in puzzles}
    is_picture = all({*row.words()} <= {"0", "1"} for row in rows)
    if is_picture and len(limits) > 1 and document.reading.skip is None:
        advice = f"add {flag('skip', 0)} if they are puzzles"
        raise rows[0].error(f"these lines may be a picture or 1 x 1 puzzles, so {advice}")
    return puzzles


def order_and_rows(document: Document, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The names of the columns, and the rows below the titles and the header."""
    document.reading.allow_only("flip puzzles", "columns")
    stated = document.reading.column_names()
    order = _order_of(stated)
    if stated and not order:
        found = ",".join(stated)
        raise InputError(f"{flag('columns')}: expected n, max_d, max_l and tokens, found {found}")
    first = next((at for at, row in enumerate(rows) if not _is_flip_title(row)), len(rows))
    titles, rows = rows[:first], rows[first:]
    if not rows:
        example = "a puzzle such as '3 7 100 111001011'"
        raise InputError(f"{document.source}, line 1: expected {example}, found none")
    if titles and not order:
        order = _header(titles, rows[0])
    if not order and _order_of(Row("", 0, rows[0].comment.strip("# ")).words()) not in ([], FIELDS):
        advice = f"say which holds, as in {flag('columns', ','.join(FIELDS))}"
        raise rows[0].error(f"the comment above gives the fields an unusual order; {advice}")
    warn_of_unused_lines(titles)
    if order:
        order = with_index(order, rows)
    if len(order) > len(FIELDS):
        warn_of_unused_columns(order, rows, [order.index(name) for name in FIELDS])
    return order or FIELDS, rows


def puzzle_line(row: Row, order: Sequence[str], largest: int) -> PuzzleLine:
    """The puzzle on a row whose columns have this order. Its side is at most ``largest``."""
    if number := _THOUSANDS.search(row.text[:40]):
        raise InputError(
            f"expected no commas, found {number[0]}; write {number[0].replace(',', '')}"
        )
    fields = _fields(row, order)
    if sorted(name for name, _ in fields if name in FIELDS) != sorted(FIELDS):
        raise InputError(f"expected four fields (n max_d max_l tokens), found {len(fields)}")
    texts = {name: text.translate(SEPARATORS).strip() for name, text in fields}
    size, max_d, max_l = (whole_number(name, texts[name]) for name in FIELDS[:3])
    tokens = "".join(texts["tokens"].split())
    require_count("n", size, 1, largest)
    require_tokens(size, tokens)
    return PuzzleLine(size, max_d, max_l, tokens)


def _is_flip_title(row: Row) -> bool:
    """A mistyped first puzzle is no title: passing over it would renumber all the others."""
    has_limits = {"max_d", "max_l"} & dict(captioned(row.head, _CAPTIONS)).keys()
    return is_title(row) and not has_limits and not _NO_TITLE.search(row.head)


def _header(titles: list[Row], first: Row) -> list[str]:
    """The order that the last title gives, which is then no title; or none."""
    for at, row in enumerate(titles[:MOST_TITLES]):
        if order := _order_of(row.cells) or _order_of(row.words()):
            del titles[at]
            return order
    named = [name for cell in titles[-1].cells if (name := meaning(cell, _CAPTIONS))]
    if len(titles[-1].cells) == len(first.cells) and named != [f for f in FIELDS if f in named]:
        advice = f"name them with {flag('columns')}"
        raise titles[-1].refusal("the columns n, max_d, max_l and tokens", advice)
    return []


def _order_of(names: Sequence[str]) -> list[str]:
    """A header with our own names for the four fields, if it has each of them once."""
    order = [meaning(name, _CAPTIONS) or name for name in names]
    return order if all(order.count(field) == 1 for field in FIELDS) else []


def _fields(row: Row, order: Sequence[str]) -> list[tuple[str, str]]:
    """Each field's name and text: by its caption, by its column, or by its place."""
    if re.match(r"\W*[^\W\d]", row.head) and (found := captioned(row.text, _CAPTIONS)):
        return found
    if len(order) == len(FIELDS) and order[-1] == "tokens":  # Then they may have spaces.
        cells = row.text.translate(SEPARATORS).split(maxsplit=len(FIELDS) - 1)
    elif len(cells := row.cells) > len(order):
        raise InputError(f"expected {len(order)} cells, found {len(cells)}")
    return list(zip(order, cells, strict=False))
