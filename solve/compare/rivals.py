"""Someone else's search among ours: what it must offer, and its path held against the proof."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ...graph.costs import below, cost_text
from ...puzzles.errors import ContradictionError
from ..instances.instance import Instance
from ..proofs.paths import replay
from ..run import Setup
from ..usercode.heuristic import Heuristic, HeuristicChoice
from .result import Figures


class Attempt(NamedTuple):
    """A path or None, and where they could be seen, how often each state was searched."""

    states: Sequence[Any] | None = None
    searched: Mapping[Any, int] | None = None
    generated: int | None = None
    seconds: float | None = None
    stopped_by: str | None = None


class Rival(Protocol):
    """A search that is not one of ours. ``grading`` knows how to call a user's."""

    def is_informed(self, instance: Instance) -> bool:
        """Whether it is to be run with each heuristic."""

    def attempt(self, setup: Setup, heuristic: Heuristic | HeuristicChoice) -> Attempt:
        """Search the problem."""


def rival_figures(rival: Rival, setup: Setup, heuristic: Heuristic | HeuristicChoice) -> Figures:
    """The figures of its run. Its path is replayed, and nothing that it says of it is believed."""
    states, counts, generated, seconds, stopped_by = rival.attempt(setup, heuristic)
    figures: Figures = {"generated": generated, "seconds": seconds, "why": stopped_by}
    if counts is not None:
        searched = sum(counts.values())
        figures |= {"searched": searched, "reopened": searched - len(counts)}
    optimum = math.inf if setup.optimum is None else setup.optimum
    if states:
        path = replay(setup.instance.problem, states)
        if setup.proof and below(path.cost, optimum):
            found = f"a path of cost {cost_text(path.cost)} beats the proof"
            raise setup.instance.blame(ContradictionError(found))
        figures |= {"outcome": "solved", "cost": path.cost, "moves": len(path.moves)}
        if below(optimum, path.cost):
            return figures | {"verdict": "longer"}
    else:
        figures["outcome"] = "budget" if stopped_by else "exhausted"
        if optimum < math.inf:
            return figures | {
                "verdict": "missed",
                "why": stopped_by or "It says that there is none.",
            }
    agreed = "optimal" if states else "unsolvable"
    return figures | {"verdict": agreed if setup.is_proved else "as-stated"}
