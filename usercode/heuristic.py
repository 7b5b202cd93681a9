"""What a heuristic is to every command, and how a user's own is loaded and called."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ..graph.costs import as_number
from ..graph.flip.heuristics import TunedHeuristic
from ..graph.problem import Estimate, zero
from ..puzzles.errors import HeuristicError, InputError
from .interrupts import call_user
from .loading import brief, describe, load_module, member, names_code, read_source, run_file

FunctionOrTable = Callable[..., float] | Mapping[Any, float]


@dataclass(frozen=True)
class Heuristic:
    """h for the states of one problem. For flip, ``tuned`` is the same h on boards as bits."""

    name: str
    estimate: Estimate
    proved_admissible: bool = False
    warnings: tuple[str, ...] = ()
    tuned: TunedHeuristic | None = None


ZERO = Heuristic("zero", zero, proved_admissible=True)


@dataclass(frozen=True)
class UserHeuristic:
    """A user's function or table, loaded but not yet fitted to a problem."""

    name: str
    given: FunctionOrTable
    source: tuple[Path, bytes, str] | None = None  # Its file, that file's code, and its NAME.

    def __reduce__(self) -> tuple[object, ...]:
        """Travel as source code, so that a worker needs no copy of the file."""
        if self.source is None:
            return UserHeuristic, (self.name, self.given)
        return _from_source_once, (self.name, *self.source)


HeuristicChoice = str | FunctionOrTable | UserHeuristic


def load_heuristic(
    choice: HeuristicChoice, module: ModuleType | None = None
) -> UserHeuristic | str:
    """Load a function, a dict, ``FILE.py:NAME`` or ``MODULE:NAME``. Other choices stay as they are.

    ``module`` is the problem's own file, which must not be run a second time.
    """
    if callable(choice):
        return UserHeuristic(getattr(choice, "__name__", type(choice).__name__), choice)
    if isinstance(choice, Mapping):
        return UserHeuristic("table", choice)
    if not (isinstance(choice, str) and names_code(choice)):
        return choice
    source, _, attribute = choice.rpartition(":")
    try:
        if module is None or module.__file__ != str(Path(source).resolve()):
            if source.endswith(".py"):
                return _from_source(choice, *read_source(source), attribute)
            module = load_module(source)
        return UserHeuristic(choice, _function_or_table(module, attribute))
    except InputError as error:
        raise HeuristicError(f"heuristic {choice}: {error}") from error.__cause__


def _from_source(name: str, path: Path, code: bytes, attribute: str) -> UserHeuristic:
    """Run a file's code, and keep it with the heuristic that it defines."""
    given = _function_or_table(run_file(path, code), attribute)
    return UserHeuristic(name, given, (path, code, attribute))


@lru_cache(maxsize=32)
def _from_source_once(name: str, path: Path, code: bytes, attribute: str) -> UserHeuristic:
    """A worker gets the source with every run, and runs it only for the first."""
    return _from_source(name, path, code, attribute)


def _function_or_table(module: ModuleType, attribute: str) -> FunctionOrTable:
    """The module's member of that name, if it can serve as a heuristic."""
    found: object = member(module, attribute)
    if callable(found) or isinstance(found, Mapping):
        return found
    raise InputError(f"{attribute!r} is not a function or a dict")


def checked_heuristic(
    function: Callable[[Any], Any], name: str, blame: Callable[[Any, str], str] | None = None
) -> Estimate:
    """The function, refused where it raises or gives no number.

    ``blame`` makes the message from the state and the fault, where a state needs more words.
    """

    def refusal(state: Any, fault: str) -> HeuristicError:
        """The error for one call."""
        fault = f"the heuristic {name} {fault}"
        return HeuristicError(
            blame(state, fault) if blame else f"given the state {brief(state)}, {fault}"
        )

    def h(state: Any) -> float:
        """The user's estimate, as a plain number."""
        try:
            value = call_user(function, state)
        except (Exception, SystemExit) as error:
            raise refusal(state, f"raised {describe(error)}") from error
        if type(value) is int:
            return value
        number = value if type(value) is float and math.isfinite(value) else as_number(value)
        if number is None:
            raise refusal(state, f"returned {brief(value)}, which is not a number")
        return number

    return h
