"""What a heuristic is to every command, and how a user's own is loaded and called."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from ...graph.costs import ROUNDING, as_number
from ...graph.flip.heuristics import TunedHeuristic
from ...graph.problem import Estimate, zero
from ...puzzles.errors import HeuristicError, InputError
from .interrupts import call_user
from .loading import attempt, brief, describe, load_module, member, names_code

FunctionOrTable = Callable[..., float] | Mapping[Any, float]


class WrongForm(HeuristicError):
    """The function may be written for another form of state, so its results would mean nothing."""


@dataclass(frozen=True)
class Heuristic:
    """h for the states of one problem. For flip, ``tuned`` is the same h on boards as bits.

    A function of tuples may run on lists too. Unless the user has said which is meant, a proof must
    cover both. ``on_lists`` is then given a state and its h, and raises ``WrongForm`` if lists get
    another value, or a plain ``HeuristicError`` if they get none.
    """

    name: str
    estimate: Estimate
    proved_admissible: bool = False
    warnings: tuple[str, ...] = ()
    tuned: TunedHeuristic | None = None
    on_lists: Callable[[Any, float], None] | None = None


ZERO = Heuristic("zero", zero, proved_admissible=True)


@dataclass(frozen=True)
class UserHeuristic:
    """A user's function or table, loaded but not yet fitted to a problem."""

    name: str
    given: FunctionOrTable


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
            module = load_module(source)
        found = member(module, attribute)
        if not (callable(found) or isinstance(found, Mapping)):
            raise InputError(f"{attribute!r} is not a function or a dict")
    except InputError as error:
        raise HeuristicError(f"heuristic {choice}: {error}") from error.__cause__
    return UserHeuristic(choice, found)


def checked_heuristic(
    function: Callable[[Any], Any],
    name: str,
    given: Callable[[Any], str] = lambda state: f"the state {brief(state)}",
) -> Estimate:
    """The function, refused where it raises or gives no number. ``given`` words its argument."""

    def refusal(state: Any, fault: str) -> HeuristicError:
        """The error for one call."""
        return HeuristicError(f"given {given(state)}, the heuristic {name} {fault}")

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


def differ(first: float, second: float) -> bool:
    """Whether two values of h differ by more than the rounding of floats."""
    return not math.isclose(first, second, rel_tol=ROUNDING, abs_tol=ROUNDING)


class Unreadable:
    """Stands in for a value, to see whether code uses it. Any use but adding to it raises."""

    def __bool__(self, *_: object) -> bool:
        raise TypeError("this value may not be read")

    __eq__ = __hash__ = __repr__ = __bool__  # type: ignore[assignment]

    def __add__(self, other: object) -> "Unreadable":
        return self


def reads_its_state(function: Callable[..., Any], *more: object) -> bool:
    """Whether the function looks at its argument. ``lambda state: 0`` cannot misread a state."""
    try:
        attempt("", function, Unreadable(), *more)
    except InputError:
        return True
    return False
