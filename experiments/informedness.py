"""A heuristic's mean estimate at each true distance, on the states that the instances sample."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from ..puzzles.errors import HeuristicError
from .searches import Comparison, fitted

Curve = dict[float, float]


def sampled_problems(comparison: Comparison) -> dict[int | None, list[int]]:
    """The problems to sample: a flip puzzle for each size, and under None all other problems."""
    sizes = [setup.instance.size for setup in comparison.setups]
    groups: dict[int | None, list[int]] = {
        size: [sizes.index(size)] for size in sorted(set(filter(None, sizes)))
    }
    if None in sizes:
        groups[None] = [index for index, size in enumerate(sizes) if size is None]
    return groups


def mean_estimates(comparison: Comparison, indices: Iterable[int]) -> dict[str, Curve | None]:
    """Each heuristic's curve on these problems, or None if it failed on one of their states."""
    estimates: dict[str, dict[float, list[float]]] = defaultdict(lambda: defaultdict(list))
    failed = set()
    for index in indices:
        setup = comparison.setups[index]
        sample = setup.instance.sample(setup.proof)
        for name, prepared in comparison.heuristics[index].items():
            at_distance = estimates[name]
            try:
                h = fitted(prepared, setup).estimate
                for state, distance in sample:
                    at_distance[distance].append(h(state))
            except HeuristicError:
                failed.add(name)
    return {name: None if name in failed else _means(own) for name, own in estimates.items()}


def _means(estimates: dict[float, list[float]]) -> Curve | None:
    """The mean at each distance, or None if the estimates are too wild to have one."""
    try:
        return {distance: fmean(estimates[distance]) for distance in sorted(estimates)}
    except (OverflowError, ValueError):
        return None
