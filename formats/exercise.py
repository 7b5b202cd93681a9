"""The folder of an exercise, which ``generate graph`` writes and ``check`` reads."""

from collections.abc import Iterable
from pathlib import Path

from ..puzzles.errors import InputError
from .text import read_bytes, to_text

START, GOAL = "S", "G"
GRAPH_FILE, H_FILE, KEY_FILE = "graph.csv", "h.csv", "key.txt"
_DIRECTED = "A directed graph"  # The key begins as the output of search does.


def table_text(header: str, rows: Iterable[Iterable[object]]) -> str:
    """CSV, for names and numbers that need no quotes."""
    return "".join(f"{line}\n" for line in [header, *(",".join(map(str, row)) for row in rows)])


def is_directed(folder: Path) -> bool:
    """An edge list does not say whether its edges go one way, but the key does."""
    key = folder / KEY_FILE
    return key.is_file() and to_text(read_bytes(key), str(key)).startswith(_DIRECTED)


def exercise_folders(folder: Path) -> dict[int, Path]:
    """The folder itself if it is an exercise, and else the numbered ones in it."""
    graphs = [folder / GRAPH_FILE] if (folder / GRAPH_FILE).is_file() else []
    graphs = graphs or [
        path for path in folder.glob(f"*/{GRAPH_FILE}") if _number(path.parent) >= 0
    ]
    if not graphs:
        raise InputError(f"{folder}: expected a file, or a folder that 'generate graph' wrote")
    return dict(sorted((max(0, _number(path.parent)), path.parent) for path in graphs))


def _number(folder: Path) -> int:
    """The number that a folder is named, or -1."""
    return int(folder.name) if folder.name.isdecimal() else -1
