"""Puzzle lines, ``n max_d max_l tokens``: in that order, or as a header or captions say."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from ...puzzles.errors import InputError, require_count
from ...puzzles.flip import require_tokens
from ..fields import captioned, cells_of, delimiter_of, has_words, is_number, meaning, whole_number
from ..text import SEPARATORS, Line, quoted

_FIELDS = ("n", "max_d", "max_l", "tokens")
_CAPTIONS = {
    "n": "n|(board |grid )?(size|side|dimension)",
    "max_d": "(max(imum)? ?)?(search )?(d|depth)( limit)?",
    "max_l": "(max(imum)? ?)?(search )?(path )?(l|len|length|nodes?)( limit)?",
    "tokens": "tokens?|bits|values|grid|(initial |start )?(board|state)|config(uration)?",
}
_COLUMNS = _CAPTIONS | {"index": "index|id|i|no|name|label|unnamed 0|puzzle( (id|number))?"}
_LINKING_WORDS = {"and", "or", "of", "with", "for", "by", "the", "vs"}  # Of a title, not a header.
_THOUSANDS = re.compile(r'(?<![^\s";])\d{1,3}(,\d{3})+(?=[\s";])')


class PuzzleLine(NamedTuple):
    size: int
    max_d: int
    max_l: int
    tokens: str


class PuzzleLines:
    """Reads a file's puzzle lines in turn, under the last header that it was shown."""

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._columns: list[str] = list(_FIELDS)
        self._has_header = False
        self._notes_from: int | None = None  # The first of the columns that are not ours.
        self._rows = 0
        self._first_index: int | None = None

    def take_header(self, line: Line) -> bool:
        """Obey the line if it is a header, and say whether it is."""
        head = line.start()
        if any(map(is_number, head.fields())) and "Unnamed: 0" not in head.text:
            return False
        cells = [cell for cell in cells_of(head, delimiter_of(head)) if cell]
        names = [meaning(cell, _COLUMNS) for cell in cells]
        if "tokens" not in names and names[-1:] == ["index"]:  # A last column called "puzzle".
            names[-1] = "tokens"
        notes = _notes_at_the_end(head, names)
        names = names[: len(names) - notes]
        missing = [name for name in _FIELDS if name not in names]
        if len(missing) == 1 == names.count(None):
            names[names.index(None)] = missing.pop()
        if not missing and len(names) - names.count("index") == len(_FIELDS):
            self._columns = [name or "index" for name in names]
            self._notes_from = len(cells_of(head, delimiter_of(head))) - notes if notes else None
            self._has_header, self._rows, self._first_index = True, 0, None
            return True
        in_place = all(name in (None, usual) for name, usual in zip(names, _FIELDS, strict=False))
        is_phrase = not _LINKING_WORDS.isdisjoint(map(str.lower, cells))
        has_columns = not is_phrase and (delimiter_of(head) or len(names) == len(_FIELDS))
        if has_columns and not in_place and len(missing) <= 2:
            raise line.refusal("a header of n, max_d, max_l and tokens, in any order")
        return False

    def read(self, line: Line) -> PuzzleLine:
        if line.above:  # NumPy writes its header as a comment.
            with suppress(InputError):
                self.take_header(Line(line.source, line.number, line.above.lstrip("# ")))
        with line.blamed():
            try:
                return self._checked(self._fields(line))
            except InputError:
                if number := _THOUSANDS.search(line.text[:40]):
                    raise InputError(
                        f"expected numbers without commas, found {number[0]} in "
                        f"{quoted(line.text)}; write {number[0].replace(',', '')}"
                    ) from None
                raise

    def _fields(self, line: Line) -> dict[str, str]:
        if re.search(r"[^\W\d_eE]", line.text[:2000]) and (found := captioned(line, _CAPTIONS)):
            if sorted(name for name, _ in found) != sorted(_FIELDS):
                raise InputError(f"expected n, max_d, max_l and tokens, found {quoted(line.text)}")
            return {name: text.translate(SEPARATORS).strip() for name, text in found}
        if self._notes_from is not None:
            cells = cells_of(line, delimiter_of(line))[: self._notes_from]
            line = replace(line, text=" ".join(cells)) if delimiter_of(line) else line
        if self._has_header and self._is_indexed(line):
            return _by_position(line, ["index", *self._columns])
        return _by_position(line, self._columns)

    def _is_indexed(self, line: Line) -> bool:
        """pandas and R count the rows in a first column that has no name."""
        first, self._rows = line.start().fields(2)[0], self._rows + 1
        if self._rows == 1 and first in ("0", "1") and "index" not in self._columns:
            with suppress(InputError):
                self._checked(_by_position(line, ["index", *self._columns]))
                self._first_index = int(first)
        if self._first_index is not None and first != str(self._first_index + self._rows - 1):
            raise InputError(f"expected an index that counts the rows, found {quoted(line.text)}")
        return self._first_index is not None

    def _checked(self, fields: dict[str, str]) -> PuzzleLine:
        size, max_d, max_l = (whole_number(name, fields[name]) for name in _FIELDS[:3])
        tokens = fields["tokens"].rstrip()
        if "." in tokens and len(tokens.split(maxsplit=1)) > 1:  # NumPy prints [1. 0. 1.].
            tokens = re.sub(r"(?<=[01])\.0?(?!\S)", "", tokens)
        tokens = "".join(tokens.split())
        require_count("n", size, 1, self._largest)
        require_tokens(size, tokens)
        return PuzzleLine(size, max_d, max_l, tokens)


def is_flip_title(line: Line) -> bool:
    """A mistyped first puzzle is no title: skipping it would renumber all the others."""
    if not has_words(line):
        return False
    fields, numbers = line.fields(), re.findall(r"\d+", line.text)
    mostly_numbers = len(fields) >= 3 and sum(map(is_number, fields)) >= max(3, len(fields) / 2)
    two_numbers_first = len(fields) >= 3 and all(map(is_number, fields[:2]))
    small_board = "2" in numbers and re.search(r"\b[01]{4}\W*$", line.text)
    limits = {name for name, _ in captioned(line, _CAPTIONS) or () if numbers} - {"n", "tokens"}
    large_board = re.search(r"\b[01]{9}|(\b[01]\W+){8}[01]\b|([01]{3}\W){2}[01]{3}", line.text)
    return not (mostly_numbers or two_numbers_first or small_board or large_board or limits)


def _notes_at_the_end(header: Line, names: list[str | None]) -> int:
    """How many unknown columns, such as "comment", follow all four of ours in a table."""
    if not delimiter_of(header) or not set(_FIELDS) <= set(names):
        return 0
    return len(list(takewhile(lambda name: name is None, reversed(names))))


def _by_position(line: Line, columns: list[str]) -> dict[str, str]:
    """The tokens may be spaced, so they are whatever the other columns leave."""
    before = columns.index("tokens")
    fields = line.fields(before + 1)
    if fields and len(fields) > before:
        fields += fields.pop().rsplit(maxsplit=len(columns) - before - 1)
    if len(fields) < len(columns):
        count = ("no fields", "one field", "two fields", "three fields", "too few")[
            min(len(fields), 4)
        ]
        advice = "; add the missing limit" if len(fields) == 3 else ""
        raise InputError(
            f"expected four fields (n max_d max_l tokens), found {count}: "
            f"{quoted(line.text.strip())}{advice}"
        )
    return dict(zip(columns, fields, strict=True))
