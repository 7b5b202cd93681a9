"""The exact methods, A* and a greedy heuristic on boards, and each one's gap to the optimum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from time import perf_counter
from typing import Any

from ...graph.algorithms import search
from ...graph.options import SearchOptions
from ...graph.problems.board import BoardProblem
from ...graph.problems.board_heuristics import priced
from ...models.deadline import Deadline, OutOfTime
from ...puzzles.board import Board, Walk, replay
from ...puzzles.errors import InputError, require_choice
from ...puzzles.groups import grouped
from ...puzzles.results import json_fields
from ...puzzles.words import counted
from ..board import solve_board
from ..instances.board import BoardInstance
from ..proofs.paths import replay as replay_path
from .greedy import greedy_walk
from .result import BaseComparison, Figures
from .rows import average, tally
from .workers import Workers

DEFAULT_METHODS = ("presolve", "greedy", "cpsat", "dp")  # Quickest first, in case of Ctrl-C.
BOARD_METHODS = (*DEFAULT_METHODS, "astar")

Key = tuple[int, int, str]
"""The place of a board, and the place and name of a method."""


@dataclass(frozen=True, kw_only=True)
class BoardRow:
    """One method. ``gap`` is the optimum minus its value, where some method proved the optimum."""

    index: int
    problem: str
    algorithm: str
    status: str = "failed"
    value: int | None = None
    bound: int | None = None
    optimum: int | None = None
    gap: int | None = None
    seconds: float | None = None
    error: str | None = None
    walk: Walk | None = field(default=None, repr=False)

    @property
    def has_failed(self) -> bool:
        """Whether an error ended the run. One that a limit ended may have an ``error`` too."""
        return self.status == "failed"

    @property
    def gap_share(self) -> float | None:
        """The gap as a share of the optimum. Of an optimum of 0, only no gap is a share."""
        if self.gap and self.optimum:
            return self.gap / abs(self.optimum)
        return 0.0 if self.gap == 0 else None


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
class BoardComparison(BaseComparison):
    """Each method on each board."""

    runs: tuple[BoardRow, ...]
    boards: tuple[Board, ...] = field(repr=False)

    @property
    def summary(self) -> list[MethodSummary]:
        """The runs summed up, for each method."""
        return [_summary(*method) for method in grouped(self.runs, "algorithm").items()]

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit kept an exact method from its proof."""
        return _count_cut_short(self.runs) > 0

    def to_json(self) -> dict[str, Any]:
        """The keys of any comparison, with each run's walk."""
        no_walk = {"path": None, "taken": None}
        runs = [json_fields(run) | (vars(run.walk) if run.walk else no_walk) for run in self.runs]
        return super().to_json() | {"runs": runs}


class Methods:
    """A comparison of the methods on boards. It needs no proof, as they check each other."""

    def __init__(
        self, instances: Sequence[BoardInstance], names: Sequence[str], time_limit: float | None
    ) -> None:
        for name in names:
            require_choice("algorithm for a board", name, [*BOARD_METHODS, "all"])
        self._instances = instances
        self._chosen = BOARD_METHODS if "all" in names else names
        self._jobs = {
            (index, at, method): partial(_figures, instance.board, method, time_limit)
            for index, instance in enumerate(instances)
            # The presolved solver always runs, since its proof gives the others their gap.
            for at, method in enumerate(dict.fromkeys([*self._chosen, "presolve"]))
        }
        self.total = len(self._jobs)

    def run(self, workers: Workers) -> Iterator[tuple[Key, Figures | Exception]]:
        """Run every method on every board."""
        return workers(self._jobs)

    def result(self, finished: dict[Key, Figures], contradictions: set[str]) -> BoardComparison:
        """The finished runs, each with its gap to the optimum that any method proved."""
        rows = [
            BoardRow(index=index, problem=self._instances[index].name, algorithm=method, **figures)
            for (index, _, method), figures in sorted(finished.items())
        ]
        runs = []
        for on_board in grouped(rows, "index").values():
            optimum = next((row.value for row in on_board if row.status == "optimal"), None)
            runs += [_with_gap(row, optimum) for row in on_board if row.algorithm in self._chosen]
            contradictions.update(_disagreements(on_board))
        warnings = [warning for instance in self._instances for warning in instance.warnings]
        if cut := _count_cut_short(runs):
            warnings.append(f"a time or size limit cut {counted(cut, 'run')} short")
        boards = tuple(instance.board for instance in self._instances)
        return BoardComparison(tuple(runs), tuple(sorted(contradictions)), tuple(warnings), boards)


