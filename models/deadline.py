"""A time limit that all stages of one solve share, and the result that a stop leaves."""

import math
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from numbers import Real
from time import perf_counter
from typing import TypeVar

from ..puzzles.errors import InputError, Interrupted
from ..puzzles.results import Result

SoFar = TypeVar("SoFar", bound=Result)


class OutOfTime(Exception):
    """The time limit has passed. Whoever set it reports the best answer so far."""


class Deadline:
    """So many seconds from now, or with None no limit.

    Inside a ``with`` block on it, it is the one that ``check_deadline`` looks at.
    """

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise InputError(f"time limit: expected 0 or more seconds, found {seconds!r}")
        self._started = perf_counter()
        self._seconds = math.inf if seconds is None else float(seconds)

    def __enter__(self) -> None:
        self._earlier = IN_FORCE.set(self)

    def __exit__(self, *_: object) -> None:
        IN_FORCE.reset(self._earlier)

    @property
    def elapsed(self) -> float:
        """The seconds since it was set."""
        return perf_counter() - self._started

    @property
    def left(self) -> float:
        """The seconds that remain, which may be negative or infinite."""
        return self._seconds - self.elapsed

    def check(self) -> None:
        """Raise OutOfTime if the limit has passed."""
        if self.left <= 0:
            raise OutOfTime


IN_FORCE = ContextVar("deadline", default=Deadline())  # noqa: B039


def check_deadline() -> None:
    """Raise OutOfTime if the running solve's limit has passed. Every long pass calls this."""
    IN_FORCE.get().check()


def until_stopped(
    deadline: Deadline, work: Callable[[], None], result: Callable[[], SoFar]
) -> SoFar:
    """Do the work until it ends or its time is up, and give the result so far.

    Ctrl-C raises ``Interrupted`` with that result.
    """
    try:
        with deadline, suppress(OutOfTime):
            work()
    except KeyboardInterrupt:
        raise Interrupted(result().interrupted()) from None
    return result()
