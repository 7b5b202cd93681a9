"""A process for someone else's code, which can be stopped with everything that it started.

There are two forks. The *worker* runs the code. Its parent, the *keeper*, runs none of it: it
waits until we let go or die, and then kills all its descendants. This is no sandbox.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn

import psutil

from ..puzzles.errors import InputError
from ..usercode.loading import describe

LOADING_SECONDS = 15  # Imports are slow, and no part of solving a case.
_PR_SET_CHILD_SUBREAPER = 36
_DIED = "its process died without an answer"

Handler = Callable[[Any], Any]


class NoAnswer(Exception):
    """The code crashed or ran out of time."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


class TimedOut(NoAnswer):
    """It was stopped by the clock."""


class CannotTest(InputError):
    """We could not call the code or read its answer, which is no verdict on it."""


class _Running(NamedTuple):
    keeper: int
    lifeline: Connection
    channel: Connection


class Worker:
    """``load`` runs once in each new worker, and gives the function that answers requests."""

    def __init__(self, load: Callable[[], Handler]) -> None:
        if not hasattr(os, "fork"):
            raise InputError("testing a solver needs Linux or macOS; on Windows, use WSL")
        self._load = load
        self._running: _Running | None = None

    def start(self, seconds: float = 0) -> Connection:
        """Start a worker unless one runs. Loading may take this long, or LOADING_SECONDS."""
        if self._running is None:
            self._running = _fork(self._load)
            try:
                self._receive(self._running.channel, max(seconds, LOADING_SECONDS))
            except NoAnswer as failure:
                raise InputError(f"cannot load the solver: {failure.message}") from None
        return self._running.channel

    def call(self, request: object, seconds: float) -> Any:
        """The worker's reply to a request. Raises NoAnswer if it crashes or is too slow."""
        channel = self.start()
        with suppress(ConnectionError):  # A worker that has died is noticed on receiving.
            channel.send(request)
        return self._receive(channel, seconds)

    def stop(self) -> None:
        """Kill the worker and all that it started. The next call gets a new one."""
        running, self._running = self._running, None
        if running is not None:
            with suppress(ConnectionError):
                running.lifeline.send(None)
            with suppress(ChildProcessError):
                os.waitpid(running.keeper, 0)
            running.lifeline.close()
            running.channel.close()

    def _receive(self, channel: Connection, seconds: float) -> Any:
        """Wait for a reply, and raise it if it is a failure. A silent worker is stopped."""
        if not channel.poll(seconds):
            self.stop()
            raise TimedOut("timeout", f"it was still running after {seconds:.3g} s")
        try:
            reply = channel.recv()
        except (EOFError, ConnectionError):
            self.stop()
            raise NoAnswer("crash", _DIED) from None
        if isinstance(reply, NoAnswer | InputError):
            raise reply
        return reply


def in_a_copy(handler: Handler, request: object) -> object:
    """In a worker: the reply of a copy of it, so that a trial call leaves no trace in the code."""
    ours, theirs = Pipe()
    if (copy := os.fork()) == 0:
        try:
            theirs.send(_reply(handler, request))
        finally:
            os._exit(0)
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return NoAnswer("crash", _DIED)
    finally:
        ours.close()
        os.waitpid(copy, 0)


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent has ended stays ours, even in a session of its own."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill_descendants() -> None:
    """Only for a keeper or a worker, all of whose descendants are the solver's."""
    while descendants := psutil.Process().children(recursive=True):
        killed = 0
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
                killed += 1
        if not killed:
            return
        with suppress(ChildProcessError):
            os.wait()


def _fork(load: Callable[[], Handler]) -> _Running:
    """Start a keeper, which starts the worker."""
    lifeline, keepers_end = Pipe()
    channel, workers_end = Pipe()
    keeper = os.fork()
    if keeper == 0:
        try:
            lifeline.close()
            channel.close()
            _keep(keepers_end, workers_end, load)
        finally:
            os._exit(0)
    keepers_end.close()
    workers_end.close()
    return _Running(keeper, lifeline, channel)


def _keep(lifeline: Connection, channel: Connection, load: Callable[[], Handler]) -> None:
    """Be the keeper: start the worker, wait until we are let go, and kill all below."""
    os.setsid()
    adopt_orphans()
    _leave_the_terminal()
    if os.fork() == 0:
        lifeline.close()
        _serve(channel, load)
    channel.close()
    try:
        lifeline.poll(None)
        kill_descendants()
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)  # Our own group, for orphans that were not adopted.


def _leave_the_terminal() -> None:
    """Reading finds the end of the input at once, and whatever is printed is dropped."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


def _serve(channel: Connection, load: Callable[[], Handler]) -> NoReturn:
    """Be the worker: load the code, and answer requests until the channel closes."""
    try:
        try:
            handler = load()
        except InputError as error:
            channel.send(InputError(str(error)))
        else:
            channel.send("loaded")
            while True:
                channel.send(_reply(handler, channel.recv()))
    finally:
        os._exit(0)


def _reply(handler: Handler, request: object) -> object:
    """The handler's answer, or whatever it raised as a NoAnswer."""
    try:
        return handler(request)
    except (NoAnswer, CannotTest) as failure:
        return failure
    except BaseException as error:  # Also sys.exit(), which must not end the worker.
        return NoAnswer("crash", f"it raised {describe(error)}")
