"""Ctrl-C, ``kill`` and a closed terminal all stop a command alike, whatever code is running."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from ..formats.safe_write import remove_temporaries
from ..solve.usercode.interrupts import flag_interrupt
from ._running import Exit

_PATIENCE_SECONDS = 1.0  # For a user's function that swallows the interrupt and never returns.


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """Each signal raises KeyboardInterrupt. The exit code is then 130, and no temporary stays."""
    heard = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        """Stop the running code, and give a user's function only so long to let go."""
        heard.append(number)
        last_resort = threading.Timer(_PATIENCE_SECONDS, _exit_at_once)
        last_resort.daemon = True
        if flag_interrupt(frame, on_arrival=last_resort.cancel):
            last_resort.start()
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
            sys.exit(Exit.INTERRUPTED)
        raise


def _exit_at_once() -> None:
    """End the process from the timer's thread, as the main one will not."""
    remove_temporaries()
    with suppress(OSError):
        os.write(2, b"interrupted: the running code would not stop; what was written is whole\n")
    os._exit(Exit.INTERRUPTED)
