"""Prove or refute that a heuristic is admissible, consistent and zero at the goal.

It is tried on the listed states of any problem, or on all flip boards or sliding-puzzle states of
a size. Where those are too many, a CP-SAT model of the function stands for them all, and failing
that a sample is tried.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...graph.options import DEFAULT_MAX_STATES
from ...puzzles.arguments import require_progress, require_seed
from ...puzzles.errors import HeuristicError, require_choice, require_count
from ...puzzles.flip import MAX_SIZE
from ...puzzles.progress import Progress, silent
from ...puzzles.tiles import SlidingPuzzle
from ..instances.choose import instance_of
from ..instances.instance import Budget, Details
from ..proofs.state_space import StateSpace
from ..usercode.flip_heuristics import board_heuristic, load_flip_heuristic
from ..usercode.forms import function_heuristic
from ..usercode.heuristic import (
    Heuristic,
    HeuristicChoice,
    UserHeuristic,
    load_heuristic,
    reads_its_state,
)
from ..usercode.memory import Memory
from ..usercode.parameters import Function
from .exhaustive import EXHAUSTIVE_UP_TO, audit_all_boards
from .problem import audit_listed_states
from .puzzles import Flip, Puzzle, Sliding
from .result import Audit
from .sample import Sample
from .stages import Stages


def audit_problem(
    problem: Any,
    heuristic: HeuristicChoice | None = None,
    *,
    max_states: int = DEFAULT_MAX_STATES,
    progress: Progress = silent,
    **details: Any,
) -> Audit:
    """Try a heuristic on every state that the start reaches, or all of a graph's vertices.

    ``problem`` is any that ``search_problem`` takes, and ``details`` are the arguments that
    complete it there, such as ``start``, ``goal`` and ``board_as``. ``heuristic`` is a function, a
    table or a name, and by default the problem's own. Past ``max_states`` states the audit can
    only refute. ``progress`` is told how far the work has come.

    >>> import networkx as nx
    >>> audit = audit_problem(nx.path_graph(3), {0: 2, 1: 2, 2: 0}, start=0, goal=2)
    >>> audit.admissible, audit.counterexample.state, audit.counterexample.optimum
    (False, '1', 1)
    """
    budget = Budget(max_states, progress)
    instance = instance_of(problem, Details(**details))
    choice = instance.default_heuristic if heuristic is None else heuristic
    if callable(choice) or (isinstance(choice, str) and not os.path.lexists(choice)):
        choice = load_heuristic(choice, instance.module)
    memory = Memory(choice)
    chosen = instance.heuristic(choice, budget)
    memory.restore()  # It may have been tried on a few states.
    space = StateSpace(instance.problem, max_states, progress, instance.known_states())
    memory = Memory(choice, getattr(instance.problem, "theirs", None))
    try:
        audit = audit_listed_states(instance, space, chosen, memory, progress)
        may_misread = (choice == "own" or _function_of(choice)) and not details.get("board_as")
        is_constant = audit.is_constant and audit.states > 1
        if audit and is_constant and may_misread and reads_its_state(chosen.estimate):
            return replace(
                audit,
                unproved="it gave the same value on every state, so it may misread them. If that "
                "is meant, audit the heuristic zero",
            )
        return audit
    finally:
        memory.restore()


def audit_heuristic(
    heuristic: HeuristicChoice,
    size: int,
    *,
    samples: int = 500,
    seed: int = 0,
    progress: Progress = silent,
    board_as: str | None = None,
    time_limit: float | None = None,
) -> Audit:
    """Try every solvable flip board up to 5 x 5. Above that, prove your function with CP-SAT.

    ``heuristic`` is a function of the board, ``FILE.py:NAME`` or a built-in's name, and ``size``
    is the board's side. ``board_as`` is the form in which a function gets a board: "rows" (the
    default, a tuple of tuples), "lists", "string", "flat" or "array". Without a proof, ``samples``
    random boards drawn from ``seed`` are tried, each with all its moves. After ``time_limit``
    seconds the audit gives what it has, and Ctrl-C raises ``Interrupted`` with that as its
    ``partial``. ``progress`` is told how far the work has come.

    >>> audit = audit_heuristic("ones", 3)
    >>> audit.admissible, audit.overestimates, audit.counterexample.presses
    (False, 232, ('C3',))
    """
    require_count("size", size, 1, MAX_SIZE)
    loaded = load_flip_heuristic(heuristic, board_as)
    fit = partial(board_heuristic, loaded, size, board_as)
    try_all = audit_all_boards if size <= EXHAUSTIVE_UP_TO else None
    return _audit(Flip(size), loaded, fit, try_all, board_as, samples, seed, time_limit, progress)


def audit_tiles(
    heuristic: HeuristicChoice,
    side: int,
    *,
    goal: Sequence[int] | Sequence[Sequence[int]] | None = None,
    board_as: str | None = None,
    samples: int = 500,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Audit:
    """Try every state of the 8-puzzle, or prove a function of the 15- or 24-puzzle with CP-SAT.

    ``heuristic`` is a function of the state, or ``FILE.py:NAME``, and ``side`` is 3, 4 or 5.
    ``goal`` lists the tiles with 0 for the blank, which by default is last; a second required
    parameter gets it. ``board_as`` is the form of a state: "flat" (the default, a tuple), "list",
    "rows" or "lists". ``samples``, ``seed``, ``time_limit`` and ``progress`` are as for
    ``audit_heuristic``.

    >>> def misplaced(state, goal):
    ...     return sum(tile != home for tile, home in zip(state, goal))
    >>> audit_tiles(misplaced, 4).consistent  # It counts the blank.
    False
    """
    puzzle = Sliding(SlidingPuzzle.of(side, goal))
    if board_as is not None:
        require_choice("board-as", board_as, puzzle.forms)
    loaded = load_heuristic(heuristic)
    if not (isinstance(loaded, UserHeuristic) and callable(loaded.given)):
        raise HeuristicError(
            "heuristic: expected a function, FILE.py:NAME or MODULE:NAME, "
            f"found {'a table' if isinstance(loaded, UserHeuristic) else repr(heuristic)}"
        )
    fit = partial(function_heuristic, loaded.given, loaded.name, puzzle, board_as)
    try_all = Sample.try_all if side == 3 else None
    return _audit(puzzle, loaded, fit, try_all, board_as, samples, seed, time_limit, progress)


def _audit(
    puzzle: Puzzle,
    loaded: UserHeuristic | str,
    fit: Callable[[], Heuristic],
    try_all: Callable[[Sample], Audit] | None,
    board_as: str | None,
    samples: int,
    seed: int,
    time_limit: float | None,
    progress: Progress,
) -> Audit:
    """Audit what ``fit`` makes of the heuristic. ``try_all`` is given where states are few."""
    require_count("samples", samples)
    require_seed(seed)
    require_progress(progress)
    stages, memory = Stages(time_limit, progress), Memory(loaded)
    try:
        chosen = fit()
        memory.restore()  # It has been tried on a few states, perhaps of other puzzles.
        prove = partial(stages.prove, _function_of(loaded), board_as or puzzle.default)
        sample = Sample(puzzle, chosen, memory, samples, seed, stages.timed)
        audit = stages.run(sample, try_all or prove)
    finally:
        memory.restore()  # So that a second audit meets the same function.
    if audit and chosen.warnings and audit.is_constant and not stages.model_varies:
        return replace(audit, unproved=chosen.warnings[0])
    return audit


def _function_of(loaded: object) -> Function | None:
    """A user's function. A built-in heuristic or a table has none."""
    return loaded.given if isinstance(loaded, UserHeuristic) and callable(loaded.given) else None
