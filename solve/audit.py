"""Prove or refute that a heuristic is admissible, consistent and zero at the goal.

The subject fits the heuristic to its states. Then a source of states tries it: the listed states
of any problem, all flip boards of a size, or a sample of them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..graph.options import DEFAULT_MAX_STATES
from ..puzzles.errors import require_count
from ..puzzles.flip import MAX_SIZE, FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..subjects.choose import subject_of
from ..subjects.subject import Budget, Details
from ..usercode.heuristic import HeuristicChoice
from ..verify.arguments import require_seed
from ..verify.audit.boards import Audit
from ..verify.audit.exhaustive import EXHAUSTIVE_UP_TO, audit_all_boards
from ..verify.audit.problem import Auditor
from ..verify.audit.result import ProblemAudit
from ..verify.audit.sampled import audit_samples
from ..verify.state_space import StateSpace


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
    skip: int | None = None,
    columns: str | Sequence[str] | None = None,
    cost: str | None = None,
    capacity: int | None = None,
    wall: int | None = None,
    diagonal: float | None = None,
    moves: str | None = None,
) -> ProblemAudit:
    """Try every state that the start reaches, or all of a graph's vertices, and every move.

    Past ``max_states`` the audit can only refute.

    >>> import networkx as nx
    >>> audit = audit_problem(nx.path_graph(3), {0: 2, 1: 2, 2: 0}, start=0, goal=2)
    >>> audit.admissible, audit.counterexample.state, audit.counterexample.optimum
    (False, '1', 1)
    """
    budget = Budget(max_states, progress)
    details = Details(
        start=start,
        goal=goal,
        directed=directed,
        index=index,
        strides=strides,
        board_as=board_as,
        skip=skip,
        columns=columns,
        cost=cost,
        capacity=capacity,
        wall=wall,
        diagonal=diagonal,
        moves=moves,
    )
    subject = subject_of(problem, details)
    chosen = subject.heuristic(
        subject.default_heuristic if heuristic is None else heuristic, budget
    )
    space = StateSpace(subject.problem, max_states, progress, subject.known_states())
    audit = Auditor(subject.problem, subject.show, space).audit(chosen, progress)
    warnings = (*chosen.warnings, *subject.doubts(), *audit.warnings)
    return replace(audit, problem=subject.summary, size=subject.size, warnings=warnings)


def audit_heuristic(
    heuristic: HeuristicChoice,
    size: int,
    *,
    samples: int = 500,
    seed: int = 0,
    progress: Progress = silent,
    board_as: str = "rows",
) -> Audit:
    """Try every solvable flip board up to 5 x 5, and hunt for counterexamples above that.

    ``board_as`` is the form in which your own function gets a board.

    >>> audit = audit_heuristic("ones", 3)
    >>> audit.admissible, audit.overestimates, audit.counterexample.presses
    (False, 232, ('C3',))
    """
    require_count("size", size, 1, MAX_SIZE)
    require_count("samples", samples)
    require_seed(seed)
    budget = Budget(DEFAULT_MAX_STATES, progress)
    any_puzzle = FlipPuzzle(size, 1, 1, "1" * size**2)  # All solvable boards reach each other.
    chosen = subject_of(any_puzzle, Details(board_as=board_as)).heuristic(heuristic, budget)
    assert chosen.tuned is not None
    if size <= EXHAUSTIVE_UP_TO:
        audit = audit_all_boards(chosen.name, chosen.tuned, progress)
    else:
        audit = audit_samples(chosen.name, chosen.tuned, samples, seed, progress)
    return replace(audit, warnings=chosen.warnings)
