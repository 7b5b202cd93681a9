"""An audit of the sliding puzzle: the states around the goal, and some moves far from it."""

import random
from dataclasses import dataclass, replace
from typing import ClassVar

from ...puzzles.progress import Progress, silent
from ...puzzles.tiles import SlidingPuzzle, Tiles
from ...usercode.heuristic import Heuristic
from ..state_space import StateSpace
from .problem import Auditor
from .repeat import require_steady_h
from .result import ProblemAudit, SteepMove, exceeds

EXHAUSTIVE_SIDE = 3
_ALL_STATES = 181_440  # Of that side.
_GLANCE_STATES, _GLANCE_SAMPLES = 1_000, 20
_NEAR_GOAL_STATES = 100_000


@dataclass(frozen=True)
class TileAudit(ProblemAudit):
    """Its claims are about every solvable state."""

    has_start: ClassVar[bool] = False


class TileHunt:
    """True distances are known only near the goal, so far from it only moves are judged."""

    def __init__(
        self, puzzle: SlidingPuzzle, heuristic: Heuristic, samples: int, seed: int
    ) -> None:
        self._puzzle, self._heuristic = puzzle, heuristic
        self._samples, self._rng = samples, random.Random(seed)
        self._far: dict[Tiles, float] = {}
        self._steep: SteepMove | None = None
        self._near = self._around_the_goal(1, silent)

    def estimate(self, state: Tiles) -> float:
        """The real function's value."""
        return self._heuristic.estimate(state)

    def try_all(self, progress: Progress) -> TileAudit:
        """Every solvable state, which only the 8-puzzle allows."""
        return self._around_the_goal(_ALL_STATES, progress)

    def glance(self, progress: Progress) -> None:
        """Try a few states."""
        self._near = self._around_the_goal(_GLANCE_STATES, progress)
        self._try_random(min(self._samples, _GLANCE_SAMPLES), progress)

    def search(self, progress: Progress) -> None:
        """Try many. The smaller step comes first, so that a stop leaves something to show."""
        self.glance(progress)
        self._try_random(self._samples, progress)
        self._near = self._around_the_goal(_NEAR_GOAL_STATES, progress)

    def try_move(self, state: Tiles, neighbour: Tiles) -> None:
        """Try this move, in both directions."""
        for end in state, neighbour:
            if end not in self._far:
                self._far[end] = self.estimate(end)
        before, after = sorted((state, neighbour), key=self._far.__getitem__, reverse=True)
        if not self._steep and exceeds(self._far[before], 1 + self._far[after]):
            move = next(name for name, to, _ in self._puzzle.successors(before) if to == after)
            show = self._puzzle.show
            self._steep = SteepMove(
                show(before), move, self._far[before], self._far[after], 1, show(after)
            )

    def audit(self, progress: Progress | None) -> TileAudit:
        """What the tried states show."""
        if progress:
            states, h = list(self._far), list(self._far.values())
            name, show = self._heuristic.name, self._puzzle.show
            require_steady_h(name, self.estimate, states, h, show, progress)
        steep = self._near.inconsistent_move or self._steep
        tried = self._near.reached + len(self._far)
        return replace(
            self._near,
            states=tried,
            reached=tried,
            consistent=False if steep else None,
            inconsistent_move=steep,
        )

    def _try_random(self, count: int, progress: Progress) -> None:
        """Random solvable states, each with all its moves."""
        for done in range(count):
            progress("random states", done, count)
            state = self._puzzle.random_state(self._rng)
            for _, neighbour, _ in self._puzzle.successors(state):
                self.try_move(state, neighbour)

    def _around_the_goal(self, count: int, progress: Progress) -> TileAudit:
        """The audit of the states that are nearest the goal."""
        puzzle = self._puzzle
        space = StateSpace(puzzle, count, progress)
        found = Auditor(puzzle, puzzle.show, space).audit(self._heuristic, progress)
        goal = ",".join(map(str, puzzle.goal))
        return replace(
            TileAudit(**vars(found)),
            problem=f"The {len(puzzle.goal) - 1}-puzzle, with the goal {goal}",
            size=puzzle.side,
            zero_at_goal=found.zero_at_goal is not False,  # There is one goal, and it was tried.
            unproved=None,
        )
