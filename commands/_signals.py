"""Ctrl-C, ``kill`` and a closed terminal all stop a command alike, whatever code is running.

Each raises KeyboardInterrupt. A user's function with a bare ``except:`` would swallow that and
return a made-up value, so the frame of ours that called it is watched, as a debugger would: if
it goes on without the interrupt having arrived, the interrupt is raised there.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from ..formats.safe_write import remove_temporaries
from ._running import Exit

_PACKAGE = __name__.partition(".")[0]
_WAITS_FOR_WORKERS = (f"{_PACKAGE}.experiments.workers", f"{_PACKAGE}.experiments.cluster")
_CALL_USERS = (f"{_PACKAGE}.graph.", f"{_PACKAGE}.usercode.")
_PATIENCE_SECONDS = 1.0  # For a function that swallows the interrupt and never returns.


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Once a signal has come, the exit code is 130 and no temporary file stays."""
    heard = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        heard.append(number)
        caller = _frame_to_watch(frame)
        if caller is not None and caller is not frame:
            _insist(caller)
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupt)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, interrupt)
    try:
        yield
    except BaseException:
        if heard:  # Also where click, or a library that was loading, made another error of it.
            remove_temporaries()  # A second signal may have cut their removal short.
            sys.exit(int(Exit.INTERRUPTED))
        raise


def _frame_to_watch(frame: FrameType | None) -> FrameType | None:
    """Our frame that called a user's function, which may call us back; or else our innermost."""
    watched, callee_is_ours = None, True
    while frame is not None:
        is_ours = _module(frame).startswith(f"{_PACKAGE}.")
        calls_a_user = not callee_is_ours and _module(frame).startswith(_CALL_USERS)
        if calls_a_user or (is_ours and watched is None):
            watched = frame
        frame, callee_is_ours = frame.f_back, is_ours
    return watched


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _insist(caller: FrameType) -> None:
    """See to it that the interrupt reaches this frame."""
    if caller.f_trace is not None or _module(caller) == __name__:
        return  # An earlier signal is on its way there.
    last_resort = threading.Timer(_PATIENCE_SECONDS, _exit_at_once)
    last_resort.daemon = True

    def watch(frame: FrameType, event: str, detail: Any) -> None:
        last_resort.cancel()
        sys.settrace(None)
        frame.f_trace = None
        if event != "exception" or not issubclass(detail[0], KeyboardInterrupt):
            raise KeyboardInterrupt

    if _module(caller) not in _WAITS_FOR_WORKERS:  # Stopping workers may rightly take longer.
        last_resort.start()
    caller.f_trace = watch
    sys.settrace(lambda *_: None)  # Turns tracing on, for no frame but that one.


def _exit_at_once() -> None:
    remove_temporaries()
    with suppress(OSError):
        os.write(2, b"interrupted: the running code would not stop; what was written is whole\n")
    os._exit(Exit.INTERRUPTED)
