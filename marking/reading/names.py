"""Finding a folder's search and solution files, whatever they are called."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

_SUFFIXES = {"", ".txt", ".text", ".log", ".out", ".csv"}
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


@dataclass(frozen=True)
class RunFiles:
    """The files of one search, as paths inside the folder."""

    number: int
    algorithm: str
    search: str | None
    solution: str | None


@dataclass(frozen=True)
class _Name:
    path: str
    number: int
    algorithm: str
    kind: str
    variant: tuple[str, ...]  # The other words, such as "slow" or "h1".


def is_text(path: str) -> bool:
    """Whether the name has an ending that output files are given, or none."""
    return PurePosixPath(path).suffix.lower() in _SUFFIXES


def is_run_file(path: str) -> bool:
    """Whether the path names a puzzle's number, an algorithm, and search or solution."""
    return is_text(path) and _parse(path) is not None


def runs_among(paths: Iterable[str]) -> list[RunFiles]:
    """Pair each solution file with its search file, by their names."""
    groups: dict[tuple[int, str], list[_Name]] = defaultdict(list)
    for path in filter(is_text, paths):
        if name := _parse(path):
            groups[name.number, name.algorithm].append(name)
    return [
        RunFiles(number, algorithm, search, solution)
        for (number, algorithm), names in sorted(groups.items())
        for search, solution in _pairs(names)
    ]


def partner_name(path: str, kind: str) -> str:
    """What the run's other file, of this kind, would be called."""
    head, slash, name = path.rpartition("/")
    other = _KINDS["search" if kind == "solution" else "solution"]
    return head + slash + other.sub(kind, name) if other.search(name) else other.sub(kind, path)


def _parse(path: str) -> _Name | None:
    """Each fact comes from the file's name, or else from the nearest folder that has it."""
    parts = [part.lower() for part in reversed(PurePosixPath(path).with_suffix("").parts)]
    kind, algorithm = _first_match(_KINDS, parts), _first_match(_ALGORITHMS, parts)
    number = next(filter(None, map(_NUMBER.search, parts)), None)
    if not (kind and algorithm and number):
        return None
    rest = " ".join(parts)
    for known in (*_KINDS.values(), _ALGORITHMS[algorithm]):
        rest = known.sub(" ", rest)
    return _Name(path, int(number[0]), algorithm, kind, tuple(re.findall(r"[^\W_]+", rest)))


def _first_match(patterns: dict[str, re.Pattern[str]], parts: list[str]) -> str | None:
    """The key of the pattern that the earliest part matches."""
    matches = (key for part in parts for key, pattern in patterns.items() if pattern.search(part))
    return next(matches, None)


def _pairs(names: list[_Name]) -> list[tuple[str | None, str | None]]:
    """The search and solution file of each version of a run, with None for a missing one."""
    searches = [name for name in names if name.kind == "search"]
    solutions = [name for name in names if name.kind == "solution"]
    pairs: list[tuple[str | None, str | None]] = []
    for solution in solutions:
        twins = [s for s in searches if s.path == partner_name(solution.path, "search")]
        twins += [s for s in searches if s.variant == solution.variant]
        if len(names) == 2:
            twins += searches
        pairs.append((twins[0].path if twins else None, solution.path))
        if twins:
            searches.remove(twins[0])
    return pairs + [(search.path, None) for search in searches]
