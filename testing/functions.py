"""Find the function to test, and make sure that it can be called."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ..graph.costs import as_number
from ..puzzles.errors import InputError
from .source import Source, load_source

Function = Callable[..., Any]


@dataclass(frozen=True)
class Loaded:
    """A user's file or module, and the function in it, if one was named."""

    source: Source
    name: str = ""
    function: Function = print

    def names(self) -> dict[str, Any]:
        """The globals, and a function that was handed to us under its name."""
        is_handed = self.name.isidentifier()
        return vars(self.source.module) | ({self.name: self.function} if is_handed else {})


def load_function(subject: str | Function) -> Loaded:
    """The function itself, or the one that FILE.py:NAME or MODULE:NAME names."""
    if not isinstance(subject, str):
        name = getattr(subject, "__name__", "")
        module = inspect.getmodule(subject) or ModuleType("solver")
        return Loaded(Source(module), name if name.isidentifier() else "solver", subject)
    file, _, name = subject.rpartition(":")
    try:
        source = load_source(file, [name.rpartition(".")[2]])
        function = source.member(name)
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    if not callable(function):
        raise InputError(f"{subject}: expected a function, found {type(function).__name__}")
    return Loaded(source, name, function)


def parameters(function: Function) -> Mapping[str, inspect.Parameter]:
    """The function's parameters by name, or none if it does not tell."""
    try:
        return inspect.signature(function).parameters
    except ValueError:  # Compiled functions may not say.
        return {}


def accepts(function: Function, *arguments: object) -> bool:
    """Whether the function can be called with so many arguments, as far as it tells."""
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)
    return True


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
