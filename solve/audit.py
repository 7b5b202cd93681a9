"""Audit a heuristic on any problem."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..graph.names import DEFAULT_MAX_STATES
from ..puzzles.progress import Progress, silent
from ..subjects.choose import Details, subject_of
from ..subjects.flip import FlipSubject
from ..subjects.subject import HeuristicChoice
from ..verify.audit.problem import Auditor, ProblemAudit
from ..verify.state_space import StateSpace
from .search import checked_budget


def audit_problem(
    problem: Any,
    heuristic: HeuristicChoice | None = None,
    *,
    start: Any = None,
    goal: Any = None,
    directed: bool = False,
    index: int | None = None,
    strides: Sequence[int] | None = None,
    board_as: str | None = None,
    max_states: int = DEFAULT_MAX_STATES,
    progress: Progress = silent,
) -> ProblemAudit:
    """Try every state that the start reaches, and every move. Past ``max_states``, only refute.

    >>> import networkx as nx
    >>> audit = audit_problem(nx.path_graph(3), {0: 2, 1: 2, 2: 0}, start=0, goal=2)
    >>> audit.admissible, audit.counterexample.state, audit.counterexample.optimum
    (False, '1', 1)
    """
    budget = checked_budget(max_states, progress)
    subject = subject_of(problem, Details(start, goal, directed or None, index, strides, board_as))
    chosen = subject.heuristic(
        subject.default_heuristic if heuristic is None else heuristic, budget
    )
    space = StateSpace(subject.problem, max_states, progress)
    audit = Auditor(subject.problem, subject.show, space).audit(
        chosen.name, chosen.estimate, progress
    )
    warnings = [*chosen.warnings, *subject.doubts()]
    if not space.goals:
        warnings.append("no state that was tried is a goal, so there was nothing to overestimate")
    if not space.complete:
        warnings.append(f"--max-states stopped the audit at {max_states:,}, so it can only refute")
    at_start = chosen.estimate(space.states[0])
    if (
        not chosen.proved_admissible
        and len(space.states) > 1
        and all(chosen.estimate(state) == at_start for state in space.states)
    ):
        warnings.append(
            f"{chosen.name} has the same value on every state; does it read them rightly?"
        )
    size = subject.puzzle.size if isinstance(subject, FlipSubject) else None
    return replace(audit, problem=subject.summary, size=size, warnings=tuple(warnings))
