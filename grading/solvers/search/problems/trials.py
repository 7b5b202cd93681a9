"""A search of graphs, on the user's own problems too."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from .....graph.costs import below
from .....puzzles.errors import flag
from ...trials import CaseFault, CaseResult, Diagnosis
from ...worker import CannotTest
from ..call import HEURISTIC_NAMES
from ..graphs.case import GraphCase
from ..graphs.simpler import graph_size
from ..graphs.trials import GraphTrials
from ..trials import SearchTrials

_NEED_NO_LIST = {"start", "problem", "estimate"}


class ProblemTrials(GraphTrials):
    """A ``ProblemCase`` is too large to be a graph. It is judged, but not shrunk."""

    def given(self, case: Any) -> Any:
        """The case as this search gets it. Its graph is listed only if the call needs that."""
        if isinstance(case, GraphCase):
            return super().given(case)
        is_listed = self.call.numbered or not self.call.uses <= _NEED_NO_LIST
        given = replace(
            case, counts_moves=self.counts_moves, is_listed=is_listed, numbered=self.call.numbered
        )
        if "goal" in self.call.uses and len(given.goals) > 1:
            raise CannotTest(f"it takes one goal, and the problem has {len(given.goals):,}")
        return given

    def attempt(self, case: Any) -> CaseResult:
        """Judge the search, unless the heuristic could be to blame for a longer path."""
        if self.search.is_program and isinstance(case, GraphCase) and case.has_fractions():
            raise CannotTest("a program gets whole numbers, and this graph or its h has fractions")
        if not isinstance(case, GraphCase) and self.call.uses & HEURISTIC_NAMES and case.best:
            h = [*map(case.h, case.best.states)]
            drops = (before - after for before, after in pairwise(h))
            if any(map(below, case.best.costs, drops)) or h[-1]:
                advice = flag("heuristic", "zero")
                raise CannotTest(f"h is not consistent along an optimal path; give {advice}")
        return super().attempt(case)

    def size(self, case: Any) -> tuple[float, ...]:
        """A whole problem is larger than any graph."""
        return graph_size(case) if isinstance(case, GraphCase) else (math.inf,)

    def simpler(self, case: Any) -> Iterator[GraphCase]:
        """Only a graph has simpler ones."""
        return super().simpler(case) if isinstance(case, GraphCase) else iter(())

    def diagnose(self, case: Any, fault: CaseFault, seen: Mapping[Any, CaseResult]) -> Diagnosis:
        """Further graphs are tried only to explain a failure on a graph."""
        kind = GraphTrials if isinstance(case, GraphCase) else SearchTrials
        return kind.diagnose(self, case, fault, seen)
