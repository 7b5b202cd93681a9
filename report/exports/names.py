"""Names that tell things apart, in a file or in a folder."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator


def distinct(names: Iterable[str], sign: str, key: Callable[[str], str] = str) -> Iterator[str]:
    """Give each name, with the sign and a number after it if an earlier one has its key.

    >>> list(distinct(["ann", "Ann", "ann-2"], "-", str.casefold))
    ['ann', 'Ann-2', 'ann-2-2']
    """
    uses = Counter[str]()
    for name in names:
        while uses[own := key(name)]:
            uses[own] += 1
            name += f"{sign}{uses[own]}"
        uses[own] = 1
        yield name
