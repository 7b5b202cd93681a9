"""Turn what a user names into subjects. A new kind of problem is a file here, and in ``KINDS``."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, TypeGuard

from ..formats.files import read_either
from ..formats.reading import Document, read_document
from ..formats.text import FilePath, source_name
from ..puzzles.board import DEFAULT_STRIDES, Board
from ..puzzles.errors import InputError, require_count, warn
from ..usercode.loading import attempt, load_module, names_code
from .board import BoardSubject
from .flip import FlipSubject
from .grid import GridSubject, is_rows_of_numbers
from .network import GraphSubject
from .subject import Details, Subject, noting
from .user import UserSubject, load_problem, made

KINDS = (
    GridSubject,
    GraphSubject,
    BoardSubject,
    FlipSubject,
    UserSubject,
)  # The last takes anything.
MOST_PROBLEMS = 100_000  # From one generator. If it has more, it may never end.


def subject_of(source: Any, details: Details) -> Subject:
    """One problem: a file's name, ``FILE.py:NAME`` or an object. Of a list, it is the first."""
    (subject,) = _subjects(source, details, load_module, every=False)
    details.refuse_unused(subject.kind)
    return subject


def subjects_of(sources: Any, details: Details) -> list[Subject]:
    """Every problem of a source or a list of them, named. A flag must apply to one of them."""
    subjects: list[Subject] = []
    load_once = cache(load_module)
    sources = _as_list(sources)
    sources = _not_empty(sources) if _is_several(sources) else [sources]
    for at, source in enumerate(sources):
        is_name = isinstance(source, str | os.PathLike)
        name = source_name(source) if is_name else f"problems[{at}]"
        try:
            own = _subjects(source, details, load_once, every=True, among_others=len(sources) > 1)
        except InputError as error:
            if name in str(error):
                raise
            raise InputError(f"{name}: {error}") from error.__cause__
        for subject in own:
            subject.source, subject.name = name if is_name else "", name + subject.name
        subjects += own
    details.refuse_unused(" or ".join(dict.fromkeys(subject.kind for subject in subjects)))
    return subjects


def _subjects(
    source: Any,
    details: Details,
    load: Callable[[str], ModuleType],
    every: bool,
    among_others: bool = False,
) -> list[Subject]:
    """What one source holds. Of a list, that is the one that ``index`` names, or else ``every``."""
    module = None
    with noting() as notes:
        if isinstance(source, str) and names_code(source) and not os.path.lexists(source):
            module, named = load_problem(source, load)
            held = _as_list(made(named))
        elif isinstance(source, str | os.PathLike):
            held = _read(source, details, among_others)
        else:
            held = _as_list(made(source))
        subjects = _of_list(held, details, every) if _is_several(held) else [_of(held, details)]
    subjects[0].notes = notes
    for subject in subjects:
        subject.module = module
        subject.kind += " file" * (module is None and isinstance(source, str | os.PathLike))
    return subjects


def _of(problem: object, details: Details) -> Subject:
    """The subject of the first kind that takes this object."""
    if isinstance(problem, Subject):
        return problem
    return next(subject for kind in KINDS if (subject := kind.of(problem, details)))


def _of_list(problems: list[Any], details: Details, every: bool) -> list[Subject]:
    """The subjects of a list's problems, each named after its place."""
    index = details.take("index")
    require_count("--index", index or 0, 0, len(_not_empty(problems)) - 1)
    subjects = []
    for at in range(len(problems)) if every and index is None else [index or 0]:
        try:
            subject = _of(made(problems[at]), details)
        except InputError as error:
            raise InputError(f"item {at} of the list: {error}") from error.__cause__
        subject.name = f"[{at}]"
        if not every and len(problems) > 1:
            subject.summary += f" (--index {at}, of {len(problems):,} {subject.noun}s)"
        subjects.append(subject)
    return subjects


def _is_several(source: object) -> TypeGuard[list[Any]]:
    """Whether this is a list of problems, and not the rows of one grid."""
    return type(source) is list and not is_rows_of_numbers(source)


def _not_empty(problems: list[Any]) -> list[Any]:
    """The list, unless it is empty."""
    if not problems:
        raise InputError("expected a list of problems, found an empty one")
    return problems


def _as_list(source: Any) -> object:
    """A tuple or a generator of problems as a list. Anything else stays as it is."""
    if type(source) is tuple:
        return list(source)
    if not isinstance(source, Iterator) or hasattr(source, "start"):
        return source
    problems: list[Any] = attempt("listing the problems", list, islice(source, MOST_PROBLEMS + 1))
    if len(problems) > MOST_PROBLEMS:
        raise InputError(f"expected a generator of up to {MOST_PROBLEMS:,} problems, found more")
    if len(set(map(id, problems))) < len(problems):
        warn("the generator gives one object several times, so only its last state is searched")
    return problems


def _read(path: FilePath, details: Details, among_others: bool) -> object:
    """What a file holds: what the first kind reads in it, and else a board or flip puzzles.

    ``among_others``, the start and the goal may be meant for another file.
    """
    if os.fspath(path).endswith(".py"):
        raise InputError(f"say which problem of the file to search: {os.fspath(path)}:NAME")
    document = read_document(path, details.reading())
    if among_others:
        with suppress(InputError):
            return _puzzles(document, details)
    if (held := GridSubject.read(document, details)) is not None:
        return held
    try:
        readings = (kind.read(document, details) for kind in KINDS[1:])
        return next(filter(None, readings), None) or _puzzles(document, details)
    except InputError as error:
        if (held := GridSubject.read_after_all(document, details)) is not None:
            return held
        has_no_ends = details.start is None and details.goal is None
        if has_no_ends and Path(path).is_file() and "--start" not in str(error):
            advice = "If this is a graph, give --start and --goal, and for a grid also --wall"
            raise InputError(f"{error}. {advice}") from None
        raise


def _puzzles(document: Document, details: Details) -> object:
    """A board, or flip puzzles."""
    puzzles = read_either(document, DEFAULT_STRIDES if details.strides is None else details.strides)
    if isinstance(puzzles, Board):
        details.take("strides")
    return puzzles