def _count_cut_short(runs: Sequence[BoardRow]) -> int:
    """How many runs of exact methods ended without a proof."""
    return sum(run.status in ("feasible", "unknown") and run.algorithm != "greedy" for run in runs)


def _summary(method: str, runs: list[BoardRow]) -> MethodSummary:
    """Sum up the runs of one method."""
    return MethodSummary(
        algorithm=method,
        boards=len(runs),
        proved=len(runs) - tally(runs, "optimum", None),
        solved=len(runs) - tally(runs, "value", None),
        optimal=tally(runs, "gap", 0),
        failed=tally(runs, "has_failed"),
        mean_gap=average(runs, "gap"),
        worst_gap=average(runs, "gap", max),
        mean_gap_share=average(runs, "gap_share"),
        worst_gap_share=average(runs, "gap_share", max),
        mean_seconds=average(runs, "seconds"),
    )


def _figures(board: Board, method: str, time_limit: float | None) -> Figures:
    """Run one method, on a worker."""
    started = perf_counter()
    try:
        if method == "greedy":
            figures = _by_greedy(board)
        elif method == "astar":
            figures = _by_astar(board, Deadline(time_limit))
        else:
            result = solve_board(board, method=method, time_limit=time_limit)
            figures = {key: getattr(result, key) for key in ("status", "value", "bound", "seconds")}
            figures["walk"] = Walk(result.path, result.taken) if result.path else None
    except (InputError, OutOfTime) as limit:
        figures = {"error": str(limit) or None}
    return {"status": "unknown", "seconds": perf_counter() - started, **figures}


def _by_greedy(board: Board) -> Figures:
    """The greedy walk, if one fits, with the value of its replay."""
    walk = greedy_walk(board)
    return {"status": "feasible", "value": replay(board, walk)[0], "walk": walk} if walk else {}


def _by_astar(board: Board, deadline: Deadline) -> Figures:
    """A* with ``priced``. That never overestimates, so its first walk is a proof too."""
    problem = BoardProblem(board, deadline.check)
    found = search(
        problem,
        "astar",
        priced(problem),
        SearchOptions(),
        lambda _: deadline.check(),
        keep_tree=False,
    )
    if found.outcome == "exhausted":
        return {"status": "infeasible"}
    if found.path is None:
        return {"error": f"stopped after {found.searched:,} nodes"}
    path = replay_path(problem, found.path)
    walk = problem.walk_of(path.states, path.moves)
    value, _ = replay(board, walk)
    return {"status": "optimal", "value": value, "bound": value, "walk": walk}


def _with_gap(row: BoardRow, optimum: int | None) -> BoardRow:
    """A row with the optimum that any method proved on its board."""
    gap = None if optimum is None or row.value is None else optimum - row.value
    return replace(row, optimum=optimum, gap=gap)


def _disagreements(rows: Sequence[BoardRow]) -> list[str]:
    """Values that one method found on a board and another proved impossible."""
    return [
        f"on {found.problem}, {found.algorithm} found {found.value}, "
        f"which {proof.algorithm} ruled out"
        for found, proof in product(rows, rows)
        if found.value is not None
        and (
            proof.status == "infeasible" or (proof.bound is not None and proof.bound < found.value)
        )
    ]
