# TEMPORARY: delete once testing/ uses marking/board/answers.py.
"""Read what a board program printed: its maximum, and perhaps its steps."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from ..formats.text import plain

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
_CAPACITY = _words("capacity #")
_HEADLINE = _words(r"maximum value (?:that )?(?:could|can) be taken is (?:[\d+\s]{3,999}=\s*)?#")
_ASIDE = re.compile(r"(?i)(?<=\d)[ .]{0,3}\((?![^()]*max)[^()]{0,99}[a-z][^()]{0,99}\)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@dataclass(frozen=True)
class PrintedStep:
    """One "Now at cell index ...", with None for what it leaves unsaid."""

    line: int
    cell: int
    takes: bool
    value: float | None
    weight: float | None
    stride: int | None


@dataclass(frozen=True)
class Printed:
    value: float | None
    line: int | None
    says_infeasible: bool
    steps: tuple[PrintedStep, ...]
    chosen_from: str | None = None  # The maximum's line, if other numbers could have been meant.


def read_printed(text: str) -> Printed:
    """The maximum is that of the official headline. Without one, it is the last number on the
    first line that has one and is no step. Words in brackets after a number are an aside.

    >>> read_printed("Best of 6 cells: 19 (weight 9).").value
    19
    """
    text = _COLOUR.sub("", plain(text)).replace("\r\n", "\n").replace("\r", "\n")
    starts = list(_AT.finditer(text))
    if starts:
        begin, end = starts[0].start(), _end_of_steps(text, starts[-1].end())
        steps = _read_steps(text[:end], starts)
        text = text[:begin] + "\n" * text.count("\n", begin, end) + text[end:]
    else:
        steps = ()
    if headline := _HEADLINE.search(text):
        return Printed(_number(headline[1]), text.count("\n", 0, headline.end()) + 1, False, steps)
    gave_up_on = None
    for number, line in enumerate(text.split("\n"), 1):
        if _NOTHING_FITS.search(line):
            gave_up_on, line = gave_up_on or number, _CAPACITY.sub("", line)
        elif gave_up_on:
            break
        if numbers := _ANY_NUMBER.findall(_ASIDE.sub(" ", line)):
            is_one_of_many = next(islice(_ANY_NUMBER.finditer(text), 1, None), None) is not None
            source = line.strip() if is_one_of_many else None
            return Printed(_number(numbers[-1]), number, False, steps, source)
    return Printed(None, gave_up_on, gave_up_on is not None, steps)


def _end_of_steps(text: str, last_start: int) -> int:
    """Where the line ends that closes the last step, so that the maximum may follow."""
    closing = _OUT.search(text, last_start) or _MOVE.search(text, last_start)
    line_end = text.find("\n", closing.end() if closing else last_start)
    return len(text) if line_end < 0 else line_end


def _read_steps(text: str, starts: list[re.Match[str]]) -> tuple[PrintedStep, ...]:
    """A step for each "at cell", from the words between it and the next."""
    steps, line, counted_to = [], 1, 0
    ends = [start.start() for start in starts[1:]] + [len(text)]
    for start, end in zip(starts, ends, strict=True):
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        words = text[start.end() : end]
        stride = _number_after(_MOVE, words)
        steps.append(
            PrintedStep(
                line,
                cell=int(_number(start[1])),
                takes=bool(_TAKE.search(words)) and not _LEAVE.search(words),
                value=_number_after(_VALUE, words),
                weight=_number_after(_WEIGHT, words),
                stride=None if stride is None else int(stride),
            )
        )
    if len(steps) > 1 and steps[-1].cell < 0 and not steps[-1].takes:  # Where it left the board.
        landing = steps.pop().cell
        last = steps.pop()
        stride = last.cell - landing if last.stride is None else last.stride
        steps.append(PrintedStep(last.line, last.cell, last.takes, last.value, last.weight, stride))
    return tuple(steps)


def _number_after(word: re.Pattern[str], text: str) -> float | None:
    """The number that follows a word such as "value", if the text has both."""
    found = word.search(text)
    return _number(found[1]) if found else None


def _number(text: str) -> float:
    """A printed number, as an exact int where it is whole."""
    number = Decimal(text.replace(",", ""))
    return int(number) if number == int(number) else float(number)
