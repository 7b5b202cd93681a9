"""What a solve knows so far: its best walk and its best bound."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ...puzzles.board import Board, Walk

if TYPE_CHECKING:  # OR-Tools loads slowly.
    from ..cpsat import CpSatRun

_LOG = logging.getLogger("boardproof.board")


def log_stage(stage: str, value: int | None, bound: int) -> None:
    """One line on where the solve stands after a stage."""
    best = "no walk yet" if value is None else f"best value {value}"
    _LOG.info("%s: %s, bound %d", stage, best, bound)


class Best(NamedTuple):
    """The most valuable walk that is known to fit."""

    value: int
    walk: Walk


class Incumbent:
    """The best walk and bound so far. Solvers update it as they go, so a stop loses nothing."""

    def __init__(self, board: Board) -> None:
        self.best: Best | None = None
        self.bound = (sum(board.values) + sum(map(abs, board.values))) // 2  # All the positive.
        self.infeasible = False
        self._values = board.values
        if board.capacity >= 0:
            self.best = Best(0, Walk(range(board.start, -1, -board.strides[0]), ()))

    @property
    def proved(self) -> bool:
        """Whether the best walk meets the bound, or it is shown that none fits."""
        return self.infeasible or (self.best is not None and self.best.value >= self.bound)

    def offer(self, value: int, walk: Walk) -> None:
        """Keep this walk if it is the best so far."""
        if self.best is None or value > self.best.value:
            self.best = Best(value, walk)

    def tighten(self, bound: int) -> None:
        """Keep this proved bound if it is the lowest so far."""
        self.bound = min(self.bound, bound)

    def hear(self, run: "CpSatRun", walk_of: Callable[["CpSatRun"], Walk]) -> None:
        """Take what a run of CP-SAT that maximised the value has found and proved."""
        self.infeasible = run.infeasible
        if run.has_solution:
            walk = walk_of(run)
            value = sum(self._values[cell] for cell in walk.taken)
            self.offer(value, walk)
            self.tighten(value if run.optimal else run.bounds()[1])

    def log(self, stage: str) -> None:
        """Tell the log what is known after a stage."""
        if self.infeasible:
            _LOG.info("%s: no walk fits", stage)
        else:
            log_stage(stage, self.best.value if self.best else None, self.bound)
