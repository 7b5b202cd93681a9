"""The ways in which a call can fail."""

import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class BoardproofError(Exception):
    """The base of every error that boardproof raises on purpose."""


class InputError(BoardproofError, ValueError):
    """A file or an argument cannot be used. The message says where and why."""


class HeuristicError(InputError):
    """A user's heuristic could not be loaded, raised, or returned no number."""


class OutputError(BoardproofError, OSError):
    """A file could not be written. What stood under its name is untouched."""


class ContradictionError(BoardproofError):
    """Two of our own methods disagree, which is a bug in boardproof."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a call. ``partial`` holds what the call had found by then."""

    def __init__(self, partial: object) -> None:
        super().__init__()
        self.partial = partial


class InputWarning(UserWarning):
    """Something that cannot change the result, such as a title that was passed over."""


_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def warn(message: str) -> None:
    """Tell whoever listens through ``warnings_to``, or else raise Python's kind of warning."""
    if listener := _listener.get():
        listener(message)
    else:
        warnings.warn(message, InputWarning, stacklevel=2)


@contextmanager
def warnings_to(listener: Callable[[str], None]) -> Iterator[None]:
    """Hand the warnings of a block to a terminal, or to a result's list."""
    earlier = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(earlier)


_in_command = ContextVar("in_command", default=False)


@contextmanager
def in_command() -> Iterator[None]:
    """Mark a block as the work of a command, and not of a library call."""
    earlier = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(earlier)


def is_in_command() -> bool:
    """Whether the user is at the command line."""
    return _in_command.get()


def flag(name: str, value: object = None) -> str:
    """A setting as the user would write it: a flag in a command, and an argument in Python.

    >>> flag("start"), flag("skip", 1), flag("match-case", True)
    ('start=', 'skip=1', 'match_case=True')
    """
    if not is_in_command():
        return f"{name.replace('-', '_')}={'' if value is None else repr(value)}"
    if isinstance(value, list):
        value = ",".join(map(str, value))
    option = f"--{name.replace('_', '-')}"
    return option if value is None or value is True else f"{option} {value}"


def require_choice(what: str, found: str, choices: Collection[str]) -> None:
    """Refuse an argument that is none of the choices. ``what`` names it in the message."""
    if not isinstance(found, str) or found not in choices:
        raise InputError(f"{what}: expected one of {', '.join(choices)}, found {found!r}")


def require_type(what: str, found: object, *kinds: type) -> None:
    """Refuse an argument that is of none of these types."""
    if not isinstance(found, kinds):
        expected = " or ".join(kind.__name__ for kind in kinds)
        raise InputError(f"{what}: expected {expected}, found {type(found).__name__}")


def require_count(what: str, found: int, least: int = 0, most: int | None = None) -> None:
    """Refuse an argument that is no whole number from ``least`` to ``most``."""
    if not isinstance(found, int) or found < least or (most is not None and found > most):
        span = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise InputError(f"{what}: expected a whole number {span}, found {found!r}")
