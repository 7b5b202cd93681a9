"""Puzzle lines, ``n max_d max_l tokens``: in that order, or as a header or captions say."""

import re
from collections.abc import Sequence

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, flag, require_count
from ...puzzles.flip import FlipPuzzle, require_tokens
from ..columns import Schema, cells_by_name, split_table
from ..numbers import whole_number
from ..reading import Document
from ..rectangles import is_picture_title
from ..table import Row
from ..text import SEPARATORS
from ..words import captioned

FIELDS = ["n", "max_d", "max_l", "tokens"]
_CAPTIONS = {
    "n": "n|(board |grid )?(size|side|dimension)",
    "max_d": "(max(imum)? ?)?(search )?(d|depth)( limit)?",
    "max_l": "(max(imum)? ?)?(search )?(path )?(l|len|length|nodes?)( limit)?",
    "tokens": "tokens?|bits|values|grid|puzzle|(initial |start )?(board|state)|config(uration)?",
}
# The limit on length before that on depth, or either in the other's column.
_LENGTH_FIRST = re.compile(
    r"(?im)\b(max.?l|length|nodes)\b.{1,20}\b(max.?d|depth)\b"
    r"|^[^,;\t\n]*[,;\t]([^,;\t\n]*[,;\t]\W*(max.?d|depth)|\W*(max.?l|length|nodes))"
)
_THOUSANDS = re.compile(r'(?<![^\s";])\d{1,3}(,\d{3})+(?=[\s";])')


def parse_flip_puzzles(document: Document) -> list[FlipPuzzle]:
    """The puzzles of a flip file."""
    order, rows = order_and_rows(document)
    if (
        document.reading.skip is None
        and all(is_bits("".join(row.words())) for row in rows)
        and len({tuple(row.words()[:3]) for row in rows}) > 1  # The limits differ.
    ):
        raise rows[0].error(
            f"this may be a picture, for 'boardproof exact'; add {flag('skip', 0)} if these are "
            "1 x 1 puzzles"
        )
    puzzles = []
    for row in rows:
        with row.blamed():
            puzzles.append(FlipPuzzle(*puzzle_line(row, order)))
    return puzzles


def order_and_rows(document: Document) -> tuple[list[str], list[Row]]:
    """The names of the columns, and the rows below the titles and the header."""
    document.reading.allow_only("flip puzzles", "columns")
    titles, order, rows = split_table(
        document, Schema(_CAPTIONS, FIELDS), "a puzzle such as '3 7 100 111001011'", _is_flip_title
    )
    notes = "\n".join([rows[0].comment, *(row.text for row in titles)])
    if not order and _LENGTH_FIRST.search(notes):
        raise rows[0].error(
            f"a line above this puts max_l before max_d; give the order with {flag('columns')}"
        )
    return order or FIELDS, rows


def puzzle_line(row: Row, order: Sequence[str]) -> tuple[int, int, int, str]:
    """The four fields of a row whose columns have this order."""
    if number := _THOUSANDS.search(row.text[:40]):
        raise InputError(
            f"expected no commas, found {number[0]}; write {number[0].replace(',', '')}"
        )
    texts = {name: text.translate(SEPARATORS).strip() for name, text in _fields(row, order).items()}
    if FIELDS - texts.keys():
        raise InputError(f"expected four fields (n max_d max_l tokens), found {len(texts)}")
    size, max_d, max_l = (whole_number(name, texts[name]) for name in FIELDS[:3])
    tokens = "".join(texts["tokens"].split())
    require_count("n", size, 1)
    require_tokens(size, tokens)
    return size, max_d, max_l, tokens


def _is_flip_title(row: Row) -> bool:
    """A mistyped first puzzle is no title: passing over it would renumber all the others."""
    return is_picture_title(row) and not re.search(r"(?i)max.?[dl]\W*\d", row.head)


def _fields(row: Row, order: Sequence[str]) -> dict[str, str]:
    """Each field's text by its name, which a caption gives, or else its place in the row."""
    if re.match(r"\W*[^\W\d]", row.head):
        found = captioned(row.text, _CAPTIONS)
        if 0 < len(found) <= len(FIELDS):  # Of more, one would replace another.
            return dict(found)
    if order[3:] == ["tokens"]:  # Then they may have separators of their own.
        return cells_by_name(order, row.text.translate(SEPARATORS).split(maxsplit=3))
    return cells_by_name(order, row.cells)
