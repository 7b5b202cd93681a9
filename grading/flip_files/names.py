"""Find a folder's search and solution files, whatever they are called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from ..authors.files import is_text

_KINDS = {
    "solution": re.compile(r"(?i)solutions?|(?<![a-z])soln?(?![a-z])"),
    "search": re.compile(r"(?i)search(es|ed)?"),
}
_ALGORITHMS = {
    "dfs": re.compile(r"dfs|depth[\W_]*first"),
    "bfs": re.compile(r"be?fs|best[\W_]*first|greedy"),
    "astar": re.compile(r"a[\W_]*star|a\*|(?<![a-z])as?(?![a-z])"),
}
# Not the 1 of h1, or of a copy's (1). The h that ends a word, as in search0, is no heuristic.
_NUMBER = re.compile(r"(?:(?<![\dh(])|(?<=search)|(?<=path)|(?<=depth))(?<!heuristic)\d{1,6}(?!\d)")
# Words that plainly name a version of one author's work, or nothing, and never a person.
_VERSION = re.compile(
    r"\b((h|heuristic|v|version) ?\d+|puzzle ?\d*|slow|fast|old|new|final|copy|path|out(put)?)\b"
    r"|\(\d\)"
)


class RunFiles(NamedTuple):
    """The files of one search, as paths inside the folder. A missing one has the name it lacks."""

    number: int
    algorithm: str
    search: str
    solution: str


class _Name(NamedTuple):
    """What a path says."""

    path: str
    number: int
    algorithm: str
    kind: str
    variant: str  # The other words, such as "slow", "h1" or "ada".


def is_run_file(path: str) -> bool:
    """Whether the path names a puzzle's number, an algorithm, and search or solution."""
    return _parse(path) is not None


def owners_among(paths: Iterable[str]) -> dict[str, str]:
    """One path for each person whom the names of the files and their folders may stand for.

    >>> list(owners_among(["ada_0_dfs_search.txt", "bob/0_dfs_search(h1).txt", "1_dfs_search.txt"]))
    ['ada', 'bob', '']
    """
    names = filter(None, map(_parse, paths))
    return {" ".join(_VERSION.sub(" ", name.variant).split()): name.path for name in names}


def runs_among(paths: Iterable[str]) -> list[RunFiles]:
    """Pair each solution file with its search file, by their names."""
    groups: dict[tuple[int, str], list[_Name]] = defaultdict(list)
    for name in filter(None, map(_parse, paths)):
        groups[name.number, name.algorithm].append(name)
    return [
        RunFiles(*run, *pair) for run, names in sorted(groups.items()) for pair in _pairs(names)
    ]


@lru_cache(maxsize=4096)  # Each path is asked about several times.
def _parse(path: str) -> _Name | None:
    """Each fact comes from the file's name, or else from the nearest folder that has it."""
    if not is_text(path):
        return None
    parts = [part.lower() for part in reversed(PurePosixPath(path).with_suffix("").parts)]
    kind = _first_match(_KINDS, parts)
    algorithm = _first_match(_ALGORITHMS, parts)
    rest = " ".join(parts)
    number = _NUMBER.search(rest)
    if not (kind and algorithm and number):
        return None
    rest = _NUMBER.sub(" ", rest, count=1)
    for known in (*_KINDS.values(), *_ALGORITHMS.values()):
        rest = known.sub(" ", rest)
    return _Name(
        path, int(number[0]), algorithm, kind, " ".join(re.findall(r"[^\W_]+|\(\d\)", rest))
    )


def _first_match(patterns: dict[str, re.Pattern[str]], parts: list[str]) -> str | None:
    """The key of the pattern that the earliest part matches."""
    matches = (key for part in parts for key, pattern in patterns.items() if pattern.search(part))
    return next(matches, None)


def _pairs(names: list[_Name]) -> Iterator[tuple[str, str]]:
    """The search and solution file of each version of a run."""
    searches = [name for name in names if name.kind == "search"]
    for solution in (name for name in names if name.kind == "solution"):
        twins = [one for one in searches if one.variant == solution.variant or len(names) == 2]
        if twins:
            searches.remove(twins[0])
        yield twins[0].path if twins else _renamed(solution, "search"), solution.path
    for search in searches:
        yield search.path, _renamed(search, "solution")


def _renamed(name: _Name, kind: str) -> str:
    """What the run's other file, of this kind, would be called."""
    *_, last = _KINDS[name.kind].finditer(name.path)
    return name.path[: last.start()] + kind + name.path[last.end() :]
