"""Text as people save it: any common encoding, line ending, separator and comment."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile
from pathlib import Path

from ..puzzles.errors import InputError

FilePath = str | os.PathLike[str]

MAX_BYTES = 1 << 29
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SEPARATORS = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))
_LOOK_ALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060", ""),
    **dict.fromkeys("\u2018\u2019\u201c\u201d", '"'),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# A spreadsheet's error cell is no comment: it stands where a number was lost.
_COMMENT = re.compile(r"#(?!N/A|(VALUE|REF|DIV/0|NUM|NULL)!|NAME\?)|^```")
_WHOLE = re.compile(r"[+-]?[0-9]{1,400}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,400}(\.0*|(\.[0-9]{1,30})?[eE]\+?[0-9]{1,2})")


@dataclass(frozen=True)
class Line:
    """A line without its comment."""

    source: str
    number: int
    text: str

    def fields(self, most: int = 0) -> list[str]:
        """With ``most``, the last field is the whole rest of the line."""
        return self.text.translate(SEPARATORS).split(maxsplit=most - 1)

    def start(self) -> "Line":
        """Enough to tell what kind of line this is. Whole lines can have 100,000,000 characters."""
        return replace(self, text=self.text[:2000])

    def error(self, message: str) -> InputError:
        return InputError(f"{self.source}, line {self.number}: {message}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this line's place on any input error."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


@dataclass(frozen=True)
class Document:
    """A file's text, read once so that standard input can be looked at twice."""

    source: str
    text: str

    def lines(self) -> Iterator[Line]:
        """All lines but those that are only a comment, or the fence of a pasted code block."""
        for number, raw in enumerate(self.text.split("\n"), 1):
            comment = _COMMENT.search(raw) if "#" in raw or "`" in raw else None
            text = raw[: comment.start()] if comment else raw
            if not comment or text.translate(SEPARATORS).strip():
                yield Line(self.source, number, text.strip())

    def data_lines(self, is_title: Callable[[Line], bool]) -> list[Line]:
        """The lines that hold something, without the titles on top."""
        filled = (line for line in self.lines() if line.start().fields(1))
        return list(dropwhile(lambda line: is_title(line.start()), filled))


def read_document(path: FilePath) -> Document:
    return decode(read_bytes(path), source_name(path))


def source_name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: FilePath) -> bytes:
    try:
        if path != "-":
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        else:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise InputError(f"cannot read {source_name(path)}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{source_name(path)}: expected at most {MAX_BYTES >> 20} MB, found more")
    return data


def sniff_encoding(head: bytes) -> str:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each ASCII character.
    even, odd = head[0:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) > len(head[:400]) / 4 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def is_binary(text: str) -> bool:
    return _CONTROL.search(text, 0, 1 << 16) is not None


def decode(data: bytes, source: str) -> Document:
    encoding = sniff_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8-sig" else encoding, "replace")
    text = text.rstrip("\x1a\0")  # DOS ends its files with Ctrl-Z.
    if is_binary(text):
        raise InputError(f"{source}: expected plain text, found a binary file")
    if not text.isascii():
        text = text.translate(str.maketrans(_LOOK_ALIKES))
        text = re.sub("[\uff01-\uff5e]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return Document(source, text.replace("\r\n", "\n").replace("\r", "\n"))


def is_number(field: str) -> bool:
    return bool(_WHOLE.fullmatch(field) or _DECIMAL.fullmatch(field))


def has_words(line: Line) -> bool:
    """Whether the line holds words or is a ruler, and so could be a title."""
    if not re.search("[0-9]", line.text):
        return True
    if not re.search(r"[^\W\d_]|\d[-/:]\d", line.text):
        return False
    return not all(map(is_number, line.fields()))


def whole_number(what: str, field: str) -> int:
    """Also in a spreadsheet's spelling, such as 5.0 or 1E+22."""
    if _WHOLE.fullmatch(field):
        return int(field)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.000", field):
        raise InputError(
            f"{what}: expected a whole number, found {field}, which reads two ways; "
            f"write {field[:-4]} or {field.replace('.', '')}"
        )
    if _DECIMAL.fullmatch(field) and (number := Decimal(field)) == int(number):
        return int(number)
    raise InputError(f"{what}: expected a whole number, found {quoted(field)}")


def quoted(text: str, most: int = 60) -> str:
    return repr(text if len(text) <= most else text[:most] + "...")
