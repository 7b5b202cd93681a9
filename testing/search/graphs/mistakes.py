"""Name a search's mistake by how it does on graphs that tell the mistakes apart.

No probe has a tie that matters, and each is run under two namings and in two orders of its
edges. A mistake is named only if all four runs show it, so tie-breaking cannot cause a diagnosis.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache

from ...trials import CaseFault, CaseResult, Diagnosis
from ..case import Edge
from ..family import why_no_path
from ..judge import Answer, judge
from .case import GraphCase, cheapest, sketch
from .cases import LONG_NAMES, PARALLEL_MOVES, SEVERAL_GOALS
from .simpler import lettered

# In these, any search that takes nodes in order of g + h first generates the goal by the best
# path. So they test that order alone, whatever the search does on meeting a state again.
_LOW_H_IS_DEAR = sketch("SA1 AG1 SB900 BC900 CD900 DG900", A=1)
_LOW_H_IS_CHEAP = sketch("SA1 AG1 SB900 BC900 CD900 DG900", B=5, C=5, D=5)
_FEW_MOVES_ARE_DEAR = sketch("SA900 AG900 SB1 BC1 CD1 DG1")
# A heap that is only appended to gives up a short list in the order of arrival, but not this one.
_FEW_MOVES_AMONG_MANY = sketch("SB2 SC3 SA1 SD4 SG99 SE5 SF6 SH7 SI8 SJ9 AG1")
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
    "weight and the child's own h, and build a child's g from its parent's g, not from its f.",
    "early-goal-test": "It stops as soon as it generates the goal, while a cheaper path may still "
    "be open. Test for the goal when a node is taken from the open list.",
    "no-update": "A cheaper way to a state that it has already seen is ignored. When g improves, "
    "change the state's g, its parent and its place in the open list, or push it again.",
    "worse-update": "A dearer way to a state replaces the cheaper one. Change a state's g and "
    "parent only when the new g is smaller.",
    "no-reopening": "A state that was expanded is never expanded again, even when a cheaper way "
    "to it turns up. That is right for consistent heuristics: if yours all are, test with "
    "--consistent. Otherwise, put such a state back on the open list.",
    "long-names": "It is right when each name is one letter. Look for a name that is taken apart, "
    "as by set(start), list(start) or state in goal.",
    "parallel-moves": "It is right when only the cheapest of the moves between two states is left. "
    "Look for a table that has one cost for each neighbour, and keep the least in it.",
    "several-goals": "It is right for each goal alone. Stop at the first goal that is taken from "
    "the open list, whichever that is.",
}
_CYCLE = (
    "This graph has a cycle. Skip a state that was already reached as cheaply, and never make "
    "a state the parent of its own ancestor."
)
_OR_WAITS = " If you do that already, see that it stops when the open list runs empty."
_RUNS_EMPTY = (
    "This graph has no cycle and no path, so the open list runs empty. Return None then. If it "
    "is a queue.PriorityQueue, ask its empty(): the queue itself is always true, and get() waits."
)
_OUT_OF_ORDER = (
    "It is right when the same moves are listed in another order, so its open list may not give "
    "up its cheapest entry first. A heap needs heappush in place of append, and heapify after "
    "remove. A queue.PriorityQueue needs put((f, state))."
)
_SECOND_MISTAKE = " It also fails with consistent heuristics, so there is a second mistake."

Pose = Callable[[GraphCase], GraphCase]
Ask = Callable[[GraphCase], Answer | None]


def diagnose(
    case: GraphCase, fault: CaseFault, seen: Mapping[GraphCase, CaseResult], pose: Pose, ask: Ask
) -> Diagnosis:
    """Explain a hang by the graph's shape, a false path by its own, and the rest by probes."""
    posed, probes = pose(case), _Probes(pose, ask)
    if (fault.code == "timeout" or "RecursionError" in fault.message) and posed.has_cycle():
        may_wait = fault.code == "timeout" and posed.optimum is None
        return Diagnosis(None, _CYCLE + _OR_WAITS * may_wait)
    if fault.code == "timeout":
        return Diagnosis(None, _RUNS_EMPTY if posed.optimum is None else None)
    cause = probes.needless_feature(case)
    if not cause and fault.code == "illegal":
        return why_no_path(posed, fault.steps or ())
    if not cause and fault.code == "not-optimal":
        cause = probes.wrong_rule(case)
        if not cause and probes.depends_on_order(case):
            return Diagnosis(None, _OUT_OF_ORDER)
    is_twice_wrong = cause == "no-reopening" and any(
        result.faults and not pose(other).inconsistent_edge() for other, result in seen.items()
    )
    return Diagnosis(cause, cause and _ADVICE[cause] + _SECOND_MISTAKE * is_twice_wrong)


