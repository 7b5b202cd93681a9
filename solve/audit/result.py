"""What an audit finds, whichever source its states came from, and when an h counts as too high."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Literal

from ...graph.costs import ROUNDING, below, by_cost
from ...puzzles.results import Result


@dataclass(frozen=True)
class Overestimate:
    """A state whose h is above the cost of a path to a goal, with that path and its moves.

    The path is an optimal one, unless ``--max-states`` cut the audit short. An infinite h on a
    solvable state needs no path, and where none is known ``optimum`` is None.
    """

    state: str
    h: float
    optimum: float | None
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


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    """Whether a heuristic is admissible, consistent and zero at the goal.

    Each of those answers is None where there is neither a proof nor a counterexample. ``proof`` is
    "states" if all were tried, and "cpsat" if a model shows h consistent on all. Without one,
    ``unproved`` says why. Of the ``reached`` states that were tried, ``states`` can reach a goal.

    An audit is true only if its ``verdict`` is "proved": admissible, with nothing refuted.
    """

    heuristic: str
    kind: Literal["flip", "tiles", "problem"] = "problem"
    problem: str = ""
    size: int | None = None
    states: int
    reached: int
    unreached: int = 0  # Of the tried states, a graph's vertices that the start does not reach.
    exhaustive: bool
    admissible: bool | None = field(init=False)
    consistent: bool | None = field(init=False)
    zero_at_goal: bool | None
    verdict: Literal["proved", "refuted", "unchecked"] = field(init=False)
    overestimates: int
    counterexample: Overestimate | None
    inconsistent_move: SteepMove | None
    by_distance: tuple[StatesAtDistance, ...]
    proof: str | None = None
    unproved: str | None = None
    cut_short: bool = False  # By the time limit, or by Ctrl-C.
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """Draw the conclusions. A reason in ``unproved`` withdraws any proof."""
        conclude = vars(self).update  # It is frozen.
        proof = None if self.unproved else self.proof
        conclude(
            proof=proof,
            admissible=answer(self.overestimates, proof),
            consistent=answer(self.inconsistent_move, proof),
        )
        conclude(verdict="refuted" if self.refuted else "proved" if proof else "unchecked")

    @property
    def refuted(self) -> bool:
        """Whether any of the three answers is no."""
        return False in (self.admissible, self.consistent, self.zero_at_goal)

    found_fault = refuted

    @property
    def is_cut_short(self) -> bool:
        """Whether the heuristic was neither proved nor refuted."""
        return self.verdict == "unchecked"

    @property
    def is_constant(self) -> bool:
        """Whether h had one value on all the states of ``by_distance``."""
        return len({h for row in self.by_distance for h in (row.min_h, row.max_h)}) == 1


def answer(faults: object, proof: object) -> bool | None:
    """One fault refutes a claim. Without any, it holds only if there is a proof."""
    return False if faults else True if proof else None


def exceeds(h: float, cost: float, cheapest_move: float = 1) -> bool:
    """Whether h is above a cost by more than the rounding of floats.

    A relative tolerance is useless near 0, so there it is a share of the cheapest move's cost.

    >>> exceeds(2.2, 1 + 1.2), exceeds(1e-17, 0), exceeds(2 + 5e-10, 2)
    (False, False, True)
    """
    return below(cost, h) and h - cost > ROUNDING * min(1, cheapest_move)


def profile(pairs: Iterable[tuple[float, float]]) -> tuple[StatesAtDistance, ...]:
    """Sum up (true distance, h) pairs, with a row for each distance."""
    rows = []
    for group in by_cost(pairs, itemgetter(0)):
        h = [value for _, value in group]
        rows.append(StatesAtDistance(group[0][0], len(h), sum(h) / len(h), min(h), max(h)))
    return tuple(rows)
