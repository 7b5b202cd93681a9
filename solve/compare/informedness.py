"""A heuristic's mean estimate at each true distance, on a sample of states."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

from ...models.flip.kernels.distance import distances
from ...puzzles.errors import HeuristicError
from ...puzzles.flip import GOAL, play, tokens_of
from ..run import Setup
from .searches import Comparison, fitted

Curve = dict[float, float]

_SAMPLED_BOARDS = 1000


def sampled_problems(comparison: Comparison) -> dict[int, list[int]]:
    """The problems to sample: one flip puzzle under each size, and all other problems under 0."""
    groups = defaultdict(list)
    for index, setup in enumerate(comparison.setups):
        groups[setup.instance.size or 0].append(index)
    return {size: own[:1] if size else own for size, own in sorted(groups.items())}


def mean_estimates(comparison: Comparison, indices: Iterable[int]) -> dict[str, Curve | None]:
    """Each heuristic's curve on these problems, or None if it failed on one of their states."""
    estimates: dict[str, dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    failed = set()
    for index in indices:
        setup = comparison.setups[index]
        sample = list(_sample(setup))
        for name, prepared in comparison.heuristics[index].items():
            at_distance = estimates[name]
            try:
                h = fitted(prepared, setup).estimate
                for state, distance in sample:
                    at_distance[distance].append(h(state))
            except HeuristicError:
                failed.add(name)
    return {name: None if name in failed else _means(own) for name, own in estimates.items()}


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


def _means(estimates: dict[float, list[float]]) -> Curve | None:
    """The mean at each distance, or None if the estimates are too wild to have one."""
    try:
        return {distance: fmean(estimates[distance]) for distance in sorted(estimates)}
    except (OverflowError, ValueError):
        return None
