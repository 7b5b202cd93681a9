"""What a solve knows so far: its best walk and its best bound."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...puzzles.board import Board, Walk

if TYPE_CHECKING:  # OR-Tools loads slowly.
    from ..cpsat import CpSatRun

LOG = logging.getLogger("boardproof.board")


class Incumbent:
    """The best walk and bound so far. Solvers update it as they go, so a stop loses nothing.

    It begins with the walk that takes nothing, unless that may break the capacity or a constraint.
    """

    def __init__(self, board: Board, is_constrained: bool = False) -> None:
        self.value: int | None = None  # None while there is no walk.
        self.walk = Walk((), ())
        self.bound = (sum(board.values) + sum(map(abs, board.values))) // 2  # All the positive.
        self.infeasible = False
        self.method = "cpsat"  # Another solver puts its own name here.
        self._values = board.values
        if board.capacity >= 0 and not is_constrained:
            self.offer(0, Walk(range(board.start, -1, -board.strides[0]), ()))

    @property
    def proved(self) -> bool:
        """Whether the best walk meets the bound, or it is shown that none fits."""
        return self.infeasible or self.value == self.bound

    def offer(self, value: int, walk: Walk) -> None:
        """Keep this walk if it is the best so far."""
        if self.value is None or value > self.value:
            self.value, self.walk = value, walk

    def tighten(self, bound: int) -> None:
        """Keep this proved bound if it is the lowest so far."""
        self.bound = min(self.bound, bound)

    def hear(
        self, run: "CpSatRun", walk_of: Callable[["CpSatRun"], Walk], maximised_value: bool = True
    ) -> None:
        """Take what a run of CP-SAT has found, and its bound if that is about the value."""
        self.infeasible = run.infeasible
        if run.has_solution:
            walk = walk_of(run)
            value = sum(self._values[cell] for cell in walk.taken)
            self.offer(value, walk)
            if maximised_value:
                self.tighten(value if run.optimal else run.bounds()[1])

    def log(self, stage: str, found: int | None = None) -> None:
        """Log what is known after a stage. ``found`` is a value whose walk is not yet made."""
        values = {self.value, found} - {None}
        best = f"best value {max(values)}" if values else "no walk yet"  # type: ignore[type-var]
        LOG.info(
            "%s: %s", stage, "no walk fits" if self.infeasible else f"{best}, bound {self.bound}"
        )
