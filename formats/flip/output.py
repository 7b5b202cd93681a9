"""The course's two output files for one search."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import TextIO

from ..safe_write import check_destination, replacing
from ..text import FilePath

NO_SOLUTION = "no solution"
KINDS = ("search", "solution")
_RUN_FILE = re.compile(r"\d+_[a-z]+_(search|solution)\.txt")


def file_name(index: int, algorithm: str, kind: str) -> str:
    return f"{index}_{algorithm}_{kind}.txt"


def check_run_files(
    folder: FilePath, puzzles: int, algorithms: Sequence[str], source: FilePath
) -> None:
    for parts in product(range(puzzles), algorithms, KINDS):
        check_destination(Path(folder, file_name(*parts)), source)


def earlier_run_files(folder: FilePath, puzzles: int, algorithms: Sequence[str]) -> list[str]:
    """The names of result files in the folder that a run of these puzzles does not replace."""
    ours = {file_name(*parts) for parts in product(range(puzzles), algorithms, KINDS)}
    with suppress(OSError):
        names = {file.name for file in Path(folder).iterdir()} - ours
        return sorted(filter(_RUN_FILE.fullmatch, names))
    return []


class RunWriter:
    def __init__(self, search: TextIO, solution: TextIO) -> None:
        self._search = search
        self._solution = solution

    def write_nodes(
        self, nodes: Sequence[tuple[object, float, float, float, object]], tokens: list[str]
    ) -> None:
        lines = [
            _numbers(f, g, h) + board for (_, f, g, h, _), board in zip(nodes, tokens, strict=True)
        ]
        self._search.write("\n".join(lines) + "\n")

    def write_solution(self, path: Sequence[str] | None, labels: Sequence[str] | None) -> None:
        if path is None or labels is None:
            self._solution.write(NO_SOLUTION + "\n")
        else:
            steps = zip(["0", *labels], path, strict=True)
            self._solution.writelines(f"{label} {tokens}\n" for label, tokens in steps)


@contextmanager
def writing_run(folder: Path, index: int, algorithm: str) -> Iterator[RunWriter]:
    """Both files appear together, or neither does."""
    targets = [folder / file_name(index, algorithm, kind) for kind in KINDS]
    with (
        replacing(*targets) as (search_path, solution_path),
        search_path.open("w", encoding="ascii", newline="\n") as search,
        solution_path.open("w", encoding="ascii", newline="\n") as solution,
    ):
        yield RunWriter(search, solution)


@lru_cache(maxsize=4096)
def _numbers(f: float, g: float, h: float) -> str:
    return "".join(f"{int(number) if number % 1 == 0 else number} " for number in (f, g, h))
