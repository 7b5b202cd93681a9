"""The exact methods, A* and a greedy heuristic on boards, and each one's gap to the optimum."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from importlib import import_module
from itertools import groupby, product
from numbers import Real
from time import perf_counter

from ..graph.algorithms import search
from ..graph.options import DEFAULT_MAX_STATES, SearchOptions
from ..graph.problems.board import BoardProblem
from ..graph.problems.board_heuristics import priced
from ..models.deadline import Deadline, OutOfTime
from ..puzzles.board import Board, Walk, replay
from ..puzzles.errors import InputError, require_choice, require_type
from ..puzzles.results import Result
from ..subjects.board import BoardInstance
from ..subjects.instance import Instance
from ..verify.arguments import listed
from ..verify.board_optimum import solve_board
from ..verify.paths import replay as replay_path
from .experiment import Experiment, Settings
from .greedy import greedy_walk
from .jobs import Job
from .rows import OF_SEVERAL, PRIVATE, average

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
    index: int = field(default=0, metadata=OF_SEVERAL)
    problem: str = field(default="", metadata=OF_SEVERAL)

    @property
    def gap_share(self) -> Fraction | None:
        """The gap as a share of the optimum. Of an optimum of 0, only no gap is a share."""
        if self.gap and self.optimum:
            return Fraction(self.gap, abs(self.optimum))
        return Fraction(0) if self.gap == 0 else None


@dataclass(frozen=True)
class MethodSummary:
    """One method on all boards. The gaps cover its walks on those whose optimum is ``proved``."""

    algorithm: str
    boards: int
    proved: int
    solved: int
    optimal: int
    failed: int
    mean_gap: float | None
    worst_gap: float | None
    mean_gap_share: float | None
    worst_gap_share: float | None
    mean_seconds: float | None


@dataclass(frozen=True)
class BoardComparison(Result):
    """The runs, by board and then in the order asked. ``contradictions`` lists our own bugs."""

    board: Board = field(repr=False)  # The first of ``boards``.
    runs: tuple[BoardRow, ...]
    contradictions: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    boards: tuple[Board, ...] = field(default=(), repr=False)

    @property
    def is_one_file(self) -> bool:
        """Whether this is one board, whose runs need neither its name nor a summary."""
        return len(self.boards) <= 1

    @property
    def summary(self) -> list[MethodSummary]:
        """The runs summed up, for each method."""
        methods = dict.fromkeys(run.algorithm for run in self.runs)
        return [_summary([run for run in self.runs if run.algorithm == one]) for one in methods]


class Methods(Experiment[BoardRow, BoardComparison]):
    """The methods on boards. No proof comes first, as the exact methods check each other."""

    task = "methods"

    def __init__(self, instances: Sequence[Instance], settings: Settings) -> None:
        super().__init__(instances, settings)
        self._boards = [
            instance.board for instance in instances if isinstance(instance, BoardInstance)
        ]
        given = DEFAULT_METHODS if settings.algorithms is None else settings.algorithms
        names = listed("algorithms", given)
        for name in names:
            if name != "all":
                require_choice("algorithm for a board", name, BOARD_METHODS)
        self._chosen = BOARD_METHODS if "all" in names else names
        if settings.time_limit is not None:
            require_type("time limit", settings.time_limit, Real)
        Deadline(settings.time_limit)  # Refuses a bad limit once, and not in every run.
        # The presolved solver always runs, since its proof gives the others their gap.
        self.plans = [list(dict.fromkeys([*self._chosen, "presolve"]))] * len(instances)

    def run_jobs(self, index: int, proved: None) -> list[Job]:
        """Each method, within the time limit."""
        board, limit = self._boards[index], self.settings.time_limit
        return [partial(_run, index, board, method, limit) for method in self.plans[index]]

    def failed_row(self, index: int, entry: str, error: str) -> BoardRow:
        """It has no value."""
        return BoardRow(entry, "failed", error=error, index=index)

    def result(self, rows: Sequence[BoardRow], contradictions: Sequence[str]) -> BoardComparison:
        """Each board's rows with their gaps, once they are held against each other."""
        runs, contradictions = [], list(contradictions)
        for index, group in groupby(rows, lambda row: row.index):
            name = self.instances[index].name
            own = _with_gaps([replace(row, problem=name) for row in group])
            runs += [row for row in own if row.algorithm in self._chosen]
            where = f"on {name}, " * (len(self._boards) > 1)
            contradictions += [where + words for words in _disagreements(own)]
        warnings = [note for instance in self.instances for note in instance.notes]
        settings = self.settings
        has_rules = (
            settings.rules != SearchOptions() or settings.budget.max_states != DEFAULT_MAX_STATES
        )
        if has_rules or settings.heuristics is not None or settings.by_optimum:
            warnings.append(
                "the methods of a board take no flags of a search, such as --heuristic or "
                "--max-nodes; to compare searches on it, name one other than astar in --algorithm"
            )
        boards = tuple(self._boards)
        return BoardComparison(
            boards[0], tuple(runs), tuple(contradictions), tuple(warnings), boards
        )


def _summary(runs: list[BoardRow]) -> MethodSummary:
    """Sum up the runs of one method."""
    return MethodSummary(
        algorithm=runs[0].algorithm,
        boards=len(runs),
        proved=sum(run.optimum is not None for run in runs),
        solved=sum(run.value is not None for run in runs),
        optimal=sum(run.gap == 0 for run in runs),
        failed=sum(run.status == "failed" for run in runs),
        mean_gap=average(runs, "gap"),
        worst_gap=average(runs, "gap", max),
        mean_gap_share=average(runs, "gap_share"),
        worst_gap_share=average(runs, "gap_share", lambda shares: float(max(shares))),
        mean_seconds=average(runs, "seconds"),
    )


def _run(index: int, board: Board, method: str, time_limit: float | None) -> BoardRow:
    """One method's row, before its gap is known."""
    return replace(_figures(board, method, time_limit), index=index)


def _figures(board: Board, method: str, time_limit: float | None) -> BoardRow:
    """What one method finds."""
    started = perf_counter()
    if method == "greedy":
        walk = greedy_walk(board)
        status, value = ("feasible", replay(board, walk)[0]) if walk else ("unknown", None)
        return BoardRow(method, status, value, seconds=perf_counter() - started, walk=walk)
    if method == "astar":
        import_module("networkx")  # A fresh worker's loading is no part of the time.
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
        found = search(
            problem, "astar", priced(problem), SearchOptions(), lambda _: deadline.check()
        )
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
