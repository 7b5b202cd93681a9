"""Random draws without repeats, for as long as there are enough to choose from."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

Drawn = TypeVar("Drawn")

_TRIES = 200


def mostly_distinct(draws: Iterator[Drawn]) -> Iterator[Drawn]:
    """Skip repeats in an endless stream, until many draws in a row have brought nothing new."""
    seen = set()
    while True:
        new = next((one for one in islice(draws, _TRIES) if one not in seen), None)
        if new is None:
            break
        seen.add(new)
        yield new
    yield from draws
