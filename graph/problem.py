"""What a search needs to know about a problem."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol, TypeVar

State = TypeVar("State", bound=Hashable)


class Problem(Protocol[State]):
    """A start, a goal test and the moves. Any class with these three is a problem.

    It may also have ``heuristic(state)``, ``show(state)`` for a state's text, ``tie_key(state)``
    to order states of equal priority, and ``optimum()``, an exact model of its own.
    """

    @property
    def start(self) -> State:
        """The state in which a search begins."""

    def is_goal(self, state: State, /) -> bool:
        """Whether a search may end in this state."""

    def successors(self, state: State, /) -> Iterable[tuple[Any, State, float]]:
        """Each move, the state that it leads to, and its cost: finite, and 0 or more."""
        ...


Estimate = Callable[[Any], float]
"""A heuristic, h: given a state, a guess at the cost from there to a goal."""


def zero(state: object) -> int:
    """The heuristic that knows nothing."""
    return 0
