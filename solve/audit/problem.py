"""Try a heuristic on every state of a problem, and on every move."""

import math

from ...puzzles.errors import flag
from ...puzzles.progress import Progress
from ..instances.instance import Instance
from ..proofs.paths import replay
from ..proofs.reporting import reported
from ..proofs.state_space import StateSpace
from ..usercode.heuristic import Heuristic
from ..usercode.memory import Memory
from .repeat import ask_again, require_steady_problem
from .result import Audit, Overestimate, SteepMove, answer, exceeds, profile


def audit_listed_states(
    instance: Instance,
    space: StateSpace,
    heuristic: Heuristic,
    memory: Memory,
    progress: Progress,
) -> Audit:
    """Hold h against the true distance of each state in ``space``, and against each move."""
    problem, show, distances = instance.problem, instance.show, space.distances
    h = [*map(heuristic.estimate, reported(space.states, "trying states", progress))]
    unproved = ask_again(heuristic, memory, space.states, h, show, progress)
    require_steady_problem(problem, space, show)
    if not space.complete:
        unproved = f"it has over {space.max_states:,} states; raise {flag('max-states')}"
    elif not (space.goals or heuristic.proved_admissible):
        unproved = "none of its states is a goal, so there was nothing to overestimate"

    unit = min((cost for moves in space.moves_into for _, cost in moves if cost), default=0)
    # Each fault begins with its distance, as the one nearest a goal is the easiest to check.
    over = [(far, n) for n, far in distances.items() if h[n] > far and exceeds(h[n], far, unit)]
    steep = [
        (distances.get(before, math.inf), before, after)
        for after, moves in enumerate(space.moves_into)
        for before, cost in moves
        if h[before] > cost + h[after] and exceeds(h[before], cost + h[after], unit)
    ]
    nonzero_goal = any(exceeds(abs(h[goal]), 0, unit) for goal in space.goals)

    overestimate = steep_move = None
    if over:
        _, number = min(over)
        path = replay(problem, space.way_to_goal(number), from_start=False)
        states, moves = tuple(map(show, path.states)), tuple(map(str, path.moves))
        overestimate = Overestimate(states[0], h[number], path.cost, moves, states)
    if steep:
        _, before, after = min(steep)
        state, result = space.states[before], space.states[after]
        successors = problem.successors(state)
        cost, move = min((cost, str(move)) for move, to, cost in successors if to == result)
        steep_move = SteepMove(show(state), move, h[before], h[after], cost, show(result))
    return Audit(
        heuristic=heuristic.name,
        problem=instance.summary,
        size=instance.size,
        states=len(distances),
        reached=len(space.states),
        unreached=space.unreached,
        exhaustive=space.complete,
        zero_at_goal=answer(nonzero_goal, not unproved),
        overestimates=len(over),
        counterexample=overestimate,
        inconsistent_move=steep_move,
        by_distance=profile((far, h[n]) for n, far in distances.items()) if space.complete else (),
        proof="states",
        unproved=unproved,
        warnings=(*heuristic.warnings, *instance.warnings),
    )
