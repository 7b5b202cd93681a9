"""Tell what kind of problem was given, and refuse the flags that do not belong to it."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import networkx as nx

from ..formats.files import read_either, read_graph
from ..formats.text import FilePath, source_name
from ..puzzles.board import DEFAULT_STRIDES, Board
from ..puzzles.dict_graphs import graph_of_dict
from ..puzzles.errors import InputError, require_count, warn, warnings_to
from ..puzzles.flip import FlipPuzzle
from ..usercode.loading import names_code
from .board import BoardSubject
from .flip import FlipSubject
from .network import GraphSubject
from .subject import Subject
from .user import UserSubject, load_problem, made

# Each reader refuses those that it has no use for.
_OF_FILES = ("skip", "columns", "cost", "capacity")


@dataclass(frozen=True)
class Details:
    """The flags that complete a problem. None is a flag that was not given."""

    start: Any = None
    goal: Any = None
    directed: bool | None = None
    index: int | None = None
    strides: Sequence[int] | None = None
    board_as: str | None = None
    skip: int | None = None
    columns: str | Sequence[str] | None = None
    cost: str | None = None
    capacity: int | None = None

    def only(self, kind: str, *allowed: str) -> None:
        for flag in fields(self):
            if flag.name not in allowed and getattr(self, flag.name) is not None:
                raise InputError(f"--{flag.name.replace('_', '-')} does not apply to {kind}")


def subject_of(source: Any, details: Details) -> Subject:
    """A file's name, ``FILE.py:NAME``, a graph, a board, a flip puzzle or a user's problem."""
    if isinstance(source, str) and names_code(source) and not os.path.lexists(source):
        module, named = load_problem(source)
        subject = _from_object(made(named), details)
        subject.module = module
        return subject
    if isinstance(source, str | os.PathLike):
        return _from_file(source, details)
    return _from_object(made(source), details)


def _from_object(source: object, details: Details) -> Subject:
    if isinstance(source, Mapping) and not hasattr(source, "successors"):
        details.only("a dict", "start", "goal", "directed")  # Its edges go one way anyhow.
        return GraphSubject(graph_of_dict(source), details.start, details.goal)
    if isinstance(source, nx.Graph):
        details.only("a networkx graph", "start", "goal")
        return GraphSubject(source, details.start, details.goal)
    if isinstance(source, Board):
        details.only("a Board")
        return BoardSubject(source)
    if isinstance(source, FlipPuzzle):
        details.only("a FlipPuzzle", "board_as")
        return FlipSubject(source, details.board_as or "rows")
    subject = UserSubject(source)
    details.only("a problem of your own")
    return subject


def _from_file(path: FilePath, details: Details) -> Subject:
    if os.fspath(path).endswith(".py"):
        raise InputError(f"say which problem of the file to search: {os.fspath(path)}:NAME")
    stated = {flag: getattr(details, flag) for flag in _OF_FILES}
    if details.start is not None or details.goal is not None or details.directed:
        details.only("a graph", "start", "goal", "directed", *_OF_FILES)
        notes: list[str] = []
        with warnings_to(notes.append):
            named = _vertices_named(details)
            graph = read_graph(path, directed=bool(details.directed), wanted=named, **stated)
        graph.graph["notes"] = notes
        try:
            return GraphSubject(graph, details.start, details.goal, from_file=True)
        except InputError as error:
            for note in notes:  # A line that was not used may be why a vertex is missing.
                warn(note)
            raise InputError(f"{source_name(path)}: {error}") from None
    try:
        puzzles = read_either(
            path, DEFAULT_STRIDES if details.strides is None else details.strides, **stated
        )
    except InputError as error:
        if Path(path).is_file() and "--start" not in str(error):
            raise InputError(f"{error}. If this is a graph, give --start and --goal") from None
        raise
    if isinstance(puzzles, Board):
        details.only("a board file", "strides", *_OF_FILES)
        return BoardSubject(puzzles)
    details.only("a flip file", "index", "board_as", *_OF_FILES)
    index = details.index or 0
    require_count("--index", index, 0, len(puzzles) - 1)
    subject = FlipSubject(puzzles[index], details.board_as or "rows")
    if len(puzzles) > 1:
        subject.summary += f" (--index {index}, of {len(puzzles):,} puzzles)"
    return subject


def _vertices_named(details: Details) -> list[str]:
    """The start and the goals, which may be a file's ids or its labels."""
    goals = details.goal.split(",") if isinstance(details.goal, str) else details.goal
    named = [details.start, details.goal, *(goals if isinstance(goals, Collection) else ())]
    return [name.strip() for name in named if isinstance(name, str)]
