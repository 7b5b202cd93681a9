"""Meeting in the middle of a short core, without ever holding a half's totals all at once.

Each half of 70 cells has some twenty million totals, and ties leave nothing to prune. But each is
the sum of two short lists, its quarters, as in Schroeppel and Shamir's method. So the totals in
any window of weights can be made on demand, and matched with the window of the other half that
fills the capacity. The most crowded windows go first: a choice that meets the bound is likeliest
there, and ends the search.
"""

from collections.abc import Iterator

import numpy as np

from ...deadline import check_deadline
from .groups import runs_of
from .outlook import CoreTask
from .paths import NO_CELLS, Cells
from .relaxation import Knapsack, Numbers
from .sweep import BestFound, BothEnds

WINDOW = 1 << 18  # Totals. So few stay in the processor's cache.
WINDOW_PER_OVERHEAD = 4  # Long quarters need larger windows, since each window bisects them all.


class _Window:
    """A half's totals that weigh from ``low`` to ``high``, both included."""

    def __init__(self, half: BothEnds, low: int, high: int) -> None:
        self.low, self.high, self.size = low, high, 0
        self._slices = []  # Of the back list, for each front total.
        for front, back in half.pairs:
            ends = back.weights.searchsorted(high - front.weights, "right")
            counts = ends - back.weights.searchsorted(low - front.weights)
            self._slices.append((front, back, ends, counts))
            self.size += int(counts.sum())

    def totals(self) -> tuple[Numbers, Numbers]:
        """Their weights and their values, in no order."""
        weights, values = [], []
        for front, back, ends, counts in self._slices:
            entries = (ends - counts.cumsum()).repeat(counts) + np.arange(counts.sum())
            weights.append(front.weights.repeat(counts) + back.weights[entries])
            values.append(front.values.repeat(counts) + back.values[entries])
        return np.concatenate(weights), np.concatenate(values)


def search_halves(task: CoreTask, most: int, work: int) -> BestFound:
    """The task's best choice. One that is worth ``enough`` meets the bound, and so is the best."""
    knapsack, target, cells = task.knapsack, task.target, None
    for forced, *sides in _cases(knapsack, np.sort(np.concatenate(task.runs))):
        base = knapsack.choice(forced)
        case = task._replace(capacity=task.capacity - base.weight, target=target - base.value)
        left_runs, right_runs = (runs_of(knapsack, NO_CELLS, items) for items in sides)
        left = BothEnds(case, most, left_runs, right_runs)
        right = BothEnds(case, most, right_runs, left_runs)
        if not (left.meet(work) and right.meet(work)):
            return BestFound(cells, False)
        matcher = _Matcher(case, left, right)
        for size in matcher.windows():
            work -= size
            if matcher.target + base.value > target:
                target, cells = (
                    matcher.target + base.value,
                    task.with_fixed([*forced, *matcher.cells]),
                )
            if target > task.enough or work < 0:
                return BestFound(cells, target > task.enough)
    return BestFound(cells, True)


