"""Ask a second time. An audit keeps one answer for each state, so by itself it shows nothing about
code whose answers change: code that is random, learns, or caches under a key that states share.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...graph.costs import cost_text
from ...graph.problem import Problem
from ...puzzles.errors import HeuristicError, InputError
from ...puzzles.progress import Progress
from ..instances.instance import one_line
from ..proofs.reporting import reported
from ..proofs.state_space import StateSpace
from ..usercode.heuristic import Heuristic, WrongForm, differ
from ..usercode.loading import place_of
from ..usercode.memory import Memory

_MOST_ESTIMATES = 200_000  # All of the 8-puzzle, and a fortieth of the 5 x 5 boards.
_MOST_EXPANSIONS = 5_000
_MOST_ASKED_TWICE = 100


def ask_again(
    heuristic: Heuristic,
    memory: Memory,
    states: Sequence[Any],
    h: Sequence[float],
    show: Callable[[Any], str],
    progress: Progress,
) -> str | None:
    """Refuse a heuristic unless it gives the states their values in ``h`` whatever came before.

    A function that remembers is asked about every state with its memory erased, and one that runs
    on lists too is asked on those. Gives the reason if that cannot be done.
    """
    on_lists = heuristic.on_lists
    everywhere = range(len(states))[::-1]

    def require_same(at: int, value: float) -> None:
        """Refuse a second value for a state."""
        if value != h[at] and differ(value, h[at]):
            shown = one_line(show(states[at]))
            raise HeuristicError(
                f"the heuristic {heuristic.name} gave two values for one state: "
                f"{cost_text(h[at])} and then {cost_text(value)} for {shown}. "
                "To be audited, it must depend on the state alone. If it has a cache, see that "
                "no two states share a key"
            )

    def repeat(places: Sequence[int]) -> None:
        """Ask about the states at these places again, and refuse another value."""
        for at in reported(places, "asking again", progress):
            require_same(at, heuristic.estimate(states[at]))

    remembers = memory.changed()
    if remembers or not on_lists:
        repeat(_spread(range(len(states)), _MOST_ESTIMATES))
    if remembers:
        memory.find_caches(repeat, everywhere)
    for at in reported(everywhere, "asking again", progress) if memory.caches or on_lists else ():
        refusal = None
        if on_lists:
            memory.erase()
            try:
                on_lists(states[at], h[at])
                continue
            except HeuristicError as error:
                refusal = error  # The form is to blame only if tuples still get their value.
        memory.erase()
        try:
            value = heuristic.estimate(states[at])
        except HeuristicError as error:
            if not memory.caches:
                raise
            return f"it reads what its earlier calls have left{place_of(error.__cause__ or error)}"
        require_same(at, value)
        if isinstance(refusal, WrongForm):
            raise refusal
    for state in _spread(states, _MOST_ASKED_TWICE) if memory.caches else ():
        if memory.keeps_count(partial(heuristic.estimate, state)):
            return "it keeps a count or a log of its earlier calls, on which it may depend"
    return "it draws from a counter or from random numbers" if memory.has_drawn() else None


def require_steady_problem(
    problem: Problem[Any], space: StateSpace, show: Callable[[Any], str]
) -> None:
    """Refuse a problem whose goals or moves are no longer those that were listed."""
    listed: dict[int, set[tuple[int | None, float]]] = {
        number: set() for number in _spread(range(len(space.states)), _MOST_EXPANSIONS)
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
                f"successors or the goal test gave two answers for {show(state)}. To be audited, "
                "a problem must give the same answer each time"
            )


def _spread(items: Sequence[Any], most: int) -> Sequence[Any]:
    """Up to ``most`` items, evenly spread. The last is first, as the order of calls may matter."""
    return items[:: -(len(items) // most + 1)]
