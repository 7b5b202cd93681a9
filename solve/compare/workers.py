"""Run jobs here, on joblib's processes or on a Dask cluster. No job's failure stops the rest."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from itertools import starmap
from typing import Any

from ...puzzles.errors import BoardproofError, require_count
from .cluster import open_cluster
from .jobs import Job, attempt, shipped

Workers = Callable[[Mapping[Any, Job]], Iterator[tuple[Any, Any]]]
"""Given jobs by key, yields each key with its result or error, in the order that they finish."""


def open_workers(processes: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    """The cluster if there is one, and else this many processes."""
    require_count("jobs", processes, 1)
    if scheduler is None:
        return nullcontext(partial(_on_joblib, processes) if processes > 1 else in_turn)
    return open_cluster(scheduler)


def in_turn(jobs: Mapping[Any, Job]) -> Iterator[tuple[Any, Any]]:
    """Do the jobs in this process."""
    return starmap(attempt, jobs.items())


def _on_joblib(processes: int, jobs: Mapping[Any, Job]) -> Iterator[tuple[Any, Any]]:
    """Do the jobs on other processes, and find out which job it was if one of them dies."""
    from joblib import Parallel, delayed

    pending, one_by_one = sorted(jobs), False
    while pending:
        # When a worker dies, joblib cannot say on which job, so they go singly until it recurs.
        keys = pending[: 1 if one_by_one else None]
        parallel = Parallel(
            processes, return_as="generator_unordered", batch_size=1, initializer=_prepare_worker
        )
        calls = (delayed(attempt)(key, shipped(jobs[key])) for key in keys)
        try:
            with warnings.catch_warnings(), closing(parallel(calls)) as finished:
                warnings.filterwarnings("ignore", ".*cancelled|.*not used", module="joblib")
                for key, result in finished:
                    pending.remove(key)
                    yield key, result
        except BrokenExecutor:
            if one_by_one:
                yield pending.pop(0), BoardproofError("its process died")
            one_by_one = not one_by_one


def _prepare_worker() -> None:
    """Leave the terminal to the main process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and stops us.
    os.dup2(2, 1)  # What a user's code prints is no result.
