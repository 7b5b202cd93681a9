"""Find the function to test, and make sure that it can be called."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..graph.costs import as_number
from ..puzzles.errors import InputError
from ..usercode.loading import load_named

Function = Callable[..., Any]
LONGEST_ANSWER = 10_000


def load_function(subject: str | Function) -> Function:
    """The function itself, or the one that FILE.py:NAME or MODULE:NAME names."""
    if not isinstance(subject, str):
        return subject
    try:
        function: Function = load_named(subject)
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    if not callable(function):
        raise InputError(f"{subject}: expected a function, found {type(function).__name__}")
    return function


def parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    """The function's parameters by name, or none if it does not tell."""
    try:
        return inspect.signature(function).parameters
    except ValueError:  # Compiled functions may not say.
        return {}


def require_arguments(function: Function, *names: str) -> None:
    """Refuse a function that cannot be called with as many arguments as these."""
    try:
        inspect.signature(function).bind(*names)
    except ValueError:
        return
    except TypeError:
        raise InputError(
            f"expected a function of ({', '.join(names)}), "
            f"found one of ({', '.join(parameters(function))})"
        ) from None


def split_total(returned: Any) -> tuple[Any, float | None]:
    """A pair of a list and its total, in either order, is taken apart.

    >>> split_total((9, [2, 0])), split_total((2, 0))
    (([2, 0], 9), ((2, 0), None))
    """
    if isinstance(returned, tuple | list) and len(returned) == 2:
        for steps, total in (returned, returned[::-1]):
            is_listed = isinstance(steps, Iterable | None) and not isinstance(steps, str)
            if is_listed and (total is None or as_total(total) is not None):
                return steps, as_total(total)
    return returned, None


def as_total(returned: Any) -> float | None:
    """An array of one cell converts to a number too, and is no total."""
    return None if getattr(returned, "ndim", 0) else as_number(returned)


def shown(returned: object) -> str:
    """What a function returned, briefly, for a message."""
    if type(returned).__repr__ is object.__repr__:  # That would only give its address.
        return f"an object of the class {type(returned).__name__}"
    return reprlib.repr(returned)
