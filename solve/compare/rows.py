"""The figures of a comparison: a row for each run, and their sums for each search."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from statistics import fmean, median
from typing import Any, TypeVar, cast

from ...graph.costs import below
from ..run import RunFigures
from .recording import Recording

AnyRow = TypeVar("AnyRow")

_MOST_RANGES, _MOST_DEPTHS = 12, 40


@dataclass(frozen=True, kw_only=True)
class ProblemFacts:
    """What a row says of its problem. ``index`` is its place among all of them."""

    index: int
    problem: str
    size: int | None
    optimum: float | None
    proof: str | None
    published: float | None

    @property
    def is_proved(self) -> bool:
        """Whether the optimum is proved, and not just stated."""
        return self.proof not in (None, "own")

    @property
    def is_ruled_out(self) -> bool:
        """Whether the problem is proved to have no solution."""
        return self.is_proved and self.optimum is None


@dataclass(frozen=True, kw_only=True)
class Row(RunFigures, ProblemFacts):
    """A run without its path, which is small enough to keep. One that failed has its ``error``."""

    excess: float | None = None
    branching: float | None = None
    within_bound: bool | None = None
    error: str | None = None
    replay: Recording | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Summary:
    """Shares, nodes and times cover every solvable problem, also where the search gave up.

    ``solvable`` includes the ``unproved`` ones, which ``optimal_share`` leaves out.
    A run that failed has no nodes or time, so read those beside ``failed``.
    Only solved runs have an excess or a branching factor, so read those beside ``gave_up``.
    """

    algorithm: str
    heuristic: str | None
    puzzles: int
    unsolvable: int
    solved: int
    optimal: int
    gave_up: int
    failed: int
    solved_share: float | None
    optimal_share: float | None
    mean_excess: float | None
    median_searched: float | None
    mean_searched: float | None
    mean_generated: float | None
    mean_reopened: float | None
    mean_branching: float | None
    mean_seconds: float | None
    solvable: int
    unproved: int


@dataclass(frozen=True)
class AtOptimum:
    """One search on the ``count`` problems whose optimum is from ``optimum`` ``up_to`` another.

    Unless there are many different optima, the two are equal. The means are as in ``Summary``.
    """

    optimum: float
    up_to: float
    algorithm: str
    heuristic: str | None
    count: int
    solved: int
    mean_searched: float | None
    mean_generated: float | None
    mean_branching: float | None


def grouped(rows: Iterable[AnyRow], *fields: str) -> dict[Any, list[AnyRow]]:
    """The rows that agree in these fields, in the order of their first appearance."""
    groups = defaultdict(list)
    for row in rows:
        groups[attrgetter(*fields)(row)].append(row)
    return groups


def by_setting(rows: Iterable[Row]) -> dict[tuple[str, str | None], list[Row]]:
    """The rows of each algorithm and heuristic, in the order that they were asked for."""
    return grouped(rows, "algorithm", "heuristic")


def ranges_of(costs: Iterable[float]) -> list[list[float]]:
    """The different costs in rising order, in as many ranges as a table or a plot can show.

    A few costs, or a textbook's list of whole depths, get a range each.

    >>> ranges_of([4, 2, 2]), ranges_of(cost / 2 for cost in range(36))[0]
    ([[2], [4]], [0.0, 0.5, 1.0])
    """
    alike: list[list[float]] = []
    for cost in sorted(set(costs)):
        if not alike or below(alike[-1][0], cost):  # Rounding makes no new cost.
            alike.append([])
        alike[-1].append(cost)
    if len(alike) <= _MOST_DEPTHS and all(same[0] % 1 == 0 for same in alike):
        return alike
    each = math.ceil(len(alike) / _MOST_RANGES)
    return [list(chain(*alike[at : at + each])) for at in range(0, len(alike), each)]


def in_ranges(rows: Iterable[Row], figure: str = "optimum") -> list[list[Row]]:
    """The rows that have this figure, in its ranges, from the smallest."""
    exactly = grouped(rows, figure)
    return [
        [row for one in own for row in exactly[one]] for own in ranges_of(exactly.keys() - {None})
    ]


def at_each_optimum(rows: Iterable[Row]) -> list[AtOptimum]:
    """Sum up each algorithm and heuristic in each range of the known optima."""
    return [
        AtOptimum(
            cast(float, group[0].optimum),
            cast(float, group[-1].optimum),
            *setting,
            count=len(own),
            solved=sum(row.outcome == "solved" for row in own),
            mean_searched=average(own, "searched"),
            mean_generated=average(own, "generated"),
            mean_branching=average(own, "branching"),
        )
        for group in in_ranges(rows)
        for setting, own in by_setting(group).items()
    ]


def summarise(algorithm: str, heuristic: str | None, rows: list[Row]) -> Summary:
    """Sum up the rows of one algorithm and heuristic."""
    solvable = [row for row in rows if not row.is_ruled_out]
    proved = sum(row.is_proved for row in solvable)
    solved = sum(row.outcome == "solved" for row in solvable)
    optimal = sum(row.verdict == "optimal" for row in solvable)
    return Summary(
        algorithm=algorithm,
        heuristic=heuristic,
        puzzles=len(rows),
        unsolvable=sum(row.verdict == "unsolvable" for row in rows),
        solved=solved,
        optimal=optimal,
        gave_up=sum(row.outcome not in ("solved", "failed") for row in solvable),
        failed=sum(row.outcome == "failed" for row in rows),
        solved_share=solved / len(solvable) if solvable else None,
        optimal_share=optimal / proved if proved else None,
        mean_excess=average(solvable, "excess"),
        median_searched=average(solvable, "searched", median),
        mean_searched=average(solvable, "searched"),
        mean_generated=average(solvable, "generated"),
        mean_reopened=average(solvable, "reopened"),
        mean_branching=average(solvable, "branching"),
        mean_seconds=average(solvable, "seconds"),
        solvable=len(solvable),
        unproved=len(solvable) - proved,
    )


def average(
    rows: Iterable[object], figure: str, kind: Callable[[list[float]], float] = fmean
) -> float | None:
    """The average of a figure over the rows that have it, or None if none has."""
    known = [value for row in rows if (value := getattr(row, figure)) is not None]
    return kind(known) if known else None


def effective_branching(nodes: int, depth: int) -> float | None:
    """The b for which a uniform tree of this depth has 1 + b + ... + b^depth nodes.

    >>> effective_branching(15, 3)
    2.0
    """
    if depth == 0:
        return None
    low, high = 1.0, float(nodes ** (1 / depth))
    for _ in range(50):
        middle = (low + high) / 2
        size = (middle ** (depth + 1) - 1) / (middle - 1) if middle > 1 else depth + 1
        low, high = (middle, high) if size < nodes else (low, middle)
    return round(high, 4)
