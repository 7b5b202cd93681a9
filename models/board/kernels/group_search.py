"""Choose an option of each group, by dynamic programming that meets in the middle.

Each group joins one of two lists of (weight, value) totals. A total is dropped if another is as
light and as valuable. A list is then sorted by both numbers, so the best partner of each total in
the other list is one bisection away. Two lists of a million totals thus cover a million million
choices.
"""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ....puzzles.bits import set_bits
from ...deadline import check_deadline
from .groups import Group
from .paths import Cells
from .totals import NO_MATCH, NOTHING_TAKEN, Totals, best_match, without_dominated


class _GroupTotals:
    """One of the two lists: the totals of an option from each group that has joined it.

    A total's node numbers the last option and the earlier total that it was made from.
    """

    def __init__(self) -> None:
        self.totals = NOTHING_TAKEN
        self.stored = 0
        self._steps: list[tuple[Group, NDArray[np.int32]]] = []  # Each with the nodes before it.

    def add(self, group: Group, room: int) -> None:
        """Extend every total by every option, and keep the undominated ones that may fit."""
        added, lost, _ = zip(*group.options, strict=True)
        weights, values, nodes = self.totals
        weights = np.add.outer(added, weights).ravel()
        values = np.add.outer(np.negative(lost), values).ravel()
        kept = np.flatnonzero(weights <= room)
        kept = without_dominated(kept[weights[kept].argsort(kind="stable")], weights, values)
        self._steps.append((group, nodes))
        self.totals = Totals(weights[kept], values[kept], kept.astype(np.int32))
        self.stored += len(kept)

    def picks(self, node: int) -> Iterator[tuple[Cells, Cells]]:
        """The run of each group, and the items that the total with this node takes there."""
        for group, earlier in reversed(self._steps):
            option, entry = divmod(node, len(earlier))
            node = earlier[entry]
            _, _, chosen = group.options[option]
            yield group.cells, group.cells[list(set_bits(chosen))]


def combine(groups: Iterable[Group], slack: int, room: int, most: int) -> list[tuple[Cells, Cells]]:
    """The run of each group that joins a list, with its best items; none if no combination fits.

    Groups join until the lists hold about ``most`` totals. The rest stay as in the reference.
    ``slack`` is the capacity that the reference leaves, and ``room`` what it would leave if it
    shed all that it can of the core.
    """
    lists = _GroupTotals(), _GroupTotals()
    for group in groups:
        check_deadline()
        shorter = min(lists, key=lambda own: own.totals.size)
        if shorter.totals.size > most or shorter.stored > 16 * most:
            break
        if shorter.totals.size * len(group.options) <= 4 * most:
            shorter.add(group, room)
    left, right = lists
    best = best_match([(left.totals, right.totals)], slack) if right.totals.size else NO_MATCH
    return [] if best is NO_MATCH else [*left.picks(best.front_node), *right.picks(best.back_node)]


def balanced(groups: Iterable[Group], slack: int) -> Iterator[Group]:
    """Put off the groups that would pull the typical total away from the capacity."""
    typical, put_off = 0.0, deque[tuple[float, Group]]()
    for group in groups:
        pull = sum(weight for weight, _, _ in group.options) / len(group.options)
        if put_off and (put_off[0][0] > 0) == (pull > 0):
            put_off.append((pull, group))
        else:
            put_off.appendleft((pull, group))
        while put_off and abs(typical + put_off[0][0] - slack) <= max(
            abs(typical - slack), abs(put_off[0][0])
        ):
            pull, due = put_off.popleft()
            typical += pull
            yield due
    yield from (group for _, group in put_off)
