"""Run jobs here, on joblib's processes or on a Dask cluster. No job's failure stops the rest."""

import os
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from typing import Any, Generic, TypeVar

from ..puzzles.errors import HeuristicError, Interrupted, require_count, require_type
from ..puzzles.progress import Progress
from .cluster import open_cluster
from .jobs import Failure, Job, attempt

Workers = Callable[[Sequence[Job]], Iterator[tuple[int, Any]]]
"""Gives each job's position with its result or Failure, in the order that they finish."""


Key = TypeVar("Key")
Kept = TypeVar("Kept")
Place = tuple[int, int]  # Of a row: which problem, and which of its runs.


class Batch(Generic[Kept]):
    """The rows of a comparison, gathered from the workers in whatever order they finish."""

    def __init__(self, task: str, total: int, progress: Progress) -> None:
        self._kept: dict[Place, Kept | Failure] = {}
        self._tick: Callable[[], None] = lambda: progress(task, len(self._kept), total)
        self._workers: Workers = _in_turn

    @contextmanager
    def working(
        self, processes: int, scheduler: str | None, so_far: Callable[[], object]
    ) -> Iterator[None]:
        """Open the workers. Ctrl-C raises ``Interrupted`` with what ``so_far`` gives."""
        require_count("jobs", processes, 1)
        if scheduler is not None and not hasattr(scheduler, "scheduler_address"):
            require_type("scheduler", scheduler, str)  # Dask takes a cluster for its address.
        here = nullcontext(partial(_on_joblib, processes) if processes > 1 else _in_turn)
        try:
            with here if scheduler is None else open_cluster(scheduler) as self._workers:
                self._tick()
                yield
        except KeyboardInterrupt:
            raise Interrupted(so_far()) from None

    def results(self, jobs: Mapping[Key, Job]) -> Iterator[tuple[Key, Any]]:
        """Each job's key, with its result or its Failure."""
        keys = list(jobs)
        return ((keys[at], result) for at, result in self._workers(list(jobs.values())))

    def keep(self, results: Iterable[tuple[Place, Kept | Failure]]) -> None:
        """Keep rows as they come. A refusal stops the comparison, as the rest would share it."""
        for place, result in results:
            if isinstance(result, Failure) and result.is_refusal:
                raise HeuristicError(result.message)
            self._kept[place] = result
            self._tick()

    def rows(self, failed: Callable[[int, int, str], Kept]) -> tuple[Kept, ...]:
        """The rows in order. ``failed`` makes one from the place and the message of a failure."""
        return tuple(
            failed(*place, row.message) if isinstance(row, Failure) else row
            for place, row in sorted(self._kept.items())
        )

    def contradictions(self) -> tuple[str, ...]:
        """The failures that are bugs of ours."""
        failures = (row for row in self._kept.values() if isinstance(row, Failure))
        return tuple(sorted({row.message for row in failures if row.is_contradiction}))


def _in_turn(jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
    """Do the jobs in this process."""
    return (attempt(position, job) for position, job in enumerate(jobs))


def _on_joblib(processes: int, jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
    """Do the jobs on other processes, and find out which job it was if one of them dies."""
    from joblib import Parallel, delayed

    pending, hunting = dict(enumerate(jobs)), False
    while pending:
        # When a worker dies, joblib cannot say on which job, so they go singly until it recurs.
        positions = [min(pending)] if hunting else list(pending)
        parallel = Parallel(
            processes, return_as="generator_unordered", batch_size=1, initializer=_prepare_worker
        )
        calls = [delayed(attempt)(position, pending[position]) for position in positions]
        try:
            with warnings.catch_warnings(), closing(parallel(calls)) as finished:
                warnings.filterwarnings("ignore", ".*cancelled|.*not used", module="joblib")
                for position, result in finished:
                    del pending[position]
                    yield position, result
        except BrokenExecutor:
            if hunting:
                del pending[positions[0]]
                yield positions[0], Failure("its process died")
            hunting = not hunting


def _prepare_worker() -> None:
    """Leave the terminal to the main process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and stops us.
    os.dup2(2, 1)  # What a user's heuristic prints is no result.
