"""Small pieces of English for messages, and what a name means."""

import re
from collections.abc import Iterable, Mapping


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, in the singular or the plural.

    >>> counted(1, "node"), counted(2000, "vertex", "vertices")
    ('1 node', '2,000 vertices')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def tidy(number: float) -> float:
    """The number as an int if it is whole, so that it prints without a point.

    >>> tidy(4.0), tidy(0.5), tidy(float("inf"))
    (4, 0.5, inf)
    """
    return int(number) if number % 1 == 0 else number


def listed(words: Iterable[object], last: str = "and") -> str:
    """Words as a sentence lists them.

    >>> listed("abc"), listed("ab", "or"), listed("a")
    ('a, b and c', 'a or b', 'a')
    """
    *earlier, final = [*map(str, words)] or [""]
    return f"{', '.join(earlier)} {last} {final}" if earlier else final


def first_match(patterns: Mapping[str, str], text: str) -> str:
    """The key of the first pattern that matches the whole text, or "" if none does.

    >>> first_match({"start": "s|source", "goal": "t|target"}, "target")
    'goal'
    """
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, text)), "")
