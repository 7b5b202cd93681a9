"""Where a search file keeps its three numbers, among the fields beside each board."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .. import thresholds
from ..findings import Habit
from .lines import BoardLines
from .spelling import without_captions

Triple = tuple[float, float, float]
_NUMBER = re.compile(
    r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[-+]?inf(?:inity)?)(?:/(\d+))?", re.I
)
_FIRST_THREE, _LAST_THREE = slice(3), slice(-3, None)
_WIDEST = 3 + thresholds.MAX_LABEL_FIELDS


@dataclass(frozen=True)
class Heads:
    """Most lines decide the form of a file. ``odd`` has the positions of those with another."""

    triples: list[Triple | None] | None  # In the file's own column order; None on an odd line.
    odd: list[int]
    habits: list[Habit]


def read_heads(file: BoardLines) -> Heads:
    """Find each line's three numbers, and the lines whose form is not that of most."""
    if not file.heads:
        return Heads(None, [], [])
    uses = Counter(file.heads[1:] or file.heads)  # No move leads to the root, so it often differs.
    fields = {head: without_captions(head.split()) for head in (file.heads[0], *uses)}
    root = fields[file.heads[0]]
    width = _usual_width(fields, uses)
    if width < 3 and len(file.heads) == 2 and len(root) == 3:
        width = 3
    place = _LAST_THREE
    if width > 3:
        place = max(_LAST_THREE, _FIRST_THREE, key=lambda at: _fit(at, fields, uses))
    triples = {
        head: _triple(parts[place]) if len(parts) == width <= _WIDEST else None
        for head, parts in fields.items()
    }
    strange = {
        head for head in uses if len(fields[head]) != width or (width >= 3 and not triples[head])
    }
    odd = [at for at, head in enumerate(file.heads) if at and head in strange] if strange else []
    rows = list(map(triples.__getitem__, file.heads))
    rows[0] = _triple(root[place]) if len(root) >= 3 else (0, 0, 0)
    if len(root) > _WIDEST or (width >= 3 and rows[0] is None):
        rows[0] = None
        odd.insert(0, 0)
    habits = [Habit(remark, file.lines[0]) for remark in _remarks(width, place, fields)]
    return Heads(rows if width >= 3 else None, odd, habits)


def close(found: float, expected: float) -> bool:
    """Whether a printed number stands for the expected one."""
    return math.isclose(found, expected, rel_tol=1e-12, abs_tol=thresholds.ROUNDING)


def _usual_width(fields: dict[str, list[str]], uses: Counter[str]) -> int:
    """How many fields most lines have beside the board. Three wins a tie."""
    widths: Counter[int] = Counter()
    for head, count in uses.items():
        widths[len(fields[head])] += count
    return max(widths, key=lambda width: (widths[width], width == 3))


def _fit(place: slice, fields: dict[str, list[str]], uses: Counter[str]) -> tuple[int, bool]:
    """How many lines have numbers there. Labels can be numbers too, but they seldom add up."""
    numeric = adding_up = 0
    for head, count in uses.items():
        if triple := _triple(fields[head][place]):
            numeric += count
            adding_up += count * close(2 * max(triple), sum(triple))
    return numeric, 2 * adding_up > numeric


def _remarks(width: int, place: slice, fields: dict[str, list[str]]) -> Iterator[str]:
    """Each way in which the fields differ from a plain ``f g h``."""
    if width < 3:
        yield "has no f, g and h"
    if place == _FIRST_THREE:
        yield "has a move label after f, g and h"
    elif width not in (0, 3) and width <= _WIDEST:
        yield "has a move label in front"
    if any("/" in head for head in fields):
        yield "writes fractions with a slash"
    if any(re.search(r"\d\.0*$", part) for parts in fields.values() for part in parts):
        yield "writes whole numbers with a decimal point"


def _triple(fields: list[str]) -> Triple | None:
    """The numbers among the fields, if there are exactly three."""
    numbers = [number for number in map(_number, fields) if number is not None]
    return (numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else None


def _number(field: str) -> float | None:
    """What a field says as a decimal, a fraction or infinity, or None if it is no number."""
    match = _NUMBER.fullmatch(field)
    if not match or not float(match[2] or 1):
        return None
    number = float(match[1]) / float(match[2] or 1)
    if math.isnan(number):
        return None
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
