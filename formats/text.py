"""From a file to its text: any common encoding, compression and line ending."""

import bz2
import gzip
import lzma
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..puzzles.errors import InputError, require_type

FilePath = str | os.PathLike[str]

MAX_BYTES = 1 << 29
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
SEPARATORS = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))
_LOOK_ALIKES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\u2018\u2019\u201c\u201d", '--""""')
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_PADDING = "\x1a\0"  # DOS ends its files with Ctrl-Z.
# A control character, or not one ASCII character: not even a space or a line's end.
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]|\A[^\x00-\x7f]+\Z")


def source_name(path: FilePath) -> str:
    """What messages call a file."""
    return "standard input" if path == "-" else os.fspath(path)


def suffix_of(path: FilePath) -> str:
    """The suffix that tells the format: ``.gml`` for ``map.GML.gz``."""
    name = Path(os.fspath(path).lower())
    return Path(name.stem).suffix if name.suffix in _OPENERS else name.suffix


def read_bytes(path: FilePath) -> bytes:
    """A file's content, unpacked if it is compressed; ``-`` is standard input."""
    require_type("path", path, str, os.PathLike)
    try:
        if path != "-":
            with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as file:
                data: bytes = file.read(MAX_BYTES + 1)
        else:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {source_name(path)}: {reason}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{source_name(path)}: expected at most {MAX_BYTES >> 20} MB, found more")
    return data


def text_encoding(data: bytes) -> str | None:
    """The codec that reads a file, or the head of one; None if it is not text."""
    from charset_normalizer import from_bytes

    # The library ranks readings by how much they look like prose, which numbers and names do not,
    # and none of its options changes that. Left alone, it takes short Windows-1252 files for
    # UTF-16 Chinese, and some UTF-8 for Windows-1252. But UTF-16 and UTF-32 hold zero bytes, and
    # bytes are not valid UTF-8 by accident.
    allowed = _NARROW + _WIDE if 0 in data else _NARROW
    found = from_bytes(data, cp_isolation=allowed, threshold=100, preemptive_behaviour=False)
    texts = [each for each in found if not _BINARY.search(str(each)[: 1 << 16].rstrip(_PADDING))]
    best = min(texts, key=lambda each: each.encoding != "utf_8", default=None)
    if best is None:
        return None
    return "utf_8_sig" if best.encoding == "utf_8" else best.encoding


def to_text(data: bytes, source: str) -> str:
    """The text as it was typed, with plain line endings and no invisible marks."""
    encoding = text_encoding(data)
    if encoding is None:
        raise InputError(
            f"{source}: expected plain text, found a binary file; save it as text or CSV"
        )
    text = data.decode(encoding, "replace").rstrip(_PADDING)
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
    # Python's csv module ends a line with \r\r\n on Windows, unless it is told not to.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """With ASCII for the dashes, quotes and wide digits of word processors."""
    if text.isascii():
        return text
    text = text.translate(_LOOK_ALIKES)
    return re.sub("[\uff01-\uff5e]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)


def quoted(text: str, most: int = 60) -> str:
    """Users' text as a message shows it."""
    return repr(text if len(text) <= most else text[:most] + "...")
