"""A heuristic's mean estimate at each true distance, on the states that the subjects sample."""

from collections import defaultdict
from statistics import fmean

from ..puzzles.errors import HeuristicError
from .compare import Comparison, fitted

Curve = dict[float, float]


def mean_estimates(comparison: Comparison, size: int) -> dict[str, Curve | None]:
    """Each heuristic's curve on flip boards of this size, or None if it failed on one."""
    index = [setup.subject.size for setup in comparison.setups].index(size)
    setup, curves = comparison.setups[index], dict[str, Curve | None]()
    sample = setup.subject.sample(setup.proof)
    for name, prepared in comparison.heuristics[index].items():
        estimates = defaultdict(list)
        try:
            h = fitted(prepared, setup).estimate
            for state, distance in sample:
                estimates[distance].append(h(state))
            curves[name] = {distance: fmean(estimates[distance]) for distance in sorted(estimates)}
        except (HeuristicError, OverflowError, ValueError):
            curves[name] = None
    return curves
