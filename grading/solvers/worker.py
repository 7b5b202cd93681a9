"""A process for someone else's code, which can be stopped with everything that it started.

There are two forks. The *worker* runs the code. Its parent, the *keeper*, runs none of it: it
waits until we let go or die, and then kills all its descendants. This is no sandbox.
"""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

import psutil

from ...puzzles.errors import InputError
from ...solve.usercode.loading import describe
from .scratch import scratch_folder

LOADING_SECONDS = 15  # Imports are slow, and no part of solving a case.
_PR_SET_CHILD_SUBREAPER = 36
_DIED = "its process died without an answer"

Reply = TypeVar("Reply")


class NoAnswer(Exception):
    """The code crashed, ran out of time or gave nonsense. ``code`` is that of the failure."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


class CannotTest(InputError):
    """We could not call the code or read its answer, which is no verdict on it."""


class Worker:
    """Runs tasks on loaded code, for up to ``seconds`` each, in a scratch folder beside ``code``.

    ``load`` runs once in each new process, and what it gives is each task's first argument.
    """

    def __init__(self, load: Callable[[], object], seconds: float, code: Path | None) -> None:
        if not hasattr(os, "fork"):
            raise InputError("testing a solver needs Linux or macOS; on Windows, use WSL")
        self._load, self._seconds, self._code = load, seconds, code
        self._channel: Connection | None = None
        self._cleanup = ExitStack()
        self.hangs = 0

    def call(self, task: Callable[..., Reply], *arguments: object, is_setup: bool = False) -> Reply:
        """Run a task in the worker. Raises NoAnswer if it crashes or is too slow."""
        channel = self._channel or self._start()
        with suppress(ConnectionError):  # A worker that has died is noticed on receiving.
            channel.send((task, arguments))
        reply: Reply = self._receive(channel, is_setup)
        return reply

    def stop(self) -> None:
        """Kill the worker and all that it started. The next call gets a new one."""
        self._channel = None
        self._cleanup.close()

    def _start(self) -> Connection:
        """Fork a keeper, which forks the worker, and wait until the code is loaded."""
        folder = self._cleanup.enter_context(scratch_folder(self._code))
        lifeline, keepers_end = Pipe()
        channel, workers_end = Pipe()
        if (keeper := os.fork()) == 0:
            try:
                lifeline.close()
                channel.close()
                os.chdir(folder)
                _keep(keepers_end, workers_end, self._load)
            finally:
                os._exit(0)
        keepers_end.close()
        workers_end.close()
        self._channel = self._cleanup.enter_context(channel)
        self._cleanup.callback(_release, keeper, lifeline)
        try:
            self._receive(channel, is_setup=True)
        except NoAnswer as failure:
            raise InputError(f"cannot load the solver: {failure.message}") from None
        return channel

    def _receive(self, channel: Connection, is_setup: bool) -> Any:
        """Wait for a reply, and raise it if it is a failure. A silent worker is stopped."""
        seconds = max(self._seconds, LOADING_SECONDS) if is_setup else self._seconds
        if not channel.poll(seconds):
            self.stop()
            self.hangs += 1
            raise NoAnswer("timeout", f"it was still running after {seconds:.3g} s")
        try:
            reply = channel.recv()
        except (EOFError, ConnectionError):
            self.stop()
            raise NoAnswer("crash", _DIED) from None
        if isinstance(reply, NoAnswer | InputError):
            raise reply
        return reply


def in_a_copy(loaded: object, task: Callable[..., object], *arguments: object) -> Any:
    """In a worker: run a task in a fork, so that it leaves no trace in the loaded code."""
    ours, theirs = Pipe()
    if (copy := os.fork()) == 0:
        try:
            theirs.send(_outcome(task, loaded, *arguments))
        finally:
            os._exit(0)
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        raise NoAnswer("crash", _DIED) from None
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


def _release(keeper: int, lifeline: Connection) -> None:
    """Let a keeper go, and wait until it has killed everything below it."""
    with lifeline, suppress(ConnectionError):
        lifeline.send(None)
    with suppress(ChildProcessError):
        os.waitpid(keeper, 0)


def _keep(lifeline: Connection, channel: Connection, load: Callable[[], object]) -> None:
    """Be the keeper: start the worker, wait until we are let go, and kill all below."""
    os.setsid()
    adopt_orphans()
    _leave_the_terminal()
    if os.fork() == 0:
        lifeline.close()
        _serve(channel, load)
        return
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


def _serve(channel: Connection, load: Callable[[], object]) -> None:
    """Be the worker: load the code, and run tasks until the channel closes."""
    loaded = _outcome(load)
    channel.send(loaded if isinstance(loaded, Exception) else None)
    while True:
        task, arguments = channel.recv()
        channel.send(_outcome(task, loaded, *arguments))


def _outcome(task: Callable[..., object], *arguments: object) -> object:
    """What a task returns, or else the exception for the caller to raise."""
    try:
        return task(*arguments)
    except (NoAnswer, InputError) as failure:
        return failure
    except BaseException as error:  # Also sys.exit(), which must not end the worker.
        return NoAnswer("crash", f"it raised {describe(error)}")
