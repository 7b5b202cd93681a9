"""Replaying a path through a problem's own successors, and proving the cheapest one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from sys import getsizeof
from typing import Any, Literal

from ...graph.costs import total
from ...graph.problem import Problem
from ...puzzles.errors import ContradictionError, InputError
from ...puzzles.progress import Progress
from .dijkstra import Dijkstra
from .reporting import reported

_HUGE_STATE_BYTES = 100_000  # Beyond the goal, a number that is squared each move would never end.


@dataclass(frozen=True)
class Path:
    """States from the start to a goal, with the move and the cost between each two."""

    states: Sequence[Any]
    moves: Sequence[Any]
    costs: Sequence[float]

    @property
    def cost(self) -> float:
        """The cost of all the moves."""
        return total(self.costs)

    @property
    def costs_left(self) -> list[float]:
        """For each state, the cost of the rest of the path."""
        return list(accumulate(reversed(self.costs), initial=0))[::-1]


@dataclass(frozen=True)
class Proof:
    """The least cost, or None where no goal can be reached. Some models also give a path.

    The method ``own`` is only what a user's problem states, as it was too large to check.
    """

    method: Literal["cpsat", "dijkstra", "patterns", "parity", "own"]
    cost: float | None
    path: Path | None = None
    fewest_moves: int | None = None
    assumes: str | None = None  # What it takes on trust, as a clause.
    warning: str | None = None
    mismatch: str | None = None  # How the optimum that the problem's file states contradicts it.


def replay(
    problem: Problem[Any],
    states: Sequence[Any],
    costs: Sequence[float | None] | None = None,
    from_start: bool = True,
) -> Path:
    """Make each move again: the one of the claimed cost, or without a claim the cheapest."""
    if (from_start and states[0] != problem.start) or not problem.is_goal(states[-1]):
        raise ContradictionError("a path does not lead from the start to a goal")
    made = []
    for at, (state, following) in enumerate(pairwise(states)):
        fitting = [
            (move, cost)
            for move, result, cost in problem.successors(state)
            if result == following and (costs is None or costs[at] in (None, cost))
        ]
        if not fitting:
            raise ContradictionError(f"move {at + 1} of a path is not among the successors")
        made.append(min(fitting, key=lambda option: option[1]))
    return Path(states, [move for move, _ in made], [cost for _, cost in made])


def prove_by_dijkstra(
    problem: Problem[Any], progress: Progress, max_states: int, beyond: int = 0
) -> Proof | None:
    """The optimum, or None if finding it means meeting more than ``max_states`` states.

    It is right only if no move has a negative cost. A user's problem refuses such a move when it is
    made, so the sweep can go on for some states ``beyond`` the goal to meet one.
    """
    path, last = None, 0

    def edges(state: Any) -> list[tuple[Any, float]]:
        try:
            return [(result, cost) for _, result, cost in problem.successors(state)]
        except InputError as error:
            if path and error.__cause__:
                return []  # The user's code raised. Many a problem has no moves for its goal.
            raise

    sweep = Dijkstra([problem.start], edges)
    for done, state in enumerate(reported(sweep, "Dijkstra", progress)):
        is_far_enough = path and (done > last or getsizeof(state) > _HUGE_STATE_BYTES)
        if is_far_enough or len(sweep.distance) > max_states:
            assumes = "no move farther out has a negative cost" if beyond else None
            return Proof("dijkstra", path.cost, path, assumes=assumes) if path else None
        if path is None and problem.is_goal(state):
            path, last = replay(problem, sweep.way_back(state)[::-1]), done + beyond
    if path:
        return Proof("dijkstra", path.cost, path)
    warning = f"none of the {len(sweep.distance):,} states that the start reaches is a goal"
    return Proof("dijkstra", None, warning=warning if beyond else None)
