"""Lists of the (weight, value) totals of partial choices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .paths import Cells
from .relaxation import Numbers


class Totals(NamedTuple):
    """Totals sorted by weight and so by value: the best under any weight is one bisection away."""

    weights: Numbers
    values: Numbers
    nodes: NDArray[np.int32]  # Where a ``Trail`` keeps each total's items.

    @property
    def size(self) -> int:
        """How many totals there are."""
        return len(self.weights)

    def at(self, entries: Cells) -> "Totals":
        """Only these entries, which must be in order."""
        return Totals(self.weights[entries], self.values[entries], self.nodes[entries])

    def plus(self, weight: int, value: int) -> "Totals":
        """The totals with one more item's weight and value."""
        return Totals(self.weights + weight, self.values + value, self.nodes)


NOTHING_TAKEN = Totals(np.zeros(1, np.int64), np.zeros(1, np.int64), np.zeros(1, np.int32))


def undominated(lists: list[Totals]) -> Totals:
    """Merge the lists, and drop each total if another is as light and as valuable."""
    lists = [totals for totals in lists if totals.size] or lists[:1]
    if len(lists) == 1:
        return lists[0]
    merged = Totals(*map(np.concatenate, zip(*lists, strict=True)))
    order = merged.weights.argsort(kind="stable")
    return merged.at(without_dominated(order, merged.weights, merged.values))


def without_dominated(by_weight: Cells, weights: Numbers, values: Numbers) -> Cells:
    """Of these entries in order of weight, those that no other beats."""
    ranked, keep = values[by_weight], np.ones(len(by_weight), bool)
    np.greater(ranked[1:], np.maximum.accumulate(ranked[:-1]), out=keep[1:])
    rising = by_weight.compress(keep)
    ranked, keep = weights[rising], np.ones(len(rising), bool)
    np.less(ranked[:-1], ranked[1:], out=keep[:-1])  # Of equal weights, the last is the best.
    return rising.compress(keep)


class Match(NamedTuple):
    """The best pair of totals, one from each of two lists."""

    value: int
    front_node: int
    back_node: int


NO_MATCH = Match(-(2**63), 0, 0)  # It is worth less than any total.


def best_match(pairs: list[tuple[Totals, Totals]], room: int) -> Match:
    """The best sum that fits, of a total from each list of any pair."""
    best = NO_MATCH
    for front, back in pairs:
        if fitting := front.weights.searchsorted(room - back.weights[0], "right"):
            partners = back.weights.searchsorted(room - front.weights[:fitting], "right") - 1
            values = front.values[:fitting] + back.values[partners]
            at = values.argmax()
            best = max(best, Match(int(values[at]), front.nodes[at], back.nodes[partners[at]]))
    return best


class Trail:
    """The items of many totals, as a tree: a node adds one item to its parent. Node 0 is empty."""

    def __init__(self) -> None:
        self.size = 1
        self._steps: list[tuple[int, int, NDArray[np.int32]]] = []  # Cell, first node, parents.

    def extend(self, totals: Totals, cell: int) -> Totals:
        """Record that each of these totals has just taken the cell's item."""
        self._steps.append((cell, self.size, totals.nodes))
        nodes = np.arange(self.size, self.size + totals.size, dtype=np.int32)
        self.size += totals.size
        return Totals(totals.weights, totals.values, nodes)

    def cells(self, node: int) -> list[int]:
        """The items of a total, by following its node back to the empty one."""
        cells = []
        for cell, first, parents in reversed(self._steps):
            if node >= first:
                cells.append(cell)
                node = parents[node - first]
        return cells
