"""Run jobs here, on joblib's processes or on a Dask cluster. No job's failure stops the rest."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import Any

from ..puzzles.errors import require_count, require_type
from .cluster import open_cluster
from .jobs import Failure, Job, attempt
from .shipping import shipped

Workers = Callable[[Sequence[Job]], Iterator[tuple[int, Any]]]
"""Gives each job's position with its result or Failure, in the order that they finish."""


def open_workers(processes: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    """The cluster if there is one, and else this many processes."""
    require_count("jobs", processes, 1)
    if scheduler is None:
        return nullcontext(partial(_on_joblib, processes) if processes > 1 else in_turn)
    if not hasattr(scheduler, "scheduler_address"):
        require_type("scheduler", scheduler, str)  # Dask takes a cluster for its address.
    return open_cluster(scheduler)


def in_turn(jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
    """Do the jobs in this process."""
    return (attempt(position, job) for position, job in enumerate(jobs))


def _on_joblib(processes: int, jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
    """Do the jobs on other processes, and find out which job it was if one of them dies."""
    from joblib import Parallel, delayed

    pending, hunting = set(range(len(jobs))), False
    while pending:
        # When a worker dies, joblib cannot say on which job, so they go singly until it recurs.
        positions = [min(pending)] if hunting else sorted(pending)
        parallel = Parallel(
            processes, return_as="generator_unordered", batch_size=1, initializer=_prepare_worker
        )
        calls = (delayed(attempt)(position, shipped(jobs[position])) for position in positions)
        try:
            with warnings.catch_warnings(), closing(parallel(calls)) as finished:
                warnings.filterwarnings("ignore", ".*cancelled|.*not used", module="joblib")
                for position, result in finished:
                    pending.remove(position)
                    yield position, result
        except BrokenExecutor:
            if hunting:
                pending.remove(positions[0])
                yield positions[0], Failure("its process died")
            hunting = not hunting


def _prepare_worker() -> None:
    """Leave the terminal to the main process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and stops us.
    os.dup2(2, 1)  # What a user's code prints is no result.
