"""Run tasks here, on joblib's processes or on a Dask cluster. No task's failure stops the rest."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..puzzles.errors import BoardproofError, ContradictionError, InputError, require_count

Task = Callable[[], Any]
Workers = Callable[[Sequence[Task]], Iterator[tuple[int, Any]]]
"""Gives each task's position with its result or Failure, in the order that they finish."""

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@dataclass(frozen=True)
class Failure:
    message: str
    is_contradiction: bool = False


@contextmanager
def open_workers(jobs: int, scheduler: str | None) -> Iterator[Workers]:
    require_count("jobs", jobs, 1)
    if scheduler is not None:
        with _dask_client(scheduler) as client:
            yield partial(_on_dask, client)
    else:
        yield partial(_on_joblib, jobs) if jobs > 1 else _in_turn


def _attempt(position: int, task: Task) -> tuple[int, Any]:
    try:
        return position, task()
    except BoardproofError as error:
        return position, Failure(str(error), isinstance(error, ContradictionError))
    except Exception as error:
        return position, Failure(f"{type(error).__name__}: {error}")


def _in_turn(tasks: Sequence[Task]) -> Iterator[tuple[int, Any]]:
    return (_attempt(position, task) for position, task in enumerate(tasks))


def _on_joblib(jobs: int, tasks: Sequence[Task]) -> Iterator[tuple[int, Any]]:
    from joblib import Parallel, delayed

    pending, hunting = dict(enumerate(tasks)), False
    while pending:
        # When a worker dies, joblib cannot say on which task, so they go singly until it recurs.
        positions = [min(pending)] if hunting else list(pending)
        parallel = Parallel(
            jobs, return_as="generator_unordered", batch_size=1, initializer=_prepare_worker
        )
        calls = [delayed(_attempt)(position, pending[position]) for position in positions]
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and stops us.
    os.dup2(2, 1)  # What a user's heuristic prints is no result.


@contextmanager
def _dask_client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: in the clone, pip install ".[dask]"') from None
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        yield client


def _on_dask(client: Any, tasks: Sequence[Task]) -> Iterator[tuple[int, Any]]:
    from distributed import as_completed

    futures = {client.submit(_attempt, at, task, pure=False): at for at, task in enumerate(tasks)}
    in_order_of_finishing: Any = as_completed
    for future in in_order_of_finishing(futures, loop=client.loop):
        try:
            finished = future.result()
        except Exception as error:
            finished = futures[future], Failure(f"its Dask worker failed: {error}")
        yield finished
