"""The stages that look for a better choice. They are guesses: no proof rests on any of them.

Each gives the cells of a choice that fits, or None if it does not suit this core or found nothing.
``turn`` counts its earlier turns, so that each can try other items.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import default_rng

from ...deadline import check_deadline
from .core import Core, Effort
from .halves import search_halves
from .neighbourhood import Neighbourhood
from .paths import NO_CELLS, Cells
from .sweep import WORK_PER_ITEM, sweep

_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2


def along_one_path(core: Core, effort: Effort, turn: int) -> Cells | None:
    """Choose among the items of one random path, which have no conflicts. Suits tied items."""
    held, left = _random_path(core, turn)
    if not held.size:
        return None
    knapsack = core.knapsack
    around = Neighbourhood(knapsack, core.relaxation, knapsack.choice(np.sort(held)))
    part = _in_turns(held[: 2 * effort.items], left[: 2 * effort.items])
    return around.search(part, core.gap, effort.totals)


def halves_of_one_path(core: Core, effort: Effort, turn: int) -> Cells | None:
    """Choose among one path's items by meeting in the middle. Suits huge weights."""
    held, left = _random_path(core, turn)
    if not held.size:
        return None
    part = _in_turns(held, left)[: effort.items]
    task = core.task_beside(np.setdiff1d(held, part, assume_unique=True), list(part[:, None]))
    return search_halves(task, effort.totals, effort.work).cells


def cheapest_changes(core: Core, effort: Effort, turn: int) -> Cells | None:
    """Change only the items that cost the least to change."""
    if len(core.free) <= 2 * effort.items:
        return None
    return _search_part(core, lambda count: np.arange(min(count, effort.items // 2)), effort)


def spread_changes(core: Core, effort: Effort, turn: int) -> Cells | None:
    """Try changes of every cost, as a bound below the relaxation's needs more than the cheapest.

    Their ranks are spread evenly on a logarithmic scale: sums of such costs can hit any total.
    """
    if core.bound == core.relaxation.bound:
        return None
    size = min(effort.items, len(core.free) // 4)
    exponents = (np.arange(size) + turn * size) * _GOLDEN_RATIO % 1

    def ranks(count: int) -> Cells:
        """This turn's ranks among so many items."""
        return np.array(np.minimum((count + 1) ** exponents - 1, count - 1), np.intp)

    return _search_part(core, ranks, effort)


def narrow_sweep(core: Core, effort: Effort, turn: int) -> Cells | None:
    """Sweep the whole core, but keep only the few totals with the best outlook."""
    if len(core.free) * (effort.totals + WORK_PER_ITEM) > effort.work:
        return None
    return sweep(core.task(), effort.totals, 4 * effort.work, may_cut=True).cells


def _random_path(core: Core, seed: int) -> tuple[Cells, Cells]:
    """Random items of one path that fill the knapsack, and its others. Only if all items tie."""
    if not core.all_tied:
        return NO_CELLS, NO_CELLS
    knapsack, paths, rng = core.knapsack, core.knapsack.paths, default_rng(seed)
    path = paths.best_path(rng.integers(1, 100, paths.cells) * core.usable)
    check_deadline()
    items = rng.permutation(path[core.usable[path]])
    fitting = np.flatnonzero(np.cumsum(knapsack.weights[items]) <= knapsack.capacity)
    held = fitting.max(initial=-1) + 1
    return items[:held], items[held:]


def _search_part(core: Core, ranks: Callable[[int], Cells], effort: Effort) -> Cells:
    """Search the changes to a few items. ``ranks`` picks them among those to drop and to add."""
    free, taken = core.free, core.around.taken
    sides = (free[taken[free] == held] for held in (True, False))
    part = _in_turns(*(side[ranks(len(side))] if side.size else side for side in sides))
    return core.around.search(part, core.gap, effort.totals)


def _in_turns(*sides: Cells) -> Cells:
    """An item to drop and an item to add in turn, so that their weights can cancel."""
    turns = np.concatenate([np.arange(len(side)) for side in sides])
    return np.concatenate(sides)[np.argsort(turns, kind="stable")]
