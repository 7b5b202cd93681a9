"""Puzzle lines, ``n max_d max_l tokens``: in that order, or as a header or captions say."""

import re
from collections.abc import Sequence

from ...puzzles.bits import is_bits
from ...puzzles.errors import InputError, flag, require_count
from ...puzzles.flip import MAX_SIZE, FlipPuzzle, require_tokens
from ..numbers import whole_number
from ..reading import Document
from ..rectangles import is_picture_title
from ..table import Row, warn_of_unused_columns, warn_of_unused_lines
from ..text import SEPARATORS
from ..words import captioned, is_title, meaning, split_titles, with_index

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
    is_picture = all(is_bits("".join(row.words())) for row in rows)
    limits = {tuple(row.words()[:3]) for row in rows} if is_picture else ()
    if len(limits) > 1 and document.reading.skip is None:
        raise rows[0].error(
            f"this may be a picture, for 'boardproof exact'; add {flag('skip', 0)} if these are "
            "1 x 1 puzzles"
        )
    puzzles = []
    for row in rows:
        with row.blamed():
            puzzles.append(FlipPuzzle(*puzzle_line(row, order, MAX_SIZE)))
    return puzzles


def order_and_rows(document: Document) -> tuple[list[str], list[Row]]:
    """The names of the columns, and the rows below the titles and the header."""
    document.reading.allow_only("flip puzzles", "columns")
    order = _order_of(document.reading.column_names())
    document.reading.require_columns(order, "n, max_d, max_l and tokens")
    titles, rows = split_titles(document.table().rows, _is_flip_title)
    if not rows:
        raise document.error("expected a puzzle such as '3 7 100 111001011', found none")
    notes = "\n".join([rows[0].comment, *(row.text for row in titles)])
    if titles and (header := _order_of(titles[-1].cells)):
        titles.pop()
        order = order or header
    elif not order and _LENGTH_FIRST.search(notes):
        raise rows[0].error(
            f"a line above this puts max_l before max_d; give the order with {flag('columns')}"
        )
    warn_of_unused_lines(titles)
    if order:
        order = with_index(order, rows)
        warn_of_unused_columns(order, rows, list(map(order.index, FIELDS)))
    return order or FIELDS, rows


def puzzle_line(row: Row, order: Sequence[str], largest: int) -> tuple[int, int, int, str]:
    """The four fields of a row whose columns have this order. Its side is at most ``largest``."""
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
    return size, max_d, max_l, tokens


def _is_flip_title(row: Row) -> bool:
    """A mistyped first puzzle is no title: passing over it would renumber all the others."""
    if is_title(row) and _order_of(row.cells):
        return True
    return is_picture_title(row) and not re.search(r"(?i)max.?[dl]\W*\d", row.head)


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
