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
_OUT = _words("out of (?:the )?board")
_NOTHING_FITS = _words(r"infeasible|impossible|no (?:feasible |valid )?solution|-inf|^\s*none\s*$")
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

    maxima: dict[float | None, int]
    steps: list[Step]
    has_unread_walk: bool  # It has no steps that we can read, and yet it names cells.


def read_printed(text: str) -> Printed:
    """Read the steps and the headline. Without a headline, any number may be the maximum.

    >>> read_printed("Best value 19 with weight 9").maxima
    {19: 1, 9: 1}
    """
    text = _COLOUR.sub("", plain(text)).replace("\r\n", "\n").replace("\r", "\n")
    steps = []
    if starts := list(_AT.finditer(text)):
        begin, end = starts[0].start(), _end_of_steps(text, starts[-1].end())
        steps = _read_steps(text[:end], starts)
        text = text[:begin] + "\n" * text.count("\n", begin, end) + text[end:]
    maxima: dict[float | None, int] = {}
    for headline in _HEADLINE.finditer(text):
        maxima.setdefault(_number(headline[1]), text.count("\n", 0, headline.end()) + 1)
        if len(maxima) > 1:
            break
    has_unread_walk = not steps and _NAMES_A_CELL.search(_HEADLINE.sub("", text)) is not None
    return Printed(maxima or _candidates(text), steps, has_unread_walk)


def _candidates(text: str) -> dict[float | None, int]:
    """The numbers in a text and its saying that nothing fits, until there is more than one."""
    found: dict[float | None, int] = {}
    for line, words in enumerate(text.split("\n"), 1):
        if _NOTHING_FITS.search(words):
            found.setdefault(None, line)
            words = _CAPACITY.sub("", words)
        for number in _ANY_NUMBER.findall(words):
            found.setdefault(_number(number), line)
        if len(found) > 1:
            break
    return found


def _end_of_steps(text: str, last_start: int) -> int:
    """Where the line ends that closes the last step, so that the maximum may follow."""
    closing = _OUT.search(text, last_start) or _MOVE.search(text, last_start)
    line_end = text.find("\n", closing.end() if closing else last_start)
    return len(text) if line_end < 0 else line_end


def _read_steps(text: str, starts: list[re.Match[str]]) -> list[Step]:
    """A step for each "at cell", from the words between it and the next."""
    steps, line, counted_to = [], 1, 0
    ends = [start.start() for start in starts[1:]] + [len(text)]
    for start, end in zip(starts, ends, strict=True):
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        words = text[start.end() : end]
        takes = bool(_TAKE.search(words)) and not _LEAVE.search(words)
        numbers = (_number_after(word, words) for word in (_VALUE, _WEIGHT, _MOVE))
        steps.append(Step(line, int(_number(start[1])), takes, *numbers))
    return steps


def _number_after(word: re.Pattern[str], text: str) -> float | None:
    """The number that follows a word such as "value", if the text has both."""
    found = word.search(text)
    return _number(found[1]) if found else None


def _number(text: str) -> float:
    """A printed number, as an exact int where it is whole."""
    number = Decimal(text.replace(",", ""))
    return int(number) if number == int(number) else float(number)
