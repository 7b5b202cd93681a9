"""What each kind of case must supply for a solver to be tested: cases, a judge and explanations."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from .worker import CannotTest, NoAnswer, Worker

Case = TypeVar("Case", bound=Hashable)
SMALL = 5  # The cells or edges of a case that can be followed by hand.
MOST_HANGS = 3  # Each costs a whole timeout.


@dataclass(frozen=True)
class CaseFault:
    """One thing wrong with an answer. ``found`` is its value, and ``steps`` its path or cells."""

    code: str
    message: str
    found: float | None = None
    steps: tuple[Any, ...] | None = None
    puzzle: int = 0  # Which one, in a flip input of several.


@dataclass(frozen=True)
class CaseResult:
    """One case's result. Only a legal answer has a ``gap``. ``unjudged`` says why it has none."""

    faults: tuple[CaseFault, ...] = ()
    value: float | None = None
    gap: float | None = None
    unjudged: str | None = None
    expanded: tuple[Any, ...] = ()  # The states of a search, if their order was judged.

    def fault(self, code: str) -> CaseFault | None:
        """Its fault with this code, if it has one."""
        return next((fault for fault in self.faults if fault.code == code), None)

    @property
    def is_right(self) -> bool:
        """Whether the answer was judged, and nothing is wrong with it."""
        return not (self.faults or self.unjudged)


class Diagnosis(NamedTuple):
    """The name of a known mistake, and what to do about it."""

    cause: str | None = None
    advice: str | None = None


class Exhibit(NamedTuple):
    """A counterexample as data, as a picture, and as files by the ends of their names.

    ``replay`` has the arguments with which boardproof solves it, where {} is the files' stem.
    """

    case: Any
    expected: float | None
    drawing: list[str]
    files: dict[str, str]
    replay: Sequence[str]

    @property
    def picture(self) -> str:
        """The drawing as one text."""
        return "\n".join(map(str.rstrip, self.drawing))


class Trials(ABC, Generic[Case]):
    """One solver on one kind of case."""

    solver: Worker
    notes: list[str]  # How the solver was understood. None of them can change a verdict.
    own: Mapping[Case, str] = {}  # The user's own cases, if any, and where each is from.
    called_as: str | None = None  # These four are for a search, which leaves them open.
    promise: str | None = None
    algorithm: str | None = None
    owes_order = False  # Whether an order that cannot be seen leaves the test undecided.

    @abstractmethod
    def cases(self, rng: Random) -> Iterator[Case]:
        """Cases without end, the most telling first."""

    @abstractmethod
    def size(self, case: Case) -> tuple[float, ...]:
        """The number of parts, and then whatever else makes a case harder to read."""

    @abstractmethod
    def simpler(self, case: Case) -> Iterator[Case]:
        """Valid cases near this one, the boldest cuts first."""

    @abstractmethod
    def attempt(self, case: Case) -> CaseResult:
        """Run the solver and judge its answer, or raise NoAnswer or CannotTest."""

    @abstractmethod
    def diagnose(self, case: Case, fault: CaseFault, seen: Mapping[Case, CaseResult]) -> Diagnosis:
        """The mistake that the solver's behaviour shows, if it is a known one."""

    @abstractmethod
    def exhibit(self, case: Case, fault: CaseFault) -> Exhibit:
        """A failed case as the report shows and saves it."""

    def properties(self, seen: Mapping[Case, CaseResult]) -> dict[str, bool | None]:
        """Each property that a search promises: True if these cases test it, and else None."""
        return {}

    def broken_by(self, case: Case, fault: CaseFault) -> Sequence[str]:
        """The properties that this fault shows to be false."""
        return ()

    def run(self, case: Case) -> CaseResult:
        """The result of a case, where a crash or a hang is a fault too."""
        try:
            return self.attempt(case)
        except NoAnswer as failure:
            return CaseResult((CaseFault(failure.code, failure.message),))
        except CannotTest as reason:
            return CaseResult(unjudged=str(reason))


def faults_with(code: str, seen: Mapping[Case, CaseResult]) -> dict[Case, CaseFault]:
    """Each case that has a fault with this code, and that fault."""
    return {case: fault for case, result in seen.items() if (fault := result.fault(code))}


def text_of(lines: Iterable[str]) -> str:
    """The lines as the text of a file."""
    return "".join(f"{line}\n" for line in lines)


def relative_gap(shortfall: float, optimum: float) -> float:
    """The shortfall as a share of the optimum, or of 1 where that is 0."""
    return shortfall / (abs(optimum) or 1)


def nearer_to_zero(number: float) -> list[int]:
    """Whole numbers that a case may have in place of this one, the smallest first.

    >>> nearer_to_zero(20), nearer_to_zero(-2)
    ([0, 1, 10, 15, 19], [0, 1, -1])
    """
    shares = [int(number * share) for share in (0.5, 0.75, 0.99)]
    return [other for other in dict.fromkeys([0, 1, *shares]) if abs(other) < abs(number)]
