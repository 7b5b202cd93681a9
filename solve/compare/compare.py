"""Carry out a comparison of either kind: searches on any problems, or methods on boards."""

from collections.abc import Collection, Sequence
from typing import Any

from ...graph.algorithms import ALGORITHMS, SECOND_NAMES
from ...puzzles.errors import ContradictionError, InputError, Interrupted
from ...puzzles.progress import Progress
from ..instances.board import BoardInstance
from ..instances.instance import Instance
from .board_methods import BOARD_METHODS, DEFAULT_METHODS, BoardComparison, Methods
from .result import Figures
from .searches import Comparison, Searches
from .workers import open_workers

AnyComparison = Comparison | BoardComparison


def carry_out(
    experiment: Methods | Searches, jobs: int, scheduler: str | None, progress: Progress
) -> AnyComparison:
    """Make all the runs. Ctrl-C raises ``Interrupted`` with the finished ones."""
    finished: dict[Any, Figures] = {}
    contradictions: set[str] = set()
    try:
        with open_workers(jobs, scheduler) as workers:
            progress("runs", 0, experiment.total)
            for key, figures in experiment.run(workers):
                if isinstance(figures, ContradictionError):
                    contradictions.add(str(figures))
                finished[key] = (
                    {"error": str(figures)} if isinstance(figures, Exception) else figures
                )
                progress("runs", len(finished), experiment.total)
    except KeyboardInterrupt:
        raise Interrupted(experiment.result(finished, contradictions).interrupted()) from None
    return experiment.result(finished, contradictions)


def boards_for_methods(
    instances: Sequence[Instance], names: list[str], rivals: Collection[str]
) -> list[BoardInstance]:
    """The problems, if all are boards and no search is named that is not among their methods."""
    boards = [instance for instance in instances if isinstance(instance, BoardInstance)]
    searches = {*ALGORITHMS, *SECOND_NAMES, *rivals}.difference(BOARD_METHODS)
    if len(boards) == len(instances) and not any(name in searches for name in names):
        return boards
    if boards and (methods := [name for name in names if name in DEFAULT_METHODS]):
        raise InputError(
            f"algorithm: {methods[0]} is a method for boards alone, and cannot go with other "
            "searches or other problems. The greedy search is called best-first"
        )
    return []
