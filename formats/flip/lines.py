"""Puzzle lines, ``n max_d max_l tokens``: in that order, or as a header or captions say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...puzzles.errors import InputError, require_count
from ...puzzles.flip import MAX_SIZE, FlipPuzzle, require_tokens
from ..captions import INDEX, captioned, has_words, header_names, meaning
from ..cells import doubt_hashed_rows, split_cells
from ..numbers import is_whole, whole_number
from ..reading import Document
from ..sheet import Row, Sheet, open_sheet
from ..text import SEPARATORS, quoted

_FIELDS = ["n", "max_d", "max_l", "tokens"]
_CAPTIONS = {
    "n": "n|(board |grid )?(size|side|dimension)",
    "max_d": "(max(imum)? ?)?(search )?(d|depth)( limit)?",
    "max_l": "(max(imum)? ?)?(search )?(path )?(l|len|length|nodes?)( limit)?",
    "tokens": "tokens?|bits|values|grid|(initial |start )?(board|state)|config(uration)?",
}
_COLUMNS = _CAPTIONS | {"index": INDEX + "|name|label|puzzle( (id|number))?"}
_THOUSANDS = re.compile(r'(?<![^\s";])\d{1,3}(,\d{3})+(?=[\s";])')


class PuzzleLine(NamedTuple):
    """The four fields, checked."""

    size: int
    max_d: int
    max_l: int
    tokens: str


def parse_flip_puzzles(document: Document) -> list[FlipPuzzle]:
    """The puzzles of a flip file. Titles may stand above the first."""
    document.reading.refuse("a flip file", "cost", "capacity")
    with open_sheet(document) as sheet:
        reader, puzzles = PuzzleLines(sheet, MAX_SIZE), list[FlipPuzzle]()
        for row in sheet.rows:
            if not reader.take_header(row) and (puzzles or not is_flip_title(row)):
                fields = reader.read(row)
                with row.blamed():
                    puzzles.append(FlipPuzzle(*fields))
        if not puzzles:
            example = "a puzzle such as '3 7 100 111001011'"
            raise InputError(f"{sheet.source}, line 1: expected {example}, found none")
        if sheet.reading.skip is None and not sheet.reading.columns and len(puzzles) > 1:
            _doubt_picture(sheet, puzzles)
        doubt_hashed_rows(sheet)
        return puzzles


def _doubt_picture(sheet: Sheet, puzzles: Sequence[FlipPuzzle]) -> None:
    """``1 1 1 0`` is a 1 x 1 puzzle or a row of tokens. Puzzles mostly share their limits."""
    if all({*row.words()} <= {"0", "1"} for row in sheet.rows if row.claimed):
        if len(puzzles) == 4 and len({(puzzle.max_d, puzzle.max_l) for puzzle in puzzles}) > 1:
            raise sheet.rows[0].refusal("a puzzle line", "for four 1 x 1 puzzles, add --skip 0")
        sheet.doubt(sheet.rows[0], "each line is a 1 x 1 puzzle; 'boardproof exact' reads pictures")


class PuzzleLines:
    """Reads puzzle lines in turn, in the order of ``--columns`` or of the last header."""

    def __init__(self, sheet: Sheet, largest: int) -> None:
        self._sheet, self._largest = sheet, largest
        self._stated = sheet.reading.column_names()
        self._order = _order_of(self._stated) if self._stated else _FIELDS
        self._header: Row | None = None
        self._count = 0  # Of the rows under that header.
        if not self._order:
            found = ",".join(self._stated)
            raise InputError(f"--columns: expected n, max_d, max_l and tokens, found {found}")

    def take_header(self, row: Row) -> bool:
        """Say whether the row names the four fields. It is claimed once a puzzle fits it."""
        order = _order_of(header_names(row.head)) if has_words(row) else []
        if order and not self._stated:
            self._order, self._header, self._count = order, row, 0
        return bool(order)

    def read(self, row: Row) -> PuzzleLine:
        """The puzzle on a row, which is then claimed."""
        self._count += 1
        if self._header is None and not self._stated:
            self._heed_comment(row)
        elif self._count == 1 and not self._fits(row, self._order):
            if self._header and self._fits(row, ["", *self._order]):
                self._order = ["", *self._order]  # R and pandas do not name their index.
            elif self._header and self._fits(row, _FIELDS):
                self._order, self._header = _FIELDS, None  # It was only a title.
        with row.blamed():
            puzzle = self._puzzle(row, self._order)
        used = {at for at, name in enumerate(self._order) if name in _FIELDS}
        if row.cells[:1] in ([str(self._count - 1)], [str(self._count)]):
            used.add(0)  # An index that counts the rows.
        row.claim(used, self._order)
        if self._header:
            self._header.claim()
        return puzzle

    def _heed_comment(self, row: Row) -> None:
        """NumPy writes its header as a comment, and a comment is no header. So ask."""
        order = _order_of(header_names(row.above.lstrip("# "))) if row.above else []
        if order not in ([], _FIELDS) and self._fits(row, order):
            raise row.refusal(
                "the fields in the order of the comment above, or in the usual one",
                f"add --columns {','.join(order)} or --columns {','.join(_FIELDS)}",
            )

    def _fits(self, row: Row, order: Sequence[str]) -> bool:
        """Whether the row is a puzzle when its fields are taken in this order."""
        try:
            return bool(self._puzzle(row, order))
        except InputError:
            return False

    def _puzzle(self, row: Row, order: Sequence[str]) -> PuzzleLine:
        """The row's fields, checked against each other."""
        try:
            fields = _fields(row, order)
            size, max_d, max_l = (whole_number(name, fields[name]) for name in _FIELDS[:3])
            tokens = fields["tokens"].translate(SEPARATORS).strip()
            if "." in tokens and len(tokens.split(maxsplit=1)) > 1:  # NumPy prints [1. 0. 1.].
                tokens = re.sub(r"(?<=[01])\.0?(?!\S)", "", tokens)
            tokens = "".join(tokens.split())
            require_count("n", size, 1, self._largest)
            require_tokens(size, tokens)
        except InputError:
            if number := _THOUSANDS.search(row.text[:40]):
                advice = f"write {number[0].replace(',', '')}"
                raise InputError(f"expected no commas, found {number[0]}; {advice}") from None
            raise
        return PuzzleLine(size, max_d, max_l, tokens)


