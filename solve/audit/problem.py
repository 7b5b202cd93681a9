"""Try a heuristic on every state of a problem, and on every move."""

import math
from collections.abc import Callable
from typing import Any

from ...graph.problem import Problem
from ...puzzles.errors import flag
from ...puzzles.progress import Progress
from ..proofs.paths import replay
from ..proofs.reporting import reported
from ..proofs.state_space import StateSpace
from ..usercode.heuristic import Heuristic
from ..usercode.memory import Memory
from .repeat import ask_again, require_steady_problem
from .result import Audit, Overestimate, SteepMove, answer, exceeds, profile


def audit_listed_states(
    problem: Problem[Any],
    show: Callable[[Any], str],
    space: StateSpace,
    heuristic: Heuristic,
    memory: Memory,
    progress: Progress,
) -> Audit:
    """Hold h against the true distance of each state in ``space``, and against each move."""
    h = [*map(heuristic.estimate, reported(space.states, "trying states", progress))]
    unproved = ask_again(heuristic, memory, space.states, h, show, progress)
    require_steady_problem(problem, space, show)
    if not space.complete:
        unproved = f"it has over {space.max_states:,} states; raise {flag('max-states')}"
    elif not (space.goals or heuristic.proved_admissible):
        unproved = "none of its states is a goal, so there was nothing to overestimate"

    unit = min((cost for moves in space.moves_into for _, cost in moves if cost), default=0)
    over = [n for n, far in space.distances.items() if h[n] > far and exceeds(h[n], far, unit)]
    steep = [
        (before, after)
        for after, moves in enumerate(space.moves_into)
        for before, cost in moves
        if h[before] > cost + h[after] and exceeds(h[before], cost + h[after], unit)
    ]
    nonzero_goal = any(exceeds(abs(h[goal]), 0, unit) for goal in space.goals)

    def nearness(number: int) -> tuple[float, int]:
        """The order in which faults are chosen: one near a goal is the easiest to check by hand."""
        return space.distances.get(number, math.inf), number

    overestimate = steep_move = None
    if over:
        number = min(over, key=nearness)
        path = replay(problem, space.way_to_goal(number), from_start=False)
        states, moves = tuple(map(show, path.states)), tuple(map(str, path.moves))
        overestimate = Overestimate(states[0], h[number], path.cost, moves, states)
    if steep:
        before, after = min(steep, key=lambda move: nearness(move[0]))
        state, result = space.states[before], space.states[after]
        ways = [successor for successor in problem.successors(state) if successor[1] == result]
        move, _, cost = min(ways, key=lambda successor: successor[2])
        steep_move = SteepMove(show(state), str(move), h[before], h[after], cost, show(result))
    distances_and_h = ((far, h[n]) for n, far in space.distances.items())
    return Audit(
        heuristic=heuristic.name,
        states=len(space.distances),
        reached=len(space.states),
        unreached=space.unreached,
        exhaustive=space.complete,
        admissible=not over,
        consistent=not steep,
        zero_at_goal=answer(nonzero_goal, not unproved),
        overestimates=len(over),
        counterexample=overestimate,
        inconsistent_move=steep_move,
        by_distance=profile(distances_and_h) if space.complete else (),
        proof="states",
    ).without_proof(unproved)
