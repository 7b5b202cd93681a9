"""The fast path for large boards: relax, fix nearly every item, and close the core.

The stages come in rounds of growing effort. Those of ``offers`` only look for better choices, and
a better value narrows the gap, which fixes more items. Those of ``proofs`` alone tighten the bound.
The solve ends as soon as the value meets the bound.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import Board
from ...deadline import check_deadline
from ..incumbent import Incumbent
from .core import Core, Effort
from .offers import (
    along_one_path,
    cheapest_changes,
    halves_of_one_path,
    narrow_sweep,
    spread_changes,
)
from .paths import Cells
from .proofs import bonus_count, cpsat, item_count, two_halves, whole_sweep
from .relaxation import ItemChoice, Knapsack, relax, splice

# The stages, each with its name in the log.
OFFERS: dict[Callable[[Core, Effort, int], Cells | None], str] = {
    along_one_path: "changes along one path",
    halves_of_one_path: "two halves of one path",
    cheapest_changes: "cheapest changes",
    spread_changes: "changes of every cost",
    narrow_sweep: "narrow sweep",
}
PROOFS: dict[Callable[[Core, Effort], bool], str] = {
    item_count: "count of items",
    bonus_count: "count of bonuses",
    whole_sweep: "full sweep",
    two_halves: "two halves",
    cpsat: "CP-SAT on the core",
}

# The first three close nearly every board. CP-SAT comes last because it alone has no limit.
ROUNDS: list[tuple[Effort, list[Any]]] = [
    (
        Effort(items=16, totals=2**8, work=2**17),
        [along_one_path, cheapest_changes, whole_sweep, item_count, spread_changes],
    ),
    (
        Effort(items=32, totals=2**10, work=2**18),
        [along_one_path, cheapest_changes, whole_sweep, spread_changes],
    ),
    (
        Effort(items=32, totals=2**12, work=2**18),
        [along_one_path, cheapest_changes, whole_sweep, spread_changes],
    ),
    (
        Effort(items=64, totals=2**14, work=2**21),
        [along_one_path, bonus_count, cheapest_changes, spread_changes, whole_sweep],
    ),
    (
        Effort(items=64, totals=2**16, work=2**23),
        [along_one_path, cheapest_changes, spread_changes, whole_sweep],
    ),
    (Effort(items=60, totals=2**16, work=2**21), [halves_of_one_path, item_count]),
    (Effort(totals=2**11, work=2**23), [narrow_sweep]),
    (Effort(items=128, totals=2**18, work=2**25), [cheapest_changes, spread_changes, whole_sweep]),
    (Effort(items=110, totals=2**19, work=2**28), [two_halves]),
    (Effort(items=72, totals=2**19, work=2**25), [halves_of_one_path]),
    (Effort(totals=2**14, work=2**25), [narrow_sweep]),
    (Effort(items=128, totals=2**20, work=2**27), [cheapest_changes, spread_changes, bonus_count]),
    (Effort(items=256, totals=2**20), [spread_changes]),
    (Effort(totals=2**22, work=2**29), [whole_sweep]),
    (Effort(items=256, totals=2**20), [cheapest_changes, spread_changes]),
    (Effort(items=512, totals=2**20), [cheapest_changes, spread_changes]),
    (Effort(), [cpsat]),
]


def solve_with_presolve(board: Board, incumbent: Incumbent) -> None:
    """Solve a board to its proof."""
    incumbent.method = "presolve"
    knapsack, usable, value_step = _reduce(Knapsack.of(board))

    def log(stage: str, best: ItemChoice, bound: int) -> None:
        """Log a stage's value and bound, in the board's own numbers."""
        incumbent.tighten(bound * value_step)
        incumbent.log(stage, best.value * value_step)

    best, core = knapsack.lightest(), None
    if best.weight > knapsack.capacity:
        incumbent.infeasible = True
        incumbent.log("lightest walk")
        return
    bound = int(knapsack.values.clip(min=0).sum())
    try:
        relaxation = relax(knapsack, best, None)
        bound, best = relaxation.bound, relaxation.light
        best = splice(knapsack, relaxation)
        log("price on weight", best, bound)
        if best.value < bound:
            core = Core(knapsack, usable, relaxation, best)
            for stage in _stages_that_ran(core, incumbent):
                log(stage, core.best, core.bound)
    finally:
        if core:
            best, bound = core.best, core.bound
        incumbent.offer(best.value * value_step, knapsack.paths.walk_taking(best.cells))
        incumbent.tighten(bound * value_step)


def _reduce(whole: Knapsack) -> tuple[Knapsack, NDArray[np.bool_], int]:
    """Blank out the items that no best walk needs, and divide out common factors.

    Returns the knapsack, which items are still usable, and the number that divided the values.
    """
    paths, values, weights = whole.paths, whole.values, whole.weights
    room = whole.capacity - int(weights[weights < 0].sum())
    usable = paths.joins[::-1] & ((values > 0) | (weights < 0)) & (weights <= room)
    values, weights = values * usable, weights * usable
    check_deadline()
    # Totals are multiples of the common divisors, which tightens the capacity and each bound.
    value_step, weight_step = (int(np.gcd.reduce(numbers)) or 1 for numbers in (values, weights))
    capacity = whole.capacity // weight_step
    knapsack = Knapsack(paths, values // value_step, weights // weight_step, capacity)
    return knapsack, usable, value_step


def _stages_that_ran(core: Core, incumbent: Incumbent) -> Iterator[str]:
    """Run the rounds until the value meets the bound, and name each stage that suited the core."""
    turns: dict[Any, Iterator[int]] = defaultdict(count)
    for number, (effort, stages) in enumerate(ROUNDS, 1):
        for stage in stages:
            check_deadline()
            if stage is cpsat:
                incumbent.method = "presolve+cpsat"
            if stage in PROOFS:
                if stage(core, effort):
                    yield f"round {number}, {PROOFS[stage]}"
            elif (cells := stage(core, effort, next(turns[stage]))) is not None:
                core.offer(cells)
                yield f"round {number}, {OFFERS[stage]}"
            if core.proved:
                return
