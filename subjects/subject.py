"""What every kind of problem offers to ``search`` and ``audit``."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from ..graph.options import Rules
from ..graph.problem import Estimate, Problem
from ..puzzles.errors import HeuristicError
from ..puzzles.progress import Progress
from ..usercode.heuristic import ZERO as ZERO
from ..usercode.heuristic import Heuristic as Heuristic
from ..usercode.heuristic import HeuristicChoice as HeuristicChoice
from ..usercode.heuristic import UserHeuristic, checked_heuristic, load_heuristic
from ..verify.paths import Proof, prove_by_dijkstra
from ..verify.state_space import StateSpace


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

    def known_states(self) -> Iterable[Any]:
        """The states that the problem lists, whether or not the start reaches them."""
        return ()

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
        """The chosen heuristic, fitted to this problem's states."""
        loaded = load_heuristic(choice, self.module)
        if isinstance(loaded, UserHeuristic):
            return Heuristic(loaded.name, checked_heuristic(self._fitted(loaded), loaded.name))
        if choice == "zero":
            return ZERO
        if choice == "exact":
            return self._exact(budget)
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

    def _fitted(self, theirs: UserHeuristic) -> Estimate:
        """A user's table or function, as a function of the state alone."""
        if isinstance(theirs.given, Mapping):
            return theirs.given.__getitem__
        is_method = parameter_names(theirs.given)[:1] == ["self"]
        return self.of_the_state(self.bound(theirs.given) if is_method else theirs.given)

    def _exact(self, budget: Budget) -> Heuristic:
        space = StateSpace(self.problem, budget.max_states, budget.progress, self.known_states())
        if not space.has_all_reached:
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
