"""A* on numbered cells. It takes the same nodes as best_first.py, and keeps no tree.

A list stands in for the dict of g, a cell's legal steps are looked up, and no node is an object.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush

import numpy as np

from ...puzzles.terrain import WALL, Terrain
from ..algorithms import ALGORITHMS, Found, Outcome
from ..costs import ROUNDING
from ..options import SearchOptions
from ..problem import Estimate
from ..problems.grid import GridProblem, Step
from ..tree import way_to
from .heuristics import Distance

TUNED = ("astar", "wastar", "ucs")
_BATCH = 4096


def is_exact_enough(problem: GridProblem) -> bool:
    """Whether no path costs so much that a gain of 1 would look like rounding here."""
    terrain = problem.trip.terrain
    all_cells = sum(terrain.costs) if terrain.costs else len(terrain.regions)
    return all_cells * max(step.length for step in problem.steps) * ROUNDING < 1


def search(
    problem: GridProblem,
    algorithm: str,
    rules: SearchOptions,
    distance: Estimate,
    tick: Callable[[int], None],
) -> Found:
    """Search until a goal, ``max_nodes`` or the end. h is a ``Distance``, or else 0."""
    terrain, cells = problem.trip.terrain, len(problem.trip.terrain.regions)
    zeros: list[float] = [0] * cells
    h = distance.table if isinstance(distance, Distance) else zeros
    tie = h if rules.tie_break == "h" else zeros
    weight = ALGORITHMS[algorithm].weight(rules)
    legal = _legal_steps(terrain, tuple(problem.steps), problem.trip.moves == "8")
    steps_of, costs = _steps_by_mask(problem), terrain.costs or [1] * cells
    start, goals = terrain.place(problem.start), set(map(terrain.place, problem.trip.goals))

    to_beat = [math.inf] * cells  # Just below the best g, as a way must gain more than rounding.
    to_beat[start], margin, reopen = 0, 1 - ROUNDING, rules.reopen
    parent: dict[int, int | None] = {}
    open_list: list[tuple[float, float, int, float, int | None]] = [(0, 0, start, 0, None)]
    searched = successors = 0
    outcome: Outcome = "exhausted"
    while open_list:
        _, _, cell, so_far, came_from = heappop(open_list)
        if so_far * margin > to_beat[cell]:
            continue  # A cheaper way has replaced this entry.
        if searched == rules.max_nodes:
            outcome = "budget"
            break
        if searched % _BATCH == 0:
            tick(searched)
        searched += 1
        parent[cell] = came_from
        if cell in goals:
            outcome = "solved"
            break
        if not reopen:
            to_beat[cell] = 0
        steps = steps_of[legal[cell]]
        successors += len(steps)
        for offset, length in steps:
            near = cell + offset
            cost = so_far + length * costs[near]
            if cost < to_beat[near]:
                to_beat[near] = cost * margin
                heappush(open_list, (cost + weight * h[near], tie[near], near, cost, cell))

    path = [*map(terrain.cell, way_to(cell, parent.get))] if outcome == "solved" else None
    return Found(
        algorithm=algorithm,
        outcome=outcome,
        path=path,
        searched=searched,
        generated=successors + min(searched, 1),
        reopened=searched - len(parent),
    )


def _steps_by_mask(problem: GridProblem) -> list[list[tuple[int, float]]]:
    """For each set of steps, how each changes a cell's number, and its length."""
    width = problem.trip.terrain.width
    steps = [(step.down * width + step.right, step.length) for step in problem.steps]
    return [[step for bit, step in enumerate(steps) if mask >> bit & 1] for mask in range(256)]


@lru_cache(maxsize=1)  # A scenario file has many trips on one map.
def _legal_steps(terrain: Terrain, steps: tuple[Step, ...], needs_room: bool) -> bytes:
    """A byte for each cell, with a bit for each step that may be taken from it."""
    regions = np.frombuffer(terrain.regions, np.uint8).reshape(terrain.height, terrain.width)
    framed, masks = np.pad(regions, 1, constant_values=WALL), np.zeros_like(regions)
    for bit, (_, right, down, _) in enumerate(steps):
        is_legal = regions != WALL
        for x, y in [(right, down), (right, 0), (0, down)] if needs_room else [(right, down)]:
            is_legal &= framed[1 + y :, 1 + x :][: terrain.height, : terrain.width] == regions
        masks |= is_legal.astype(np.uint8) << bit
    return masks.tobytes()
