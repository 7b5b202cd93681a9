"""Turn what a user names into problem instances. A new kind is a file here, and a case below."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from types import ModuleType
from typing import Any, TypeGuard

from ...formats.files import read_problem, read_tiles
from ...formats.safe_write import FilePath
from ...formats.text import source_name
from ...puzzles.board import Board
from ...puzzles.errors import InputError, flag, require_count
from ...puzzles.flip import FlipPuzzle
from ...puzzles.terrain import Terrain, Trip
from ...puzzles.tiles import SlidingPuzzle
from ..usercode.loading import attempt, load_module, names_code
from .board import BoardInstance
from .flip import FlipInstance
from .grid import GridInstance, completed_trip, is_rows_of_numbers
from .instance import Details, Instance, noting
from .network import GraphInstance, graph_of
from .tiles import TilesInstance
from .user import UserInstance, load_problem, made

_TILES_FLAGS = ("goal", "skip", "columns")
MOST_PROBLEMS = 100_000  # From one generator. If it has more, it may never end.


def instance_of(source: Any, details: Details) -> Instance:
    """One problem: a file's name, ``FILE.py:NAME`` or an object. Of a list, it is the first."""
    (instance,) = _instances(source, details, load_module, every=False)
    details.refuse_unused(instance.kind)
    return instance


def instances_of(sources: Any, details: Details) -> list[Instance]:
    """Every problem of a source or a list of them, named. A flag must apply to one of them."""
    instances: list[Instance] = []
    load_once = cache(load_module)
    sources = _as_list(sources)
    for at, source in enumerate(sources if _is_several(sources) else [sources]):
        name = source_name(source) if isinstance(source, str | os.PathLike) else f"problems[{at}]"
        try:
            own = _instances(source, details, load_once, every=True)
        except InputError as error:
            if name in str(error):
                raise
            raise InputError(f"{name}: {error}") from error.__cause__
        for instance in own:
            instance.name = name + instance.name
        instances += own
    details.refuse_unused(" or ".join(dict.fromkeys(instance.kind for instance in instances)))
    return instances


def _instances(
    source: Any, details: Details, load: Callable[[str], ModuleType], every: bool
) -> list[Instance]:
    """What one source holds. Of a list, that is the one that ``index`` names, or else ``every``."""
    module = None
    with noting() as warnings:
        if isinstance(source, str) and names_code(source) and not os.path.lexists(source):
            module, source = load_problem(source, load)
        if module is None and isinstance(source, str | os.PathLike):
            held = _read(source, details)
        else:
            held = _as_list(made(source))
        instances = _of_list(held, details, every) if _is_several(held) else [_of(held, details)]
    instances[0].warnings = [*warnings, *instances[0].warnings]
    for instance in instances:
        instance.module = module
    return instances


def _of(problem: object, details: Details) -> Instance:
    """The instance for an object. One of no built-in kind must be a user's own problem."""
    if is_rows_of_numbers(problem):
        problem = Trip(Terrain.from_numbers(problem, details.take("wall")))
    match problem:
        case Trip():
            return GridInstance(completed_trip(problem, details))
        case Board():
            return BoardInstance(problem)
        case FlipPuzzle():
            return FlipInstance(problem, details.take("board_as"), details.take("moves") or "all")
        case SlidingPuzzle():
            return TilesInstance(problem, details.take("board_as"))
    if (graph := graph_of(problem, details)) is not None:
        return GraphInstance(graph, details.take("start"), details.take("goal"))
    return UserInstance(problem)


def _of_list(problems: list[Any], details: Details, every: bool) -> list[Instance]:
    """The instances of a list's problems, each named after its place."""
    index = details.take("index")
    require_count(flag("index"), index or 0, 0, len(problems) - 1)
    instances = []
    for at in range(len(problems)) if every and index is None else [index or 0]:
        try:
            instance = _of(made(problems[at]), details)
        except InputError as error:
            raise InputError(f"item {at} of the list: {error}") from error.__cause__
        instance.name = f"[{at}]"
        if not every and len(problems) > 1:
            instance.summary += f" ({flag('index', at)}, of {len(problems):,})"
        instances.append(instance)
    return instances


def _is_several(source: object) -> TypeGuard[list[Any]]:
    """Whether this is a list of problems, and not the rows of one grid."""
    return type(source) is list and not is_rows_of_numbers(source)


def _as_list(source: Any) -> object:
    """A tuple or a generator of problems as a list. Anything else stays as it is."""
    if isinstance(source, Iterator) and not hasattr(source, "start"):
        source = attempt("listing the problems", list, islice(source, MOST_PROBLEMS + 1))
        if len(source) > MOST_PROBLEMS:
            raise InputError(f"the generator has more than {MOST_PROBLEMS:,} problems")
        if len(set(map(id, source))) < len(source):
            raise InputError("the generator gives one object several times; yield a copy each time")
    if type(source) not in (list, tuple):
        return source
    if not source:
        raise InputError("expected a list of problems, found an empty one")
    return list(source)


def _read(path: FilePath, details: Details) -> object:
    """What a file holds."""
    if os.fspath(path).endswith(".py"):
        raise InputError(f"say which problem of the file to search: {os.fspath(path)}:NAME")
    if (side := details.take("tiles")) is not None:
        return read_tiles(path, side, **{name: details.take(name) for name in _TILES_FLAGS})
    goals = details.goal.split(",") if isinstance(details.goal, str) else details.goal
    given = [details.start, details.goal, *(goals if isinstance(goals, list | tuple | set) else ())]
    ends = [str(name).strip() for name in given if name is not None]
    held = read_problem(
        path, details.reading(), strides=details.strides, wall=details.take("wall"), ends=ends
    )
    if isinstance(held, Board):
        details.take("strides")
    return held
