"""The exact methods, A* and a greedy heuristic on boards, and each one's gap to the optimum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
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
from ...puzzles.results import Result, json_fields
from ...puzzles.words import counted
from ..board import solve_board
from ..instances.board import BoardInstance
from ..proofs.paths import replay as replay_path
from .greedy import greedy_walk
from .jobs import contradictions_among
from .rows import average, grouped
from .workers import Workers

DEFAULT_METHODS = ("presolve", "greedy", "cpsat", "dp")  # Quickest first, in case of Ctrl-C.
BOARD_METHODS = (*DEFAULT_METHODS, "astar")


@dataclass(frozen=True, kw_only=True)
class BoardRow:
    """One method. ``gap`` is the optimum minus its value, where some method proved the optimum."""

    index: int
    problem: str
    algorithm: str
    status: str
    value: int | None = None
    bound: int | None = None
    optimum: int | None = None
    gap: int | None = None
    seconds: float | None = None
    error: str | None = None
    walk: Walk | None = field(default=None, repr=False)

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
class BoardComparison(Result):
    """The runs, by board and then in the order asked. ``contradictions`` lists our own bugs."""

    runs: tuple[BoardRow, ...]
    contradictions: tuple[str, ...]
    warnings: tuple[str, ...]
    boards: tuple[Board, ...] = field(repr=False)

    @property
    def summary(self) -> list[MethodSummary]:
        """The runs summed up, for each method."""
        return list(map(_summary, grouped(self.runs, "algorithm").values()))

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit kept an exact method from its proof."""
        return _count_cut_short(self.runs) > 0

    def to_json(self) -> dict[str, Any]:
        """The keys of any comparison, with each run's walk."""
        runs = [
            json_fields(run)
            | {"path": run.walk and run.walk.path, "taken": run.walk and run.walk.taken}
            for run in self.runs
        ]
        return json_fields(self) | {"runs": runs, "summary": self.summary, "by_optimum": []}


class Methods:
    """A comparison of the methods on boards. It needs no proof, as they check each other."""

    def __init__(
        self, instances: Sequence[BoardInstance], names: Sequence[str], time_limit: float | None
    ) -> None:
        for name in names:
            require_choice("algorithm for a board", name, [*BOARD_METHODS, "all"])
        self._instances = instances
        self._chosen = BOARD_METHODS if "all" in names else names
        # The presolved solver always runs, since its proof gives the others their gap.
        self._methods = list(dict.fromkeys([*self._chosen, "presolve"]))
        self._jobs = {
            (index, at): partial(_figures, instance.board, method, time_limit)
            for index, instance in enumerate(instances)
            for at, method in enumerate(self._methods)
        }
        self.total = len(self._jobs)

    def carry_out(self, workers: Workers) -> Iterator[tuple[tuple[int, int], Any]]:
        """Run every method on every board. A run's key is the places of those two."""
        return workers(self._jobs)

    def result(self, finished: dict[tuple[int, int], Any]) -> BoardComparison:
        """The finished runs, with the gaps of each board's methods to the best of them."""
        by_board = defaultdict(list)
        for (index, at), figures in sorted(finished.items()):
            if isinstance(figures, Exception):
                figures = {"status": "failed", "error": str(figures)}
            name, method = self._instances[index].name, self._methods[at]
            by_board[index].append(BoardRow(index=index, problem=name, algorithm=method, **figures))
        runs, contradictions = [], contradictions_among(finished.values())
        for rows in by_board.values():
            optimum = next((row.value for row in rows if row.status == "optimal"), None)
            runs += [_with_gap(row, optimum) for row in rows if row.algorithm in self._chosen]
            contradictions += tuple(_disagreements(rows))
        warnings = [warning for instance in self._instances for warning in instance.warnings]
        if cut := _count_cut_short(runs):
            warnings.append(f"a time or size limit cut {counted(cut, 'run')} short")
        boards = tuple(instance.board for instance in self._instances)
        return BoardComparison(tuple(runs), contradictions, tuple(warnings), boards)


def _count_cut_short(runs: Sequence[BoardRow]) -> int:
    """How many runs of exact methods ended without a proof."""
    return sum(run.status in ("feasible", "unknown") and run.algorithm != "greedy" for run in runs)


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
        worst_gap_share=average(runs, "gap_share", max),
        mean_seconds=average(runs, "seconds"),
    )


def _figures(board: Board, method: str, time_limit: float | None) -> dict[str, Any]:
    """What one method finds, as fields of its row."""
    if method == "astar":
        import_module("networkx")  # A fresh worker's loading is no part of the time.
    started = perf_counter()
    figures: dict[str, Any]
    try:
        if method == "greedy":
            walk = greedy_walk(board)
            figures = _of_walk(board, walk, "feasible") if walk else {"status": "unknown"}
        elif method == "astar":
            figures = _by_astar(board, Deadline(time_limit))
        else:
            result = solve_board(board, method=method, time_limit=time_limit)
            figures = {key: getattr(result, key) for key in ("status", "value", "bound", "seconds")}
            figures["walk"] = Walk(result.path, result.taken) if result.path else None
    except (InputError, OutOfTime) as limit:
        figures = {"status": "unknown", "error": str(limit) or None}
    return {"seconds": perf_counter() - started} | figures


def _by_astar(board: Board, deadline: Deadline) -> dict[str, Any]:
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
        return {"status": "unknown", "error": f"stopped after {found.searched:,} nodes"}
    path = replay_path(problem, found.path)
    figures = _of_walk(board, problem.walk_of(path.states, path.moves), "optimal")
    return figures | {"bound": figures["value"]}


def _of_walk(board: Board, walk: Walk, status: str) -> dict[str, Any]:
    """The figures of a walk, whose value comes from replaying it."""
    return {"status": status, "value": replay(board, walk)[0], "walk": walk}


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
