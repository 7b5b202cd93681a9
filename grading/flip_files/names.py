"""Find a folder's search and solution files, whatever they are called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple, Self

from ...formats.flip.output import file_name
from ..authors.files import is_text

_KINDS = {
    "solution": re.compile(r"solutions?|(?<![a-z])soln?(?![a-z])", re.I),
    "search": re.compile(r"search(es|ed)?", re.I),
}
_ALGORITHMS = {
    "dfs": re.compile(r"dfs|depth[\W_]*first"),
    "bfs": re.compile(r"be?fs|best[\W_]*first|greedy"),
    "astar": re.compile(r"a[\W_]*star|a\*|(?<![a-z])as?(?![a-z])"),
}
# Not the 1 of h1, or of a copy's (1). The h that ends a word, as in search0, is no heuristic.
_NUMBER = re.compile(r"(?:(?<![\dh(])|(?<=search)|(?<=path)|(?<=depth))(?<!heuristic)\d{1,6}(?!\d)")


class RunFiles(NamedTuple):
    """The files of one search, as paths inside the folder. A missing one has the name it lacks."""

    number: int
    algorithm: str
    search: str
    solution: str

    @classmethod
    def standard(cls, index: int, algorithm: str) -> Self:
        """The files as ``flip`` names them."""
        return cls(
            index, algorithm, *(file_name(index, algorithm, kind) for kind in sorted(_KINDS))
        )


class _Name(NamedTuple):
    """What a path says."""

    path: str
    number: int
    algorithm: str
    kind: str
    variant: list[str]  # The other words, such as "slow" or "h1".


def is_run_file(path: str) -> bool:
    """Whether the path names a puzzle's number, an algorithm, and search or solution."""
    return _parse(path) is not None


def runs_among(paths: Iterable[str]) -> list[RunFiles]:
    """Pair each solution file with its search file, by their names."""
    groups: dict[tuple[int, str], list[_Name]] = defaultdict(list)
    for name in filter(None, map(_parse, paths)):
        groups[name.number, name.algorithm].append(name)
    return [
        RunFiles(*run, *pair) for run, names in sorted(groups.items()) for pair in _pairs(names)
    ]


def _parse(path: str) -> _Name | None:
    """Each fact comes from the file's name, or else from the nearest folder that has it."""
    if not is_text(path):
        return None
    parts = [part.lower() for part in reversed(PurePosixPath(path).with_suffix("").parts)]
    kind, algorithm = _first_match(_KINDS, parts), _first_match(_ALGORITHMS, parts)
    number = next(filter(None, map(_NUMBER.search, parts)), None)
    if not (kind and algorithm and number):
        return None
    rest = " ".join(parts)
    for known in (*_KINDS.values(), _ALGORITHMS[algorithm]):
        rest = known.sub(" ", rest)
    return _Name(path, int(number[0]), algorithm, kind, re.findall(r"[^\W_]+", rest))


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
