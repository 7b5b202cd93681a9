"""Try a heuristic on every solvable board and every move.

Up to 5 x 5, the first touches are a basis: each solvable board is made by just one set of them.
Number the board by that set of presses, and a move becomes one XOR of the number. Then the
heuristic is called once for each board, and all the rest is arithmetic on arrays.
"""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...models.flip.kernels.gf2 import Elimination
from ...puzzles.bits import span
from ...puzzles.flip import touches
from ...puzzles.progress import Progress
from .repeat import ask_again
from .result import Audit, StatesAtDistance, exceeds
from .sample import Sample

EXHAUSTIVE_UP_TO = 5
_BATCH = 1 << 12
_FAR = 255  # Beyond any distance.
_BLOCK = 1 << 16  # Small enough for the processor's cache.


class SolvableBoards:
    """Each solvable board and its true distance, by number. A move is an XOR of the number."""

    def __init__(self, size: int) -> None:
        rules = touches(size)
        elimination, boards = Elimination(rules), np.zeros(1, np.uint32)
        self.move_numbers = [elimination.reduce(touch)[1] for touch in rules]
        for touch in rules[: elimination.rank]:
            boards = np.concatenate([boards, boards ^ touch])
        self.boards, presses = boards, np.arange(len(boards), dtype=np.uint32)
        self.distances: NDArray[np.uint8] = np.minimum.reduce(
            [np.bitwise_count(presses ^ null) for null in span(elimination.null_space)]
        )

    def nearest(self, chosen: NDArray[np.bool_]) -> list[int]:
        """The chosen board that is nearest the goal, and then smallest: a list of one or none."""
        least = self.distances[chosen].min(initial=_FAR)
        return sorted(self.boards[chosen & (self.distances == least)].tolist())[:1]


def audit_all_boards(sample: Sample) -> Audit:
    """Prove or refute the sample's heuristic, with one call for each board."""
    space, progress = SolvableBoards(sample.puzzle.side), sample.progress
    count, estimate = len(space.boards), sample.heuristic.estimate
    h = np.empty(count)
    for at in range(0, count, _BATCH):  # With a quick h, ``reported`` would add a fifth.
        progress("trying boards", at, count)
        h[at : at + _BATCH] = list(map(estimate, space.boards[at : at + _BATCH].tolist()))
    show = sample.puzzle.show
    unproved = ask_again(sample.heuristic, sample.memory, space.boards.data, h.data, show, progress)
    over, steep = _exceeding(h, space.distances), _has_steep_move(h, space.move_numbers, progress)
    for board in space.nearest(over) + space.nearest(steep):
        sample.try_moves(board)  # The sample shows its nearest faults.
    rows = (_row(far, h[space.distances == far]) for far in range(space.distances.max() + 1))
    return replace(
        sample.audit(unproved, "states"),
        states=count,
        reached=count,
        overestimates=int(over.sum()),
        by_distance=tuple(rows),
    )


def _exceeding(h: NDArray[np.float64], costs: NDArray[Any]) -> NDArray[np.bool_]:
    """``exceeds`` on arrays. Only the few near ties need the function itself."""
    over = h > costs
    close = np.flatnonzero(over)[np.isclose(h[over], costs[over])]
    over[close] = list(map(exceeds, h[close].tolist(), costs[close].tolist()))
    return over


@np.errstate(all="ignore")  # h may be infinite.
def _row(distance: int, h: NDArray[np.float64]) -> StatesAtDistance:
    """One row of the profile. There are too many boards to sum them in plain Python."""
    return StatesAtDistance(distance, len(h), float(h.mean()), float(h.min()), float(h.max()))


def _has_steep_move(
    h: NDArray[np.float64], move_numbers: list[int], progress: Progress
) -> NDArray[np.bool_]:
    """For each board, whether some move lowers h by more than 1."""
    steep = np.empty(len(h), bool)
    for at in range(0, len(h), _BLOCK):
        progress("trying moves", at, len(h))
        numbers = np.arange(at, min(at + _BLOCK, len(h)))
        lowest = reduce(np.minimum, (h.take(numbers ^ move) for move in move_numbers))
        steep[numbers] = _exceeding(h[numbers], lowest + 1)
    return steep
