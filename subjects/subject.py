"""What every kind of problem offers to ``search`` and ``audit``."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from ..graph.algorithms import Rules
from ..graph.problem import Estimate, Problem, zero
from ..puzzles.errors import HeuristicError, InputError
from ..puzzles.progress import Progress
from ..usercode.checked import checked_heuristic
from ..usercode.loading import load_module, member, names_code
from ..verify.paths import Proof, prove_by_dijkstra
from ..verify.state_space import StateSpace

HeuristicChoice = str | Callable[..., float] | Mapping[Any, float]


@dataclass(frozen=True)
class Heuristic:
    name: str
    estimate: Estimate
    proved_admissible: bool = False
    warnings: tuple[str, ...] = ()


ZERO = Heuristic("zero", zero, proved_admissible=True)


@dataclass(frozen=True)
class Budget:
    """How many states a proof may meet, and who hears of its progress."""

    max_states: int
    progress: Progress


class Subject:
    """A problem with all that goes with it. By default, its exact model is Dijkstra's."""

    problem: Problem[Any]
    summary: str  # What was read, for the first line of a result.
    default_heuristic = "zero"
    own_heuristics: tuple[str, ...] = ()
    module: ModuleType | None = None  # The user's file that it came from.

    def show(self, state: Any) -> str:
        return str(state)

    def limited(self, rules: Rules) -> Rules:
        """The rules, with any limits that the problem's file sets."""
        return rules

    def value_of(self, cost: float) -> int | None:
        """Where a cost stands for a value that is forgone, the value that is left."""
        return None

    def prove(self, budget: Budget) -> Proof | None:
        """The optimum, or None if a limit keeps it from being proved."""
        return prove_by_dijkstra(self.problem, budget.max_states, budget.progress)

    def doubts(self, proof: Proof | None = None) -> list[str]:
        """Signs that the problem, as it was read, is not the one that its author meant."""
        return []

    def why_unproved(self, budget: Budget) -> str:
        return f"a proof needs more than --max-states, {budget.max_states:,}"

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        if callable(choice):
            return self._user_function(choice, getattr(choice, "__name__", type(choice).__name__))
        if isinstance(choice, Mapping):
            return Heuristic("table", checked_heuristic(choice.__getitem__, "table"))
        if choice == "zero":
            return ZERO
        if choice == "exact":
            return self._exact(budget)
        if isinstance(choice, str) and names_code(choice):
            found = self._load(choice)
            if callable(found):
                return self._user_function(found, choice)
            return replace(self.heuristic(found, budget), name=choice)
        names = ", ".join([*self.own_heuristics, "zero", "exact"])
        raise HeuristicError(
            f"heuristic: expected one of {names}, FILE.py:NAME or MODULE:NAME, found {choice!r}"
        )

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """The user's function, with any further argument that its style expects."""
        return function

    def bound(self, method: Callable[..., float]) -> Callable[..., float]:
        """A method that was named through its class, and so lacks its object."""
        raise HeuristicError(f"heuristic: {method.__qualname__} is a method, but not the problem's")

    def _load(self, name: str) -> Callable[..., float] | Mapping[Any, float]:
        source, _, attribute = name.rpartition(":")
        try:
            module = self.module
            if module is None or module.__file__ != str(Path(source).resolve()):
                module = load_module(source)
            found: object = member(module, attribute)
        except InputError as error:
            raise HeuristicError(f"heuristic {name}: {error}") from error.__cause__
        if callable(found) or isinstance(found, Mapping):
            return found
        raise HeuristicError(f"heuristic {name}: it is neither a function nor a dict")

    def _user_function(self, function: Callable[..., float], name: str) -> Heuristic:
        if parameter_names(function)[:1] == ["self"]:
            function = self.bound(function)
        return Heuristic(name, checked_heuristic(self.of_the_state(function), name))

    def _exact(self, budget: Budget) -> Heuristic:
        space = StateSpace(self.problem, budget.max_states, budget.progress)
        if not space.complete:
            raise HeuristicError(
                "the heuristic exact needs every state, and there are more than --max-states, "
                f"{budget.max_states:,}"
            )
        return Heuristic("exact", space.distance, proved_admissible=True)


def accepts(function: Callable[..., Any], arguments: int) -> bool:
    """Whether the function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not say.
        return arguments == 1
    return True


def parameter_names(function: Callable[..., Any]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []
