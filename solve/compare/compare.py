"""The public call that compares: searches on any problems, or methods on boards."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...graph.algorithms import ALGORITHMS, SECOND_NAMES
from ...graph.options import DEFAULT_MAX_STATES, SearchOptions
from ...models.deadline import Deadline
from ...puzzles.errors import InputError, Interrupted, flag, warn
from ...puzzles.progress import Progress, silent
from ..choices import names_of, split_keywords
from ..instances.board import BoardInstance
from ..instances.choose import instances_of
from ..instances.instance import Budget, Instance
from ..usercode.heuristic import HeuristicChoice
from .board_methods import BOARD_METHODS, DEFAULT_METHODS, BoardComparison, Methods
from .searches import Comparison, Searches
from .workers import open_workers

AnyComparison = Comparison | BoardComparison

DEFAULT_TIME_LIMIT = 20


def compare_problems(
    problems: Any,
    *,
    algorithms: Iterable[str] | None = None,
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
        heuristics: A name, a function or a mapping, or a list of them.
        max_states: Give up a proof that needs more states.
        time_limit: The seconds for each method on a board, or None for no limit.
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
    budget, names = Budget(max_states, progress), names_of(algorithms)
    rules, details = split_keywords(keywords)
    Deadline(time_limit)  # Refuses a bad limit once, and not in every run.
    instances = instances_of(problems, details)
    experiment: Methods | Searches
    if boards := _boards_for_methods(instances, names or []):
        if heuristics is not None or rules != SearchOptions() or by_optimum:
            raise InputError(
                "the methods of a board have no heuristic, no rules of a search and no table by "
                "optimum. To compare searches on a board, name one other than astar, such as ucs"
            )
        experiment = Methods(boards, names or DEFAULT_METHODS, time_limit)
    else:
        if time_limit not in (None, DEFAULT_TIME_LIMIT):
            warn(f"{flag('time-limit')} is for boards; {flag('max-nodes')} limits a search")
        experiment = Searches(instances, names, heuristics, rules, budget, replays, by_optimum)
    finished: dict[tuple[int, int], Any] = {}
    try:
        with open_workers(jobs, scheduler) as workers:
            progress("runs", 0, experiment.total)
            for key, figures in experiment.carry_out(workers):
                finished[key] = figures
                progress("runs", len(finished), experiment.total)
    except KeyboardInterrupt:
        raise Interrupted(experiment.result(finished).interrupted()) from None
    return experiment.result(finished)


def _boards_for_methods(instances: Sequence[Instance], names: list[str]) -> list[BoardInstance]:
    """The problems, if all are boards and no search is named that is not among their methods."""
    boards = [instance for instance in instances if isinstance(instance, BoardInstance)]
    is_search = [
        name in (*ALGORITHMS, *SECOND_NAMES) and name not in BOARD_METHODS for name in names
    ]
    if len(boards) == len(instances) and not any(is_search):
        return boards
    if boards and (methods := [name for name in names if name in DEFAULT_METHODS]):
        raise InputError(
            f"algorithm: {methods[0]} is a method for boards alone, and cannot go with other "
            "searches or other problems. The greedy search is called best-first"
        )
    return []
