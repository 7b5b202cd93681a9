"""Run jobs on a Dask cluster, and never wait without end for one that is not there.

joblib's own Dask backend cannot do this: once the last worker is lost, it waits for ever.
"""

import gc
import logging
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import as_completed
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.pool import ThreadPool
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
        self._client, self._address = client, address
        self._lost: BoardproofError | None = None

    def __call__(self, jobs: Mapping[Any, Job]) -> Iterator[tuple[Any, Any]]:
        """Yield each job's key, with its result or its error."""
        if self._loss():
            yield from dict.fromkeys(jobs, self._lost).items()
            return
        executor = self._client.get_executor(pure=False)
        keys = {executor.submit(attempt, key, shipped(job)): key for key, job in jobs.items()}
        while keys and not self._loss():
            with suppress(TimeoutError):
                for future in as_completed(keys, _POLL_SECONDS):
                    key = keys.pop(future)
                    try:
                        yield future.result()
                    except Exception as error:
                        yield (
                            key,
                            self._loss() or BoardproofError(f"its Dask worker failed: {error}"),
                        )
        for key in keys.values():
            yield key, self._lost

    def _loss(self) -> BoardproofError | None:
        """The error of a cluster whose scheduler is silent, or that stays without a worker."""
        fault = "stopped answering"
        try:
            if not self._lost and not _answer_of(self._client.nthreads):
                fault = f"lost its last worker, and none came within {NEW_WORKER_SECONDS} seconds"
                _answer_of(partial(self._client.wait_for_workers, 1), NEW_WORKER_SECONDS)
        except Exception:
            self._lost = BoardproofError(f"the Dask scheduler at {self._address} {fault}")
        return self._lost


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

    with ExitStack() as cleanup:
        cleanup.callback(logging.disable, logging.root.manager.disable)
        logging.disable()  # Dask logs a traceback for each thing that we report in a sentence.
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
        cleanup.callback(_close, client)
        try:
            _answer_of(partial(client.wait_for_workers, 1), FIRST_WORKER_SECONDS)
        except Exception:
            raise InputError(
                f"the Dask scheduler at {address} has no workers after {FIRST_WORKER_SECONDS} "
                "seconds"
            ) from None
        yield Cluster(client, address)


def _close(client: Any) -> None:
    """Close the connection. A lost scheduler must not cost the finished rows."""
    with suppress(Exception):
        _answer_of(client.close)
    gc.collect()  # Dask's abandoned tasks log as they are freed, so free them now.


def _answer_of(call: Callable[[], Any], seconds: float | None = None) -> Any:
    """The call's result, or an error after so long. On a silent port, Dask waits for ever."""
    with ThreadPool(1) as pool:  # Unlike an executor's, its thread can be left behind.
        return pool.apply_async(call).get(seconds or ANSWER_SECONDS)
