"""Read what a board program printed: its maximum, and perhaps its steps.

A step has the words of ``boardproof board``, in any case, spacing and punctuation:

    Now at cell index 5. [TAKE the item here] [(Value: 3. Weight: 1).] [MOVE 2 cells to the left.]

It may say "do not take" or "skip", give the weight first, or take the item after its move. Other
words are not interpreted: they leave the walk unread.
"""

import re
from decimal import Decimal
from typing import NamedTuple

from ...formats.text import plain

# A dash that touches the word before it is punctuation, and so is one with a space after it.
_NUMBER = r"(?:(?<![a-z\d-])-)?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,400})(?:\.\d+)?(?:e[+-]?\d\d?)?"
_GAP = r"[\W_]{0,200}?"


def _words(pattern: str) -> re.Pattern[str]:
    """A space stands for any spacing and punctuation, and # for a number."""
    return re.compile("(?im)" + pattern.replace(" ", _GAP).replace("#", f"({_NUMBER})"))


_ANY_NUMBER = _words("#")
_NOW_AT = r"(?:now |^[^\w\n]{0,20})at (?:cell index|cell|index)"
_TAKE = r"(?:(take)|do not take|don t take|skip)(?: (?:the |this )?item)?(?: here)?"
_MOVE_FIRST = r"move # (?:cells? )?(?:to the )?(?:left )?(?=take|do not|don t|skip)"
# A step without a move must end where it is plain that it has no more to say.
_END = rf"(?: move #|(?= (?:{_NOW_AT}|out of (?:the )?board|done|the maximum|\Z)))"
_STEP = _words(rf"{_NOW_AT} #(?: {_MOVE_FIRST})?(?: (?:{_TAKE}|value #|weight #)){{0,3}}{_END}")
# What is left of a step in other words. "The most we can take" is none.
_PART_OF_A_STEP = _words(rf"{_NOW_AT} #|(?<!can\s)(?<!could\s)(?<!to\s)\btake(?![ns])")
_NOTHING_FITS = _words(
    r"infeasible|impossible|no (?:feasible |valid )?solution|-inf|^\W{0,20}none\W{0,20}$"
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
    has_unread_walk: bool  # It names cells in words that are no step.


def read_printed(text: str) -> Printed:
    """Read the steps and the headline. Without a headline, any number may be the maximum.

    >>> read_printed("Best value 19 with weight 9").maxima
    {19: 1, 9: 1}
    """
    text = _COLOUR.sub("", plain(text))
    steps: list[Step] = []
    line, counted_to = 1, 0

    def take_out(step: re.Match[str]) -> str:
        """Record a step, and leave only its line breaks, so that lines keep their numbers."""
        nonlocal line, counted_to
        line += text.count("\n", counted_to, step.start())
        counted_to = step.start()
        cell, move_first, take, value, weight, move = step.groups()
        numbers = (_number(said) if said else None for said in (value, weight, move_first or move))
        steps.append(Step(line, int(_number(cell)), bool(take), *numbers))
        return "\n" * step[0].count("\n")

    text = _STEP.sub(take_out, text)
    maxima = _numbers_in(text, _HEADLINE)
    if not maxima and _NOTHING_FITS.search(text):
        maxima = {None: None, **_numbers_in(_CAPACITY.sub("", text), _ANY_NUMBER)}
    unread = (_PART_OF_A_STEP if steps else _NAMES_A_CELL).search(_HEADLINE.sub("", text))
    return Printed(maxima or _numbers_in(text, _ANY_NUMBER), [] if unread else steps, bool(unread))


def _numbers_in(text: str, pattern: re.Pattern[str]) -> dict[float | None, int | None]:
    """The numbers that a pattern finds, each with its line."""
    lines = enumerate(text.split("\n"), 1)
    return {_number(number): line for line, words in lines for number in pattern.findall(words)}


def _number(text: str) -> float:
    """A printed number, as an exact int where it is whole."""
    number = Decimal(text.replace(",", ""))
    return int(number) if number == int(number) else float(number)
