"""Hold a search function's paths against networkx's Dijkstra."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

from ..functions import Function
from ..trials import CaseFault, CaseResult, Diagnosis, Exhibit, Trials, relative_gap, text_of
from ..worker import NoAnswer, Worker
from .calling import SearchAnswer, load_search
from .cases import graphs, small_graphs
from .graph import START, GraphCase
from .mistakes import Probes
from .simpler import graph_size, simpler_graphs

_MOST_STATES_SHOWN = 30
_CYCLE_ADVICE = (
    "This graph has a cycle. Skip a state that was already reached as cheaply, and never make "
    "a state the parent of its own ancestor."
)
_NO_PATH_ADVICE = (
    "This graph has no cycle and no path, so the open list runs empty. Return None then. If it "
    "is a queue.PriorityQueue, ask its empty(): the queue itself is always true, and get() waits."
)
_ONLY_CONSISTENT = "Only consistent heuristics were tried."


class SearchTrials(Trials[GraphCase]):
    """Tests a function that searches a problem."""

    default_cases, default_timeout, least_timeout = 1000, 2, 0.05
    size = staticmethod(graph_size)

    def __init__(
        self, subject: Function | str, style: str | None, claims: str, consistent: bool
    ) -> None:
        self._claims, self._consistent = claims, consistent
        self.worker = Worker(partial(load_search, subject, style))

    def cases(self, rng: Random) -> Iterator[GraphCase]:
        """The known traps, and then random graphs."""
        return filter(self._is_fair, graphs(rng, self._consistent))

    def small_cases(self, rng: Random) -> Iterator[GraphCase]:
        """Random graphs of at most five edges."""
        return filter(self._is_fair, small_graphs(rng, self._consistent))

    def simpler(self, case: GraphCase) -> Iterator[GraphCase]:
        """Graphs with fewer edges or smaller numbers."""
        return filter(self._is_fair, simpler_graphs(case, self._consistent))

    def _is_fair(self, case: GraphCase) -> bool:
        """Whether the case can be saved, and a search with these claims must answer it."""
        if not (case.network.degree(START) and case.network.degree(case.goal)):
            return False  # An edge list could not hold it.
        # To be complete, a search need not end where there is no path and a cycle to follow.
        return self._claims == "optimal" or case.optimum is not None or not case.has_cycle()

    def attempt(self, case: GraphCase, seconds: float) -> CaseResult:
        """Hold the search's path against the graph, and the optimum if it claims that."""
        answer: SearchAnswer = self.worker.call(case, seconds)
        remarks = answer.remarks + (_ONLY_CONSISTENT,) * self._consistent
        if fault := _rule_broken(case, answer):
            return CaseResult((fault,), remarks=remarks)
        if answer.path is None or case.optimum is None:
            return CaseResult(remarks=remarks)
        cost, faults = case.cost(answer.path), []
        if cost > case.optimum and self._claims == "optimal":
            message = f"expected a path of cost {case.optimum:g}, found one of cost {cost:g}"
            faults.append(CaseFault("not-optimal", message, cost, tuple(answer.path)))
        gap = relative_gap(cost - case.optimum, case.optimum)
        return CaseResult(tuple(faults), cost, gap, remarks)

    def diagnose(
        self,
        case: GraphCase,
        fault: CaseFault,
        seen: Mapping[GraphCase, CaseResult],
        seconds: float,
    ) -> Diagnosis:
        """Explain a hang by the graph's shape, and a dearer path by the probes."""
        if (fault.code == "timeout" or "RecursionError" in fault.message) and case.has_cycle():
            return Diagnosis(None, _CYCLE_ADVICE)
        if fault.code == "timeout" and case.optimum is None:
            return Diagnosis(None, _NO_PATH_ADVICE)
        if fault.code != "not-optimal":
            return Diagnosis()
        diagnosis = Probes(partial(self._legal_answer, seconds=seconds)).diagnose(case)
        if diagnosis.cause == "no-reopening" and any(
            result.faults and not other.inconsistent_edge() for other, result in seen.items()
        ):
            more = "It also fails with consistent heuristics, so there is a second mistake."
            return Diagnosis(diagnosis.cause, f"{diagnosis.advice} {more}")
        return diagnosis

    def _legal_answer(self, case: GraphCase, seconds: float) -> SearchAnswer | None:
        """The search's answer to a probe, if it is a path from the start to the goal."""
        try:
            answer: SearchAnswer = self.worker.call(case, seconds)
        except NoAnswer:
            return None
        return None if answer.path is None or _path_fault(case, answer.path) else answer

    def exhibit(self, case: GraphCase, fault: CaseFault) -> Exhibit:
        """The graph with both paths, and its edges and h as CSV."""
        edges = [list(edge) for edge in case.edges]
        data = {"edges": edges, "h": dict(case.h), "start": START, "goal": case.goal}
        files = {
            ".csv": text_of(["from,to,cost", *(",".join(map(str, edge)) for edge in edges)]),
            "-h.csv": text_of(["vertex,h", *(f"{vertex},{h}" for vertex, h in case.estimates)]),
        }
        optimum = None if case.optimum is None else case.cost(case.optimal_path() or ())
        return Exhibit(data, optimum, list(_drawing(case, fault)), files)

    def replay(self, case: GraphCase, files: Sequence[Path]) -> list[str]:
        """The saved graph is for ``boardproof search``, which shows the steps of A*."""
        edges, estimates = map(str, files)
        ends = ["--directed", "--start", START, "--goal", case.goal]
        return ["search", edges, *ends, "--heuristic", estimates, "--algorithm", "astar", "--steps"]


