"""Try a heuristic on every state of a problem, and on every move."""

import math
from collections.abc import Callable
from typing import Any

from ...graph.problem import Problem
from ...puzzles.progress import Progress
from ...usercode.heuristic import Heuristic
from ..paths import STATES_BETWEEN_TICKS, replay
from ..state_space import StateSpace
from .repeat import require_steady_h, require_steady_problem
from .result import Overestimate, ProblemAudit, SteepMove, answer, exceeds, profile


class Auditor:
    """Holds heuristics against the true distances of a problem's listed states."""

    def __init__(
        self, problem: Problem[Any], show: Callable[[Any], str], space: StateSpace
    ) -> None:
        self._problem, self._show, self._space = problem, show, space
        costs = (cost for moves in space.moves_into for _, cost in moves if cost)
        self._cheapest_move = min(costs, default=0)

    def audit(self, heuristic: Heuristic, progress: Progress) -> ProblemAudit:
        """Ask for h on each state, and look for the three kinds of fault."""
        space, unit = self._space, self._cheapest_move
        h: list[float] = []
        for at in range(0, len(space.states), STATES_BETWEEN_TICKS):
            progress("trying states", at, len(space.states))
            h += map(heuristic.estimate, space.states[at : at + STATES_BETWEEN_TICKS])
        require_steady_h(heuristic.name, heuristic.estimate, space.states, h, self._show, progress)
        require_steady_problem(self._problem, space, self._show)
        over = [n for n, far in space.distances.items() if h[n] > far and exceeds(h[n], far, unit)]
        steep = [
            (before, after, cost)
            for after, moves in enumerate(space.moves_into)
            for before, cost in moves
            if h[before] > cost + h[after] and exceeds(h[before], cost + h[after], unit)
        ]
        nonzero_goal = any(exceeds(abs(h[goal]), 0, unit) for goal in space.goals)
        distances_and_h = ((far, h[n]) for n, far in space.distances.items())
        return ProblemAudit(
            heuristic=heuristic.name,
            size=None,
            states=len(space.distances),
            reached=len(space.states),
            exhaustive=space.complete,
            admissible=answer(over, space.complete),
            consistent=answer(steep, space.complete),
            zero_at_goal=answer(nonzero_goal, space.complete),
            overestimates=len(over),
            counterexample=self._overestimate(min(over, key=self._nearness), h) if over else None,
            inconsistent_move=self._steep_move(steep, h) if steep else None,
            by_distance=profile(distances_and_h) if space.complete else (),
            warnings=self._doubts(heuristic, h),
            unreached=space.unreached,
            proof="states" if space.complete else None,
            unproved=None if space.complete else f"there are over {space.max_states:,} states",
        )

    def _doubts(self, heuristic: Heuristic, h: list[float]) -> tuple[str, ...]:
        """Reasons why a clean result would show less than it seems to."""
        space, doubts = self._space, []
        if not space.goals:
            doubts.append("no state that was tried is a goal, so there was nothing to overestimate")
        if not space.complete:
            limit = space.max_states
            doubts.append(f"--max-states stopped the audit at {limit:,}, so it can only refute")
        if not heuristic.proved_admissible and len(h) > 1 and min(h) == max(h):
            doubts.append(
                f"{heuristic.name} has the same value on every state; does it read them rightly?"
            )
        return tuple(doubts)

    def _nearness(self, number: int) -> tuple[float, int]:
        """The order in which faults are chosen: one near a goal is the easiest to check by hand."""
        return self._space.distances.get(number, math.inf), number

    def _overestimate(self, number: int, h: list[float]) -> Overestimate:
        """The state, with its way to a goal replayed through the problem's own moves."""
        path = replay(self._problem, self._space.way_to_goal(number), from_start=False)
        states = tuple(map(self._show, path.states))
        return Overestimate(states[0], h[number], path.cost, tuple(map(str, path.moves)), states)

    def _steep_move(self, steep: list[tuple[int, int, float]], h: list[float]) -> SteepMove:
        """Of the moves on which h drops too far, the one nearest a goal."""
        before, after, _ = min(steep, key=lambda move: self._nearness(move[0]))
        state, result = self._space.states[before], self._space.states[after]
        ways = [
            successor for successor in self._problem.successors(state) if successor[1] == result
        ]
        move, _, cost = min(ways, key=lambda successor: successor[2])
        show = self._show
        return SteepMove(show(state), str(move), h[before], h[after], cost, show(result))
