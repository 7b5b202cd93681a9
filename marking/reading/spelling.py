"""Find the board in one line, however it is spelled and whatever stands around it."""

import math
import re
from typing import NamedTuple

from ...formats.text import SEPARATORS
from ...puzzles.bits import is_bits

SPACED = "spaces the tokens of its boards"
LISTS = "writes boards as lists"
_CAPTIONS = {"f", "g", "h", "n"}  # As in "f(n)=3".
_DECIMAL_TAIL = re.compile(r"\.0*(?=\s|$)")
_SEPARATORS = SEPARATORS | str.maketrans(":=", "  ")
_NUMERIC = re.compile(r"[-+]?[\d./]+")


class LineParts(NamedTuple):
    head: str  # The label and the numbers, with single spaces.
    tokens: str
    remark: str | None  # On what follows the board.


def split_line(text: str, size: int) -> LineParts | None:
    """Part a line into its last board of this size and the fields beside it, if it has one.

    >>> split_line("0 0 0 [1, 1, 0, 1] (visit 7)", 2)
    LineParts(head='0 0 0', tokens='1101', remark='has text after its boards')
    """
    fields = text.translate(_SEPARATORS).split()
    for end in range(len(fields), 0, -1):
        # After single tokens, a further number could be one of them.
        if end < len(fields) and len(fields[end - 1]) <= size and _NUMERIC.fullmatch(fields[end]):
            continue
        if board := _board_before(fields, end, size):
            start, tokens = board
            head, tail = fields[:start], fields[end:]
            if tail and (not head or (len(head) < 3 and _are_three_numbers(tail))):
                return LineParts(" ".join(head + tail), tokens, "writes its boards first")
            return LineParts(" ".join(head), tokens, "has text after its boards" if tail else None)
    return None


def without_captions(fields: list[str]) -> list[str]:
    """The fields without the letters that only name a number, as in "f=3"."""
    return [field for field in fields if field.lower() not in _CAPTIONS]


def spelling(text: str, tokens: str) -> str:
    """How a line differs from the plain form."""
    if "[" in text:
        return LISTS
    if tokens not in text:
        return SPACED
    return "uses tabs" if "\t" in text else "has extra spaces or punctuation"


def board_of_any_size(text: str) -> str | None:
    """The tokens of a search or solution line that was written for some other puzzle."""
    fields = _DECIMAL_TAIL.sub("", text.translate(_SEPARATORS)).split()
    words = [field for field in reversed(fields) if len(field) > 3]
    spaced = ["".join(fields[head:]) for head in (3, 1) if len(fields) - head > 3]
    for tokens in (*words, *spaced):
        if is_bits(tokens) and math.isqrt(len(tokens)) ** 2 == len(tokens):
            return tokens
    return None


def _board_before(fields: list[str], end: int, size: int) -> tuple[int, str] | None:
    """Its first field and its tokens. It is one word, a word a row or a word a token."""
    width = len(fields[end - 1].partition(".")[0])
    if width not in (1, size, size * size) or (start := end - size * size // width) < 0:
        return None
    tokens = " ".join(fields[start:end])
    if "." in tokens:
        tokens = _DECIMAL_TAIL.sub("", tokens)
    tokens = tokens.replace(" ", "")
    return (start, tokens) if len(tokens) == size * size and is_bits(tokens) else None


def _are_three_numbers(fields: list[str]) -> bool:
    """Whether these fields could be f, g and h."""
    numbers = without_captions(fields)
    return len(numbers) == 3 and all(map(_NUMERIC.fullmatch, numbers))
