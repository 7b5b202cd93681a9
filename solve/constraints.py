"""Questions that a model can answer and a search cannot, for either puzzle.

What is the optimum under the user's constraints? Which solutions are all as good? What does each
constraint cost? And if there is no solution, which constraints conflict?
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Generic, Self, TypeVar

from ..models.deadline import Deadline, OutOfTime, until_stopped
from ..models.linear import Linear, Row, total, variables, weighted_sum
from ..models.where import Constraint, Names
from ..puzzles.errors import ContradictionError, flag, require_count
from ..puzzles.results import Answer
from ..puzzles.words import listed


@dataclass(frozen=True)
class Lifted:
    """A constraint, and the optimum ``without`` it: None if there is still no solution."""

    where: str
    without: int | None


@dataclass(frozen=True, kw_only=True)
class ModelAnswer(Answer):
    """What the results of both puzzles say about constraints. A question not asked has None."""

    where: tuple[str, ...] = ()
    solutions: tuple[Any, ...] | None = None
    all_listed: bool | None = None
    conflict: tuple[str, ...] | None = None
    constraints: tuple[Lifted, ...] | None = None
    unfinished: str | None = None  # What a time limit or Ctrl-C kept from being done.

    @property
    def is_cut_short(self: Any) -> bool:
        """Whether the solve was stopped before its proof, or a further question was."""
        return self.status in ("feasible", "unknown") or self.unfinished is not None


Solved = TypeVar("Solved", bound=ModelAnswer)


@dataclass
class Solve(ABC, Generic[Solved]):
    """One solve of a puzzle, which has a result at whatever point it is stopped.

    To a constraint the puzzle is ``size`` 0-1 variables, x. The first of them tell its solutions
    apart, and ``scores`` are their coefficients in the objective. ``dataclasses.replace`` gives a
    fresh solve under other constraints.
    """

    puzzle: Any
    deadline: Deadline
    size: int
    scores: Sequence[int]
    constraints: Sequence[Constraint] = ()
    cuts: Sequence[Row] = ()  # Rows of our own, which rule out the solutions listed so far.
    any_solution: bool = False  # Whether the first solution will do.

    @abstractmethod
    def names(self, x: Sequence[Any]) -> Names:
        """What a constraint sees, for variables or for their values."""

    @abstractmethod
    def run(self) -> None:
        """Solve the puzzle with its ``rows``, or raise ``OutOfTime``."""

    @abstractmethod
    def result(self) -> Solved:
        """The best that is known so far, replayed by the puzzle's rules."""

    @abstractmethod
    def point(self, result: Solved) -> list[int] | None:
        """The values of the variables in a result's solution, if it has one."""

    @abstractmethod
    def solution(self, result: Solved) -> object:
        """A result's solution as ``solutions`` lists it."""

    def relaxations(self) -> dict[str, Self]:
        """A solve without each of the puzzle's own rules that can be lifted, by the rule's name."""
        return {}

    @property
    def rows(self) -> list[Row]:
        """All that the solver must meet beside the puzzle's rules."""
        return [*(row for one in self.constraints for row in one.rows), *self.cuts]

    def without(self, lifted: Constraint) -> Self:
        """A fresh solve that lacks one of the constraints."""
        return replace(self, constraints=[one for one in self.constraints if one is not lifted])

    def checked(self) -> tuple[Solved, list[int] | None]:
        """The result and its point, once each constraint holds on those plain integers."""
        result = self.result()
        point = self.point(result)
        if self.constraints and point:
            names = self.names(point)
            for one in self.constraints:
                if not one.holds(names):
                    raise ContradictionError(f"CP-SAT's answer breaks `{one.text}`")
        return result, point

    def decide(self) -> tuple[Solved, list[int] | None]:
        """Run the solve and check it. Raise ``OutOfTime`` if that leaves its question open."""
        with suppress(OutOfTime):  # What it has found by then may be enough.
            self.run()
        result, point = self.checked()
        if result.is_cut_short and not (self.any_solution and point):
            raise OutOfTime
        return result, point


def answer(
    plain: Solve[Solved], where: list[str], all_solutions: bool, most: int, explain: bool
) -> Solved:
    """Solve a puzzle under any constraints, and then answer any further questions."""
    if not (where or all_solutions or explain):
        return until_stopped(plain.deadline, plain.run, plain.result)
    require_count(flag("most"), most, 1)
    x = variables(plain.size)
    names = plain.names(x)
    main = replace(plain, constraints=[Constraint(text, names) for text in where])
    found: dict[str, Any] = {"where": tuple(where)}  # The result's fields, as they become known.

    def work() -> None:
        """Find the optimum, and then answer each question in turn."""
        optimum, point = main.decide()
        tasks: dict[str, Callable[[Solve[Solved], dict[str, Any]], None]] = {}
        if where and not point:
            tasks["making the conflict minimal"] = _find_conflict
        if all_solutions:
            tasks["listing the optima"] = partial(_list_optima, x, optimum, point, most)
        if explain:
            tasks["lifting each constraint"] = _lift_each
        for name in list(tasks):
            found["unfinished"] = listed(tasks)
            task = tasks.pop(name)
            task(main, found)
        found["unfinished"] = None

    def result() -> Solved:
        """The optimum with all that has been found about it."""
        return replace(main.checked()[0], **found).to(plain.puzzle)

    return until_stopped(plain.deadline, work, result)


def _find_conflict(main: Solve[Solved], found: dict[str, Any]) -> None:
    """The deletion filter: drop each constraint without which there is still no solution."""
    kept = replace(main, any_solution=True)
    try:
        for dropped in main.constraints:
            fewer = kept.without(dropped)
            _, point = fewer.decide()
            if not point:
                kept = fewer
    finally:
        found["conflict"] = tuple(one.text for one in kept.constraints)


def _list_optima(
    x: list[Linear],
    result: Solved,
    point: list[int] | None,
    most: int,
    main: Solve[Solved],
    found: dict[str, Any],
) -> None:
    """Ask again and again for a solution as good as the first, and unlike all so far."""
    cuts: list[Row] = []
    found.update(solutions=(), all_listed=False)
    while point:
        if len(found["solutions"]) == most:
            return
        found["solutions"] += (main.solution(result),)
        cuts = cuts or [weighted_sum(main.scores, x) == weighted_sum(main.scores, point)]
        # A no-good cut: at least one choice must differ from this solution's.
        choices = zip(x, point, main.scores, strict=False)
        cuts.append(total(1 - choice if value else choice for choice, value, _ in choices) >= 1)
        result, point = replace(main, cuts=cuts, any_solution=True).decide()
    found["all_listed"] = True


def _lift_each(main: Solve[Solved], found: dict[str, Any]) -> None:
    """Solve the puzzle again without each constraint, and without each rule of its own."""
    found["constraints"] = ()
    lifted = ((one.text, main.without(one)) for one in main.constraints)
    for name, solve in chain(lifted, main.relaxations().items()):
        _, point = solve.decide()
        without = weighted_sum(main.scores, point) if point else None
        found["constraints"] += (Lifted(name, without),)
