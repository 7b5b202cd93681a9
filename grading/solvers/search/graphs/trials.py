"""A search on graphs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from ...trials import CaseFault, CaseResult, Diagnosis
from ..call import HEURISTIC_NAMES
from ..judge import judge
from ..order import INFORMED
from ..trials import SearchTrials
from .case import GraphCase, Link, cheapest, sketch
from .cases import LONG_NAMES, graphs
from .mistakes import diagnose
from .simpler import graph_size, simpler_graphs

# The answer to each is another if an edge may be followed backwards.
_ONE_WAY = (
    sketch("XU41 UQ37 QV43 VW2 WX3", start="X", goals="V"),
    sketch("XU41 UQ37 VQ43", start="X", goals="V"),
)


class GraphTrials(SearchTrials[GraphCase]):
    """Tests a search on graphs with all that its call can express, unless a flag says less."""

    # Nobody's own table has these names, and no count comes to these costs.
    easy = (
        sketch("XU41 UQ37 QV43", start="X", goals="V"),
        sketch("WQ31 QW31 QX47 XQ47 XU29 UX29", start="W", goals="U"),
        sketch("YW53 WY53 WV61 VW61", start="Y", goals="V"),
        sketch("XQ2 XU41 XY1 UW59 WV43 QZ3", start="X", goals="V"),  # Cheap dead ends.
        sketch("UW97 UQ23 QY29 YX31 WX89", start="U", goals="X"),  # Fewer moves cost more.
        *LONG_NAMES,  # A name of one letter would also do for a list of goals.
    )
    no_path = sketch("XU41 VQ43", start="X", goals="V")
    # The way to the goal is the middle of three, and the others are longer, dearer and high in h.
    branching = sketch(
        "XA9 XU2 XM9 UW2 WQ2 QV2 AB9 BC9 CD9 DE9 EF9 FH9 MN9 NO9 OP9 PR9 RT9 TY9",
        start="X",
        goals="V",
        **dict.fromkeys("ABCDEFHMNOPRTY", 1),
    )
    size = staticmethod(graph_size)

    def cases(self, rng: Random) -> Iterator[GraphCase]:
        """The known traps, and then random graphs."""
        return filter(self._is_fair, graphs(rng, self.search.flags.consistent))

    def simpler(self, case: GraphCase) -> Iterator[GraphCase]:
        """Graphs with fewer edges, smaller numbers or earlier names."""
        return filter(self._is_fair, simpler_graphs(case, self.search.flags.consistent))

    def given(self, case: GraphCase) -> GraphCase:
        """The graph without what the call cannot express, or what a flag rules out."""
        call, flags = self.call, self.search.flags
        edges: Sequence[Link] = case.edges
        h = case.h if call.uses & HEURISTIC_NAMES or flags.algorithm in INFORMED else {}
        if call.is_costless:
            edges = [(source, target, 1) for source, target, _ in edges]
        if flags.positive or "matrix" in call.uses:  # There, 0 is no edge.
            edges = [(source, target, cost or 1) for source, target, cost in edges]
        if flags.undirected:
            edges = _both_ways(edges)
        # A table of costs or parents does not say which goal was reached.
        has_one_goal = "goal" in call.uses or call.style == "aima" or self.format.is_in_a_table
        goals = case.goals[:1] if has_one_goal else case.goals
        bare = replace(case, goals=goals, counts_moves=self.counts_moves)
        case = bare.redrawn(edges, h, not case.inconsistent_edge())
        return case.renamed({v: n for n, v in enumerate(case.states)}) if call.numbered else case

    def _is_fair(self, case: GraphCase) -> bool:
        """Whether a search with these claims must answer the case."""
        given = self._cached_given(case)
        if not {end for edge in given.edges for end in edge[:2]} >= {given.start, *given.goals}:
            return False  # An edge list could not hold it.
        if self.search.is_program and case.has_fractions():
            return False
        # To be complete, a search need not end on a cycle if there is no path, or if it is free.
        may_loop = given.optimum is None or not all(edge.cost for edge in given.edges)
        return not (self.search.flags.claims == "complete" and may_loop and given.has_cycle())

    def check_rules(self) -> None:
        """Refuse a search that takes each edge for a road in both directions."""
        if self.search.flags.undirected:
            return
        for case, answer in self.answers_to(*_ONE_WAY).items():
            two_way = case.redrawn(_both_ways(case.edges), {})
            if judge(case, answer).fault("illegal") and judge(two_way, answer).is_right:
                reason = "it follows edges against their direction; if yours have none, try"
                raise self.search.refusal(reason, undirected=True)

    def diagnose(
        self, case: GraphCase, fault: CaseFault, seen: Mapping[GraphCase, CaseResult]
    ) -> Diagnosis:
        """The mistake that further graphs show, or else that its answers do."""
        return diagnose(self, case, fault, seen) or super().diagnose(case, fault, seen)


def _both_ways(edges: Sequence[Link]) -> Sequence[Link]:
    """Each edge and its reverse, at the lesser of their costs."""
    return cheapest([*edges, *((target, source, cost) for source, target, cost in edges)])
