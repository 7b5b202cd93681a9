"""What testing a solver found."""

import math
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from ...puzzles.results import Result

_GAP_BANDS = {
    "optimal": 0,
    "up to 5%": 0.05,
    "up to 10%": 0.1,
    "up to 25%": 0.25,
    "up to 50%": 0.5,
    "over 50%": math.inf,
}


@dataclass(frozen=True)
class SolverFailure:
    """One kind of failure: how many cases had it, and the simplest such case that was found."""

    code: str
    count: int
    case: Any
    expected: float | None
    found: float | None
    cause: str | None
    message: str
    advice: str | None
    shrunk: bool
    drawing: str
    files: tuple[str, ...] = ()
    replay: str | None = None
    properties: tuple[str, ...] = ()  # Those of a search that it shows to be false.
    # For each of those that ``case`` does not break, the message and drawing of one that does.
    other_cases: dict[str, list[str]] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, repr=False)
class SolverReport(Result):
    """The result of ``verify_solver``. It is true if all was judged and nothing failed.

    A search has ``properties``: each that it promises is True, False, or None if it was not seen.
    """

    cases: int
    cases_passed: int
    failures: tuple[SolverFailure, ...]
    gaps: tuple[float, ...]
    notes: tuple[str, ...]
    call: str | None = None
    promise: str | None = None
    properties: dict[str, bool | None] = field(default_factory=dict)
    algorithm: str | None = None
    owes_order: bool = False  # The algorithm was stated, and not taken from a name.

    @property
    def passed(self) -> bool:
        """Whether every case passed."""
        return not self.failures

    @property
    def mean_gap(self) -> float | None:
        """The mean shortfall of the legal answers, as a share of the optimum."""
        return fmean(self.gaps) if self.gaps else None

    @property
    def worst_gap(self) -> float | None:
        """The largest shortfall of a legal answer, as a share of the optimum."""
        return max(self.gaps, default=None)

    @property
    def spread(self) -> dict[str, int]:
        """How many legal answers fall in each band of gaps."""
        counts = dict.fromkeys(_GAP_BANDS, 0)
        for gap in self.gaps:
            counts[next(band for band, most in _GAP_BANDS.items() if gap <= most)] += 1
        return counts

    @property
    def found_fault(self) -> bool:
        """Whether an answer was shown to be wrong."""
        return any(failure.code != "unchecked" for failure in self.failures)

    @property
    def is_cut_short(self) -> bool:
        """Whether some answers, or an order that was asked about, could not be judged."""
        is_order_unseen = self.owes_order and self.properties["order"] is None
        return not self.found_fault and (is_order_unseen or not self.passed)

    def to_json(self) -> dict[str, Any]:
        """What ``--json`` prints. There, ``passed`` is the number of cases that passed."""
        keys = ("call", "algorithm", "promise", "cases", "mean_gap", "worst_gap", "spread", "notes")
        return {key: getattr(self, key) for key in keys} | {
            "passed": self.cases_passed,
            "properties": self.properties,
            "failures": [*map(asdict, self.failures)],
        }

    def __repr__(self) -> str:
        """One line, since that is what pytest shows of a bare ``assert``."""
        failures = "".join(
            f"; {failure.cause or failure.code}: {failure.message}" for failure in self.failures
        )
        return f"<SolverReport: {self.cases_passed} of {self.cases} cases passed{failures}>"
