"""A family of cases, graphs or grids, with the rules that one search plays by."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import ClassVar, Generic, Self, TypeVar

from ..trials import CaseFault, CaseResult, Diagnosis
from .case import SearchCase, Steps
from .judge import Answer, judge

Kind = TypeVar("Kind", bound=SearchCase)

_PARTIAL = Diagnosis(
    "partial-path",
    "No path exists, but it returns a piece of one. Build the path only once the goal has been "
    "taken from the open list, and return None if the list runs empty.",
)
ORDER = Diagnosis(
    "expansion-order",
    "It returns the states in the order in which it searched them, dead ends included. Keep a "
    "parent for each state, and follow those back from the goal.",
)


class Family(ABC, Generic[Kind]):
    """Cases are drawn and shrunk without regard to the search, and then ``posed`` to suit it."""

    # A bare cost may be stated as scale * cost + extra.
    units: ClassVar[tuple[tuple[int, int], ...]] = ((1, 0),)
    easy: ClassVar[tuple[SearchCase, ...]]  # Any search finds a path in one of the first two.
    no_way: ClassVar[SearchCase]  # No path, and no cycle to be caught in.
    at_goal: ClassVar[SearchCase]  # The start is the goal.

    @abstractmethod
    def cases(self, rng: Random) -> Iterator[Kind]:
        """The known traps, and then random cases without end."""

    @abstractmethod
    def small_cases(self, rng: Random) -> Iterator[Kind]:
        """Random cases that can be followed by hand."""

    @abstractmethod
    def simpler(self, case: Kind) -> Iterator[Kind]:
        """Cases near this one, the boldest cuts first."""

    @abstractmethod
    def size(self, case: Kind) -> tuple[float, ...]:
        """How hard a case is to follow."""

    @abstractmethod
    def posed(self, case: Kind) -> Kind:
        """The case as this search gets it."""

    def is_fair(self, posed: Kind, claims: str) -> bool:
        """Whether a search with these claims must answer the case."""
        return True

    def readings(self, posed: Kind) -> Iterator[Kind]:
        """The case under each rule that the search may be playing by."""
        yield posed

    def judge(self, posed: Kind, answer: Answer, claims: str = "optimal") -> CaseResult:
        """An answer is right if it is so under any reading. Else the first reading judges it."""
        results = (judge(reading, answer, claims) for reading in self.readings(posed))
        first = next(results)
        return next((one for one in results if not one.faults), first) if first.faults else first

    def lenient(self) -> Self:
        """The family with every rule, for asking only whether a search understood its case."""
        return self

    @abstractmethod
    def telling(self) -> Iterator[Kind]:
        """Cases whose answers show which rules a search plays by."""

    @abstractmethod
    def settled(self, answers: Mapping[Kind, Answer]) -> Self:
        """The family with the rules that these answers follow."""

    def doubt(self, posed: Kind, answer: Answer) -> str | None:
        """A sign, in the answer to an easy case, that the search takes its input otherwise."""
        return None

    @abstractmethod
    def notes(self) -> Iterator[str]:
        """The rules, and what was left untried to suit the search."""

    @abstractmethod
    def diagnose(
        self,
        case: Kind,
        fault: CaseFault,
        seen: Mapping[Kind, CaseResult],
        ask: Callable[[Kind], Answer | None],
    ) -> Diagnosis:
        """The mistake behind a failure. ``ask`` puts a posed case to the search."""


def why_no_path(case: SearchCase, steps: Steps) -> Diagnosis:
    """The mistake behind a list of states that is no path, if the list shows it."""
    if not steps or not all(map(case.holds, steps)):
        return Diagnosis()
    if case.optimum is None and (not case.wrong_step(steps) or steps[-1] in case.goals):
        return _PARTIAL
    reached = {case.start}
    for state in steps:
        if state not in reached:
            return Diagnosis()
        reached.update(edge.target for edge in case.leaving(state))
    return ORDER if case.wrong_step(steps) and len(set(steps)) > 2 else Diagnosis()
