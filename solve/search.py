"""Search any problem, and hold every run against its exact model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_MAX_NODES, DEFAULT_MAX_STATES, SearchOptions
from ..puzzles.errors import Interrupted
from ..puzzles.progress import Progress, silent
from ..puzzles.results import Result
from ..subjects.choose import subject_of
from ..subjects.instance import Budget, Details
from ..usercode.heuristic import HeuristicChoice
from .run import Run, Setup, mistaken_for_breadth, named_heuristics, pairings


@dataclass(frozen=True)
class SearchResult(Result):
    """The runs, and the ``optimum`` that the exact model named in ``proof`` gives.

    With a proof, an optimum of None means that no goal can be reached. On a board the optimum is
    the maximum value.
    """

    problem: str
    optimum: float | None
    proof: str | None
    runs: tuple[Run, ...]
    warnings: tuple[str, ...]
    setup: Setup = field(repr=False, compare=False)

    @property
    def published(self) -> float | None:
        """A scenario's own length."""
        return self.setup.instance.published

    @property
    def assumes(self) -> str | None:
        """What the proof takes on trust, if anything."""
        return self.setup.instance.assumption(self.setup.proof)


def search_problem(
    problem: Any,
    *,
    start: Any = None,
    goal: Any = None,
    directed: bool = False,
    index: int | None = None,
    strides: Sequence[int] | None = None,
    board_as: str | None = None,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristics: HeuristicChoice | Iterable[HeuristicChoice] | None = None,
    tie_break: str = "state",
    reopen: bool = True,
    weight: float = 2,
    max_depth: int | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_states: int = DEFAULT_MAX_STATES,
    keep_graphs: bool = True,
    progress: Progress = silent,
    steps: bool = False,
    moves: str | None = None,
    skip: int | None = None,
    columns: str | Sequence[str] | None = None,
    cost: str | None = None,
    capacity: int | None = None,
    wall: int | None = None,
    diagonal: float | None = None,
    goal_test: str = "taken",
) -> SearchResult:
    """Prove the optimum, then run each search. Ctrl-C raises ``Interrupted`` with the runs so far.

    With ``steps``, each run has its ``steps``, and the result prints them.

    >>> import networkx as nx
    >>> roads = nx.Graph()
    >>> roads.add_weighted_edges_from([("S", "A", 1), ("A", "G", 2), ("S", "G", 4)])
    >>> result = search_problem(roads, start="S", goal="G", algorithms=["breadth", "ucs"])
    >>> [(run.path, run.cost, run.verdict) for run in result.runs]
    [(('S', 'G'), 4, 'longer'), (('S', 'A', 'G'), 3, 'optimal')]
    """
    chosen = chosen_algorithms(algorithms)
    budget = Budget(max_states, progress)
    rules = SearchOptions(
        tie_break="state" if tie_break == "board" else tie_break,  # Flip's word for it.
        goal_test=goal_test,
        reopen=reopen,
        weight=weight,
        max_depth=max_depth,
        max_nodes=max_nodes,
    )
    details = Details(
        start=start,
        goal=goal,
        directed=directed,
        index=index,
        strides=strides,
        board_as=board_as,
        moves=moves,
        skip=skip,
        columns=columns,
        cost=cost,
        capacity=capacity,
        wall=wall,
        diagonal=diagonal,
    )
    instance = subject_of(problem, details)
    named = {}
    if heuristics is not None or any(ALGORITHMS[algorithm].informed for algorithm in chosen):
        choices = instance.default_heuristic if heuristics is None else heuristics
        named = named_heuristics(choices, lambda choice: instance.heuristic(choice, budget))
    setup = Setup.proved(instance, rules, budget)
    warnings = [warning for heuristic in named.values() for warning in heuristic.warnings]
    warnings += setup.warnings()
    warnings += mistaken_for_breadth(chosen, heuristics, instance)
    value = None if setup.optimum is None else instance.value_of(setup.optimum)
    optimum = setup.optimum if value is None else value
    method = setup.proof.method if setup.proof else None
    result = SearchResult(instance.summary, optimum, method, (), tuple(warnings), setup)
    try:
        for algorithm, name, heuristic in pairings(chosen, named):
            run = setup.run(algorithm, replace(heuristic, name=name), keep_graphs or steps)
            result = replace(result, runs=(*result.runs, setup.with_steps(run) if steps else run))
    except KeyboardInterrupt:
        raise Interrupted(result.interrupted()) from None
    return result