class _Matcher:
    """Finds the best pair of a left and a right total. Each better pair raises the target."""

    def __init__(self, task: CoreTask, left: BothEnds, right: BothEnds) -> None:
        self._capacity, self._left, self._right = task.capacity, left, right
        self.target = task.target
        self.cells: list[int] = []

    def windows(self) -> Iterator[int]:
        """Match window after window, and yield the work that each took."""
        left, right = self._left, self._right
        if not (left.pairs and right.pairs):
            return
        lightest = min(_weights_at(left, 0))
        heaviest = min(max(_weights_at(left, -1)), self._capacity - min(_weights_at(right, 0)))
        overhead = sum(front.size for front, _ in left.pairs + right.pairs)
        waiting = [self._facing(lightest, heaviest)] if lightest <= heaviest else []
        while waiting:
            check_deadline()
            ours, theirs = waiting.pop()
            ceiling = left.best_within(ours.high).value + right.best_within(theirs.high).value
            if not ours.size or ceiling < self.target:
                yield overhead
            elif not theirs.size or ours.low == ours.high:
                self._take(ours.high)
                yield overhead
            elif (size := ours.size + theirs.size) <= max(WINDOW, WINDOW_PER_OVERHEAD * overhead):
                self._match(ours, theirs)
                yield overhead + size
            else:
                middle = (ours.low + ours.high) // 2
                parts = self._facing(ours.low, middle), self._facing(middle + 1, ours.high)
                waiting += sorted(parts, key=lambda part: part[0].size * part[1].size)

    def _facing(self, low: int, high: int) -> tuple[_Window, _Window]:
        """A window of the left half, and that of the right half which fills the capacity."""
        filling = _Window(self._right, self._capacity - high, self._capacity - low)
        return _Window(self._left, low, high), filling

    def _match(self, ours: _Window, theirs: _Window) -> None:
        """Find the best pair in two windows. Buckets of weight rule out most before a sort."""
        weights, values = ours.totals()
        partner_weights, partner_values = theirs.totals()
        rooms = self._capacity - weights
        span = theirs.high - theirs.low
        shift = (span // (2 * theirs.size)).bit_length()
        buckets, partner_buckets = ((x - theirs.low) >> shift for x in (rooms, partner_weights))
        # best_below[b] is the best partner that is lighter than bucket b.
        lighter = self._right.best_within(theirs.low).value
        best_below = np.full((span >> shift) + 2, lighter)
        np.maximum.at(best_below[1:], partner_buckets, partner_values)
        np.maximum.accumulate(best_below, out=best_below)
        hopeful = np.flatnonzero(values + best_below[1:][buckets] >= self.target)
        if not hopeful.size:
            return
        hopeful = hopeful[rooms[hopeful].argsort(kind="stable")]
        wanted = np.zeros(len(best_below), bool)
        wanted[buckets[hopeful]] = True
        near = np.flatnonzero(wanted[partner_buckets])
        near = near[partner_weights[near].argsort()]
        best_near = np.maximum.accumulate(np.append(lighter, partner_values[near]))
        fitting = partner_weights[near].searchsorted(rooms[hopeful], "right")
        sums = values[hopeful] + np.maximum(best_near[fitting], best_below[buckets[hopeful]])
        self._take(int(weights[hopeful[sums.argmax()]]))

    def _take(self, left_room: int) -> None:
        """Keep this split of the capacity between the halves, if it reaches the target."""
        left = self._left.best_within(left_room)
        right = self._right.best_within(self._capacity - left_room)
        if left.value + right.value >= self.target:
            self.target = left.value + right.value + 1
            self.cells = self._left.cells(left) + self._right.cells(right)


def _weights_at(half: BothEnds, end: int) -> list[int]:
    """The weight of each pair's lightest total, for the end 0, or of its heaviest, for -1."""
    return [int(front.weights[end] + back.weights[end]) for front, back in half.pairs]


def _cases(knapsack: Knapsack, items: Cells) -> Iterator[tuple[Cells, Cells, Cells]]:
    """Decide the items that conflict across the middle, which leaves two independent halves.

    Each case has the last such item that is taken, if any, and the items left and right of it.
    """
    joins = knapsack.paths.joins
    left, right = np.split(items, [_middle(knapsack, items)])
    on_border = np.array([not joins[right - cell].all() for cell in left], bool)
    yield NO_CELLS, left[~on_border], right
    for cell in left[on_border]:
        before = left[~on_border | (left < cell)]
        yield np.array([cell]), before[joins[abs(before - cell)]], right[joins[right - cell]]


def _middle(knapsack: Knapsack, items: Cells) -> int:
    """How many of the first items have the square root of all the items' choices."""
    ending_with = np.zeros(len(items))
    for at, cell in enumerate(items):
        ending_with[at] = 1 + ending_with[:at][knapsack.paths.joins[cell - items[:at]]].sum()
    choices = ending_with.cumsum()
    return int(choices.searchsorted(np.sqrt(choices[-1]), "right"))
