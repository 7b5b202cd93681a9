"""From a file to its text: any common encoding, compression and line ending."""

import bz2
import gzip
import logging
import lzma
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from ..puzzles.errors import InputError
from .safe_write import FilePath, protect

MAX_BYTES = 1 << 29
SEPARATORS = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))  # What may stand between numbers.
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LOOK_ALIKES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\u2018\u2019\u201c\u201d", '--""""')
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # We refuse a binary file ourselves.


def source_name(path: FilePath) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else os.fspath(path)


def suffix_of(path: FilePath) -> str:
    """The suffix that tells the format: ``.gml`` for ``map.GML.gz``."""
    name = Path(os.fspath(path).lower())
    return Path(name.stem).suffix if name.suffix in _OPENERS else name.suffix


def read_bytes(path: FilePath, most: int, opener: Callable[..., IO[bytes]] = open) -> bytes:
    """A file's content, cut off one byte past ``most``; ``-`` is standard input."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        with opener(path, "rb") as file:
            return file.read(most + 1)
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {source_name(path)}: {reason}") from None


def read_text(path: FilePath) -> str:
    """A file's text, unpacked if it is compressed. From now on, the file is never written."""
    source = source_name(path)
    data = read_bytes(path, MAX_BYTES, _OPENERS.get(Path(path).suffix.lower(), open))
    protect("/dev/stdin" if path == "-" else path)  # The shell may have opened a file for us.
    if len(data) > MAX_BYTES:
        raise InputError(f"{source}: expected at most {MAX_BYTES >> 20} MB, found more")
    return to_text(data, source)


def to_text(data: bytes, source: str) -> str:
    """Decode a file, and give it plain line endings and one spelling for each accent."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    text = text.rstrip("\x1a\0")  # DOS ends its files with Ctrl-Z.
    if _CONTROL.search(text, 0, 1 << 16):
        raise InputError(
            f"{source}: expected plain text, found a binary file; save it as text or CSV, in UTF-8"
        )
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\xa0", " "))
    # Python's csv module ends a line with \r\r\n on Windows, unless it is told not to.
    return re.sub(r"\r(?:\r?\n)?", "\n", text)


def plain(text: str) -> str:
    """Replace the dashes, quotes and wide digits of word processors by those of ASCII."""
    if text.isascii():
        return text
    text = text.translate(_LOOK_ALIKES)
    return re.sub("[\uff01-\uff5e]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def quoted(text: str, most: int = 60) -> str:
    """Users' text as a message shows it."""
    return repr(text if len(text) <= most else text[:most] + "...")
