"""One search of a problem: run it, replay its path, and have it judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter
from typing import Any

import networkx as nx

from ..graph.algorithms import ALGORITHMS, Outcome, Search, search
from ..graph.collector import collector_paused
from ..graph.options import Rules
from ..puzzles.errors import ContradictionError, InputError
from ..subjects.subject import Budget, Heuristic, Subject
from ..subjects.user import one_line
from ..usercode.checked import CheckedProblem
from ..verify.paths import Path, Proof, prove_by_dijkstra, replay
from ..verify.verdicts import (
    Claim,
    Verdict,
    agreeing,
    breaks_its_bound,
    verdict,
    why_longer,
)


@dataclass(frozen=True)
class SearchRun:
    """One search. ``path`` holds its states as text, and ``states`` the states themselves.

    ``solution`` names its moves, and ``why`` says how A* came to miss the optimum, or what stopped
    the search before ``max_nodes``.
    """

    algorithm: str
    heuristic: str | None
    outcome: Outcome
    verdict: Verdict
    cost: float | None
    value: int | None
    moves: int | None
    searched: int
    reopened: int
    seconds: float
    why: str | None
    path: tuple[str, ...] | None = field(repr=False)
    solution: tuple[str, ...] | None = field(repr=False)
    states: tuple[Any, ...] | None = field(repr=False)
    _search: Search | None = field(repr=False, compare=False)

    @cached_property
    def graph(self) -> nx.DiGraph[Any] | None:
        """The searched states, each with an edge from its parent; None if it was not kept."""
        return None if self._search is None else self._search.tree.labelled_graph()


@collector_paused()  # Also while the path is judged: most trees are freed without ever a scan.
def run_one(
    subject: Subject,
    algorithm: str,
    heuristic: Heuristic,
    rules: Rules,
    proof: Proof | None,
    budget: Budget,
    keep_graph: bool,
) -> SearchRun:
    def tick(searched: int) -> None:
        budget.progress(ALGORITHMS[algorithm].title, searched, None)

    started = perf_counter()
    try:
        found = search(subject.problem, algorithm, heuristic.estimate, rules, tick)
    except MemoryError:
        raise InputError(
            f"{ALGORITHMS[algorithm].title} ran out of memory; lower --max-nodes"
        ) from None
    except TypeError as error:
        if isinstance(subject.problem, CheckedProblem) and subject.problem.tie_key:
            raise InputError(f"tie_key gave keys that cannot be compared: {error}") from None
        raise
    seconds = perf_counter() - started
    try:
        path = _replayed(subject, found)
        claim = Claim(found, path, rules, heuristic.estimate, heuristic.proved_admissible)
        judged = verdict(claim, proof)
        why = _why(subject, claim, proof, budget) if proof and judged == "longer" else None
    except ContradictionError as error:
        if not isinstance(subject.problem, CheckedProblem):
            raise
        suspect = "the problem's methods give the same answer each time"
        if proof and proof.method == "own":
            suspect = f"optimum() is right, and that {suspect}"
        raise InputError(f"{error}. Check that {suspect}") from None
    return SearchRun(
        algorithm=algorithm,
        heuristic=heuristic.name if ALGORITHMS[algorithm].informed else None,
        outcome=found.outcome,
        verdict=judged,
        cost=None if path is None else path.cost,
        value=None if path is None else subject.value_of(path.cost),
        moves=None if path is None else len(path.moves),
        searched=len(found.tree.searched),
        reopened=len(found.tree.searched) - len(found.tree.graph),
        seconds=seconds,
        why=why or found.stopped_by,
        path=None if path is None else tuple(map(subject.show, path.states)),
        solution=None if path is None else tuple(map(str, path.moves)),
        states=None if path is None else tuple(path.states),
        _search=found if keep_graph else None,
    )


def _replayed(subject: Subject, found: Search) -> Path | None:
    if found.path is None:
        return None
    nodes = found.tree.last_nodes()
    return replay(subject.problem, found.path, [nodes[state].cost for state in found.path[1:]])


def _why(subject: Subject, claim: Claim, proof: Proof, budget: Budget) -> str | None:
    if not (claim.algorithm.informed and claim.algorithm.guarantee):
        return None
    with_path = proof
    if proof.path is None:  # A user's optimum() gives only a number.
        second = prove_by_dijkstra(subject.problem, budget.max_states, budget.progress)
        if second is None:
            return None
        with_path = agreeing(proof, second)
    assert with_path.path is not None
    why = why_longer(claim, with_path.path, lambda state: one_line(subject.show(state)))
    if why is None and breaks_its_bound(claim, proof):
        name = ALGORITHMS[claim.search.algorithm].title
        if any(claim.h(node.state) != node.h for node in claim.search.tree.opened):
            return "The heuristic does not give the same value each time for the same state."
        raise ContradictionError(f"{name} missed an optimal path on which h never overestimates")
    return why
