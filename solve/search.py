"""Search any problem, and hold every run against its exact model."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..graph.algorithms import ALGORITHMS
from ..graph.options import DEFAULT_MAX_STATES
from ..puzzles.errors import Interrupted
from ..puzzles.progress import Progress, silent
from ..puzzles.results import json_fields
from .choices import (
    algorithms_for,
    named_heuristics,
    pairings,
    split_keywords,
    unused_rules,
)
from .instances.choose import instance_of
from .instances.grid import GridInstance
from .instances.instance import Budget
from .run import ResultOfRuns, Run, Setup, limits_met
from .steps import step_rows
from .usercode.heuristic import HeuristicChoice


@dataclass(frozen=True)
class SearchResult(ResultOfRuns):
    """The runs, and the ``optimum`` that the exact model named in ``proof`` gives.

    With a proof, an optimum of None means that no goal can be reached. On a board the optimum is
    the maximum value. The result is false if a limit stopped the proof or a run.
    """

    problem: str
    optimum: float | None
    proof: str | None
    assumes: str | None  # What the proof takes on trust.
    published: float | None  # The optimum that the problem's file states.
    runs: tuple[Run, ...]
    warnings: tuple[str, ...]
    setup: Setup = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """The fields, with each run's path and steps."""
        runs = [
            json_fields(run) | {"path": run.path, "solution": run.solution, "steps": run.steps}
            for run in self.runs
        ]
        return json_fields(self) | {"runs": runs}


def search_problem(
    problem: Any,
    *,
    algorithms: Iterable[str] | None = None,
    heuristics: HeuristicChoice | Iterable[HeuristicChoice] | None = None,
    max_states: int = DEFAULT_MAX_STATES,
    keep_graphs: bool | None = None,
    steps: bool = False,
    progress: Progress = silent,
    **keywords: Any,
) -> SearchResult:
    """Prove the optimum, then run each search. Ctrl-C raises ``Interrupted`` with the runs so far.

    Args:
        problem: A file's name, ``"FILE.py:NAME"``, your own object, a networkx graph, a dict of
            neighbours, a grid of numbers, a ``Board`` or a ``FlipPuzzle``.
        algorithms: Their names, or ``"all"``. The default is DFS, best-first and A*, or without a
            heuristic DFS, breadth-first and uniform-cost.
        heuristics: A name, a function or a mapping, or a list of them. The default is the
            problem's own.
        max_states: Give up a proof that needs more states.
        keep_graphs: Whether to keep each run's tree, which its ``graph``, replays and figures
            need. By default a search is repeated for that when you first ask.
        steps: Give each run its ``steps``, which the result then prints.
        progress: Called with a task's name, the count so far, and the total or None.
        **keywords: The rules of ``SearchOptions``, and the flags that complete the problem:
            ``start`` and ``goal``; a graph's ``directed``, ``undirected``, ``match_case`` and
            ``cost``; a grid's ``wall``, ``moves`` and ``diagonal``; a board's ``strides`` and
            ``capacity``; flip's ``board_as``; the ``index`` in a list of problems; and a file's
            ``skip`` and ``columns``.

    >>> import networkx as nx
    >>> roads = nx.Graph()
    >>> roads.add_weighted_edges_from([("S", "A", 1), ("A", "G", 2), ("S", "G", 4)])
    >>> result = search_problem(roads, start="S", goal="G", algorithms=["breadth", "ucs"])
    >>> [(run.path, run.cost, run.verdict) for run in result.runs]
    [(('S', 'G'), 4, 'longer'), (('S', 'A', 'G'), 3, 'optimal')]
    """
    budget = Budget(max_states, progress)
    rules, details = split_keywords(keywords)
    instance = instance_of(problem, details)
    chosen = algorithms_for(instance, algorithms, heuristics)
    named = {}
    if heuristics is not None or any(ALGORITHMS[algorithm].informed for algorithm in chosen):
        choices = instance.default_heuristic if heuristics is None else heuristics
        named = named_heuristics(choices, partial(instance.heuristic, budget=budget))
    # A grid's tuned loop gives way to the plain search when someone asks for the tree.
    setup = Setup.proved(instance, rules, budget, tuned=isinstance(instance, GridInstance))
    warnings = [*instance.warnings, setup.warning, *unused_rules(rules, chosen)]
    for heuristic in named.values():
        warnings += heuristic.warnings
    optimum = setup.optimum
    if optimum is not None and instance.measure == "value":
        optimum = instance.value_of(optimum)
    runs: list[Run] = []

    def so_far() -> SearchResult:
        """The result of the runs that are finished."""
        return SearchResult(
            problem=instance.summary,
            optimum=optimum,
            proof=setup.method,
            assumes=setup.proof.assumes if setup.proof else None,
            published=instance.published,
            runs=tuple(runs),
            warnings=(*filter(None, warnings), *limits_met(runs)),
            setup=setup,
        )

    try:
        for algorithm, name, heuristic in pairings(chosen, named):
            run = setup.run(algorithm, replace(heuristic, name=str(name)), steps or keep_graphs)
            if steps:
                run = replace(run, get_steps=partial(step_rows, run, setup))
            runs.append(run)
    except KeyboardInterrupt:
        raise Interrupted(so_far().interrupted()) from None
    return so_far()
