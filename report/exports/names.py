"""Names that tell things apart, and the suffix that chooses a file's format."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import PurePath

from ...formats.safe_write import FilePath, require_path
from ...puzzles.errors import require_choice


def suffix_of(path: FilePath, choices: Collection[str]) -> str:
    """A file's suffix in lower case, which must be one of these."""
    require_path("path", path)
    suffix = PurePath(path).suffix.lower()
    require_choice(f"the suffix of {path}", suffix, choices)
    return suffix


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
