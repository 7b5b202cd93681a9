"""The library call that tests a solver."""

import os
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ...formats.safe_write import FilePath, OutputFolder
from ...graph.options import COURSE_ALGORITHMS
from ...puzzles.errors import InputError, flag, require_choice, require_count
from ...puzzles.progress import Progress, silent
from ...puzzles.tiles import SlidingPuzzle
from ...solve.usercode.loading import names_code
from .choices import KINDS, MOST_CASES, MOST_SECONDS
from .flags import Flags
from .loading import function_worker
from .programs import Program
from .result import SolverReport
from .session import run_trials
from .trials import Trials
from .worker import Worker

# The default number of cases and timeout, for each kind of solver.
_FUNCTIONS = {"board": (1000, 5), "search": (1000, 2), "tiles": (200, 4)}
_PROGRAMS = {"board": (150, 10), "search": (150, 10), "flip": (40, 20)}
_OWN_SECONDS = 60  # The user's own cases may be far larger than ours.


def verify_solver(
    kind: str,
    subject: Callable[..., Any] | FilePath | Sequence[FilePath],
    *,
    algorithm: str | None = None,
    style: str | None = None,
    claims: str | None = None,
    consistent: bool = False,
    positive: bool = False,
    undirected: bool = False,
    negative: bool = False,
    strides: Sequence[int] | None = None,
    algorithms: Sequence[str] | None = None,
    input_name: str | None = None,
    cases: int | None = None,
    seed: int = 0,
    timeout: float | None = None,
    out: FilePath | None = None,
    force: bool = False,
    progress: Progress = silent,
    call: str | None = None,
    sets: Sequence[str] | Mapping[str, str] = (),
    grid: bool = False,
    wall: int | None = None,
    moves: str | int | None = None,
    diagonal: float | None = None,
    on: FilePath | Sequence[FilePath] = (),
    tiles: int | None = None,
    goal: str | Sequence[Any] | None = None,
    start: str | None = None,
    directed: bool = False,
    heuristic: str | None = None,
) -> SolverReport:
    """Run a solver on generated cases, and hold its answers against an exact model.

    It runs in another process and a scratch folder, with no sandbox. If it cannot be called, or its
    answers cannot be read, this raises ``InputError`` and gives no verdict.

    Args:
        kind: "board", "flip" or "search".
        subject: A function, ``"FILE.py:NAME"``, or a program's command as a list. With ``call``
            it may be ``"FILE.py"``.
        algorithm: What a search is, and so what it promises: "breadth", "dfs", "greedy", "ucs",
            "astar" or "idastar". By default its name says, or else it must find the least cost.
        style: Whose words a problem speaks: "aima", "simpleai" or "cs188".
        claims: "complete" asks only for a legal answer, and "optimal" for the best.
        consistent: Try only consistent heuristics.
        positive: Try no move that costs 0.
        undirected: Try only graphs whose edges lead both ways.
        negative: Also try boards with zeros and negative numbers.
        strides: How far the piece may move on a board. ``[1]`` is the plain 0-1 knapsack.
        algorithms: The searches whose files a flip program must write.
        input_name: The file that a program reads, if it is not input.txt.
        cases: How many cases to run.
        seed: Chooses the random cases.
        timeout: The seconds that one case may take.
        out: A folder in which to save each shrunk case.
        force: Replace files in ``out`` that boardproof did not write.
        progress: Called with the task, the cases done and their total.
        call: Python that calls the solver, such as ``"Graph(pairs).astar(start, goal)"``.
        sets: Globals to replace for each case, as a mapping or as ``"NAME=EXPR"``.
        grid: Give a search grids, and not graphs.
        wall: A grid's number for a wall, 0 or 1.
        moves: The moves on a grid: "4", "8", "8-round" or "8-cut".
        diagonal: What a diagonal move costs.
        on: Boards, or what ``search_problem`` takes by name, to use in place of generated cases.
        tiles: Give a search the sliding puzzle of this side.
        goal: The tiles of that puzzle's goal, with 0 for the blank. Or the goal in ``on``.
        start: The start in ``on``. Without it and a goal, a graph or a map gets 20 random trips.
        directed: The edges in ``on`` go one way.
        heuristic: The heuristic for ``on``, as in ``search_problem``.

    >>> report = verify_solver("board", lambda values, weights, capacity: 0, cases=20)
    >>> report.passed, report.failures[0].case
    (False, {'capacity': 1, 'values': [1], 'weights': [1]})
    """
    require_choice("kind", kind, KINDS)
    if cases is not None:
        require_count("cases", cases, 1, MOST_CASES)
    if timeout is not None and not 0 < timeout <= MOST_SECONDS:
        raise InputError(f"timeout: expected above 0 and up to {MOST_SECONDS} s, found {timeout}")
    if out is not None:
        OutputFolder(out)  # This refuses, before the work, a folder that cannot be written.
    if isinstance(sets, Mapping):
        sets = [f"{name}={value}" for name, value in sets.items()]
    if tiles and goal is not None:
        goal = ",".join(map(str, SlidingPuzzle.of(tiles, goal).goal))
    flags = Flags(
        algorithm=algorithm,
        style=style,
        claims=claims,
        consistent=consistent,
        positive=positive,
        undirected=undirected,
        negative=negative,
        strides=strides,
        algorithms=algorithms,
        input=input_name,
        call=call,
        set=tuple(sets),
        grid=grid,
        wall=wall,
        moves=None if moves is None else str(moves),
        diagonal=diagonal,
        on=tuple(map(str, [on] if isinstance(on, str | os.PathLike) else on)),
        tiles=tiles,
        goal=None if goal is None else str(goal),
        start=None if start is None else str(start),
        directed=directed,
        heuristic=heuristic,
    )
    name = os.fspath(subject) if isinstance(subject, os.PathLike) else subject
    is_function = callable(name) or (isinstance(name, str) and (names_code(name) or bool(call)))
    flags.check(kind, is_function)
    count, seconds = (_FUNCTIONS if is_function else _PROGRAMS)["tiles" if tiles else kind]
    timeout = timeout or (_OWN_SECONDS if flags.on else seconds)

    solver: Worker
    if is_function:
        solver = function_worker(name, timeout, flags.searches_called())  # type: ignore[arg-type]
    elif isinstance(name, list | tuple) and name:
        solver = Program([*map(os.fspath, name)], input_name or "input.txt", timeout)
    else:
        raise InputError(
            f"expected a function, FILE.py:NAME, FILE.py with {flag('call')}, or a command's "
            f"words, found {subject!r}"
        )
    try:
        progress("trying easy cases", 0, None)
        trials = _trials(kind, solver, name if isinstance(name, str) else "FILE.py", flags, seed)
        return run_trials(trials, cases or len(trials.own) or count, seed, progress, out, force)
    finally:
        solver.stop()


def _trials(kind: str, solver: Worker, name: str, flags: Flags, seed: int) -> Trials[Any]:
    """The trials for this kind of solver. Each kind loads libraries that the others do not need."""
    if kind == "board":
        from .board.trials import BoardTrials

        return BoardTrials(solver, name, flags)
    if kind == "flip" and isinstance(solver, Program):
        from .flip.trials import FlipTrials

        return FlipTrials(solver, flags.algorithms or COURSE_ALGORITHMS)
    from .search.discovery import discover

    return discover(solver, name, flags, Random(seed))
