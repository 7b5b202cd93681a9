"""Name a search's mistake by how it does on graphs that tell the mistakes apart.

No probe has a tie that matters, and each is run under two namings and in two orders of its
edges. A mistake is named only if all four runs show it, so tie-breaking cannot cause a diagnosis.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ...trials import CaseFault, CaseResult, Diagnosis, faults_with
from ..order import WRONG_ORDER
from ..trials import NOT_A_QUEUE, SearchTrials
from .case import GraphCase, cheapest, sketch
from .cases import FREE_MOVES, LONG_NAMES, PARALLEL_MOVES, SEVERAL_GOALS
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
# What a search may order its open list by in place of g + h: the probes that it then misses, and
# those that it still solves.
_WRONG_KEYS = {
    "ignores-g": ([_LOW_H_IS_DEAR], []),
    "ignores-costs": ([_FEW_MOVES_ARE_DEAR, _FEW_MOVES_AMONG_MANY], []),
    "last-step-only": ([_SMALL_STEPS_ARE_DEAR], [_FEW_MOVES_ARE_DEAR]),
    "overweights-h": ([_HIGH_H_IS_CHEAP], [_SAME_WITHOUT_H]),
}

# In these, a state is met twice.
_GOAL_DEARER_FIRST = sketch("SG9 SA1 AG1")
_GOAL_DEARER_SECOND = sketch("SA1 AG4 SB2 BG9")
_OPEN_STATE_IMPROVES = sketch("SB9 SA1 AB1 BG1")
_OPEN_STATE_OVERTAKES = sketch("SB9 SA1 AB1 BG1 SG6")
_CLOSED_STATE_IMPROVES = sketch("SA1 SB4 AB1 BG5 SG8", A=5)

_ADVICE = {
    "ignores-g": "It goes wherever h is smallest, whatever the way there cost. Order the open "
    "list by g + h. If it is meant to be greedy, test it with --algorithm greedy.",
    "ignores-costs": "It prefers fewer moves to cheaper ones. Add each move's cost to g, and "
    "order the open list by g + h. If it is meant to be breadth-first, use --algorithm breadth.",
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
    "as by set(start), list(start) or state in goal, or that is compared with is.",
    "parallel-moves": "It is right when only the cheapest of the moves between two states is left. "
    "Look for a table that has one cost for each neighbour, and keep the least in it.",
    "free-moves": "It is right when every move costs more than 0. Look for a cost or a g that is "
    "tested as true or false. If your graphs have no such moves, test with --positive.",
    "several-goals": "It is right for each goal alone. Stop at the first goal that is taken from "
    "the open list, whichever that is.",
}
_CYCLE = (
    "This graph has a cycle. Skip a state that was already reached as cheaply, never make a state "
    "the parent of its own ancestor, and stop when the open list runs empty."
)
_RUNS_EMPTY = (
    "This graph has no cycle and no path, so the open list runs empty. Return None then. If it "
    "is a queue.PriorityQueue, ask its empty(): the queue itself is always true, and get() waits."
)
_OUT_OF_ORDER = (
    "See that the open list gives up its cheapest entry first. A heap needs heappush in place of "
    "append, and heapify after remove. A queue.PriorityQueue needs put((f, state))."
)
_PATH_BUILDING = (
    "Its order is right, so see how it builds its path. Keep the parent of the best way to each "
    "state, and follow those back from the goal."
)
_FROM_BOTH_ENDS = (
    "If it searches from both ends, the first contact need not be on the best path: keep the best "
    "meeting, and go on until the two open lists can give no better one."
)
_GOAL_BEFORE_BOUND = Diagnosis(
    "early-goal-test",
    "It accepts a goal whose f is above the bound. Compare f with the bound first, and only then "
    "test for the goal.",
)
_BOUND = (
    "See that a pass cuts off each path whose g + h is above the bound, that the next bound is the "
    "least of those, and that only the states on the current path are skipped."
)


def diagnose(
    trials: SearchTrials[GraphCase],
    case: GraphCase,
    fault: CaseFault,
    seen: Mapping[GraphCase, CaseResult],
) -> Diagnosis | None:
    """Explain a hang by the graph's shape, and the rest by probes. None if those cannot."""
    given, probes = trials.given(case), _Probes(trials, fault.code == WRONG_ORDER)
    hangs = fault.code == "timeout"
    if (hangs or "RecursionError" in fault.message) and given.has_cycle():
        return Diagnosis(None, _CYCLE)
    if hangs:
        return Diagnosis(None, _RUNS_EMPTY if given.optimum is None else None)
    if cause := probes.needless_feature(case):
        return Diagnosis(cause, _ADVICE[cause])
    if fault.code != "not-optimal":
        return None
    if trials.algorithm == "idastar":  # The probes, and their advice, are about an open list.
        return probes.wrong_bound()
    if not trials.counts_moves and (cause := probes.wrong_rule(case)):
        return Diagnosis(cause, _ADVICE[cause])
    if (by_order := trials.why_wrong_order(seen)).cause:
        return by_order
    if trials.order_judge and not faults_with(WRONG_ORDER, seen):
        return Diagnosis(None, _PATH_BUILDING)
    advice = NOT_A_QUEUE.advice if trials.counts_moves else _OUT_OF_ORDER
    return Diagnosis(None, advice if trials.shows_order else f"{advice} {_FROM_BOTH_ENDS}")


