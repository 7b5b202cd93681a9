"""Run jobs on a Dask cluster, and never wait without end for one that is not there.

joblib's own Dask backend cannot do this: once the last worker is lost, it waits for ever.
"""

import gc
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from ...puzzles.errors import BoardproofError, InputError
from .jobs import Job, attempt, shipped

ANSWER_SECONDS = 10
FIRST_WORKER_SECONDS = 60
NEW_WORKER_SECONDS = 15  # Dask restarts a worker that died, which takes a few seconds.
_POLL_SECONDS = 1


class Cluster:
    """Workers on Dask. Once the scheduler or its last worker is lost, every job left fails."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._name = f"the Dask scheduler at {address}"
        self._lost: BoardproofError | None = None

    def __call__(self, jobs: Mapping[Any, Job]) -> Iterator[tuple[Any, Any]]:
        """Yield each job's key, with its result or its error."""
        finished: SimpleQueue[Any] = SimpleQueue()
        waiting = set(jobs)
        keys = {}
        for key in jobs if self._is_alive() else ():
            future = self._client.submit(attempt, key, shipped(jobs[key]), pure=False)
            keys[future] = key
            future.add_done_callback(finished.put)
        while waiting and not self._lost:
            try:
                future = finished.get(timeout=_POLL_SECONDS)
                _, result = future.result(timeout=ANSWER_SECONDS)
            except Empty:
                self._is_alive()
                continue
            except TimeoutError:  # It went down with its worker, and may be computed again.
                future.add_done_callback(finished.put)
                self._is_alive()
                continue
            except Exception as error:
                self._is_alive()
                result = self._lost or BoardproofError(f"its Dask worker failed: {error}")
            waiting.remove(key := keys.pop(future))
            yield key, result
        for key in waiting:
            yield key, self._lost

    def _is_alive(self) -> bool:
        """Give the cluster up if its scheduler is silent, or if it stays without a worker."""
        fault = "stopped answering"
        try:
            if not self._lost and not _answer_of(self._client.nthreads):
                fault = f"lost its last worker, and none came within {NEW_WORKER_SECONDS} seconds"
                _answer_of(partial(self._client.wait_for_workers, 1), NEW_WORKER_SECONDS)
        except Exception:
            self._lost = BoardproofError(f"{self._name} {fault}")
        return not self._lost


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

    with _without_dask_logs():
        try:
            client = _answer_of(
                partial(ClosedByUs, address, timeout=ANSWER_SECONDS, set_as_default=False)
            )
        except Exception as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {address} ({str(error) or 'no answer'}). Give "
                "the scheduler's address, usually tcp://HOST:8786, and not the dashboard's. "
                "tls:// needs certificates, under distributed.comm.tls in Dask's configuration"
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
        _answer_of(partial(client.wait_for_workers, 1), FIRST_WORKER_SECONDS)
    except Exception:
        raise InputError(
            f"the Dask scheduler at {address} has no workers after {FIRST_WORKER_SECONDS} seconds"
        ) from None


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
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
