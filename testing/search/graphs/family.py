"""The graphs that one search can fairly be given."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ...trials import CaseFault, CaseResult, Diagnosis
from ..family import Family
from ..judge import Answer, judge
from .case import GraphCase, Link, cheapest, sketch
from .cases import graphs, small_graphs
from .mistakes import diagnose
from .simpler import graph_size, simpler_graphs

# Nobody's own table has these names, and no count comes to these costs.
_AGAINST_THE_EDGES = sketch("XU41 UQ37 QV43 VW2 WX3", start="X", goals="V")


@dataclass(frozen=True)
class Graphs(Family[GraphCase]):
    """Each field says what the search can take, or what it was promised."""

    consistent: bool = False
    informed: bool = True
    weighted: bool = True
    fractions: bool = True
    several_goals: bool = False
    numbered: bool = False
    two_way: bool = False

    easy = (
        sketch("XU41 UQ37 QV43", start="X", goals="V"),
        sketch("WQ31 QW31 QX47 XQ47 XU29 UX29", start="W", goals="U"),
        sketch("YW53 WY53 WV61 VW61", start="Y", goals="V"),
        sketch("XQ2 XU41 XY1 UW59 WV43 QZ3", start="X", goals="V"),  # Cheap dead ends.
        sketch("UW97 UQ23 QY29 YX31 WX89", start="U", goals="X"),  # Fewer moves cost more.
    )
    no_way = sketch("XU41 UQ37 VQ43", start="X", goals="V")
    at_goal = sketch("XU41", start="X", goals="X")

    def cases(self, rng: Random) -> Iterator[GraphCase]:
        return graphs(rng, self.consistent)

    def small_cases(self, rng: Random) -> Iterator[GraphCase]:
        return small_graphs(rng, self.consistent)

    def simpler(self, case: GraphCase) -> Iterator[GraphCase]:
        return simpler_graphs(case, self.consistent)

    def size(self, case: GraphCase) -> tuple[float, ...]:
        return graph_size(case)

    def posed(self, case: GraphCase) -> GraphCase:
        edges: list[Link] = [*case.edges]
        h = case.h if self.informed else {}
        if not self.weighted:
            edges = [(source, target, 1) for source, target, _ in edges]
        if not self.fractions and any(n % 1 for n in [*(e[2] for e in edges), *h.values()]):
            edges = [(source, target, 4 * cost) for source, target, cost in edges]
            h = {vertex: 4 * value for vertex, value in h.items()}
        if self.two_way:
            edges = [*cheapest(edges + [(target, source, cost) for source, target, cost in edges])]
        goals = case.goals if self.several_goals else case.goals[:1]
        if (edges, goals) != ([*case.edges], case.goals) or (h != case.h and any(case.h.values())):
            case = replace(case, goals=goals).redrawn(edges, h, not case.inconsistent_edge())
        return case.renamed({v: n for n, v in enumerate(case.states)}) if self.numbered else case

    def is_fair(self, posed: GraphCase, claims: str) -> bool:
        ends = {end for edge in posed.edges for end in edge[:2]}
        if not ends >= {posed.start, *posed.goals}:
            return False  # An edge list could not hold it.
        # To be complete, a search need not end where there is no path and a cycle to follow.
        return claims == "optimal" or posed.optimum is not None or not posed.has_cycle()

    def telling(self) -> Iterator[GraphCase]:
        yield _AGAINST_THE_EDGES

    def settled(self, answers: Mapping[GraphCase, Answer]) -> Self:
        """A search that takes each edge for a road in both directions is given such graphs."""
        two_way = replace(self, two_way=True)
        answer = answers.get(self.posed(_AGAINST_THE_EDGES), Answer())
        return self if judge(two_way.posed(_AGAINST_THE_EDGES), answer).faults else two_way

    def notes(self) -> Iterator[str]:
        if self.consistent:
            yield "Only consistent heuristics were tried."
        if not self.weighted:
            yield "It takes no costs, so every move cost 1."
        if self.two_way:
            yield "It follows edges against their direction, so only undirected graphs were tried."

    def diagnose(
        self,
        case: GraphCase,
        fault: CaseFault,
        seen: Mapping[GraphCase, CaseResult],
        ask: Callable[[GraphCase], Answer | None],
    ) -> Diagnosis:
        return diagnose(case, fault, seen, self.posed, ask)
