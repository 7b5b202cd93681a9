"""Look for counterexamples among a puzzle's states. Finding none in a sample proves nothing."""

import math
import random
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import Any

from ...puzzles.progress import Progress
from ..proofs.reporting import reported
from ..usercode.heuristic import Heuristic
from ..usercode.memory import Memory
from .puzzles import Puzzle
from .repeat import ask_again
from .result import Audit, Overestimate, SteepMove, exceeds, profile

_QUICK_STATES, _QUICK_SAMPLES = 1_000, 12
_CLIMBS, _CLIMB_STEPS = 20, 30


class Sample:
    """The states that a heuristic has been tried on, and the ways to choose more.

    A state whose true distance is unknown is judged only by its moves.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        heuristic: Heuristic,
        memory: Memory,
        samples: int,
        seed: int,
        progress: Progress,
    ) -> None:
        self.puzzle, self.heuristic, self.memory = puzzle, heuristic, memory
        self._samples, self._rng, self.progress = samples, random.Random(seed), progress
        self._h: dict[Any, float] = {}
        self._distance: dict[Any, int] = {puzzle.goal: 0}
        # Of the moves that lower h too far, that nearest the goal: its distance, before and after.
        self.steep: tuple[float, Any, Any] | None = None

    def try_state(self, state: Any) -> float:
        """Add a state to the sample, and give its h."""
        if state not in self._h:
            self._h[state] = self.heuristic.estimate(state)
            if (distance := self.puzzle.distance(state)) is not None:
                self._distance[state] = distance
        return self._h[state]

    def try_moves(self, state: Any) -> Collection[Any]:
        """Try each move from a state, in both directions. Gives the states that they lead to."""
        h, neighbours = self.try_state(state), self.puzzle.moves(state)
        for neighbour in neighbours:
            other = self.try_state(neighbour)
            if abs(h - other) > 1 and exceeds(max(h, other), 1 + min(h, other)):
                before, after = (state, neighbour) if h > other else (neighbour, state)
                steep = *self._nearness(before), after
                self.steep = min(self.steep or steep, steep)
        return neighbours

    def try_a_few(self) -> None:
        """Try some states near the goal and some random ones. For flip, these fill the table."""
        self._try_near_goal(_QUICK_STATES)
        self._try_random(min(self._samples, _QUICK_SAMPLES), self.try_moves)
        if self.puzzle.kind == "flip":
            self._try_random(_QUICK_STATES, self.try_state)
        self.try_moves(self.puzzle.trial_states[-1])  # For flip, the all-black board.
        self.shrink()

    def try_many(self) -> None:
        """Try the states near the goal and the random ones, and then climb from the worst."""
        self._try_random(self._samples, self.try_moves)
        self._try_near_goal(self.puzzle.near_goal)
        self._climb()
        self.shrink()

    def try_all(self) -> Audit:
        """Try every state, where they are few enough."""
        self._try_near_goal(math.inf)
        return self.audit(self.ask_again(), "states")

    def shrink(self) -> None:
        """Walk from the nearest overestimate to the goal, by the states that overestimate most."""
        state = min(self._overestimates(), key=self._nearness, default=self.puzzle.goal)
        while self._distance.get(state):
            self.try_moves(state)
            state = max(self._nearer(state), key=self._excess)

    def ask_again(self, states: Sequence[Any] = ()) -> str | None:
        """Refuse a heuristic with a second value for one of these states, or of all tried ones."""
        states = states or [*self._h]
        h = [*map(self.try_state, states)]
        return ask_again(self.heuristic, self.memory, states, h, self.puzzle.show, self.progress)

    def audit(self, unproved: str | None = None, proof: str | None = None) -> Audit:
        """What the tried states show, with the ``proof`` that covers all others, if any does."""
        at_goal = self.try_state(self.puzzle.goal)
        over = self._overestimates()
        return Audit(
            heuristic=self.heuristic.name,
            kind=self.puzzle.kind,
            problem=self.puzzle.title,
            size=self.puzzle.side,
            states=len(self._h),
            reached=len(self._h),
            exhaustive=proof == "states",
            zero_at_goal=not exceeds(abs(at_goal), 0),
            overestimates=len(over),
            counterexample=self._overestimate(min(over, key=self._nearness)) if over else None,
            inconsistent_move=self.steep and self._steep_move(*self.steep[1:]),
            by_distance=profile((far, self._h[own]) for own, far in self._distance.items()),
            proof=proof,
            unproved=unproved,
        )

    def _try_near_goal(self, widest: float) -> None:
        """Search breadth-first from the goal, until the next level would be wider than this."""
        before = level = {self.puzzle.goal}
        distance = 0
        while level and len(level) ** 2 / len(before) <= widest:
            found, distance = set(), distance + 1
            for state in reported(level, "states near the goal", self.progress, every=64):
                for neighbour in self.try_moves(state):
                    if self._distance.setdefault(neighbour, distance) == distance:
                        found.add(neighbour)
            before, level = level, found

    def _try_random(self, count: int, try_one: Callable[[Any], object]) -> None:
        """Try so many random states."""
        for _ in reported(range(count), "random states", self.progress, every=1):
            try_one(self.puzzle.random_state(self._rng))

    def _climb(self) -> None:
        """From the states that come closest to an overestimate, move to raise h - distance."""
        ranked = sorted(self._distance, key=lambda own: (self._excess(own), self._distance[own]))
        for state in reported(ranked[-_CLIMBS:], "local search", self.progress, every=1):
            path = {state}
            for _ in range(_CLIMB_STEPS):
                onward = [result for result in self.try_moves(state) if result not in path]
                self._rng.shuffle(onward)
                state = max(onward, key=self._excess, default=state)
                path.add(state)

    def _excess(self, state: Any) -> float:
        """How far h is above the true distance."""
        return self._h[state] - self._distance[state] if state in self._distance else -math.inf

    def _overestimates(self) -> list[Any]:
        """The tried states whose h is too high. All are solvable, so an infinite h always is."""
        distance = self._distance.get
        return [
            state
            for state, h in self._h.items()
            if h == math.inf or (h > (far := distance(state, math.inf)) and exceeds(h, far))
        ]

    def _nearness(self, state: Any) -> tuple[float, Any]:
        """The order in which faults are chosen: one near the goal is the easiest to check."""
        return self._distance.get(state, math.inf), state

    def _nearer(self, state: Any) -> list[Any]:
        """The neighbours of a state that lie on its shortest paths to the goal."""

        def distance(own: Any) -> Any:
            return self._distance.get(own, self.puzzle.distance(own))

        nearer = distance(state) - 1
        return [result for result in self.puzzle.moves(state) if distance(result) == nearer]

    def _overestimate(self, state: Any) -> Overestimate:
        """The state, with a shortest path to the goal if its distance is known."""
        optimum, path = self._distance.get(state), [state]
        for _ in range(optimum or 0):
            path.append(self._nearer(path[-1])[0])
        moves = tuple(self.puzzle.moves(before)[after] for before, after in pairwise(path))
        shown = tuple(map(self.puzzle.show, path))
        return Overestimate(shown[0], self._h[state], optimum, moves, shown)

    def _steep_move(self, before: Any, after: Any) -> SteepMove:
        """The move, with h on both sides of it."""
        move, show = self.puzzle.moves(before)[after], self.puzzle.show
        return SteepMove(show(before), move, self._h[before], self._h[after], 1, show(after))