class _Probes:
    """Runs a search on telling graphs, until it hangs on one."""

    def __init__(self, trials: SearchTrials[GraphCase], order_counts: bool) -> None:
        self._trials, self._hangs = trials, trials.solver.hangs
        self._ignored = None if order_counts else WRONG_ORDER
        self._run = cache(trials.run)

    def needless_feature(self, case: GraphCase) -> str | None:
        """The feature without which it solves this case, and whose plainest cases it fails."""
        edges, h, given = case.edges, case.h, self._trials.given
        each_goal = [replace(case, goals=(goal,)).redrawn(edges, h) for goal in case.goals]
        dearer = [edge._replace(cost=edge.cost or 1) for edge in edges]
        for cause, without, probes in (
            ("long-names", [lettered(case)], LONG_NAMES),
            ("parallel-moves", [case.redrawn(cheapest(edges), h)], PARALLEL_MOVES),
            ("several-goals", each_goal, SEVERAL_GOALS),
            ("free-moves", [case.redrawn(dearer, h)], FREE_MOVES),
        ):
            is_cured = all(given(one) != given(case) and self._solves(one) for one in without)
            if is_cured and not all(self._result(probe).is_right for probe in probes):
                return cause
        return None

    def wrong_rule(self, case: GraphCase) -> str | None:
        """Why the search returned a dearer path on this case."""
        if all(self._solves(missed[0]) for missed, _ in _WRONG_KEYS.values()):
            return self._wrong_update(case)
        for cause, (missed, solved) in _WRONG_KEYS.items():
            if all(map(self._misses, missed)) and all(
                map(self._solves, [_LOW_H_IS_CHEAP, *solved])
            ):
                return cause
        return None

    def wrong_bound(self) -> Diagnosis:
        """Why IDA* returned a dearer path."""
        takes_any_goal = self._misses(_GOAL_DEARER_FIRST)
        if takes_any_goal and self._solves(_FEW_MOVES_ARE_DEAR):
            return _GOAL_BEFORE_BOUND
        return Diagnosis(None, _BOUND)

    def _wrong_update(self, case: GraphCase) -> str | None:
        """What it does wrong on meeting a state again, if the probes show that."""
        # Both of the first two mistakes keep the first path to the goal. One stops there, and
        # the other goes on to see the cheaper path, and also mishandles other states.
        if self._misses(_GOAL_DEARER_FIRST) and (
            self._stops_at_once() or self._solves(_OPEN_STATE_IMPROVES)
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
        return all(self._result(variant).is_right for variant in _variants(probe))

    def _misses(self, probe: GraphCase) -> bool:
        """Whether it finds a legal but dearer path in every variant."""
        return all(self._result(variant).fault("not-optimal") for variant in _variants(probe))

    def _stops_at_once(self) -> bool:
        """Whether it is seen to answer after expanding only the start."""
        return len(self._trials.reply(_GOAL_DEARER_FIRST).order) == 1

    def _result(self, probe: GraphCase) -> CaseResult:
        """What it does on a probe."""
        if self._trials.solver.hangs > self._hangs:
            return CaseResult(unjudged="it hung before")
        result = self._run(probe)
        return replace(result, faults=tuple(f for f in result.faults if f.code != self._ignored))


def _variants(probe: GraphCase) -> list[GraphCase]:
    """The second naming puts A after the other vertices, and after the goal."""
    namings = [probe, probe.renamed({"A": "Z", "Z": "A"})]
    return namings + [replace(named, edges=named.edges[::-1]) for named in namings]
