"""The exact methods, A* and a greedy heuristic on one board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from numbers import Real
from time import perf_counter

from ..graph.algorithms import search
from ..graph.options import Rules
from ..graph.problems.board import BoardProblem
from ..graph.problems.board_heuristics import priced
from ..models.deadline import Deadline, OutOfTime
from ..puzzles.board import Board, Walk, replay
from ..puzzles.errors import InputError, require_choice, require_type
from ..puzzles.progress import Progress, silent
from ..puzzles.results import Result
from ..verify.arguments import listed, require_progress
from ..verify.board_optimum import solve_board
from ..verify.paths import replay as replay_path
from .greedy import greedy_walk
from .rows import PRIVATE
from .workers import Batch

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
    walk: Walk | None = field(default=None, repr=False, metadata=PRIVATE)


@dataclass(frozen=True)
class BoardComparison(Result):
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
    batch = Batch[BoardRow]("methods", len(methods), progress)

    def so_far() -> BoardComparison:
        """The comparison of the methods that have finished."""
        rows = batch.rows(lambda _, at, error: BoardRow(methods[at], "failed", error=error))
        runs = tuple(row for row in _with_gaps(rows) if row.algorithm in chosen)
        return BoardComparison(board, runs, (*batch.contradictions(), *_disagreements(rows)))

    work = {(0, at): partial(_run, board, one, time_limit) for at, one in enumerate(methods)}
    with batch.working(jobs, scheduler, so_far):
        batch.keep(batch.results(work))
    return so_far()


def _checked_methods(algorithms: Iterable[str]) -> list[str]:
    """The methods that were named, each once."""
    chosen = listed("algorithms", algorithms)
    for method in chosen:
        require_choice("algorithm for a board", method, BOARD_METHODS)
    return list(dict.fromkeys(chosen))


def _run(board: Board, method: str, time_limit: float | None) -> BoardRow:
    """One method's row, before its gap is known."""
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


def _with_gaps(rows: Sequence[BoardRow]) -> list[BoardRow]:
    """The rows of one board, with the optimum that any of them proved."""
    optimum = next((row.value for row in rows if row.status == "optimal"), None)
    gaps = [None if optimum is None or row.value is None else optimum - row.value for row in rows]
    return [replace(row, optimum=optimum, gap=gap) for row, gap in zip(rows, gaps, strict=True)]


def _disagreements(rows: Sequence[BoardRow]) -> list[str]:
    """Values that one method found on a board and another proved impossible."""
    return [
        f"{found.algorithm} found {found.value}, which {proof.algorithm} ruled out"
        for found, proof in product(rows, rows)
        if found.value is not None
        and (
            proof.status == "infeasible" or (proof.bound is not None and proof.bound < found.value)
        )
    ]
