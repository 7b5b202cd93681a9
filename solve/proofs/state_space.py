"""Every state that the start reaches, with its true distance to a goal."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ...graph.problem import Problem
from ...puzzles.progress import Progress
from .dijkstra import Dijkstra
from .reporting import reported


class StateSpace:
    """States are numbered from the start, which is 0, in breadth-first order. After them come
    any ``known`` states that the start does not reach.

    Only the first ``max_states`` are kept. If there are more, the space is not ``complete``, and
    each distance is only the cost of some path: a shorter one may lead through other states.
    """

    def __init__(
        self, problem: Problem[Any], max_states: int, progress: Progress, known: Iterable[Any] = ()
    ) -> None:
        self.states = [problem.start]
        self.number_of = {problem.start: 0}
        self.moves_into: list[list[tuple[int, float]]] = [[]]  # From which state, at what cost.
        self.max_states, self.complete = max_states, max_states > 0
        self._explore(problem, 0, progress)
        reached = len(self.states)
        for state in known:
            if state not in self.number_of:
                self._add(state, [])
        self._explore(problem, reached, progress)
        self.unreached = len(self.states) - reached
        self.goals = [number for number, state in enumerate(self.states) if problem.is_goal(state)]
        self._from_goals = Dijkstra(self.goals, self.moves_into.__getitem__)
        for _ in reported(self._from_goals, "true distances", progress):
            pass
        self.distances = self._from_goals.distance  # By number; states that reach no goal lack one.

    def distance(self, state: Any) -> float:
        """The true distance, which is infinite where no goal can be reached."""
        return self.distances.get(self.number_of.get(state), math.inf)

    def way_to_goal(self, number: int) -> list[Any]:
        """The states of a cheapest path from this one to a goal."""
        return [self.states[on_the_way] for on_the_way in self._from_goals.way_back(number)]

    def _explore(self, problem: Problem[Any], first: int, progress: Progress) -> None:
        """List the moves from the states numbered ``first`` and up, and the states they lead to."""
        number_of, moves_into = self.number_of, self.moves_into
        queue = islice(self.states, first, None)  # The list grows as we go.
        for number, state in enumerate(reported(queue, "listing states", progress), first):
            for _, result, cost in problem.successors(state):
                known = number_of.get(result)
                if known is not None:
                    moves_into[known].append((number, cost))
                else:
                    self._add(result, [(number, cost)])

    def _add(self, state: Any, moves_into: list[tuple[int, float]]) -> None:
        """Number a new state, if the limit leaves room for it."""
        if len(self.states) < self.max_states:
            self.number_of[state] = len(self.states)
            self.states.append(state)
            self.moves_into.append(moves_into)
        else:
            self.complete = False
