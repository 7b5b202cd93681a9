"""The words among a puzzle's numbers: captions such as ``capacity: 9``, headers and titles."""

import re
from collections.abc import Mapping

from .cells import split_cells
from .numbers import is_whole
from .sheet import Row

Vocabulary = Mapping[str, str]  # Each meaning, with a pattern for its spellings.

INDEX = "|index|id|i|no|unnamed 0"
# From a word up to the next number. The E of 1E+22 begins no word.
_CAPTION = re.compile(r"((?<![\w.])[^\W\d_]\D*?(?=[-+]?\d|$))")
_ASIDES = re.compile(r"\([^()]*\)|(?<=\w )\([^()]*$|\b(np\.|numpy\.)?(array|list|c)\(")
_FILLERS = {"the", "of", "int", "const", "let", "var"}


def has_words(row: Row) -> bool:
    """Whether the row holds words, a date or a ruler, and so could be a title."""
    if not re.search("[0-9]", row.head):
        return True
    if not re.search(r"[^\W\d_]|\d[-/:]\d", row.head):
        return False
    return not all(map(is_whole, row.words()))


def is_total(label: str) -> bool:
    """Whether this is what a spreadsheet calls the row of sums under a table."""
    return re.fullmatch(r"(grand )?(totals?|sum):?", label.strip().lower()) is not None


def meaning(caption: str, vocabulary: Vocabulary) -> str | None:
    """Which entry a caption spells. Case, punctuation and a unit in brackets do not count."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", _ASIDES.sub(" ", caption))
    words = re.findall(r"[^\W_]+", spaced.lower())
    phrase = " ".join(word for word in words if word not in _FILLERS)
    return next(
        (name for name, spelled in vocabulary.items() if re.fullmatch(spelled, phrase)), None
    )


def captioned(text: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each caption's meaning and numbers; nothing unless all the words are known captions.

    >>> captioned("w = 4, h = 5", {"width": "w", "height": "h"})
    [('width', '4, '), ('height', '5')]
    """
    pieces = _CAPTION.split(text)
    numbers, names = pieces[::2], [meaning(caption, vocabulary) for caption in pieces[1::2]]
    known = [name for name in names if name]
    if len(known) < len(names):
        return []
    if not re.search(r"\d", numbers[0]):
        return list(zip(known, numbers[1:], strict=True))
    # The captions follow their numbers, as in "6 cells".
    return [] if numbers[-1] else list(zip(known, numbers[:-1], strict=True))


def header_names(text: str) -> list[str]:
    """The cells of a line that could be a header, because it has no numbers."""
    row = Row("", 0, text[:2000])
    if text.count('"') % 2 or (any(map(is_whole, row.words())) and "Unnamed: 0" not in text):
        return []
    return row.cells if split_cells([row]) else []
