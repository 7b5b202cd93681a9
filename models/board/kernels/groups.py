"""The core: the few items left open, as independent groups of options.

Two cells share a path exactly when their distance is a sum of strides, and every large enough
distance between reachable cells is one. So items conflict only with near neighbours, and the core
falls into short runs. Each run's options are listed here, as changes to a reference choice.
"""

from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ...deadline import check_deadline
from .paths import Cells
from .relaxation import Knapsack, Relaxation

# A change to the reference choice within a run: the weight that it adds, the value that it loses,
# and the items that it then takes, as bits.
Option = tuple[int, int, int]


class Group(NamedTuple):
    """A run of items that conflict only with each other, and its options."""

    cells: Cells
    options: list[Option]


def runs_of(knapsack: Knapsack, fixed: Cells, items: Cells) -> list[Cells]:
    """Split where items are too far apart to conflict, or a fixed item stands between them."""
    distances = np.diff(items)
    on_one_path = knapsack.paths.joins[distances].all()
    apart = (distances > knapsack.paths.conflict_reach) | on_one_path
    fenced = np.diff(np.searchsorted(fixed, items)) > 0
    return np.split(items, np.flatnonzero(apart | fenced) + 1) if items.size else []


def group_of(
    knapsack: Knapsack, price: Relaxation, run: Cells, held: Cells, gap: int, room: int, most: int
) -> Group:
    """The undominated options that lose at most ``gap`` and add at most ``room`` weight.

    ``held`` are the run's items that the reference choice takes. As that choice fits, and neither
    limit is negative, there is always an option.
    """
    weights, values = knapsack.weights[run].tolist(), knapsack.values[run].tolist()
    base, paths = knapsack.choice(held), knapsack.paths
    heaviest = room - sum(weight for weight in weights if weight < 0)

    def gain(option: Option) -> int:
        """What an option gains at the relaxation's price."""
        return -price.q * option[1] - price.p * option[0]

    def pruned(options: list[Option]) -> list[Option]:
        """The undominated options that may still fit, or of too many, those that gain the most."""
        kept: list[Option] = []
        for option in sorted(options, key=itemgetter(0, 1)):
            weight, loss, _ = option
            if weight <= heaviest and (not kept or loss < kept[-1][1]):
                kept.append(option)
        return kept if len(kept) <= most else nlargest(most, kept, key=gain)

    # Options are kept by their last item, until that is too far behind to conflict.
    clear: list[Option] = [(-base.weight, base.value, 0)]
    recent: list[tuple[int, list[Option]]] = []
    for at, cell in enumerate(run.tolist()):
        check_deadline()
        while recent and cell - recent[0][0] > paths.conflict_reach:
            clear += recent.pop(0)[1]
        clear = pruned(clear)
        sources = [clear, *(options for last, options in recent if paths.joins[cell - last])]
        weight, value, bit = weights[at], values[at], 1 << at
        grown = [(w + weight, loss - value, c | bit) for one in sources for w, loss, c in one]
        recent.append((cell, pruned(grown)))
    final = pruned(clear + [option for _, options in recent for option in options])
    least_gain = max(map(gain, final)) - gap
    return Group(run, [option for option in final if gain(option) >= least_gain])
