"""Every state that the start reaches, with its true distance to a goal."""

import math
from typing import Any

from ..graph.problem import Problem
from ..puzzles.progress import Progress
from .dijkstra import Dijkstra
from .paths import STATES_BETWEEN_TICKS


class StateSpace:
    """States are numbered from the start, which is 0, in breadth-first order.

    Only the first ``max_states`` are kept. If there are more, the space is not ``complete``, and
    each distance is only the cost of some path: a shorter one may lead through other states.
    """

    def __init__(self, problem: Problem[Any], max_states: int, progress: Progress) -> None:
        self.states = [problem.start]
        self.number_of = {problem.start: 0}
        self.moves_into: list[list[tuple[int, float]]] = [[]]  # From which state, at what cost.
        self.max_states, self.complete = max_states, max_states > 0
        self._explore(problem, progress)
        self.goals = [number for number, state in enumerate(self.states) if problem.is_goal(state)]
        self._from_goals = Dijkstra(self.goals, self.moves_into.__getitem__)
        for done, _ in enumerate(self._from_goals):
            if done % STATES_BETWEEN_TICKS == 0:
                progress("true distances", done, len(self.states))
        self.distances = self._from_goals.distance  # By number; states that reach no goal lack one.

    def distance(self, state: Any) -> float:
        """The true distance, which is infinite where no goal can be reached."""
        return self.distances.get(self.number_of.get(state), math.inf)

    def way_to_goal(self, number: int) -> list[Any]:
        """The states of a cheapest path from this one to a goal."""
        return [self.states[on_the_way] for on_the_way in self._from_goals.way_back(number)]

    def _explore(self, problem: Problem[Any], progress: Progress) -> None:
        """List the states and the moves between them, as far as the limit allows."""
        states, number_of, moves_into = self.states, self.number_of, self.moves_into
        for number, state in enumerate(states):  # The list grows as we go: it is the queue.
            if number % STATES_BETWEEN_TICKS == 0:
                progress("listing states", number, None)
            for _, result, cost in problem.successors(state):
                known = number_of.get(result)
                if known is not None:
                    moves_into[known].append((number, cost))
                elif len(states) < self.max_states:
                    number_of[result] = len(states)
                    states.append(result)
                    moves_into.append([(number, cost)])
                else:
                    self.complete = False
