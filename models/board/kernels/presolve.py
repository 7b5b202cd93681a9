"""The fast path for large boards: relax, fix nearly every item, and close the core.

The stages come in rounds of growing effort. Those of ``offers`` only look for better choices, and
a better value narrows the gap, which fixes more items. Those of ``proofs`` alone tighten the bound.
The solve ends as soon as the value meets the bound.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....puzzles.board import Board
from ...deadline import Deadline
from ..incumbent import Incumbent, log_stage
from . import offers, proofs
from .core import Core, Effort
from .paths import Cells
from .relaxation import ItemChoice, Knapsack, relax, splice


class OfferStage(NamedTuple):
    """A stage that looks for a better choice."""

    name: str
    find: Callable[[Core, Effort, int], Cells | None]


class ProofStage(NamedTuple):
    """A stage that tightens the bound."""

    name: str
    tighten: Callable[[Core, Effort], bool]


ONE_PATH = OfferStage("changes along one path", offers.along_one_path)
PATH_HALVES = OfferStage("two halves of one path", offers.halves_of_one_path)
CHEAPEST = OfferStage("cheapest changes", offers.cheapest_changes)
SPREAD = OfferStage("changes of every cost", offers.spread_changes)
NARROW = OfferStage("narrow sweep", offers.narrow_sweep)

ITEMS = ProofStage("count of items", proofs.item_count)
BONUSES = ProofStage("count of bonuses", proofs.bonus_count)
SWEEP = ProofStage("full sweep", proofs.whole_sweep)
HALVES = ProofStage("two halves", proofs.two_halves)
CPSAT = ProofStage("CP-SAT on the core", proofs.cpsat)

# The first three close nearly every board. CP-SAT comes last because it alone has no limit.
ROUNDS: list[tuple[Effort, list[OfferStage | ProofStage]]] = [
    (Effort(items=16, totals=2**8, work=2**17), [ONE_PATH, CHEAPEST, SWEEP, ITEMS, SPREAD]),
    (Effort(items=32, totals=2**10, work=2**18), [ONE_PATH, CHEAPEST, SWEEP, SPREAD]),
    (Effort(items=32, totals=2**12, work=2**18), [ONE_PATH, CHEAPEST, SWEEP, SPREAD]),
    (Effort(items=64, totals=2**14, work=2**21), [ONE_PATH, BONUSES, CHEAPEST, SPREAD, SWEEP]),
    (Effort(items=64, totals=2**16, work=2**23), [ONE_PATH, CHEAPEST, SPREAD, SWEEP]),
    (Effort(items=60, totals=2**16, work=2**21), [PATH_HALVES, ITEMS]),
    (Effort(totals=2**11, work=2**23), [NARROW]),
    (Effort(items=128, totals=2**18, work=2**25), [CHEAPEST, SPREAD, SWEEP]),
    (Effort(items=110, totals=2**19, work=2**28), [HALVES]),
    (Effort(items=72, totals=2**19, work=2**25), [PATH_HALVES]),
    (Effort(totals=2**14, work=2**25), [NARROW]),
    (Effort(items=128, totals=2**20, work=2**27), [CHEAPEST, SPREAD, BONUSES]),
    (Effort(items=256, totals=2**20), [SPREAD]),
    (Effort(totals=2**22, work=2**29), [SWEEP]),
    (Effort(items=256, totals=2**20), [CHEAPEST, SPREAD]),
    (Effort(items=512, totals=2**20), [CHEAPEST, SPREAD]),
    (Effort(), [CPSAT]),
]


def solve_with_presolve(board: Board, incumbent: Incumbent, deadline: Deadline) -> None:
    """Solve a board to its proof."""
    knapsack, usable, value_step = _reduce(Knapsack.of(board, deadline))

    def log(stage: str, best: ItemChoice, bound: int) -> None:
        """Log a stage's value and bound, in the board's own numbers."""
        value = best.value * value_step
        known = value if incumbent.value is None else max(incumbent.value, value)
        log_stage(stage, known, min(incumbent.bound, bound * value_step))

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
    paths.deadline.check()
    # Totals are multiples of the common divisors, which tightens the capacity and each bound.
    value_step, weight_step = (int(np.gcd.reduce(numbers)) or 1 for numbers in (values, weights))
    capacity = whole.capacity // weight_step
    knapsack = Knapsack(paths, values // value_step, weights // weight_step, capacity)
    return knapsack, usable, value_step


def _stages_that_ran(core: Core, incumbent: Incumbent) -> Iterator[str]:
    """Run the rounds until the value meets the bound, and name each stage that suited the core."""
    turns = Counter[OfferStage]()
    for number, (effort, stages) in enumerate(ROUNDS, 1):
        for stage in stages:
            core.deadline.check()
            if stage is CPSAT:
                incumbent.method = "presolve+cpsat"
            if isinstance(stage, ProofStage):
                ran = stage.tighten(core, effort)
            else:
                cells = stage.find(core, effort, turns[stage])
                turns[stage] += 1
                if ran := cells is not None:
                    core.offer(cells)
            if ran:
                yield f"round {number}, {stage.name}"
            if core.proved:
                return
