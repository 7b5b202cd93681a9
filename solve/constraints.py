"""Questions that a model can answer and a search cannot, for either puzzle.

What is the optimum under the user's constraints? Which solutions are all as good? What does each
constraint cost? And if there is no solution, which constraints conflict?
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from ..models.deadline import Deadline, OutOfTime
from ..models.linear import Row, total, variables
from ..models.where import Constraint, Names
from ..puzzles.errors import ContradictionError, Interrupted, flag, require_count
from ..puzzles.results import Answer
from ..puzzles.words import listed

MOST_SOLUTIONS = 100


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


Solved = TypeVar("Solved", bound=ModelAnswer)


class Questions(NamedTuple):
    """The arguments of ``solve_board`` and ``solve_exact`` that are about the model."""

    where: list[str]
    all_solutions: bool
    most: int
    explain: bool


class Formulation(ABC, Generic[Solved]):
    """A puzzle as 0-1 variables, x, of which the first ``choices`` tell its solutions apart."""

    puzzle: object
    deadline: Deadline
    size: int
    choices: int

    @abstractmethod
    def names(self, x: Sequence[Any]) -> Names:
        """What a constraint sees, for variables or for their values."""

    @abstractmethod
    def objective(self, x: Sequence[Any]) -> Any:
        """The value of the items, or the number of presses."""

    @abstractmethod
    def solve(self, rows: Sequence[Row], any_solution: bool = False) -> Solved:
        """Solve the puzzle with these rows, and replay the answer by its rules."""

    @abstractmethod
    def point(self, result: Solved) -> list[int] | None:
        """The values of the variables in a result's solution, if it has one."""

    @abstractmethod
    def solution(self, result: Solved) -> object:
        """A result's solution as ``solutions`` lists it."""

    def relaxations(self) -> dict[str, "Formulation[Solved]"]:
        """The puzzle without each of its own rules that can be lifted, by the rule's name."""
        return {}


def answer(model: Formulation[Solved], questions: Questions) -> Solved:
    """Solve a puzzle under constraints, and then answer the further questions."""
    require_count(flag("most"), questions.most, 1)
    x = variables(model.size)
    names = model.names(x)
    constraints = [Constraint(text, names) for text in questions.where]
    study = _Study(model, x, constraints)
    try:
        with suppress(OutOfTime):
            study.run(questions)
    except KeyboardInterrupt as stop:
        if study.optimum is None and isinstance(stop, Interrupted):
            study.optimum = stop.partial
        raise (stop if study.optimum is None else Interrupted(study.result())) from None
    return study.result()


@dataclass
class _Study(Generic[Solved]):
    """The answers so far, which make a result at whatever point the work is stopped."""

    model: Formulation[Solved]
    x: Sequence[Any]
    constraints: list[Constraint]
    optimum: Any = None
    found: dict[str, Any] = field(default_factory=dict)

    def result(self) -> Solved:
        """The optimum with all that has been found about it."""
        where = tuple(one.text for one in self.constraints)
        result: Solved = replace(
            self.optimum, where=where, seconds=self.model.deadline.elapsed, **self.found
        )
        return result.to(self.model.puzzle)

    def run(self, questions: Questions) -> None:
        """Answer each question in turn."""
        self.optimum = _checked(self.model, self.constraints)
        if self.optimum.is_cut_short:
            return
        tasks: dict[str, Callable[[], None]] = {}
        if self.constraints and self.model.point(self.optimum) is None:
            tasks["making the conflict minimal"] = self._find_conflict
        if questions.all_solutions:
            tasks["listing the optima"] = partial(self._list_optima, questions.most)
        if questions.explain:
            tasks["lifting each constraint"] = self._lift_each
        for at, task in enumerate(tasks.values()):
            self.found["unfinished"] = listed(list(tasks)[at:])
            task()
        self.found["unfinished"] = None

    def _find_conflict(self) -> None:
        """The deletion filter: drop each constraint without which there is still no solution."""
        kept = self.constraints
        self.found["conflict"] = tuple(one.text for one in kept)
        for dropped in self.constraints:
            others = [one for one in kept if one is not dropped]
            if self._any_solution(others) is None:
                kept = others
                self.found["conflict"] = tuple(one.text for one in kept)

    def _list_optima(self, most: int) -> None:
        """Ask again and again for a solution as good as the first, and unlike all so far."""
        self.found.update(solutions=(), all_listed=False)
        result, rows = self.optimum, list[Row]()
        while result is not None and (point := self.model.point(result)) is not None:
            if len(self.found["solutions"]) == most:
                return
            self.found["solutions"] += (self.model.solution(result),)
            rows = rows or [self.model.objective(self.x) == self.model.objective(point)]
            # A no-good cut: at least one choice must differ from this solution's.
            choices = zip(self.x[: self.model.choices], point, strict=False)
            rows.append(total(1 - x if value else x for x, value in choices) >= 1)
            result = self._any_solution(self.constraints, rows)
        self.found["all_listed"] = True

    def _lift_each(self) -> None:
        """Solve the puzzle again without each constraint, and without each rule of its own."""
        self.found["constraints"] = ()
        cases = [
            (lifted.text, self.model, [one for one in self.constraints if one is not lifted])
            for lifted in self.constraints
        ]
        cases += [
            (name, model, self.constraints) for name, model in self.model.relaxations().items()
        ]
        for name, model, constraints in cases:
            result = _checked(model, constraints)
            if result.is_cut_short:
                raise OutOfTime
            point = model.point(result)
            without = None if point is None else model.objective(point)
            self.found["constraints"] += (Lifted(name, without),)

    def _any_solution(self, constraints: list[Constraint], rows: Sequence[Row] = ()) -> Any:
        """A result with some solution, or None if it is proved that there is none."""
        result = _checked(self.model, constraints, rows, any_solution=True)
        if self.model.point(result) is not None:
            return result
        if result.is_cut_short:
            raise OutOfTime
        return None


def _checked(
    model: Formulation[Solved],
    constraints: list[Constraint],
    more_rows: Sequence[Row] = (),
    any_solution: bool = False,
) -> Solved:
    """Solve the model, and evaluate each constraint again on the answer's plain integers."""

    def check(result: Any) -> None:
        """Raise if the result has a solution that breaks a constraint."""
        if constraints and (point := model.point(result)) is not None:
            names = model.names(point)
            for one in constraints:
                if not one.holds(names):
                    raise ContradictionError(f"CP-SAT's answer breaks `{one.text}`")

    rows = [row for one in constraints for row in one.rows]
    try:
        result = model.solve([*rows, *more_rows], any_solution)
    except Interrupted as stop:
        check(stop.partial)
        raise
    check(result)
    return result
