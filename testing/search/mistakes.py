"""Name a search's mistake by how it does on graphs that tell the mistakes apart.

No probe has a tie that matters, and each is run under two namings and in two orders of its
edges. A mistake is named only if all four runs show it, so tie-breaking cannot cause a diagnosis.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from ..trials import Diagnosis
from .calling import SearchAnswer
from .graph import GraphCase, make_case, renamed, sketch

# In these, any search that takes nodes in order of g + h first generates the goal by the best
# path. So they test that order alone, whatever the search does on meeting a state again.
_LOW_H_IS_DEAR = sketch("SA1 AG1 SB900 BC900 CD900 DG900", A=1)
_LOW_H_IS_CHEAP = sketch("SA1 AG1 SB900 BC900 CD900 DG900", B=5, C=5, D=5)
_FEW_MOVES_ARE_DEAR = sketch("SA900 AG900 SB1 BC1 CD1 DG1")
_SMALL_STEPS_ARE_DEAR = sketch("SA3 AG1 SB2 BC2 CD2 DG2")
_HIGH_H_IS_CHEAP = sketch("SA1 AG400 SB402 BG1", A=400)
_SAME_WITHOUT_H = sketch("SA1 AG400 SB402 BG1")

# In these, a state is met twice.
_GOAL_DEARER_FIRST = sketch("SG9 SA1 AG1")
_GOAL_DEARER_SECOND = sketch("SA1 AG4 SB2 BG9")
_OPEN_STATE_IMPROVES = sketch("SB9 SA1 AB1 BG1")
_OPEN_STATE_OVERTAKES = sketch("SB9 SA1 AB1 BG1 SG6")
_CLOSED_STATE_IMPROVES = sketch("SA1 SB4 AB1 BG5 SG8", A=5)

_ADVICE = {
    "ignores-g": "It goes wherever h is smallest, whatever the way there cost. Order the open "
    "list by g + h. If it is meant to be greedy, test it with --claims complete.",
    "ignores-costs": "It prefers fewer moves to cheaper ones. Add each move's cost to g, and "
    "order the open list by g + h. If it is meant to be breadth-first, use --claims complete.",
    "last-step-only": "It ranks a state by the cost of the last move. g is the cost of the whole "
    "path: the parent's g plus the move's cost.",
    "overweights-h": "It is right when h is 0, but h counts for too much. Use g + h with no "
    "weight, and build a child's g from its parent's g, not from its f.",
    "early-goal-test": "It stops as soon as it generates the goal, while a cheaper path may still "
    "be open. Test for the goal when a node is taken from the open list.",
    "no-update": "A cheaper way to a state that it has already seen is ignored. When g improves, "
    "change the state's g, its parent and its place in the open list, or push it again.",
    "worse-update": "A dearer way to a state replaces the cheaper one. Change a state's g and "
    "parent only when the new g is smaller.",
    "no-reopening": "A state that was expanded is never expanded again, even when a cheaper way "
    "to it turns up. That is right for consistent heuristics: if yours all are, test with "
    "--consistent. Otherwise, put such a state back on the open list.",
}


class Probes:
    """Puts telling graphs to a search. ``ask`` gives its answer if that is a legal path."""

    def __init__(self, ask: Callable[[GraphCase], SearchAnswer | None]) -> None:
        self._ask = cache(ask)

    def diagnose(self, case: GraphCase) -> Diagnosis:
        """Why the search returned a dearer path on this case."""
        cause = self._wrong_order() if not self._keeps_order() else self._wrong_meeting(case)
        return Diagnosis(cause, _ADVICE[cause]) if cause else Diagnosis()

    def _keeps_order(self) -> bool:
        """Whether it solves the probes that need only the order of g + h."""
        probes = (_LOW_H_IS_DEAR, _FEW_MOVES_ARE_DEAR, _SMALL_STEPS_ARE_DEAR, _HIGH_H_IS_CHEAP)
        return all(map(self._solves, probes))

    def _wrong_order(self) -> str | None:
        """What it orders its open list by in place of g + h, if the probes show that."""
        if not self._solves(_LOW_H_IS_CHEAP):
            return None
        if self._misses(_LOW_H_IS_DEAR):
            return "ignores-g"
        if self._misses(_FEW_MOVES_ARE_DEAR):
            return "ignores-costs"
        if self._misses(_SMALL_STEPS_ARE_DEAR) and self._solves(_FEW_MOVES_ARE_DEAR):
            return "last-step-only"
        if self._misses(_HIGH_H_IS_CHEAP) and self._solves(_SAME_WITHOUT_H):
            return "overweights-h"
        return None

    def _wrong_meeting(self, case: GraphCase) -> str | None:
        """What it does wrong on meeting a state again, if the probes show that."""
        # Both of the first two mistakes keep the first path to the goal. One stops there, and
        # the other goes on to see the cheaper path, and also mishandles other states.
        if self._misses(_GOAL_DEARER_FIRST) and (
            self._expands_only_the_start(_GOAL_DEARER_FIRST) or self._solves(_OPEN_STATE_IMPROVES)
        ):
            return "early-goal-test"
        if self._misses(_OPEN_STATE_IMPROVES) or self._misses(_OPEN_STATE_OVERTAKES):
            return "no-update"
        if self._misses(_GOAL_DEARER_SECOND):
            return "worse-update"
        if (
            case.inconsistent_edge()
            and self._misses(_CLOSED_STATE_IMPROVES)
            and self._solves(make_case(case.edges, {}, case.goal))
        ):
            return "no-reopening"
        return None

    def _solves(self, probe: GraphCase) -> bool:
        """Whether it finds the optimum in every variant of the probe."""
        return all(self._cost(variant) == probe.optimum for variant in _variants(probe))

    def _misses(self, probe: GraphCase) -> bool:
        """Whether it finds a legal but dearer path in every variant."""
        return all(self._cost(variant) not in (None, probe.optimum) for variant in _variants(probe))

    def _expands_only_the_start(self, probe: GraphCase) -> bool:
        """Whether it answers every variant after expanding a single state."""
        answers = map(self._ask, _variants(probe))
        return all(answer and len(answer.expanded) == 1 for answer in answers)

    def _cost(self, probe: GraphCase) -> float | None:
        """The cost of the path that it finds, or None if it gives no legal one."""
        answer = self._ask(probe)
        return probe.cost(answer.path) if answer and answer.path else None


def _variants(probe: GraphCase) -> list[GraphCase]:
    """The second naming puts A after the other vertices, and after the goal."""
    namings = [probe, renamed(probe, {"A": "Z", "Z": "A"})]
    return namings + [replace(named, edges=named.edges[::-1]) for named in namings]
