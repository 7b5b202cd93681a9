"""A trip across a grid, held against SciPy's Dijkstra."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Number
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from ...graph.algorithms import Found
from ...graph.costs import as_number, below, built_in, short_text
from ...graph.flip.node import Trace
from ...graph.grid import astar
from ...graph.grid.heuristics import DISTANCES, Distance, is_admissible, tightest
from ...graph.options import SearchOptions
from ...graph.problem import Estimate, zero
from ...graph.problems.grid import GridProblem
from ...puzzles.errors import ContradictionError, InputError, flag, require_choice
from ...puzzles.terrain import (
    GRID_MOVES,
    MOST_DIAGONAL,
    MOST_GOALS,
    ROOT_OF_2,
    Cell,
    Trip,
    moves_in_words,
)
from ..proofs.paths import Proof, replay
from ..proofs.verdicts import within_bound
from ..usercode.heuristic import Heuristic
from .instance import Budget, Details, Instance

if TYPE_CHECKING:
    from ...models.grid import ToGoal

_CELLS = re.compile(r"[\s(\[]*-?\d{1,9}([\s,;()\[\]]+-?\d{1,9})+[\s)\]]*")
_PUBLISHED_ROUNDING = 1e-5  # Many scenario files give six digits.


class GridInstance(Instance):
    """A state is a cell, and its text is ``X,Y``."""

    problem: GridProblem
    kind = "a grid"
    needs_closed_list = closes_dfs = True
    own_heuristics = tuple(DISTANCES)

    def __init__(self, trip: Trip) -> None:
        self.trip = trip
        self.problem = GridProblem(trip)
        self.goals = trip.goals
        self.default_heuristic = tightest(trip)
        if trip.published is not None:
            self.kind, self.published = "a scenario", as_number(float(trip.published))
        count = len(trip.goals)
        goals = f"the nearest of {count:,} goals" if count > 1 else trip.goals[0]
        costs = "costs and " if trip.terrain.costs else ""
        self.summary = (
            f"A grid of {trip.terrain.width} x {trip.terrain.height} cells with "
            f"{costs}{moves_in_words(trip.moves, trip.diagonal)}, from {trip.start} to {goals}"
        )

    def prove(self, budget: Budget) -> Proof:
        """SciPy's cheapest way, replayed through the search's own rules."""
        budget.progress("Dijkstra", 0, None)
        exact, start = self._exact_model(), self.problem.start
        cost, path = exact.cost(start), None
        if cost < math.inf:
            path = replay(self.problem, exact.way(start))
            if not within_bound(max(path.cost, cost), min(path.cost, cost)):
                raise ContradictionError("Dijkstra's way has another cost as a path of the search")
        return self._against_published(Proof("dijkstra", path.cost if path else None, path), cost)

    def _against_published(self, proof: Proof, cost: float) -> Proof:
        """Note in the proof if a scenario's length is not our optimum, to the digits that it has.

        If the user has chosen other moves than the benchmark's, that is only a warning.
        """
        trip = self.trip
        if trip.published is None:
            return proof
        published, decimals = float(trip.published), len(trip.published.partition(".")[2])
        slack = max(10**-decimals if decimals else 0, _PUBLISHED_ROUNDING * published)
        if not below(slack, abs(cost - published)):
            return proof
        said = f"the published length is {trip.published}"
        if (trip.moves, trip.diagonal) != ("8", ROOT_OF_2):
            return replace(proof, warning=f"{said}, but it is for 8 moves with the root of 2")
        return replace(
            proof,
            mismatch=f"{said}, but we prove {short_text(cost)}, so the scenario is for another map "
            "or for other moves. To search this map anyway, name the map itself, with "
            f"{flag('start')} and {flag('goal')}",
        )

    def tuned_search(
        self,
        algorithm: str,
        rules: SearchOptions,
        heuristic: Heuristic,
        trace: Trace | None,
        tick: Callable[..., None],
    ) -> Found | None:
        """The loop on numbered cells. It needs h on every cell, so it takes no user's function."""
        h = heuristic.estimate
        is_ours = isinstance(h, Distance) or h is zero
        if algorithm in astar.TUNED and is_ours and astar.is_exact_enough(self.problem):
            return astar.search(self.problem, algorithm, rules, h, tick)
        return None

    def own_heuristic(self, name: str, budget: Budget) -> Heuristic:
        """A textbook distance."""
        return Heuristic(name, Distance(name, self.trip), is_admissible(name, self.trip))

    def true_distance(self, budget: Budget) -> Estimate:
        """SciPy's distances, which need no limit on the states."""
        return self._exact_model().cost

    def _exact_model(self) -> ToGoal:
        """SciPy's model. It is made anew each time, as a scenario file has thousands of trips."""
        from ...models.grid import ToGoal  # SciPy loads slowly.

        return ToGoal(self.trip)


