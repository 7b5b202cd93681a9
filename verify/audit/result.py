"""What an audit finds, whichever source its states came from, and when an h counts as too high."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from ...graph.costs import ROUNDING, below
from ...puzzles.results import Result


@dataclass(frozen=True)
class Overestimate:
    """A state whose h is above the cost of a path to a goal, with that path and its moves.

    The path is an optimal one, unless ``--max-states`` cut the audit short.
    """

    state: str
    h: float
    optimum: float
    presses: tuple[str, ...]
    path: tuple[str, ...]


@dataclass(frozen=True)
class SteepMove:
    """A move that lowers h by more than it costs."""

    state: str
    move: str
    h_before: float
    h_after: float
    cost: float
    result: str


@dataclass(frozen=True)
class StatesAtDistance:
    """The heuristic on the states at one true distance."""

    distance: float
    states: int
    mean_h: float
    min_h: float
    max_h: float


@dataclass(frozen=True)
class ProblemAudit(Result):
    """Of the ``reached`` states that were tried, ``states`` can reach a goal.

    The three answers are None where there is neither a proof nor a counterexample. ``proof`` is
    "states" if all were tried, and "cpsat" if a model shows h consistent on all. Without one,
    ``unproved`` says why.
    """

    has_start: ClassVar[bool] = True  # Its claims are about the states that one start reaches.

    heuristic: str
    size: int | None
    states: int
    reached: int
    exhaustive: bool
    admissible: bool | None
    consistent: bool | None
    zero_at_goal: bool | None
    overestimates: int
    counterexample: Overestimate | None
    inconsistent_move: SteepMove | None
    by_distance: tuple[StatesAtDistance, ...]
    problem: str = ""
    warnings: tuple[str, ...] = ()
    unreached: int = 0  # Of the tried states, a graph's vertices that the start does not reach.
    proof: str | None = None
    unproved: str | None = None
    cut_short: bool = False  # By the time limit, or by Ctrl-C.

    def __bool__(self) -> bool:
        """False if refuted, so that ``assert audit`` can fail. True alone is no proof."""
        return not self.refuted

    @property
    def refuted(self) -> bool:
        """Whether any of the three answers is no."""
        return False in (self.admissible, self.consistent, self.zero_at_goal)


def answer(faults: object, exhaustive: bool) -> bool | None:
    """One fault refutes a claim, but only trying every state proves it."""
    return False if faults else True if exhaustive else None


def exceeds(h: float, cost: float, cheapest_move: float = 1) -> bool:
    """Whether h is above a cost by more than the rounding of floats.

    Near 0 rounding has no size of its own to be measured by, so the cheapest move lends one.

    >>> exceeds(2.2, 1 + 1.2), exceeds(1e-17, 0), exceeds(2 + 5e-10, 2)
    (False, False, True)
    """
    return below(cost, h) and h - cost > ROUNDING * min(1, cheapest_move)


def profile(pairs: Iterable[tuple[float, float]]) -> tuple[StatesAtDistance, ...]:
    """Sum up (true distance, h) pairs. Distances that differ only by rounding share a row."""
    groups: list[tuple[float, list[float]]] = []
    for distance, h in sorted(pairs, key=lambda pair: pair[0]):
        if not groups or below(groups[-1][0], distance):
            groups.append((distance, []))
        groups[-1][1].append(h)
    return tuple(
        StatesAtDistance(distance, len(own), sum(own) / len(own), min(own), max(own))
        for distance, own in groups
    )
