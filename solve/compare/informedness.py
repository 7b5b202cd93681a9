"""A heuristic's mean estimate at each true distance or range of them, on a sample of states."""

import random
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...models.flip.kernels.distance import distances
from ...puzzles.flip import GOAL, play, tokens_of
from ..run import Setup
from .rows import average, in_ranges
from .searches import Comparison, Prepared, fitted

Curve = dict[Any, Any]  # The mean h at each distance.

_SAMPLED_BOARDS = 1000


class _Point(NamedTuple):
    """One state of the sample."""

    distance: float
    h: float


def mean_estimates(comparison: Comparison) -> dict[int, dict[str, Curve | None]]:
    """Each heuristic's curve for each size of flip puzzle, and under 0 for all other problems."""
    groups: dict[int, dict[str, list[tuple[Setup, Prepared]]]] = {}
    for setup, heuristics in zip(comparison.setups, comparison.heuristics, strict=True):
        size = setup.instance.size or 0
        if size == 0 or size not in groups:  # One flip puzzle stands for all of its size.
            for name, prepared in heuristics.items():
                groups.setdefault(size, {}).setdefault(name, []).append((setup, prepared))
    return {
        size: {name: _curve(uses) for name, uses in groups[size].items()} for size in sorted(groups)
    }


def _curve(uses: Iterable[tuple[Setup, Prepared]]) -> Curve | None:
    """One heuristic's means on these problems, or None if it fails or its values overflow."""
    points = []
    try:
        for setup, prepared in uses:
            h = fitted(prepared, setup).estimate
            points += [_Point(distance, h(state)) for state, distance in _sample(setup)]
        return {
            average(own, "distance"): average(own, "h") for own in in_ranges(points, "distance")
        }
    except (OverflowError, ValueError):  # A HeuristicError is a ValueError.
        return None


def _sample(setup: Setup) -> Iterator[tuple[Any, Any]]:
    """States with their true distance: seeded flip boards, or else those of an optimal path."""
    if size := setup.instance.size:
        rng, moves = random.Random(0), range(size**2)
        most = len(moves) if size <= 3 else len(moves) * 3 // 5
        for at in range(_SAMPLED_BOARDS):
            board = play(GOAL, rng.sample(moves, at % (most + 1)), size)
            yield tokens_of(board, size), distances(size).distance(board)
    elif path := setup.proof and setup.proof.path:
        yield from zip(path.states, path.costs_left, strict=True)
