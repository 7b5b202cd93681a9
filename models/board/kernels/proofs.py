"""The stages that tighten the bound. A proof rests on these and the relaxation alone.

A search that covered every open item has seen every choice that could beat the best one known, so
the best is then the bound. A search that ran out of effort proves nothing, but what it found is
kept. Each stage says whether it suited this core.
"""

from dataclasses import replace

import numpy as np

from .core import Core, Effort
from .count_bound import bound_with, count_bound, fit_bonus, fit_bonus_steps, relax_variant
from .halves import search_halves
from .paths import Cells
from .relaxation import splice
from .sweep import WORK_PER_ITEM, sweep


def whole_sweep(core: Core, effort: Effort) -> bool:
    """Sweep the whole core, heaviest items first."""
    if len(core.free) * WORK_PER_ITEM > effort.work:
        return False
    _conclude(core, *sweep(core.task(), effort.totals, effort.work, may_cut=False))
    return True


def two_halves(core: Core, effort: Effort) -> bool:
    """Meet in the middle of a short core."""
    if len(core.free) > effort.items:
        return False
    task = core.task()
    if not task.runs:
        return False
    _conclude(core, *search_halves(task, effort.totals, effort.work))
    return True


def item_count(core: Core, effort: Effort) -> bool:
    """Bound the value by the number of items, where every item has the same bonus."""
    bonus = fit_bonus(core.knapsack, core.usable)
    if bonus:
        core.bound = min(core.bound, count_bound(core, bonus))
    return bool(bonus)


def bonus_count(core: Core, effort: Effort) -> bool:
    """Bound the value by the number of bonuses, where items have different numbers of them.

    The most bonuses that fit is a knapsack too, but one with tiny values, which a sweep closes.
    """
    knapsack = core.knapsack
    if not (steps := fit_bonus_steps(knapsack, core.usable)):
        return False
    bonus, counts = steps
    counting = replace(knapsack, values=counts)
    relaxation = relax_variant(counting, core.relaxation)
    most = Core(counting, core.usable, relaxation, splice(counting, relaxation))
    if not most.proved:
        whole_sweep(most, effort)
    counted = bound_with(core, values=knapsack.values - bonus * counts) + bonus * most.bound
    core.bound = min(core.bound, counted)
    return True


def cpsat(core: Core, effort: Effort) -> bool:
    """Give CP-SAT the open items, for as long as it takes."""
    from ...cpsat import CpSatRun
    from ..conflict_model import ConflictModel

    knapsack = core.knapsack
    fixed, items = core.around.split(core.free)
    base = knapsack.choice(fixed)
    conflicts = ConflictModel(knapsack, items, knapsack.capacity - base.weight)
    conflicts.model.add(conflicts.value <= core.bound - base.value)
    run = CpSatRun(conflicts.model, relies_on_lp=True)
    try:
        run.solve()
    finally:
        if run.has_solution:
            chosen = np.array(run.chosen(conflicts.variables), np.intp)
            _conclude(core, np.append(fixed, chosen), run.optimal)
            core.bound = min(core.bound, max(core.best.value, base.value + run.bounds()[1]))
    return True


def _conclude(core: Core, found: Cells | None, complete: bool) -> None:
    """Keep what a search found. If it saw every open choice, the best one is the bound."""
    if found is not None:
        core.offer(found)
    if complete:
        core.bound = core.best.value
