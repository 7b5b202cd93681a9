"""Search any problem, and hold every run against its exact model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_MAX_NODES, DEFAULT_MAX_STATES, Rules
from ..puzzles.errors import InputError, Interrupted, require_count
from ..puzzles.progress import Progress, silent
from ..subjects.choose import Details, subject_of
from ..subjects.subject import ZERO, Budget, Heuristic, HeuristicChoice, Subject
from ..verify.arguments import require_progress
from ..verify.paths import Proof
from .search_run import SearchRun, run_one


@dataclass(frozen=True)
class SearchResult:
    """The runs, and the ``optimum`` that the exact model named in ``proof`` gives.

    With a proof, an optimum of None means that no goal can be reached. On a board the optimum is
    the maximum value.
    """

    problem: str
    optimum: float | None
    proof: str | None
    runs: tuple[SearchRun, ...]
    warnings: tuple[str, ...]
    _subject: Subject = field(repr=False, compare=False)
    _proof: Proof | None = field(repr=False, compare=False)
    _rules: Rules = field(repr=False, compare=False)
    _budget: Budget = field(repr=False, compare=False)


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
) -> SearchResult:
    """Prove the optimum, then run each search. Ctrl-C raises ``Interrupted`` with the runs so far.

    >>> import networkx as nx
    >>> roads = nx.Graph()
    >>> roads.add_weighted_edges_from([("S", "A", 1), ("A", "G", 2), ("S", "G", 4)])
    >>> result = search_problem(roads, start="S", goal="G", algorithms=["breadth", "ucs"])
    >>> [(run.path, run.cost, run.verdict) for run in result.runs]
    [(('S', 'G'), 4, 'longer'), (('S', 'A', 'G'), 3, 'optimal')]
    """
    chosen = chosen_algorithms(algorithms)
    budget = checked_budget(max_states, progress)
    rules = Rules(
        tie_break=tie_break,
        reopen=reopen,
        revisit=reopen,
        weight=weight,
        max_depth=max_depth,
        max_nodes=max_nodes,
    )
    subject = subject_of(problem, Details(start, goal, directed or None, index, strides, board_as))
    rules = subject.limited(rules)
    informed = heuristics is not None or any(ALGORITHMS[algorithm].informed for algorithm in chosen)
    estimates = _heuristics(subject, heuristics, budget) if informed else []
    warnings = [warning for heuristic in estimates for warning in heuristic.warnings]
    proof = subject.prove(budget)
    warnings += subject.doubts(proof)
    if heuristics is None and "bfs" in chosen and subject.default_heuristic == "zero":
        warnings.append("bfs is best-first, and has no heuristic; breadth-first is called breadth")
    if proof is None:
        warnings.append(f"no run is checked, as {subject.why_unproved(budget)}")
    optimum = None if proof is None else proof.cost
    if optimum is not None and (value := subject.value_of(optimum)) is not None:
        optimum = value
    method = None if proof is None else proof.method
    result = SearchResult(
        subject.summary, optimum, method, (), tuple(warnings), subject, proof, rules, budget
    )
    try:
        for algorithm in chosen:
            for heuristic in estimates if ALGORITHMS[algorithm].informed else [ZERO]:
                run = run_one(subject, algorithm, heuristic, rules, proof, budget, keep_graphs)
                result = replace(result, runs=(*result.runs, run))
    except KeyboardInterrupt:
        raise Interrupted(result) from None
    return result


def checked_budget(max_states: int, progress: Progress) -> Budget:
    require_count("max-states", max_states)
    require_progress(progress)
    return Budget(max_states, progress)


def _heuristics(subject: Subject, choices: Any, budget: Budget) -> list[Heuristic]:
    """Each once, and under a name of its own: two lambdas must not look like one."""
    choices = subject.default_heuristic if choices is None else choices
    single = callable(choices) or isinstance(choices, str | Mapping | os.PathLike)
    given = _one_or_many("heuristic", choices, single)
    found: list[Heuristic] = []
    for at, choice in enumerate(given):
        if choice not in given[:at]:
            heuristic = subject.heuristic(choice, budget)
            taken = any(other.name == heuristic.name for other in found)
            found.append(replace(heuristic, name=heuristic.name + f" {at + 1}" * taken))
    return found


def _one_or_many(what: str, given: Any, single: bool) -> list[Any]:
    several = [given] if single or not isinstance(given, Iterable) else list(given)
    if not several:
        raise InputError(f"{what}: expected at least one, found none")
    return several
