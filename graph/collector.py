"""Pausing Python's garbage collector while a search grows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Switch the collector off for a block. It would scan a search's nodes again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def sweep_if_many_are_new(many: int = 1_000_000) -> None:
    """Collect the newest objects once there are many, as a user's code may leave cycles."""
    if gc.get_count()[0] > many:
        gc.collect(0)
