"""Dynamic programming over a core's items, one at a time, from both ends of their order.

After each item only the undominated totals remain, and of those only the ones that the items
still to come could lift to the target. With the heaviest items first, that outlook soon becomes
sharp, because light items fill a knapsack almost as a fluid would. The end with fewer totals takes
the next item, and where the two ends meet each total finds its best partner by bisection.
"""

from typing import NamedTuple

import numpy as np

from ...deadline import check_deadline
from .outlook import CoreTask, Floats, Outlook
from .paths import Cells
from .totals import NOTHING_TAKEN, Match, Totals, Trail, best_match, undominated

WORK_PER_ITEM = 1500  # A step costs as much as this many totals, however short its lists are.
_MOST_NODES = 100_000_000  # Four bytes each.


class BestFound(NamedTuple):
    """The best choice of a sweep, and whether the sweep saw all choices."""

    cells: Cells | None  # The best choice found that reaches the target, with the fixed items.
    complete: bool  # Whether no choice is better, or none reaches the target.


class Sweep:
    """One end. A list of more than ``most`` totals is cut to those with the best outlook."""

    def __init__(self, task: CoreTask, most: int) -> None:
        self._task, self._most, self._outlook = task, most, Outlook(task)
        self._done = 0
        # Totals are kept apart by their last item, until that is too far behind to conflict.
        self._clear = NOTHING_TAKEN
        self._recent: list[tuple[int, Totals]] = []
        self.trail = Trail()
        self.size = 1
        self.complete = True

    def step(self) -> None:
        """Decide the next item both ways."""
        at, knapsack, outlook = self._done, self._task.knapsack, self._outlook
        cell = outlook.cells[at]
        self._done += 1
        taking = self.compatible(cell).plus(knapsack.weights[cell], knapsack.values[cell])
        taking = self._promising(taking, outlook.after_taking[at])
        self._recent.append((cell, self.trail.extend(taking, cell)))
        clear = [self._promising(self._clear, outlook.from_item[at + 1])]
        while self._recent and outlook.clear_from[self._recent[0][0]] <= self._done:
            clear.append(self._recent.pop(0)[1])
        self._clear = undominated(clear)
        self.size = self._clear.size + sum(totals.size for _, totals in self._recent)

    def pairs(self, other: "Sweep") -> list[tuple[Totals, Totals]]:
        """Our lists, each beside the totals of the other end that can share a path with it."""
        lists = [(None, self._clear), *self._recent]
        pairs = ((totals, other.compatible(last)) for last, totals in lists)
        return [(ours, theirs) for ours, theirs in pairs if ours.size and theirs.size]

    def compatible(self, cell: int | None) -> Totals:
        """The undominated totals that can also take this cell's item; for None, all."""
        check_deadline()
        joins = self._task.knapsack.paths.joins
        fitting = (t for last, t in self._recent if cell is None or joins[abs(cell - last)])
        return undominated([self._clear, *fitting])

    def _promising(self, totals: Totals, gains: Floats) -> Totals:
        """The totals that may yet fit and reach the target, with these gains to come."""
        check_deadline()
        room = self._task.capacity + int(self._outlook.relief[self._done])
        fitting = totals.weights.searchsorted(room, "right")
        surplus = self._outlook.surplus(totals.weights[:fitting], totals.values[:fitting], gains)
        kept = (surplus >= 0).nonzero()[0]
        if len(kept) > self._most:
            self.complete = False
            kept = _highest(surplus, self._most)
        return totals.at(kept)


def _highest(scores: Floats, count: int) -> Cells:
    """The positions of the highest scores, rising. Of those that tie for last, the first."""
    last = np.partition(scores, -count)[-count]
    chosen = scores > last
    chosen[np.flatnonzero(scores == last)[: count - np.count_nonzero(chosen)]] = True
    return np.flatnonzero(chosen)


class BothEnds:
    """Two sweeps that share some ``runs`` of a task. Someone else decides the ``others``."""

    def __init__(self, task: CoreTask, most: int, runs: list[Cells], others: list[Cells]) -> None:
        backwards = [run[::-1] for run in reversed(runs)]
        self.front, self.back = (
            Sweep(task._replace(runs=own + others), most) for own in (runs, backwards)
        )
        self._items = sum(map(len, runs))

    def meet(self, work: int, *, may_cut: bool = False) -> bool:
        """Sweep until the ends meet. False if that takes too much work, or a forbidden cut."""
        for _ in range(self._items):
            end = self.front if self.front.size <= self.back.size else self.back
            if not end.size:
                break
            work -= end.size + WORK_PER_ITEM
            end.step()
            if work < 0 or end.trail.size > _MOST_NODES or not (may_cut or end.complete):
                return False
        # Every choice that remains is the sum of one total from each list of a pair.
        self.pairs = self.front.pairs(self.back)
        return True

    def best_within(self, room: int) -> Match:
        """The most valuable choice of at most this weight, once the ends have met."""
        return best_match(self.pairs, room)

    def cells(self, match: Match) -> list[int]:
        """The items behind a matched pair of totals."""
        return self.front.trail.cells(match.front_node) + self.back.trail.cells(match.back_node)


def sweep(task: CoreTask, most: int, work: int, *, may_cut: bool) -> BestFound:
    """The task's best choice. With ``may_cut``, long lists are cut and the result is a guess."""
    ends = BothEnds(task, most, task.runs, [])
    if not ends.meet(work, may_cut=may_cut):
        return BestFound(None, False)
    best = ends.best_within(task.capacity)
    cells = task.with_fixed(ends.cells(best)) if best.value >= task.target else None
    return BestFound(cells, ends.front.complete and ends.back.complete)
