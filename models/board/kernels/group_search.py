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

from ...deadline import Deadline
from .groups import Group
from .totals import without_dominated


class _GroupTotals:
    """One of the two lists: the totals of an option from each group that has joined it."""

    def __init__(self) -> None:
        self.weights = self.values = np.zeros(1, np.int64)
        self.stored = 0
        self._steps: list[tuple[Group, int, NDArray[np.int32]]] = []

    def add(self, group: Group, room: int) -> None:
        """Extend every total by every option, and keep the undominated ones that may fit."""
        weights = np.add.outer([option.weight for option in group.options], self.weights).ravel()
        values = np.add.outer([option.value for option in group.options], self.values).ravel()
        kept = np.flatnonzero(weights <= room)
        kept = without_dominated(kept[weights[kept].argsort(kind="stable")], weights, values)
        self._steps.append((group, len(self.weights), kept.astype(np.int32)))
        self.weights, self.values = weights[kept], values[kept]
        self.stored += len(kept)

    def picks(self, entry: int) -> list[tuple[Group, int]]:
        """The option of each group that makes up the total at this entry."""
        picks = []
        for group, earlier_length, origins in reversed(self._steps):
            option, entry = divmod(int(origins[entry]), earlier_length)
            picks.append((group, option))
        return picks


def combine(
    groups: Iterable[Group], slack: int, room: int, most: int, deadline: Deadline
) -> list[tuple[Group, int]]:
    """Pick the best option of each group that joins a list, or nothing if no combination fits.

    Groups join until the lists hold about ``most`` totals. The rest stay as in the reference.
    ``slack`` is the capacity that the reference leaves, and ``room`` what it would leave if it
    shed all that it can of the core.
    """
    lists = _GroupTotals(), _GroupTotals()
    for group in groups:
        deadline.check()
        shorter = min(lists, key=lambda totals: len(totals.weights))
        if len(shorter.weights) > most or shorter.stored > 16 * most:
            break
        if len(shorter.weights) * len(group.options) > 4 * most:
            continue
        if not group.options:
            return []
        shorter.add(group, room)
    left, right = lists
    partners = np.searchsorted(right.weights, slack - left.weights, side="right") - 1
    entries = np.flatnonzero(partners >= 0)
    if not entries.size:
        return []
    totals = left.values[entries] + right.values[partners[entries]]
    entry = int(entries[totals.argmax()])
    return left.picks(entry) + right.picks(int(partners[entry]))


def balanced(groups: Iterable[Group], slack: int) -> Iterator[Group]:
    """Put off the groups that would pull the typical total away from the capacity."""
    typical, put_off = 0.0, deque[tuple[float, Group]]()
    for group in groups:
        pull = sum(option.weight for option in group.options) / max(1, len(group.options))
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