def is_rows_of_numbers(source: Any) -> TypeGuard[Iterable[Any]]:
    """Whether this is a table, and not a list of problems."""
    if type(source) not in (list, tuple):
        return type(source) is np.ndarray and source.ndim == 2
    is_nested = all(type(row) in (list, tuple) for row in source)
    return bool(is_nested and source and source[0] and isinstance(source[0][0], Number))


def completed_trip(trip: Trip, details: Details) -> Trip:
    """The file's trip with the user's flags. A scenario keeps its own ends."""
    trip = replace(trip, moves=str(details.take("moves") or trip.moves))
    require_choice(flag("moves"), trip.moves, GRID_MOVES)
    if details.take("diagonal") is not None:
        cost = as_number(details.diagonal)
        if trip.moves == "4":
            raise InputError(f"{flag('diagonal')} needs {flag('moves', '8')} or 8-cut")
        if cost is None or not 0 < cost <= MOST_DIAGONAL:
            raise InputError(
                f"{flag('diagonal')}: expected a cost above 0 and up to {MOST_DIAGONAL:,}, "
                f"found {details.diagonal!r}"
            )
        trip = replace(trip, diagonal=built_in(cost))
    if trip.published is not None:
        return trip
    goal = details.take("goal")
    if goal is None and trip.needs_goal:
        raise InputError(
            f"the layout has {len(trip.goals):,} dots, and no search here eats them all; "
            f"give {flag('goal', 'X,Y')} or {flag('goal', 'nearest')}"
        )
    if isinstance(goal, str) and goal == "nearest":
        goal = None
    start, *more = _ends("start", details.take("start"), trip, [trip.start] if trip.start else [])
    goals = _ends("goal", goal, trip, trip.goals)
    if more or len(goals) > MOST_GOALS:
        raise InputError(f"expected one start and up to {MOST_GOALS:,} goals, found more")
    return replace(trip, start=start, goals=tuple(goals))


def _ends(name: str, given: object, trip: Trip, marked: Sequence[Cell]) -> Sequence[Cell]:
    """The cells that are given for the start or the goal, or else those that the file marks."""
    if given is None and marked:
        return marked
    if given is None:
        raise InputError(f"the grid marks no {name}, so give {flag(name, 'X,Y')}")
    numbers = _numbers_in(given)
    if not numbers or len(numbers) % 2:
        raise InputError(f"{flag(name)}: expected a cell X,Y, found {given!r}")
    cells = list(dict.fromkeys(map(Cell, numbers[::2], numbers[1::2])))
    for cell in cells:
        trip.terrain.require_free(flag(name), cell)
    return cells


def _numbers_in(given: object) -> list[int]:
    """The numbers of ``3,4``, of a pair or of a list of pairs; none, for anything else."""
    if isinstance(given, str):
        return [*map(int, re.findall(r"-?\d+", given))] if _CELLS.fullmatch(given) else []
    if not isinstance(given, Iterable):
        return []
    parts = [[int(one)] if isinstance(one, Integral) else _numbers_in(one) for one in given]
    return [number for part in parts for number in part] if all(parts) else []
