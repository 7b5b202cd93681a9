"""The course's two output files for one search: the searched nodes, and the solution."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from ...puzzles.words import tidy


def file_name(index: int, algorithm: str, kind: str) -> str:
    """The course's name for a puzzle's ``search`` or ``solution`` file."""
    return f"{index}_{algorithm}_{kind}.txt"


def run_files(stem: str) -> tuple[str, str]:
    """The names of a run's search file and its solution file."""
    return f"{stem}_search.txt", f"{stem}_solution.txt"


def text_file(path: Path) -> TextIO:
    """Open a file for lines that are the same bytes on every system."""
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")


def write_nodes(
    file: TextIO, nodes: Sequence[tuple[object, float, float, float, object]], tokens: list[str]
) -> None:
    """Write a line with f, g, h and the board for each of a tuned search's nodes."""
    lines = [_numbers(f, g, h) + text for (_, f, g, h, _), text in zip(nodes, tokens, strict=True)]
    file.write("\n".join(lines) + "\n")


def solution_lines(
    path: Iterable[str] | None, moves: Iterable[str] | None, is_undecided: bool
) -> Iterator[str]:
    """The start, and then each move with the state after it."""
    if path and moves is not None:
        for move, state in zip(["0", *moves], path, strict=True):
            yield f"{move} {state}\n"
    else:
        yield "unchecked: the search was cut short\n" if is_undecided else "no solution\n"


@lru_cache(maxsize=4096)
def _numbers(f: float, g: float, h: float) -> str:
    """The start of a node's line. Few differ, so they are cached."""
    return f"{tidy(f)} {tidy(g)} {tidy(h)} "
