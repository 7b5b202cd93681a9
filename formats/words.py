"""The words around a file's data: titles, headers, captions and comments."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, takewhile

from ..puzzles.errors import InputError, flag
from ..puzzles.words import first_match
from .numbers import is_real
from .table import SPREADSHEET_ERROR, Row, Table

Vocabulary = Mapping[str, str]  # Each meaning, with a pattern for its spellings.

MOST_TITLES = 20  # A header is looked for this far down.
TRUTHS = {
    "1": True, "1.0": True, "true": True, "yes": True, "on": True,
    "0": False, "0.0": False, "false": False, "no": False, "off": False,
}  # fmt: skip
# From a word up to the next number. The E of 1E+22 begins no word.
_CAPTION = re.compile(r"((?<![\w.])[^\W\d_]\D*?(?=[-+]?\d|$))")
_ASIDES = re.compile(r"\([^()\d]*\)|\b(np\.|numpy\.)?array\(|\bc\(|\b(the|of)\b")
_SUMMARY = re.compile(
    r"(?i)\s*(grand |sub)?(totals?|sum|all|average|avg|mean|median|minimum|maximum)\W*"
)


def is_title(row: Row) -> bool:
    """Whether a line above the data is prose, which neither begins with a number nor lists any."""
    numbers = [is_real(word) for word in row.words()]
    has_data = (True, True) in pairwise(numbers) or re.search(SPREADSHEET_ERROR, row.head)
    return numbers[:1] == [False] and not has_data


def split_titles(
    rows: list[Row], is_one: Callable[[Row], object] = is_title
) -> tuple[list[Row], list[Row]]:
    """The titles at the top, and the other rows. A format may have its own test for a title."""
    titles = list(takewhile(is_one, rows))
    return titles, rows[len(titles) :]


def is_summary(label: str) -> bool:
    """Whether this is what a spreadsheet calls a row of sums or means."""
    return _SUMMARY.fullmatch(label) is not None


def phrase_of(name: str) -> str:
    """A header or caption in lower case, without punctuation or a unit in brackets.

    >>> phrase_of("maxWeight (kg):")
    'max weight'
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return " ".join(re.findall(r"[^\W_]+", _ASIDES.sub(" ", spaced)))


def meaning(name: str, vocabulary: Vocabulary) -> str:
    """Which entry of the vocabulary a header or caption spells; empty if it spells none."""
    return first_match(vocabulary, phrase_of(name))


def captioned(text: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each caption's meaning and numbers; nothing unless all the words are known captions.

    >>> captioned("w = 4, h = 5", {"width": "w", "height": "h"})
    [('width', '4, '), ('height', '5')]
    """
    before, *pieces = _CAPTION.split(text)
    names = [meaning(caption, vocabulary) for caption in pieces[::2]]
    if not all(names) or re.search(r"\d", before):
        return []
    return list(zip(names, pieces[1::2], strict=True))


def refuse_rows_in_comments(table: Table, rows: Sequence[Row]) -> None:
    """Refuse a comment such as ``#1,50,4`` that fits these rows: its # may begin a name."""
    glued = [row for row in table.comments if re.match(r"\s*#\w", row.text)]
    if not glued or all(is_real(row.first) for row in rows):
        return
    shapes = {tuple(map(is_real, row.cells[1:])) for row in rows}
    names = {cell for row in rows for cell in row.cells}
    for comment in glued:
        rest = comment.cells[1:]
        if tuple(map(is_real, rest)) in shapes and any(is_real(c) or c in names for c in rest):
            raise comment.error(
                "expected a row or a comment, and not what may be both; put a space after the # "
                "of a comment, or quotes around a name with a #"
            )


def two_readings(row: Row, other: str, lines: int = 1) -> InputError:
    """The refusal of a first row of data that may begin ``lines`` of something else."""
    above = row.number - 1
    return row.error(
        f"this reads two ways, so add {flag('skip', above + lines)} if it is {other}, "
        f"or {flag('skip', above)} if it is data"
    )
