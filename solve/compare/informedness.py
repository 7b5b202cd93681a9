"""A heuristic's mean estimate at each true distance or range of them, on a sample of states."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from statistics import fmean
from typing import Any

from ...models.flip.kernels.distance import distances
from ...puzzles.flip import GOAL, play, tokens_of
from ..run import Setup
from .rows import ranges_of
from .searches import Comparison, Prepared, fitted

Curve = dict[float, float]

_SAMPLED_BOARDS = 1000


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
    """One heuristic's means on these problems, or None if it fails or is too wild to have any."""
    estimates = defaultdict(list)
    try:
        for setup, prepared in uses:
            h = fitted(prepared, setup).estimate
            for state, distance in _sample(setup):
                estimates[distance].append(h(state))
        return {
            fmean(far for far in own for _ in estimates[far]): fmean(
                chain(*map(estimates.__getitem__, own))
            )
            for own in ranges_of(estimates)
        }
    except (OverflowError, ValueError):  # A HeuristicError is a ValueError.
        return None


def _sample(setup: Setup) -> Iterator[tuple[Any, float]]:
    """States with their true distance: seeded flip boards, or else those of an optimal path."""
    if size := setup.instance.size:
        rng, moves = random.Random(0), range(size**2)
        most = len(moves) if size <= 3 else len(moves) * 3 // 5
        for at in range(_SAMPLED_BOARDS):
            board = play(GOAL, rng.sample(moves, at % (most + 1)), size)
            yield tokens_of(board, size), distances(size).distance(board) or 0
    elif setup.proof and setup.proof.path:
        yield from zip(setup.proof.path.states, setup.proof.path.costs_left, strict=True)
