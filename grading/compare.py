"""The public call that compares. It is here, as one of the searches may be the user's own."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..graph.options import DEFAULT_MAX_STATES, SearchOptions
from ..models.deadline import Deadline
from ..puzzles.arguments import as_list
from ..puzzles.errors import InputError, flag, warn
from ..puzzles.progress import Progress, silent
from ..solve.choices import split_keywords
from ..solve.compare.board_methods import BOARD_METHODS, DEFAULT_METHODS, Methods
from ..solve.compare.compare import AnyComparison, boards_for_methods, carry_out
from ..solve.compare.searches import Searches
from ..solve.instances.choose import instances_of
from ..solve.instances.instance import Budget
from ..solve.usercode.heuristic import HeuristicChoice
from ..solve.usercode.loading import names_code

if TYPE_CHECKING:
    from .solvers.search.rival import OwnSearch

DEFAULT_TIME_LIMIT = 20
_OUR_NAMES = (*ALGORITHMS, *SECOND_NAMES, *BOARD_METHODS, "all")
Algorithm = str | Callable[..., Any]


def compare_problems(
    problems: Any,
    *,
    algorithms: Iterable[Algorithm] | None = None,
    heuristics: HeuristicChoice | Iterable[HeuristicChoice] | None = None,
    max_states: int = DEFAULT_MAX_STATES,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    by_optimum: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    replays: bool = False,
    progress: Progress = silent,
    **keywords: Any,
) -> AnyComparison:
    """Run every algorithm with every heuristic on every problem, each held against its proof.

    Boards get their methods, unless a search is named that is none of those.
    Ctrl-C raises ``Interrupted`` with the finished rows.

    Args:
        problems: Whatever ``search_problem`` takes, or a list of them.
        algorithms: The names of searches, as in ``search_problem``, or of a board's methods.
            A function or ``"FILE.py:NAME"`` is your own search, called as by ``verify_solver``.
        heuristics: A name, a function or a mapping, or a list of them.
        max_states: Give up a proof that needs more states.
        time_limit: The seconds for each method on a board and each run of your own, or None.
        by_optimum: Also print the table of nodes at each optimum.
        jobs: The number of processes to run on.
        scheduler: The address of a Dask cluster to run on instead.
        replays: Record the runs' first steps, for ``write_report``.
        progress: Called with a task's name, the count so far, and the total or None.
        **keywords: The rules, and the flags that complete the problems, as in ``search_problem``.

    >>> roads = [{"S": {"A": 1, "G": far}, "A": {"G": 2}, "G": {}} for far in (3, 5)]
    >>> comparison = compare_problems(roads, start="S", goal="G", algorithms=["breadth", "ucs"])
    >>> [(row.algorithm, row.optimal, row.mean_excess) for row in comparison.summary]
    [('breadth', 1, 1.0), ('ucs', 2, 0.0)]
    """
    budget = Budget(max_states, progress)
    rules, details = split_keywords(keywords)
    Deadline(time_limit)  # Refuses a bad limit once, and not in every run.
    names, rivals = _with_own_searches(algorithms, time_limit)
    instances = instances_of(problems, details)
    experiment: Methods | Searches
    if boards := boards_for_methods(instances, names or [], rivals):
        if heuristics is not None or rules != SearchOptions() or by_optimum:
            raise InputError(
                "the methods of a board have no heuristic, no rules of a search and no table by "
                "optimum. To compare searches on a board, name one other than astar, such as ucs"
            )
        experiment = Methods(boards, names or DEFAULT_METHODS, time_limit)
    else:
        if time_limit not in (None, DEFAULT_TIME_LIMIT) and not rivals:
            warn(f"{flag('time-limit')} is for boards; {flag('max-nodes')} limits a search")
        experiment = Searches(
            instances, names, heuristics, rules, budget, replays, by_optimum, rivals
        )
    try:
        return carry_out(experiment, jobs, scheduler, progress)
    finally:
        for rival in rivals.values():
            rival.stop()


def _with_own_searches(
    algorithms: Iterable[Algorithm] | None, seconds: float | None
) -> tuple[list[str] | None, dict[str, "OwnSearch"]]:
    """The name of each row, and those searches that are the user's own."""
    if algorithms is None:
        return None, {}
    rivals: dict[str, Any] = {}
    names = []
    for one in [algorithms] if callable(algorithms) else as_list("algorithm", algorithms):
        name = getattr(one, "__name__", type(one).__name__) if callable(one) else one
        if callable(one) or (isinstance(one, str) and names_code(one)):
            from .solvers.search.rival import OwnSearch  # Only now, as it loads slowly.

            while callable(one) and name in (*_OUR_NAMES, *rivals):
                name = f"your {name}" if name.isidentifier() else f"{name}'"
            rivals[name] = OwnSearch(name, one, seconds)
        names.append(name)
    return names, rivals
