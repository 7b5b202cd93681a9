"""A user's own function as a heuristic: loading it, calling it and checking what it returns."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from inspect import Parameter, signature
from pathlib import Path
from reprlib import repr as short_repr
from types import ModuleType
from typing import Any

from ..graph.costs import as_number
from ..graph.flip.estimates import packed
from ..graph.flip.heuristics import Heuristic
from ..puzzles.errors import HeuristicError, InputError
from ..puzzles.flip import tokens_of
from .board_forms import DESCRIPTIONS, converter
from .loading import describe, load_module, member, read_source, run_file

HeuristicFunction = Callable[..., float]
"""It takes a board in one of the forms, and n if it has a second required parameter."""

_REMEMBERED_TOKENS = 1 << 23  # In all of the cached boards, since large ones are seldom met again.
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class UserHeuristic(Heuristic):
    def __init__(
        self, size: int, function: HeuristicFunction, name: str, board_as: str = "rows"
    ) -> None:
        super().__init__(size)
        self._function = _of_board_alone(function, size)
        self._name = name
        self._form = board_as
        self._in_form = converter(board_as, size)
        # Many parents share a child, and the user's function may be slow.
        self._remembered = lru_cache(maxsize=_REMEMBERED_TOKENS // size**2)(self.estimate)

    def estimate(self, board: int) -> float:
        try:
            value = self._function(self._in_form(board))
        except (Exception, SystemExit) as error:
            raise self._failure(board, f"raised {describe(error)}") from error
        if type(value) is int and -(2**53) < value < 2**53:
            return value
        number = as_number(value)
        if number is None:
            raise self._failure(board, f"returned {short_repr(value)}, which is not a number")
        return number

    def estimate_children(self, board: int) -> Sequence[float]:
        return packed([self._remembered(board ^ touch) for touch in self.touches])

    def _failure(self, board: int, problem: str) -> HeuristicError:
        tokens, given = tokens_of(board, self.size), short_repr(self._in_form(board))
        return HeuristicError(
            f"on the {self.size} x {self.size} board {tokens}, the heuristic {self._name} "
            f"{problem}. It was given {DESCRIPTIONS[self._form]}: {' '.join(given.split())}"
        )


def _of_board_alone(function: HeuristicFunction, size: int) -> HeuristicFunction:
    """The function, with n filled in if it has a second required parameter."""
    if isinstance(function, _FileFunction):
        function = function.function
    required = [
        parameter
        for parameter in _parameters(function)
        if parameter.default is Parameter.empty and parameter.kind not in _VARIADIC
    ]
    if len(required) < 2:
        return function
    if required[1].kind is Parameter.KEYWORD_ONLY:
        return lambda board: function(board, **{required[1].name: size})
    return lambda board: function(board, size)


def _parameters(function: HeuristicFunction) -> list[Parameter]:
    """A decorator's own parameters count, unless it only passes on whatever it gets."""
    for follow_wrapped in (False, True):
        with suppress(TypeError, ValueError):  # Some builtins have no signature.
            found = list(signature(function, follow_wrapped=follow_wrapped).parameters.values())
            if any(parameter.kind not in _VARIADIC for parameter in found):
                return found
    return []


def load_function(name: str) -> HeuristicFunction:
    """The function that ``FILE.py:NAME`` or ``MODULE:NAME`` names."""
    source, _, attribute = name.rpartition(":")
    try:
        if source.endswith(".py"):
            return _FileFunction(attribute, *read_source(source))
        return _function_of(load_module(source), attribute)
    except InputError as error:
        raise HeuristicError(f"heuristic {name}: {error}") from error.__cause__


class _FileFunction:
    """Travels as its source code, so that a worker needs no copy of the file."""

    def __init__(self, attribute: str, path: Path, code: bytes) -> None:
        self._parts = attribute, path, code
        self.function = _function_of(run_file(path, code), attribute)

    def __call__(self, *arguments: Any) -> float:
        return self.function(*arguments)

    def __reduce__(self) -> tuple[object, ...]:
        return _loaded_once, self._parts


@lru_cache(maxsize=32)
def _loaded_once(attribute: str, path: Path, code: bytes) -> _FileFunction:
    return _FileFunction(attribute, path, code)


def _function_of(module: ModuleType, attribute: str) -> HeuristicFunction:
    function: HeuristicFunction = member(module, attribute)
    if not callable(function):
        raise InputError(f"{attribute!r} is not a function")
    return function