def _rule_broken(case: GraphCase, answer: SearchAnswer) -> CaseFault | None:
    """What is wrong with an answer even if it claims no optimum."""
    path, claimed = answer.path, answer.claimed_cost
    if path is None:
        if case.optimum is None:
            return None
        message = f"expected a path of cost {case.optimum:g}, found the answer that there is none"
        return CaseFault("false-no-solution", message, steps=())
    if problem := _path_fault(case, path):
        return CaseFault("illegal", problem, steps=tuple(path))
    if claimed is not None and not math.isclose(claimed, case.cost(path)):
        message = (
            f"it says that its path costs {claimed}, but the moves add up to {case.cost(path)}"
        )
        return CaseFault(
            "wrong-value", message, claimed if math.isfinite(claimed) else None, (*path,)
        )
    return None


def _path_fault(case: GraphCase, path: Sequence[str]) -> str | None:
    """Why this is no path from the start to the goal, or None if it is one."""
    if path[0] != START:
        hint = "; it is in reverse order" if path[-1] == START else ""
        return f"expected a path that begins with the start, {START}, found {path[0]} first{hint}"
    for source, target in pairwise(path):
        if not case.network.has_edge(source, target):
            return f"its path goes from {source} to {target}, and there is no such move"
    if path[-1] != case.goal:
        if case.optimum is None:
            return f"expected None, as no path reaches the goal, found a path to {path[-1]}"
        return f"expected a path that ends with the goal, {case.goal}, found {path[-1]} last"
    return None


def _drawing(case: GraphCase, fault: CaseFault) -> Iterator[str]:
    """Each vertex with its h and its moves, and then the two paths."""
    labels = {vertex: f"{vertex} (h {h})" for vertex, h in case.estimates}
    width = max(map(len, labels.values()))
    for vertex, label in labels.items():
        moves = [f"--{cost}--> {target}" for source, target, cost in case.edges if source == vertex]
        roles = ["the start"] * (vertex == START) + ["the goal"] * (vertex == case.goal)
        yield f"{label:<{width}}  " + "   ".join(moves + [f"[{role}]" for role in roles])
    if edge := case.inconsistent_edge():
        yield f"h is admissible, but not consistent from {edge.source} to {edge.target}"
    yield ""
    if fault.steps is not None:
        yield f"yours:    {_route(case, fault.steps)}"
    yield f"optimal:  {_route(case, case.optimal_path())}"


def _route(case: GraphCase, path: Sequence[str] | None) -> str:
    """A path in words, with its cost if it is legal."""
    if not path:
        return "no path"
    states = " ".join(path[:_MOST_STATES_SHOWN]) + " ..." * (len(path) > _MOST_STATES_SHOWN)
    return states if _path_fault(case, path) else f"{states}, cost {case.cost(path)}"
