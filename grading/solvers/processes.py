"""Two ways to start a process that can be stopped with everything that it started.

A fork is quick, and has whatever the caller has defined. A new interpreter runs on every system,
and knows nothing of the caller. Each lends a pipe to its standard input, and one from its output.
"""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import IO

import psutil

Pipes = tuple[IO[bytes], IO[bytes]]
_PR_SET_CHILD_SUBREAPER = 36


def can_fork() -> bool:
    """Windows cannot."""
    return hasattr(os, "fork")


@contextmanager
def launched(command: Sequence[str], environment: Mapping[str, str]) -> Iterator[Pipes]:
    """Run a command until the block ends."""
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    process = psutil.Popen(command, env=environment, stdin=pipe, stdout=pipe, stderr=nowhere)
    try:
        yield process.stdin, process.stdout
    finally:
        with suppress(psutil.Error):
            kill_descendants(process.pid)
        _kill(process)
        with suppress(OSError):  # Closing its input may find that broken.
            process.__exit__(None, None, None)


@contextmanager
def forked(work: Callable[[], None]) -> Iterator[Pipes]:
    """Do the work in a fork of a fork, until the block ends.

    The one between, the *keeper*, waits until we let go or die, and then kills all below it.
    """
    lifeline, keepers_end = Pipe()
    (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
    if (keeper := os.fork()) == 0:
        try:
            lifeline.close()
            os.dup2(their_input, 0)
            os.dup2(their_output, 1)
            for descriptor in (their_input, their_output, requests, replies):
                os.close(descriptor)
            _keep(keepers_end, work)
        finally:
            os._exit(0)
    keepers_end.close()
    os.close(their_input)
    os.close(their_output)
    pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
    try:
        yield pipes
    finally:
        with lifeline, suppress(ConnectionError):
            lifeline.send(None)
        with suppress(ChildProcessError):
            os.waitpid(keeper, 0)
        for pipe in pipes:
            with suppress(OSError):
                pipe.close()


def _keep(lifeline: Connection, work: Callable[[], None]) -> None:
    """Be the keeper: start the work, wait until we are let go, and kill all below."""
    os.setsid()
    adopt_orphans()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    if os.fork() == 0:
        lifeline.close()
        work()
        return
    os.close(0)
    os.close(1)
    try:
        lifeline.poll(None)
        kill_descendants()
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)  # Our own group, for orphans that were not adopted.


def end_with(pid: int) -> None:
    """Wait for another process to end, and then end this one and its descendants."""
    with suppress(psutil.Error):
        psutil.Process(pid).wait()
    kill_descendants()
    os._exit(1)


def adopt_orphans() -> None:
    """On Linux, a descendant whose parent has ended stays ours, even in a session of its own."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill_descendants(pid: int | None = None) -> None:
    """Kill all below a process, which is this one by default, and wait until none of them runs."""
    while sum(map(_kill, psutil.Process(pid).children(recursive=True))):
        time.sleep(0.001)


def _kill(process: psutil.Process) -> bool:
    """Kill a process, and clear it away if it has died. False if there was nothing left to do."""
    with suppress(psutil.Error):
        process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))  # Final on Windows.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            process.wait(0)  # This raises if only another process can clear it away.
        return True
    return False
