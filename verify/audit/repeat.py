"""Ask a second time. An audit keeps one answer for each state, so it shows nothing about code
whose answers change: code that is random, counts its calls, or learns.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ...graph.costs import cost_text
from ...graph.problem import Estimate, Problem
from ...puzzles.errors import HeuristicError, InputError
from ...puzzles.progress import Progress
from ..paths import STATES_BETWEEN_TICKS
from ..state_space import StateSpace
from .result import exceeds

_MOST_ESTIMATES = 200_000  # All of the 8-puzzle, and a fortieth more work on 5 x 5 boards.
_MOST_EXPANSIONS = 5_000


def require_steady_h(
    name: str,
    estimate: Estimate,
    states: Sequence[Any],
    h: Sequence[float],
    show: Callable[[Any], str],
    progress: Progress,
) -> None:
    """Refuse a heuristic that no longer gives the states their values in ``h``."""
    chosen = _spread(len(states), _MOST_ESTIMATES)
    for done, at in enumerate(chosen):
        if done % STATES_BETWEEN_TICKS == 0:
            progress("asking again", done, len(chosen))
        first, second = h[at], estimate(states[at])
        if first != second and exceeds(max(first, second), min(first, second)):
            raise HeuristicError(
                f"the heuristic {name} gave two values for one state: {cost_text(first)} and then "
                f"{cost_text(second)} for {show(states[at])}. To be audited, it must depend on "
                "the state alone"
            )


def require_steady_problem(
    problem: Problem[Any], space: StateSpace, show: Callable[[Any], str]
) -> None:
    """Refuse a problem whose goals or moves are no longer those that were listed."""
    listed: dict[int, set[tuple[int | None, float]]] = {
        number: set() for number in _spread(len(space.states), _MOST_EXPANSIONS)
    }
    for after, moves in enumerate(space.moves_into):
        for before, cost in moves:
            if before in listed:
                listed[before].add((after, cost))
    goals = set(space.goals)
    for number, first in listed.items():
        state = space.states[number]
        second = {
            (space.number_of.get(result), cost)
            for _, result, cost in problem.successors(state)
            if space.complete or result in space.number_of
        }
        if first != second or problem.is_goal(state) != (number in goals):
            raise InputError(
                f"{'successors' if first != second else 'the goal test'} gave two answers for "
                f"{show(state)}. To be audited, a problem must give the same answer each time"
            )


def _spread(count: int, most: int) -> range:
    """Up to ``most`` places, last first, since an answer may depend on the order of the calls."""
    return range(count - 1, -1, -(count // most + 1))