def is_flip_title(row: Row) -> bool:
    """A mistyped first puzzle is no title: passing over it would renumber all the others."""
    if not has_words(row):
        return False
    words, numbers = row.words(), re.findall(r"\d+", row.head)
    mostly_numbers = sum(map(is_whole, words)) >= max(3, len(words) / 2)
    two_numbers_first = len(words) >= 3 and all(map(is_whole, words[:2]))
    small_board = "2" in numbers and re.search(r"\b[01]{4}\W*$", row.head)
    large_board = re.search(r"\b[01]{9}|(\b[01]\W+){8}[01]\b|([01]{3}\W){2}[01]{3}", row.head)
    limits = numbers and {"max_d", "max_l"} & dict(captioned(row.head, _CAPTIONS)).keys()
    return not (mostly_numbers or two_numbers_first or small_board or large_board or limits)


def _order_of(names: Sequence[str]) -> list[str]:
    """A header in our own words, if it has each field once. One field may have any name."""
    meanings = [meaning(name, _COLUMNS) for name in names]
    if "tokens" not in meanings and meanings[-1:] == ["index"]:  # A last column called "puzzle".
        meanings[-1] = "tokens"
    missing = [field for field in _FIELDS if field not in meanings]
    if len(missing) == 1 == meanings.count(None):
        meanings[meanings.index(None)] = missing[0]
    order = [own if own in _FIELDS else name for own, name in zip(meanings, names, strict=True)]
    return [*map(str, order)] if all(order.count(field) == 1 for field in _FIELDS) else []


def _fields(row: Row, order: Sequence[str]) -> dict[str, str]:
    """Each field's text: by its caption, by its column in a table, or by its place."""
    if re.search(r"[^\W\d_eE]", row.head) and (found := captioned(row.text, _CAPTIONS)):
        if sorted(name for name, _ in found) != sorted(_FIELDS):
            raise InputError(f"expected n, max_d, max_l and tokens, found {quoted(row.text)}")
        return {name: text.translate(SEPARATORS).strip() for name, text in found}
    if len(order) > len(_FIELDS) and re.search("[,;|\t]", row.head):
        split_cells([row])
        if len(row.cells) <= len(order) and not set(order[len(row.cells) :]) & set(_FIELDS):
            return dict(zip(order, row.cells, strict=False))
    # The tokens may be spaced, so they are whatever the other columns leave.
    order = [name for at, name in enumerate(order) if name or not at]
    before = order.index("tokens")
    cells = row.text.translate(SEPARATORS).split(maxsplit=before)
    if len(cells) > before:
        cells += cells.pop().rsplit(maxsplit=len(order) - before - 1)
    if len(cells) < len(order):
        count = {1: "one field", 2: "two fields", 3: "three fields"}.get(len(cells), "too few")
        advice = "; add the missing limit" if len(cells) == 3 else ""
        found_text = f"{count}: {quoted(row.text.strip())}{advice}"
        raise InputError(f"expected four fields (n max_d max_l tokens), found {found_text}")
    row.cells = cells
    return dict(zip(order, cells, strict=True))