class _Probes:
    """Puts telling graphs to a search."""

    def __init__(self, pose: Pose, ask: Ask) -> None:
        self._pose, self._ask = pose, cache(ask)

    def needless_feature(self, case: GraphCase) -> str | None:
        """What the search cannot take: it fails the plainest case with that, and not this one
        without."""
        for cause, without, probes in (
            ("long-names", _in_letters, LONG_NAMES),
            ("parallel-moves", _without_parallel_moves, PARALLEL_MOVES),
            ("several-goals", _for_each_goal, SEVERAL_GOALS),
        ):
            plainer = [one for one in without(case) if self._pose(one) != self._pose(case)]
            is_cured = plainer and all(map(self._solves, plainer))
            if is_cured and not all(map(self._is_right, probes)):
                return cause
        return None

    def wrong_rule(self, case: GraphCase) -> str | None:
        """Why the search returned a dearer path on this case."""
        return self._wrong_meeting(case) if self._keeps_order() else self._wrong_order()

    def depends_on_order(self, case: GraphCase) -> bool:
        """Whether it finds the optimum once the edges are turned or reversed in their list."""
        edges = case.edges
        orders = [edges[::-1], *(edges[at:] + edges[:at] for at in range(1, len(edges)))]
        # A tie may decide whether a wrong use of h shows, but with no h any tie is harmless.
        has_ties = len({self._reached_at(case, edge) for edge in edges}) < len(edges)
        if has_ties and any(case.h.values()):
            return False
        return any(self._is_right(replace(case, edges=one)) for one in orders)

    def _reached_at(self, case: GraphCase, edge: Edge) -> float:
        """The f of the edge's target, by the cheapest way through the edge."""
        so_far = replace(case, goals=(edge.source,)).optimum or 0
        return so_far + edge.cost + case.h[edge.target]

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
        if self._misses(_FEW_MOVES_ARE_DEAR) and self._misses(_FEW_MOVES_AMONG_MANY):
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
            and self._solves(case.redrawn(case.edges, {}))
        ):
            return "no-reopening"
        return None

    def _solves(self, probe: GraphCase) -> bool:
        """Whether it is right in every variant of the probe."""
        return all(map(self._is_right, _variants(probe)))

    def _misses(self, probe: GraphCase) -> bool:
        """Whether it finds a legal but dearer path in every variant."""
        return all(self._codes(variant) == ["not-optimal"] for variant in _variants(probe))

    def _expands_only_the_start(self, probe: GraphCase) -> bool:
        """Whether it is seen to answer every variant after expanding a single state."""
        answers = (self._ask(self._pose(variant)) for variant in _variants(probe))
        return all(answer and answer.expanded == 1 for answer in answers)

    def _is_right(self, probe: GraphCase) -> bool:
        return self._codes(probe) == []

    def _codes(self, probe: GraphCase) -> list[str] | None:
        """What is wrong with its answer, or None if it gives none."""
        posed = self._pose(probe)
        answer = self._ask(posed)
        return None if answer is None else [fault.code for fault in judge(posed, answer).faults]


def _variants(probe: GraphCase) -> list[GraphCase]:
    """The second naming puts A after the other vertices, and after the goal."""
    namings = [probe, probe.renamed({"A": "Z", "Z": "A"})]
    return namings + [replace(named, edges=named.edges[::-1]) for named in namings]


def _in_letters(case: GraphCase) -> list[GraphCase]:
    return [lettered(case)] if any(len(name) > 1 for name in case.h) else []


def _without_parallel_moves(case: GraphCase) -> list[GraphCase]:
    return [case.redrawn(cheapest(case.edges), case.h)]


def _for_each_goal(case: GraphCase) -> list[GraphCase]:
    return [replace(case, goals=(goal,)).redrawn(case.edges, case.h) for goal in case.goals]
