"""The public calls that compare: searches on any problems, or methods on boards."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..graph.options import (
    COMPARED_HEURISTICS,
    COURSE_ALGORITHMS,
    DEFAULT_MAX_NODES,
    DEFAULT_MAX_STATES,
    SearchOptions,
)
from ..puzzles.board import Board
from ..puzzles.errors import InputError, require_type
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..solve.flip import checked_options
from ..subjects.board import BoardInstance
from ..subjects.choose import subjects_of
from ..subjects.flip import FlipInstance
from ..subjects.instance import Budget, Details, Instance
from ..usercode.heuristic import HeuristicChoice
from ..verify.arguments import listed
from .board_methods import BOARD_METHODS, DEFAULT_METHODS, BoardComparison, Methods
from .experiment import DEFAULT_TIME_LIMIT, Settings
from .searches import Comparison, FlipComparison, Searches

AnyComparison = Comparison | BoardComparison


def compare_problems(
    problems: Any,
    *,
    algorithms: Iterable[str] | None = None,
    heuristics: HeuristicChoice | Iterable[HeuristicChoice] | None = None,
    tie_break: str = "state",
    reopen: bool = True,
    dfs_rule: str = "revisit",
    dfs_max_l: bool = False,
    weight: float = 2,
    max_depth: int | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_states: int = DEFAULT_MAX_STATES,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    by_optimum: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    replays: bool = False,
    progress: Progress = silent,
    goal_test: str = "taken",
    **details: Any,
) -> AnyComparison:
    """Run every algorithm with every heuristic on every problem, each held against its proof.

    ``details`` complete the problems as in ``search_problem``: ``start``, ``goal`` and the rest.
    Boards get their methods, unless a search is named that is none of those.
    Ctrl-C raises ``Interrupted`` with the finished rows.

    >>> roads = [{"S": {"A": 1, "G": far}, "A": {"G": 2}, "G": {}} for far in (3, 5)]
    >>> comparison = compare_problems(roads, start="S", goal="G", algorithms=["breadth", "ucs"])
    >>> [(row.algorithm, row.optimal, row.mean_excess) for row in comparison.summary]
    [('breadth', 1, 1.0), ('ucs', 2, 0.0)]
    """
    rules = SearchOptions(
        tie_break="state" if tie_break == "board" else tie_break,  # Flip's word for it.
        goal_test=goal_test,
        reopen=reopen,
        dfs_rule=dfs_rule,
        dfs_max_l=dfs_max_l,
        weight=weight,
        max_depth=max_depth,
        max_nodes=max_nodes,
    )
    settings = Settings(
        algorithms=None if algorithms is None else listed("algorithms", algorithms),
        heuristics=heuristics,
        rules=rules,
        budget=Budget(max_states, progress),
        time_limit=time_limit,
        by_optimum=by_optimum,
        replays=replays,
        jobs=jobs,
        scheduler=scheduler,
    )
    # One script may pass these two to flip files and to board files alike.
    return compare(
        subjects_of(problems, Details(**details, taken={"strides", "board_as"})), settings
    )


def compare(instances: Sequence[Instance], settings: Settings) -> AnyComparison:
    """Compare the methods where all are boards and no other search is named; else the searches."""
    named = set(settings.algorithms or ())
    is_board = [isinstance(instance, BoardInstance) for instance in instances]
    searches = named & {*ALGORITHMS, *SECOND_NAMES} - set(BOARD_METHODS)
    if all(is_board) and not searches:
        return Methods(instances, settings).carry_out()
    if any(is_board) and (methods := sorted(named & set(DEFAULT_METHODS))):
        raise InputError(
            f"algorithm: {methods[0]} is a method for boards alone, and cannot go with "
            + (min(searches) if searches else "other problems")
            + "; the greedy search is called best-first" * ("greedy" in methods)
        )
    return Searches(instances, settings, Comparison).carry_out()


def compare_flip(
    puzzles: Sequence[FlipPuzzle],
    *,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristics: Iterable[HeuristicChoice] = COMPARED_HEURISTICS,
    options: SearchOptions | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    replays: bool = False,
    progress: Progress = silent,
    board_as: str = "rows",
) -> FlipComparison:
    """``compare_problems`` for flip puzzles, with the ``options`` of ``solve_flip``.

    >>> comparison = compare_flip([FlipPuzzle(3, 7, 100, "111001011")], heuristics=["pattern"])
    >>> [(run.algorithm, run.searched) for run in comparison.runs]
    [('dfs', 670), ('bfs', 6), ('astar', 6)]
    """
    puzzles, options = listed("puzzles", puzzles), checked_options(options)
    instances = [FlipInstance(puzzle, board_as, options.moves) for puzzle in puzzles]
    settings = Settings(
        algorithms=algorithms,
        heuristics=heuristics,
        rules=options,
        budget=Budget(DEFAULT_MAX_STATES, progress),
        replays=replays,
        jobs=jobs,
        scheduler=scheduler,
    )
    make = partial(FlipComparison, puzzles=tuple(puzzles), options=options)
    return Searches(instances, settings, make).carry_out()


def compare_board(
    board: Board,
    *,
    algorithms: Iterable[str] = DEFAULT_METHODS,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> BoardComparison:
    """``compare_problems`` for the methods on one board, each within the time limit."""
    require_type("board", board, Board)
    settings = Settings(
        algorithms=algorithms,
        rules=SearchOptions(),
        budget=Budget(DEFAULT_MAX_STATES, progress),
        time_limit=time_limit,
        jobs=jobs,
        scheduler=scheduler,
    )
    return Methods([BoardInstance(board)], settings).carry_out()
