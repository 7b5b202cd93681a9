"""The folder of an exercise, which ``generate graph`` writes and ``check`` reads."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..puzzles.errors import InputError, flag, require_count
from .text import read_text

START, GOAL = "S", "G"
GRAPH_FILE, H_FILE, KEY_FILE, SETTINGS_FILE = "graph.csv", "h.csv", "key.txt", "exercise.json"
GRAPH_HEADER = "source,target,weight,type"  # Gephi's: the type is directed or undirected.


@dataclass(frozen=True)
class Settings:
    """An exercise's number, its questions and its rules, as exercise.json holds them.

    The defaults are the rules that every key states, so they hold where that file is missing.
    """

    number: int | None = None
    algorithms: Sequence[str] | None = None
    ask: Sequence[str] | None = None
    tie_break: str = "order"
    goal_test: str = "taken"
    dfs_rule: str = "closed"

    @property
    def rules(self) -> dict[str, Any]:
        """The rules, as arguments of ``SearchOptions``."""
        return {"tie_break": self.tie_break, "goal_test": self.goal_test, "dfs_rule": self.dfs_rule}


def exercise_folders(path: Path) -> list[Path]:
    """The exercises that a path names: one by its folder or its graph, or a folder of several.

    There are none if the path is some other graph's file.
    """
    if not path.is_dir():
        is_ours = any(path.with_name(name).is_file() for name in (SETTINGS_FILE, KEY_FILE))
        return [path.parent] if is_ours and path.name == GRAPH_FILE else []
    if (path / GRAPH_FILE).is_file():
        return [path]
    folders = [file.parent for file in path.glob(f"*/{GRAPH_FILE}") if file.parent.name.isdecimal()]
    if not folders:
        raise InputError(f"{path}: expected a file, or a folder that 'generate graph' wrote")
    return sorted(folders, key=lambda folder: int(folder.name))


def read_settings(folder: Path) -> Settings:
    """Read an exercise's settings. A folder that is named by a number has that number."""
    file = folder / SETTINGS_FILE
    name = folder.resolve().name
    renamed = {"number": int(name)} if name.isdecimal() else {}
    try:
        stored = json.loads(read_text(file)) if file.is_file() else {}
        settings = Settings(**stored | renamed)
        require_count("number", settings.number or 0)
        return settings
    except (TypeError, ValueError) as error:
        raise InputError(f"{file}: expected what 'generate graph' writes: {error}") from None


def is_directed_by_key(folder: Path) -> bool:
    """Whether the key calls the graph directed, where an earlier graph.csv does not say."""
    graph, key = folder / GRAPH_FILE, folder / KEY_FILE
    if "type" in read_text(graph).lower():
        return False
    stated = key.is_file() and re.search("(A |An un)directed graph of", read_text(key))
    if not stated:
        raise InputError(
            f"{graph} does not say whether its edges go one way, and no {KEY_FILE} does; give "
            f"{flag('directed', True)} or {flag('undirected', True)}"
        )
    return stated[1] == "A "
