"""The exact methods, A* and a greedy heuristic on one board."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Real
from time import perf_counter

from ..graph.algorithms import search
from ..graph.options import Rules
from ..graph.problems.board import BoardProblem
from ..graph.problems.board_heuristics import priced
from ..models.deadline import Deadline, OutOfTime
from ..puzzles.board import Board, Walk, replay
from ..puzzles.errors import InputError, Interrupted, require_choice, require_type
from ..puzzles.progress import Progress, silent
from ..verify.arguments import listed, require_progress
from ..verify.board_optimum import solve_board
from ..verify.paths import replay as replay_path
from .greedy import greedy_walk
from .tasks import Failure
from .workers import open_workers

DEFAULT_METHODS = ("presolve", "greedy", "cpsat", "dp")  # Quickest first, in case of Ctrl-C.
BOARD_METHODS = (*DEFAULT_METHODS, "astar")


@dataclass(frozen=True)
class BoardRow:
    """One method. ``gap`` is the optimum minus its value, where some method proved the optimum."""

    algorithm: str
    status: str
    value: int | None = None
    bound: int | None = None
    optimum: int | None = None
    gap: int | None = None
    seconds: float | None = None
    error: str | None = None
    walk: Walk | None = field(default=None, repr=False, metadata={"private": True})


@dataclass(frozen=True)
class BoardComparison:
    """The runs, in the order asked. ``contradictions`` lists our own bugs."""

    board: Board = field(repr=False)
    runs: tuple[BoardRow, ...]
    contradictions: tuple[str, ...]


def compare_board(
    board: Board,
    *,
    algorithms: Iterable[str] = DEFAULT_METHODS,
    time_limit: float | None = 20,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> BoardComparison:
    """Run each method within the limit. Ctrl-C raises ``Interrupted`` with the finished rows."""
    require_type("board", board, Board)
    require_progress(progress)
    chosen = _checked_methods(algorithms)
    if time_limit is not None:
        require_type("time limit", time_limit, Real)
    Deadline(time_limit)  # Refuses a bad limit once, and not in every run.
    methods = list(dict.fromkeys([*chosen, "presolve"]))  # Its proof gives the others their gap.
    rows: dict[str, BoardRow] = {}
    contradictions = []
    try:
        with open_workers(jobs, scheduler) as workers:
            progress("methods", 0, len(methods))
            for at, row in workers([partial(_run, board, one, time_limit) for one in methods]):
                if isinstance(row, Failure):
                    contradictions += [row.message] * row.is_contradiction
                    row = BoardRow(methods[at], "failed", error=row.message)
                rows[methods[at]] = row
                progress("methods", len(rows), len(methods))
    except KeyboardInterrupt:
        raise Interrupted(_with_gaps(board, chosen, rows, contradictions)) from None
    return _with_gaps(board, chosen, rows, contradictions)


def _checked_methods(algorithms: Iterable[str]) -> list[str]:
    chosen = listed("algorithms", algorithms)
    for method in chosen:
        require_choice("algorithm for a board", method, BOARD_METHODS)
    return list(dict.fromkeys(chosen))


def _run(board: Board, method: str, time_limit: float | None) -> BoardRow:
    started = perf_counter()
    if method == "greedy":
        walk = greedy_walk(board)
        status, value = ("feasible", replay(board, walk)[0]) if walk else ("unknown", None)
        return BoardRow(method, status, value, seconds=perf_counter() - started, walk=walk)
    if method == "astar":
        return _astar_row(board, Deadline(time_limit))
    try:
        result = solve_board(board, method=method, time_limit=time_limit)
    except InputError as too_large:
        return BoardRow(method, "unknown", seconds=perf_counter() - started, error=str(too_large))
    walk = Walk(result.path, result.taken) if result.path else None
    return BoardRow(
        method, result.status, result.value, result.bound, seconds=result.seconds, walk=walk
    )


def _astar_row(board: Board, deadline: Deadline) -> BoardRow:
    """A* with ``priced``. That never overestimates, so its first walk is a proof too."""
    try:
        problem = BoardProblem(board, deadline.check)
        found = search(problem, "astar", priced(problem), Rules(), lambda _: deadline.check())
    except OutOfTime:
        return BoardRow("astar", "unknown", seconds=deadline.elapsed)
    if found.outcome == "exhausted":
        return BoardRow("astar", "infeasible", seconds=deadline.elapsed)
    if found.path is None:
        error = f"stopped after {len(found.tree.searched):,} nodes"
        return BoardRow("astar", "unknown", seconds=deadline.elapsed, error=error)
    path = replay_path(problem, found.path)
    walk = problem.walk_of(path.states, path.moves)
    value = replay(board, walk)[0]
    return BoardRow("astar", "optimal", value, value, seconds=deadline.elapsed, walk=walk)


def _with_gaps(
    board: Board, chosen: list[str], rows: dict[str, BoardRow], contradictions: list[str]
) -> BoardComparison:
    for found in rows.values():
        for proof in rows.values():
            if found.value is not None and (
                proof.status == "infeasible"
                or (proof.bound is not None and proof.bound < found.value)
            ):
                contradictions.append(
                    f"{found.algorithm} found {found.value}, which {proof.algorithm} ruled out"
                )
    optimum = next((row.value for row in rows.values() if row.status == "optimal"), None)
    runs = tuple(
        replace(
            row,
            optimum=optimum,
            gap=None if optimum is None or row.value is None else optimum - row.value,
        )
        for row in (rows[method] for method in chosen if method in rows)
    )
    return BoardComparison(board, runs, tuple(contradictions))
