"""A second bound, for boards where each value is its weight times a constant plus a bonus.

There the relaxation collects part of a bonus with a fraction of an item, and the gap that this
leaves fixes almost nothing. But a choice's value is ``bonus * items + its value without bonuses``,
and the number of items is whole. The bound holds for any bonus; a fit only finds a useful one.
"""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import NUMBER_LIMIT
from .core import Core
from .relaxation import Knapsack, Numbers, Relaxation, relax

_SAMPLE = 300
_MOST_STEPS = 32


def count_bound(core: Core, bonus: int) -> int:
    """The bound where every usable item has the same bonus, which may be negative."""
    ones = core.usable.astype(np.int64)
    without_bonus = bound_with(core, values=core.knapsack.values - bonus * ones)
    if bonus > 0:
        most_items = bound_with(core, values=ones)
        return without_bonus + bonus * most_items
    # Bound two cases apart: at most so many items, whatever they weigh, or more.
    likely_counts = {len(core.around.reference.cells), len(core.best.cells)}
    return min(
        max(bound_with(core, weights=ones, capacity=items), without_bonus + bonus * (items + 1))
        for items in likely_counts
    )


def bound_with(core: Core, **numbers: Any) -> int:
    """The relaxation's bound for the same board with other values, weights or capacity."""
    return relax_variant(replace(core.knapsack, **numbers), core.relaxation).bound


def relax_variant(variant: Knapsack, original: Relaxation) -> Relaxation:
    """Relax the same board with other numbers, starting from the choices already known."""
    light, heavy = variant.choice(original.light.cells), variant.choice(original.heavy.cells)
    if light.weight > variant.capacity:
        light = variant.lightest()
    return relax(variant, light, heavy if heavy.weight > variant.capacity else None)


def fit_bonus(knapsack: Knapsack, usable: NDArray[np.bool_]) -> int:
    """The intercept of the line through the items, or 0 if they scatter too much around it."""
    values, weights = (x[usable].astype(float) for x in (knapsack.values, knapsack.weights))
    (variance, covariance), _ = np.cov(weights, values, bias=True)
    if variance == 0:
        return 0
    bonuses = values - covariance / variance * weights
    bonus = round(bonuses.mean()) if bonuses.std() < abs(bonuses.mean()) / 4 else 0
    return bonus if _stays_in_range(knapsack, abs(bonus)) else 0


def fit_bonus_steps(knapsack: Knapsack, usable: NDArray[np.bool_]) -> tuple[int, Numbers] | None:
    """A positive bonus and how many times each item has it, if the items lie on parallel lines."""
    cells = np.flatnonzero(usable)
    cells = cells[:: 1 + len(cells) // _SAMPLE]
    items = sorted(np.column_stack([knapsack.weights[cells], knapsack.values[cells]]).tolist())
    slopes = [Fraction(v2 - v1, w2 - w1) for (w1, v1), (w2, v2) in pairwise(items) if w1 != w2]
    if not slopes:
        return None
    slope = median_low(slopes)  # Most neighbours are on one line.
    heights = {slope.denominator * v - slope.numerator * w for w, v in items}
    bonus = math.gcd(*heights) // slope.denominator
    if len(heights) < 2 or bonus < 2 or not _stays_in_range(knapsack, bonus * _MOST_STEPS):
        return None
    counts = np.rint((knapsack.values - float(slope) * knapsack.weights) / bonus)
    return (bonus, counts.astype(np.int64)) if abs(counts).max() <= _MOST_STEPS else None


def _stays_in_range(knapsack: Knapsack, change: int) -> bool:
    """Whether sums of values still fit in 64 bits if each value changes by so much."""
    return knapsack.magnitudes[0] + change * knapsack.paths.cells < NUMBER_LIMIT
