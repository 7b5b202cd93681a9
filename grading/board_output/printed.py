"""Read what a board program printed: its maximum, and perhaps its steps."""

import re
from decimal import Decimal
from typing import NamedTuple

from ...formats.text import plain

# A dash that touches the word before it is punctuation, and so is one with a space after it.
_NUMBER = r"(?:(?<![a-z\d-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,400})(?:\.\d+)?(?:e[+-]?\d\d?)?"
_GAP = r"[\W_]{0,200}?"


def _words(pattern: str) -> re.Pattern[str]:
    """A space stands for any spacing and punctuation, and # for a number."""
    return re.compile(pattern.replace(" ", _GAP).replace("#", f"({_NUMBER})"), re.IGNORECASE)


_ANY_NUMBER = _words("#")
_AT = _words(r"(?m)(?:now |^[^\w\n]{0,20})at (?:cell index|cell|index) #")
_TAKE = _words(r"take(?!n)")
_LEAVE = _words(r"(?:not|n't|dont|no) take")
_VALUE = _words("value #")
_WEIGHT = _words("weight #")
_MOVE = _words("move #")
# The last step ends with the line that leaves the board, so that the maximum may follow.
_LAST_STEP = _words(r"(?s)(?:.*?out of (?:the )?board|.*?move #|)[^\n]*")
_NOTHING_FITS = _words(
    r"(?m)infeasible|impossible|no (?:feasible |valid )?solution|-inf|^\W{0,20}none\W{0,20}$"
)
_NAMES_A_CELL = _words(r"(?:cell|index|item|take)[a-z]{0,2} #")
_CAPACITY = _words("capacity #")
_HEADLINE = _words(r"maximum value (?:that )?(?:could|can) be taken is (?:[\d+\s]{3,999}=\s*)?#")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Step(NamedTuple):
    """One "Now at cell index ...", with None for what it leaves unsaid."""

    line: int
    cell: int
    takes: bool
    value: float | None
    weight: float | None
    stride: float | None


class Printed(NamedTuple):
    """``maxima`` has all that could be the maximum, with their lines. None is "nothing fits"."""

    maxima: dict[float | None, int | None]
    steps: list[Step]
    has_unread_walk: bool  # It has no steps that we can read, and yet it names cells.


def read_printed(text: str) -> Printed:
    """Read the steps and the headline. Without a headline, any number may be the maximum.

    >>> read_printed("Best value 19 with weight 9").maxima
    {19: 1, 9: 1}
    """
    text = _COLOUR.sub("", plain(text))
    before, *pieces = _AT.split(text)  # Each step's cell, and then its words.
    steps, line = [], before.count("\n") + 1
    if pieces:
        after = _LAST_STEP.sub("", pieces[-1], count=1)
        pieces[-1] = pieces[-1].removesuffix(after)
        for cell, words in zip(pieces[::2], pieces[1::2], strict=True):
            takes = bool(_TAKE.search(words)) and not _LEAVE.search(words)
            numbers = (_number_after(word, words) for word in (_VALUE, _WEIGHT, _MOVE))
            steps.append(Step(line, int(_number(cell)), takes, *numbers))
            line += words.count("\n")
        text = before + "\n" * "".join(pieces).count("\n") + after  # Lines keep their numbers.
    maxima = _numbers_in(text, _HEADLINE)
    if not maxima and _NOTHING_FITS.search(text):
        maxima = {None: None} | _numbers_in(_CAPACITY.sub("", text), _ANY_NUMBER)
    has_unread_walk = not steps and _NAMES_A_CELL.search(_HEADLINE.sub("", text)) is not None
    return Printed(maxima or _numbers_in(text, _ANY_NUMBER), steps, has_unread_walk)


def _numbers_in(text: str, pattern: re.Pattern[str]) -> dict[float | None, int | None]:
    """The numbers that a pattern finds, each with its line."""
    lines = enumerate(text.split("\n"), 1)
    return {_number(number): line for line, words in lines for number in pattern.findall(words)}


def _number_after(word: re.Pattern[str], text: str) -> float | None:
    """The number that follows a word such as "value", if the text has both."""
    found = word.search(text)
    return _number(found[1]) if found else None


def _number(text: str) -> float:
    """A printed number, as an exact int where it is whole."""
    number = Decimal(text.replace(",", ""))
    return int(number) if number == int(number) else float(number)
