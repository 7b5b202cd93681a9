"""Prove or refute that a heuristic is admissible, consistent and zero at the goal.

The subject fits the heuristic to its states. Then a source of states tries it: the listed states
of any problem, or all flip boards or sliding-puzzle states of a size. Where those are too many,
a CP-SAT model of the function stands for them all, and failing that a sample is tried.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..graph.options import DEFAULT_MAX_STATES
from ..models.heuristics.spaces import FlipBoards, TileStates
from ..models.heuristics.translate import Call
from ..puzzles.errors import HeuristicError, require_choice, require_count
from ..puzzles.flip import MAX_SIZE, FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..puzzles.tiles import SlidingPuzzle
from ..subjects.choose import subject_of
from ..subjects.subject import Budget, Details
from ..usercode.board_forms import second_argument
from ..usercode.heuristic import HeuristicChoice, UserHeuristic, load_heuristic
from ..usercode.tile_forms import TILE_FORMS, in_form, tile_heuristic
from ..verify.arguments import require_seed
from ..verify.audit.boards import Audit
from ..verify.audit.exhaustive import EXHAUSTIVE_UP_TO, audit_all_boards
from ..verify.audit.problem import Auditor
from ..verify.audit.proved import Attempt
from ..verify.audit.result import ProblemAudit
from ..verify.audit.sampled import Hunt
from ..verify.audit.tiles import EXHAUSTIVE_SIDE, TileHunt
from ..verify.heuristics import load_flip_heuristic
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
    time_limit: float | None = None,
) -> Audit:
    """Try every solvable flip board up to 5 x 5. Above that, prove your function with CP-SAT.

    Without a proof, hunt for counterexamples. ``board_as`` is the form in which your own function
    gets a board. Ctrl-C raises ``Interrupted``, whose ``partial`` is the audit so far.

    >>> audit = audit_heuristic("ones", 3)
    >>> audit.admissible, audit.overestimates, audit.counterexample.presses
    (False, 232, ('C3',))
    """
    require_count("size", size, 1, MAX_SIZE)
    require_count("samples", samples)
    require_seed(seed)
    loaded = load_flip_heuristic(heuristic, board_as)
    attempt = Attempt(time_limit, progress)
    if size > EXHAUSTIVE_UP_TO:
        attempt.translate(_call(loaded, board_as, size), FlipBoards(size))
    budget = Budget(DEFAULT_MAX_STATES, progress)
    any_puzzle = FlipPuzzle(size, 1, 1, "1" * size**2)  # All solvable boards reach each other.
    chosen = subject_of(any_puzzle, Details(board_as=board_as)).heuristic(loaded, budget)
    assert chosen.tuned is not None
    hunt = Hunt(chosen.name, chosen.tuned, samples, seed)
    try_all = partial(audit_all_boards, chosen.name, chosen.tuned)
    return attempt.settle(hunt, try_all if size <= EXHAUSTIVE_UP_TO else None, chosen.warnings)


def audit_tiles(
    heuristic: HeuristicChoice,
    side: int,
    *,
    goal: Sequence[int] | Sequence[Sequence[int]] | None = None,
    board_as: str = "flat",
    samples: int = 500,
    seed: int = 0,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> ProblemAudit:
    """Try every state of the 8-puzzle, or prove a function of the 15- or 24-puzzle with CP-SAT.

    A state is a flat tuple or a tuple of rows, with 0 for the blank. The goal has the blank last
    unless you give one, and a second required parameter gets it.

    >>> def misplaced(state, goal):
    ...     return sum(tile != home for tile, home in zip(state, goal))
    >>> audit_tiles(misplaced, 4).consistent  # It counts the blank.
    False
    """
    puzzle = SlidingPuzzle.of(side, goal)
    require_choice("board-as", board_as, TILE_FORMS)
    require_count("samples", samples)
    require_seed(seed)
    loaded = load_heuristic(heuristic)
    if not isinstance(loaded, UserHeuristic) or isinstance(loaded.given, Mapping):
        raise HeuristicError(
            "heuristic: expected a function, FILE.py:NAME or MODULE:NAME, "
            f"found {'a table' if isinstance(loaded, UserHeuristic) else repr(heuristic)}"
        )
    attempt = Attempt(time_limit, progress)
    if side > EXHAUSTIVE_SIDE:
        call = _call(loaded, board_as, in_form(puzzle, puzzle.goal, board_as))
        attempt.translate(call, TileStates(puzzle))
    chosen = tile_heuristic(loaded.given, loaded.name, puzzle, board_as)
    hunt = TileHunt(puzzle, chosen, samples, seed)
    return attempt.settle(hunt, hunt.try_all if side == EXHAUSTIVE_SIDE else None, chosen.warnings)


def _call(loaded: UserHeuristic | str, form: str, second: object) -> Call | None:
    """How a user's function is called. A built-in or a table has no source to translate."""
    if isinstance(loaded, str) or isinstance(loaded.given, Mapping):
        return None
    return Call(loaded.given, form, *second_argument(loaded.given, second))
