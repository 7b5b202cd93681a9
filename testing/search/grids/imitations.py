"""Name the mistake behind paths that are too dear, by making each mistake in an A* of our own.

We cannot know how the search breaks ties, so each imitation is run with several draws of them.
"""

import heapq
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from random import Random

from ...trials import Diagnosis
from ..case import Edge
from ..judge import agree
from .case import GridCase, Place

Distance = Callable[[GridCase, int, int], float]  # To a goal so many rows and columns away.
_DRAWS = 4
_LEAST_EVIDENCE, _LEAST_AGREEMENT, _CLEAR_ODDS = 5, 0.8, 20

_MANHATTAN = Diagnosis(
    "manhattan-diagonal",
    "Its costs are those of A* with the Manhattan distance, which overestimates where moves may "
    "be diagonal. Use the octile distance, or Chebyshev's if a diagonal costs 1.",
)
_EUCLIDEAN = Diagnosis(
    "euclidean-diagonal",
    "Its costs are those of A* with the straight-line distance, which overestimates where a "
    "diagonal costs 1. Use Chebyshev's distance, or let a diagonal cost the root of 2.",
)
_SQUARED = Diagnosis(
    "squared-distance",
    "Its costs are those of A* with the square of the distance, which overestimates so much that "
    "the search is all but greedy. Take the root.",
)
_NO_UPDATE = Diagnosis(
    "no-update",
    "Its costs are those of A* that ignores a cheaper way to a cell that is already open. When g "
    "improves, change the cell's g, its parent and its place in the open list, or push it again.",
)
_IGNORES_G = Diagnosis(
    "ignores-g",
    "Its costs are those of a search that goes wherever h is smallest. Order the open list by "
    "g + h. If it is meant to be greedy, test it with --claims complete.",
)
_OVERWEIGHTS = Diagnosis(None, "Its costs are those of A* whose h overestimates, or outweighs g.")


def _octile(case: GridCase, down: int, right: int) -> float:
    """The cost if there were no walls."""
    diagonal = 2 if case.moves == "4" else min(2, case.diagonal)
    return max(down, right) + (diagonal - 1) * min(down, right)


def _straight(case: GridCase, down: int, right: int) -> float:
    return math.hypot(down, right)


def _admissibly_straight(case: GridCase, down: int, right: int) -> float:
    return min(_straight(case, down, right), _octile(case, down, right))


@dataclass(frozen=True)
class _Imitation:
    """A* with weights on g and h. Unless it ``updates``, the first way to a cell stays."""

    mistake: Diagnosis
    h: Distance = _octile
    g_weight: float = 1
    h_weight: float = 1
    updates: bool = True

    def cost(self, case: GridCase, reopens: bool, ties: Random) -> float:
        """What it finds on a grid that has a path."""
        open_list: list[tuple[float, float, float, Place]] = [(0, 0, 0, case.start)]
        best: dict[Place, float] = {case.start: 0}
        leaving = _moves(case)
        final = {case.start}  # Cells whose g may no longer change.
        while True:
            *_, g, place = heapq.heappop(open_list)
            if place == case.goal:
                return g
            if not reopens:
                final.add(place)
            for _, there, cost in leaving(place) if g == best[place] else ():
                if there not in final and g + cost < best.get(there, math.inf):
                    best[there] = g + cost
                    h = self.h(case, abs(there[0] - case.goal[0]), abs(there[1] - case.goal[1]))
                    f = self.g_weight * (g + cost) + self.h_weight * h
                    heapq.heappush(open_list, (f, ties.random(), g + cost, there))
                    if not self.updates:
                        final.add(there)


# Those with no name of their own are rivals, so that none of the others is named in their place.
_IMITATIONS = (
    _Imitation(_MANHATTAN, lambda case, down, right: down + right),
    _Imitation(_EUCLIDEAN, _straight),
    _Imitation(_SQUARED, lambda case, down, right: down**2 + right**2),
    _Imitation(_NO_UPDATE, updates=False),
    _Imitation(_NO_UPDATE, _admissibly_straight, updates=False),
    _Imitation(_IGNORES_G, g_weight=0),
    _Imitation(_IGNORES_G, _straight, g_weight=0),
    *(_Imitation(_OVERWEIGHTS, h_weight=weight) for weight in (1.2, 1.5, 2, 5)),
)


def mistake_behind(costs: Mapping[GridCase, float]) -> Diagnosis:
    """The mistake that gives these costs. Where several could, one must be far the likeliest."""
    chances = dict.fromkeys(_IMITATIONS, 1.0)
    fits: dict[_Imitation, list[bool]] = {imitation: [] for imitation in _IMITATIONS}
    for case, cost in costs.items():
        assert case.optimum is not None
        for imitation in _IMITATIONS:
            ways = product(range(_DRAWS), (False, True))
            agreed = [agree(imitation.cost(case, r, Random(seed)), cost) for seed, r in ways]
            chances[imitation] *= (sum(agreed) + 0.1) / (len(agreed) + 0.1)
            if not (any(agreed) and agree(cost, case.optimum)):  # One of the two is wrong.
                fits[imitation].append(any(agreed))
    for imitation, fit in fits.items():
        if len(fit) < _LEAST_EVIDENCE or sum(fit) < _LEAST_AGREEMENT * len(fit):
            del chances[imitation]
    least = max(chances.values(), default=0) / _CLEAR_ODDS
    likely = {imitation.mistake for imitation, chance in chances.items() if chance >= least}
    if len(likely) == 1:
        return likely.pop()
    return _OVERWEIGHTS if likely and _NO_UPDATE not in likely else Diagnosis()


@lru_cache(maxsize=1)
def _moves(case: GridCase) -> Callable[[Place], Sequence[Edge]]:
    """Every imitation asks for the same moves."""
    return cache(case.leaving)
