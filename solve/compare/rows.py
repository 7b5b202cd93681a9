"""The figures of a comparison: a row for each run, and their sums for each search."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter, countOf
from statistics import fmean, median
from typing import Any

from ...graph.costs import by_cost
from ...puzzles.arguments import Item
from ...puzzles.groups import grouped
from ...puzzles.lights import cut_rows
from ..run import RunFigures
from .recording import Recording

_MOST_RANGES, _MOST_DEPTHS = 12, 40
_STEPS = 10_000  # A branching factor has four decimals.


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

    outcome: str = "failed"
    excess: float | None = None
    branching: float | None = None
    within_bound: bool | None = None
    error: str | None = None
    replay: Recording | None = field(default=None, repr=False)

    @property
    def has_failed(self) -> bool:
        """Whether an error ended the run."""
        return self.outcome == "failed"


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


def by_setting(rows: Iterable[Row]) -> dict[tuple[str, str | None], list[Row]]:
    """The rows of each algorithm and heuristic, in the order that they were asked for."""
    return grouped(rows, "algorithm", "heuristic")


def in_ranges(rows: Iterable[Item], figure: str = "optimum") -> list[list[Item]]:
    """The rows that have this figure, from the smallest, in as many ranges as a plot can show.

    A few values, or a textbook's list of whole depths, get a range each.

    >>> in_ranges([4, 2, 2], "real"), in_ranges([cost / 2 for cost in range(36)], "real")[0]
    ([[2, 2], [4]], [0.0, 0.5, 1.0])
    """
    value = attrgetter(figure)
    alike = by_cost((row for row in rows if value(row) is not None), value)
    is_depth_table = len(alike) <= _MOST_DEPTHS and all(value(same[0]) % 1 == 0 for same in alike)
    each = 1 if is_depth_table else math.ceil(len(alike) / _MOST_RANGES)
    return [list(chain(*groups)) for groups in cut_rows(alike, each)]


def at_each_optimum(rows: Iterable[Any]) -> list[AtOptimum]:
    """Sum up each algorithm and heuristic in each range of the known optima."""
    return [
        AtOptimum(
            group[0].optimum,
            group[-1].optimum,
            *setting,
            count=len(own),
            solved=tally(own, "outcome", "solved"),
            mean_searched=average(own, "searched"),
            mean_generated=average(own, "generated"),
            mean_branching=average(own, "branching"),
        )
        for group in in_ranges(rows)
        for setting, own in by_setting(group).items()
    ]


def summarise(setting: tuple[str, str | None], rows: list[Row]) -> Summary:
    """Sum up the rows of one algorithm and heuristic."""
    solvable = [row for row in rows if not row.is_ruled_out]
    proved = tally(solvable, "is_proved")
    solved = tally(solvable, "outcome", "solved")
    optimal = tally(solvable, "verdict", "optimal")
    return Summary(
        *setting,
        puzzles=len(rows),
        unsolvable=tally(rows, "verdict", "unsolvable"),
        solved=solved,
        optimal=optimal,
        gave_up=len(solvable) - solved - tally(solvable, "has_failed"),
        failed=tally(rows, "has_failed"),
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


def tally(rows: Iterable[object], figure: str, value: object = True) -> int:
    """The number of rows in which a figure has this value."""
    return countOf(map(attrgetter(figure), rows), value)


def average(
    rows: Iterable[object], figure: str, kind: Callable[[list[float]], float] = fmean
) -> float | None:
    """The average of a figure over the rows that have it, or None if none has."""
    known = [value for row in rows if (value := getattr(row, figure)) is not None]
    return kind(known) if known else None


def effective_branching(nodes: float, depth: int) -> float:
    """The b for which a uniform tree of this depth has 1 + b + ... + b^depth nodes.

    >>> effective_branching(15, 3)
    2.0
    """

    def size(step: int) -> float:
        """The nodes of a tree whose b lies midway between this step and the next."""
        b = (step + 0.5) / _STEPS
        return (b ** (depth + 1) - 1) / (b - 1)

    highest = int(nodes ** (1 / depth) * _STEPS)
    return bisect(range(highest), nodes, lo=_STEPS, key=size) / _STEPS
