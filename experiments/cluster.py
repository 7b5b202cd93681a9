"""Run jobs on a Dask cluster, and never wait without end for one that is not there."""

import gc
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from ..puzzles.errors import InputError
from .jobs import Failure, Job, attempt
from .shipping import shipped

ANSWER_SECONDS = 10
FIRST_WORKER_SECONDS = 60
NEW_WORKER_SECONDS = 15  # Dask restarts a worker that died, which takes a few seconds.
_POLL_SECONDS = 1


class Cluster:
    """Once the scheduler or its last worker is lost, every job left is a ``Failure``."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._lost: Failure | None = None
        self._idle_since: float | None = None

    def __call__(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
        pending = set(range(len(jobs)))
        for position, result in self._results(jobs):
            pending.remove(position)
            yield position, result
        for position in sorted(pending):
            yield position, self._lost

    def _results(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Any]]:
        """The results that arrive before the cluster is lost."""
        self._check_health()
        if self._lost:
            return
        finished: SimpleQueue[Any] = SimpleQueue()
        positions = {}
        for position, job in enumerate(jobs):
            future = self._client.submit(attempt, position, shipped(job), pure=False)
            positions[future] = position
            future.add_done_callback(finished.put)
        while positions and not self._lost:
            try:
                future = finished.get(timeout=_POLL_SECONDS)
            except Empty:
                self._check_health()
                continue
            try:
                _, result = future.result(timeout=ANSWER_SECONDS)
            except TimeoutError:  # It went down with its worker, and may be computed again.
                future.add_done_callback(finished.put)
                self._check_health()
                continue
            except Exception as error:
                self._check_health()
                result = self._lost or Failure(f"its Dask worker failed: {error}")
            self._idle_since = None
            yield positions.pop(future), result

    def _check_health(self) -> None:
        """Give the cluster up if its scheduler is silent, or it has long had no worker."""
        if self._lost:
            return
        try:
            workers = _answer_of(self._client.nthreads)
        except Exception:
            self._lost = Failure(f"the Dask scheduler at {self._address} stopped answering")
            return
        if workers:
            self._idle_since = None
        elif self._idle_since is None:
            self._idle_since = monotonic()
        elif monotonic() - self._idle_since > NEW_WORKER_SECONDS:
            self._lost = Failure(
                f"the Dask scheduler at {self._address} lost its last worker, and none came "
                f"within {NEW_WORKER_SECONDS} seconds"
            )


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    """Connect, wait for a worker, and close the connection afterwards."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: in the clone, pip install ".[dask]"') from None

    class ClosedByUs(Client):
        def __del__(self) -> None:
            """Dask's own hangs, and then prints a traceback, if the client never connected."""

    connect: Any = ClosedByUs
    with _without_dask_logs():
        try:
            # Dask's own timeout comes first where it works, since its message says more.
            client = _answer_of(
                lambda: connect(address, timeout=ANSWER_SECONDS * 0.8, set_as_default=False)
            )
        except Exception as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {address}: {_reason(address, error)}"
            ) from None
        try:
            _wait_for_a_worker(client, address)
            yield Cluster(client, address)
        finally:
            with suppress(Exception):  # A lost scheduler must not cost the finished rows.
                _answer_of(client.close)
            gc.collect()  # Dask's abandoned tasks log as they are freed, so free them now.


def _wait_for_a_worker(client: Any, address: str) -> None:
    """Refuse a cluster that stays empty."""
    try:
        _answer_of(lambda: client.wait_for_workers(1), FIRST_WORKER_SECONDS)
    except Exception:
        raise InputError(
            f"the Dask scheduler at {address} has no workers after {FIRST_WORKER_SECONDS} seconds"
        ) from None


def _reason(address: str, error: Exception) -> str:
    """Why a connection failed, and what to try."""
    if str(address).startswith("tls://") and not isinstance(error, OSError):
        return "tls:// needs certificates, under distributed.comm.tls in Dask's configuration"
    said = str(error).rstrip(".") or f"no answer within {ANSWER_SECONDS} seconds"
    return f"{said}. Give the scheduler's address, usually tcp://HOST:8786, not the dashboard's"


def _answer_of(call: Callable[[], Any], seconds: float | None = None) -> Any:
    """The call's result, or TimeoutError. Dask itself waits for ever on a port that is silent."""
    answer: Future[Any] = Future()

    def run() -> None:
        """Make the call, on a thread that may be left behind."""
        try:
            answer.set_result(call())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer.result(seconds or ANSWER_SECONDS)


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Dask logs a traceback for each thing that we report in a sentence."""
    loggers = list(map(logging.getLogger, ("distributed", "distributed.client", "asyncio")))
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
