"""The library call that tests a solver."""

import os
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from ..formats.safe_write import check_folder
from ..formats.text import FilePath
from ..graph.options import COURSE_ALGORITHMS
from ..puzzles.errors import InputError, require_choice, require_count, require_type
from ..puzzles.progress import Progress, silent
from ..usercode.loading import names_code
from ..verify.arguments import require_progress
from .choices import CLAIMS, KINDS, MOST_CASES, MOST_SECONDS, STYLES
from .functions import Function
from .programs import Program
from .result import SolverReport
from .session import Session
from .trials import Trials

Solver = Callable[..., Any] | FilePath | Sequence[FilePath]


def verify_solver(
    kind: str,
    subject: Solver,
    *,
    style: str | None = None,
    claims: str = "optimal",
    consistent: bool = False,
    negative: bool = False,
    algorithms: Sequence[str] | None = None,
    input_name: str | None = None,
    cases: int | None = None,
    seed: int = 0,
    timeout: float | None = None,
    out: FilePath | None = None,
    progress: Progress = silent,
    call: str | None = None,
    sets: Sequence[str] | Mapping[str, str] = (),
    grid: bool = False,
    wall: int | None = None,
    moves: str | int | None = None,
    diagonal: float | None = None,
    on: FilePath | Sequence[FilePath] = (),
) -> SolverReport:
    """Run a board, flip or search solver on generated cases, against the exact model.

    The subject is a function, ``"FILE.py:NAME"``, or a program's command as a list. With
    ``call`` it may be ``"FILE.py"``. It runs in another process, with no sandbox.

    >>> report = verify_solver("board", lambda values, weights, capacity: 0, cases=20)
    >>> report.passed, report.failures[0].case
    (False, {'capacity': 1, 'values': [1], 'weights': [1]})
    """
    _check_choices(kind, style, claims, algorithms)
    _check_run(cases, seed, timeout, out, progress)
    for what, flag in (("consistent", consistent), ("negative", negative), ("grid", grid)):
        require_type(what, flag, bool)
    files = _files(on)
    of_grids = {"grid": grid or None, "wall": wall, "moves": moves, "diagonal": diagonal}
    of_calls = {"style": style, "call": call, "set": sets or None}
    for what, given, kinds in (
        *((what, flag is not None, ("search",)) for what, flag in (of_calls | of_grids).items()),
        ("on", bool(files), ("search", "board")),
        ("consistent", consistent, ("search",)),
        ("claims", claims != "optimal", ("search", "board")),
        ("negative", negative, ("board",)),
        ("algorithm", algorithms is not None, ("flip",)),
    ):
        if given and kind not in kinds:
            raise InputError(f"{what} is for {' and '.join(kinds)} solvers, and not for {kind}")

    solver = _solver(subject, input_name, kind)
    trials: Trials[Any]
    if kind == "board":
        from .board.trials import BoardTrials

        trials = BoardTrials(solver, negative, claims, files)
    elif kind == "flip":
        from .flip.trials import FlipTrials

        if not isinstance(solver, Program):
            raise InputError("a flip solver is a program: expected its command, found a function")
        trials = FlipTrials(solver, algorithms or COURSE_ALGORITHMS)
    else:
        from .search.flags import SearchFlags, parse_sets
        from .search.trials import SearchTrials

        for what, stated in of_calls.items() if isinstance(solver, Program) else ():
            if stated is not None:
                raise InputError(f"--{what} is for a function, and not for a program")
        grid = bool(files) or any(flag is not None for flag in of_grids.values())
        moves = None if moves is None else str(moves)
        flags = SearchFlags(
            style, claims, consistent, call, parse_sets(sets), grid, wall, moves, diagonal, files
        )
        trials = SearchTrials(solver, flags, seed)
    seconds = None if timeout is None else float(timeout)
    session = Session[Any](trials, seed, seconds, progress)
    return session.run(cases, None if out is None else Path(out))


def _files(on: FilePath | Sequence[FilePath]) -> tuple[str, ...]:
    """The names of one file or of several."""
    files: Sequence[Any] = on if isinstance(on, list | tuple) else [on]
    for file in files:
        require_type("on", file, str, os.PathLike)
    return tuple(map(os.fspath, files))


def _solver(subject: Solver, input_name: str | None, kind: str) -> Program | Function | str:
    """A function, its name or a search's file as it is, or a command as a Program."""
    if isinstance(subject, os.PathLike) and kind == "search":
        subject = os.fspath(subject)
    if callable(subject) or (
        isinstance(subject, str) and (names_code(subject) or kind == "search")
    ):
        if input_name is not None:
            raise InputError("input names the file that a program reads; a function reads none")
        return subject
    if not (
        isinstance(subject, list | tuple)
        and subject
        and all(isinstance(word, str | os.PathLike) for word in subject)
    ):
        raise InputError(
            f"expected a function, FILE.py:NAME or a command as a list of words, found {subject!r}"
        )
    if input_name is not None:
        require_type("input", input_name, str)
    return Program([os.fspath(word) for word in subject], input_name or "input.txt")


def _check_choices(
    kind: str, style: str | None, claims: str, algorithms: Sequence[str] | None
) -> None:
    """Refuse a kind, a style, a claim or algorithms that we do not know."""
    require_choice("kind", kind, KINDS)
    require_choice("claims", claims, CLAIMS)
    if style is not None:
        require_choice("style", style, STYLES)
    if algorithms is not None:
        require_type("algorithms", algorithms, list, tuple)
        require_count("number of algorithms", len(algorithms), 1)
        for algorithm in algorithms:
            require_choice("algorithm", algorithm, COURSE_ALGORITHMS)


def _check_run(
    cases: int | None, seed: int, timeout: float | None, out: FilePath | None, progress: Progress
) -> None:
    """Refuse settings that a run cannot use, before any code is loaded."""
    require_type("seed", seed, int)
    if cases is not None:
        require_count("cases", cases, 1, MOST_CASES)
    if timeout is not None:
        require_type("timeout", timeout, Real)
        if not 0 < timeout <= MOST_SECONDS:
            raise InputError(
                f"timeout: expected seconds above 0, up to {MOST_SECONDS:,}, found {timeout}"
            )
    if out is not None:
        require_type("out", out, str, os.PathLike)
        check_folder(out)
    require_progress(progress)
