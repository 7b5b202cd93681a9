"""The ways in which people label moves, and which of them a file follows."""

import re
from collections import Counter
from collections.abc import Callable

from ...puzzles.flip import labels, row_name

STANDARD = "standard"
# Each name ends a sentence that begins "the file". The functions take row, column and size.
CONVENTIONS: dict[str, Callable[[int, int, int], str]] = {
    STANDARD: lambda r, c, n: f"{row_name(r)}{c + 1}",
    "labels columns from 0": lambda r, c, n: f"{row_name(r)}{c}",
    "labels moves as row and column from 0": lambda r, c, n: f"{r} {c}",
    "labels moves as row and column from 1": lambda r, c, n: f"{r + 1} {c + 1}",
    "labels moves as column and row from 0": lambda r, c, n: f"{c} {r}",
    "labels moves as column and row from 1": lambda r, c, n: f"{c + 1} {r + 1}",
    "labels moves as two digits from 0": lambda r, c, n: f"{r}{c}",
    "labels moves as two digits from 1": lambda r, c, n: f"{r + 1}{c + 1}",
    "labels moves by token number from 0": lambda r, c, n: f"{r * n + c}",
    "labels moves by token number from 1": lambda r, c, n: f"{r * n + c + 1}",
    "has no move labels": lambda r, c, n: "",
}


def normalised(head: str) -> str:
    """A label without its case, its punctuation, or a word or step number before it."""
    if lettered := re.search(r"\b([A-Z])[ -]?(-?\d+)\W*$", head.upper()):
        return lettered[1] + lettered[2]
    return re.sub(r"(?<=\d)[-_./](?=\d)", " ", head)


def spelled(convention: str, move: int, size: int) -> str:
    """The label that a convention gives to a move."""
    return CONVENTIONS[convention](*divmod(move, size), size)


def votes(labelled: list[tuple[str, int]], size: int) -> Counter[str]:
    """How many of the (label, move) pairs each convention explains."""
    tally: Counter[str] = Counter()
    for (label, move), count in Counter(labelled).items():
        tally.update({name: count for name in CONVENTIONS if spelled(name, move, size) == label})
    return tally


def choose_convention(labelled: list[tuple[str, int]], size: int, folder: Counter[str]) -> str:
    """Another convention must explain most of the file, and one label alone is not enough."""
    own = votes(labelled, size)
    elsewhere = folder - own
    best = max(CONVENTIONS, key=lambda name: (own[name], elsewhere[name]))
    if 2 * own[best] <= len(labelled):
        usual = max(CONVENTIONS, key=elsewhere.__getitem__)
        return usual if own[usual] and own[usual] >= own[STANDARD] else STANDARD
    if own[best] > 1 or elsewhere[best] > elsewhere[STANDARD]:
        return best
    no_slip = not elsewhere[STANDARD] and labelled[0][0] not in labels(size)
    return best if no_slip else STANDARD
