"""What each kind of solver must supply to be tested: cases, a judge and explanations."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from .worker import Worker

Case = TypeVar("Case", bound=Hashable)
SMALL = 5  # The cells or edges of a case that can be followed by hand.


@dataclass(frozen=True)
class CaseFault:
    """``found`` is the solver's value or cost, and ``steps`` its path or the cells it took."""

    code: str
    message: str
    found: float | None = None
    steps: tuple[Any, ...] | None = None
    puzzle: int = 0  # Which one, in a flip input of several.


@dataclass(frozen=True)
class CaseResult:
    """One case's result. Only a legal answer has a ``gap``."""

    faults: tuple[CaseFault, ...] = ()
    value: float | None = None
    gap: float | None = None
    remarks: tuple[str, ...] = ()

    def fault(self, code: str) -> CaseFault | None:
        """Its fault with this code, if it has one."""
        return next((fault for fault in self.faults if fault.code == code), None)


class Diagnosis(NamedTuple):
    cause: str | None = None
    advice: str | None = None


class Exhibit(NamedTuple):
    """A counterexample as it is reported: as data, as a picture, and as files by their suffix."""

    case: Any
    expected: float | None
    drawing: list[str]
    files: dict[str, str]


class Trials(ABC, Generic[Case]):
    """One kind of solver, as the runner needs it."""

    worker: Worker
    default_cases: int
    default_timeout: float
    least_timeout: float  # Once a solver has hung, a quick try may be as short as this.
    own: Mapping[Case, str] = {}  # The user's own cases, if any, and where each is from.
    call: str | None = None  # How the solver is called, where there is a choice.

    def prepare(self, seconds: float) -> None:
        """Learn about the solver, before the first case. One try may take this long."""

    def notes(self) -> Iterable[str]:
        """What the report should say of the whole run."""
        return ()

    @abstractmethod
    def cases(self, rng: Random) -> Iterator[Case]:
        """Without end, and the most telling first."""

    def small_cases(self, rng: Random) -> Iterator[Case]:
        """More cases of at most SMALL parts, for a failure that shrinking leaves larger."""
        return iter(())

    @abstractmethod
    def size(self, case: Case) -> tuple[float, ...]:
        """The number of parts, and then whatever else makes a case harder to read."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[Case]:
        """Valid cases near this one, the boldest cuts first."""

    @abstractmethod
    def attempt(self, case: Case, seconds: float) -> CaseResult:
        """Run the solver and judge its answer, or raise NoAnswer."""

    def diagnose(
        self, case: Case, fault: CaseFault, seen: Mapping[Case, CaseResult], seconds: float
    ) -> Diagnosis:
        """The mistake that the solver's behaviour shows, if it is a known one."""
        return Diagnosis()

    @abstractmethod
    def exhibit(self, case: Case, fault: CaseFault) -> Exhibit:
        """A failed case as the report shows and saves it."""

    @abstractmethod
    def replay(self, case: Case, files: Sequence[Path]) -> list[str]:
        """The arguments with which boardproof solves the saved case, or none if it cannot."""


def text_of(lines: Iterable[str]) -> str:
    """The lines as the text of a file."""
    return "".join(f"{line}\n" for line in lines)


def relative_gap(shortfall: float, optimum: float) -> float:
    """As a share of the optimum, or of 1 where that is 0."""
    return shortfall / (abs(optimum) or 1)
