"""Find what a faulty line of a search file should have been, and the lines that only follow.

One wrong board or g leaves all its children without a fitting parent. Lines are given by position.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...puzzles.flip import touches
from .. import thresholds


class Repair(NamedTuple):
    """A board and a g that an earlier line generates."""

    board: int
    g: float
    parent: int


class Slips:
    """``suspects`` have no fitting parent. A move adds ``step`` to a line's g in ``costs``."""

    def __init__(
        self,
        boards: Sequence[int],
        costs: Sequence[float],
        step: int,
        suspects: list[int],
        size: int,
    ) -> None:
        self._boards, self._costs, self._step, self._touches = boards, costs, step, touches(size)
        self._lookback = max(thresholds.NEAR_LINES, thresholds.NEAR_WORK // max(1, len(suspects)))
        self._suspects_with: dict[int, list[int]] = defaultdict(list)
        for at in suspects:
            self._suspects_with[boards[at]].append(at)
        self.cause_of: dict[int, int] = {}
        self.causes: list[int] = []
        for at in suspects:
            if at not in self.cause_of:
                self.causes.append(at)
                if len(self.causes) > thresholds.MOST_SLIPS:  # A faulty program, and no slips.
                    self.cause_of, self.causes = {}, []
                    break
                if repair := self.repair(at):
                    self.cause_of = dict.fromkeys(self._children(at, repair), at) | self.cause_of

    def repair(self, at: int) -> Repair | None:
        """The least change that makes a line legal; among equals, the one that explains most."""
        known = set(self._boards[max(0, at - self._lookback) : at])

        def doubt(repair: Repair) -> tuple[int, int, bool, bool]:
            """Smaller is likelier."""
            tokens = (repair.board ^ self._boards[at]).bit_count()
            changes = tokens + (repair.g != self._costs[at])
            return changes, -len(self._children(at, repair)), tokens > 0, repair.board in known

        return min(self._near_repairs(at), key=doubt, default=None)

    def _near_repairs(self, at: int) -> Iterator[Repair]:
        """The children of earlier lines that differ least from this one's board."""
        board, least = self._boards[at], len(self._touches)
        for parent in reversed(range(max(0, at - self._lookback), at)):
            change = board ^ self._boards[parent]
            if change.bit_count() <= least + 6:  # A touch flips five tokens at most.
                for touch in self._touches:
                    if (differ := (change ^ touch).bit_count()) <= least + 1:
                        least = min(least, differ)
                        g = self._costs[parent] + self._step
                        yield Repair(self._boards[parent] ^ touch, g, parent)

    def _children(self, at: int, repair: Repair) -> list[int]:
        """The later suspects that the repaired line would generate."""
        near = (self._suspects_with.get(repair.board ^ touch, ()) for touch in self._touches)
        g = repair.g + self._step
        return [child for own in near for child in own if child > at and self._costs[child] == g]
