"""What testing a solver found, and how that reads."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

_GAP_BANDS = {
    "optimal": 0,
    "up to 5%": 0.05,
    "up to 10%": 0.1,
    "up to 25%": 0.25,
    "up to 50%": 0.5,
    "over 50%": math.inf,
}
_BAR_WIDTH = 30
_TEXT_WIDTH = 88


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
    drawing: str = field(repr=False)
    files: tuple[str, ...] = ()
    replay: str | None = None


@dataclass(frozen=True, repr=False)
class SolverReport:
    """The result of ``verify_solver``. It is true if no case failed, and ``str`` gives it all."""

    cases: int
    cases_passed: int
    failures: tuple[SolverFailure, ...]
    gaps: tuple[float, ...]
    notes: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def mean_gap(self) -> float | None:
        return fmean(self.gaps) if self.gaps else None

    @property
    def worst_gap(self) -> float | None:
        return max(self.gaps, default=None)

    @property
    def spread(self) -> dict[str, int]:
        """How many legal answers fall in each band of gaps."""
        counts = dict.fromkeys(_GAP_BANDS, 0)
        for gap in self.gaps:
            counts[next(band for band, most in _GAP_BANDS.items() if gap <= most)] += 1
        return counts

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """One line, since that is what pytest shows of a bare ``assert``."""
        failures = "".join(
            f"; {failure.cause or failure.code}: {failure.message}" for failure in self.failures
        )
        return f"<SolverReport: {self.cases_passed} of {self.cases} cases passed{failures}>"

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        of_all = f"of {self.cases:,} case{'' if self.cases == 1 else 's'}"
        if self.passed:
            yield f"Passed {self.cases:,} {of_all}. That is evidence, and no proof."
        else:
            yield f"Failed {self.cases - self.cases_passed:,} {of_all}."
        for failure in self.failures:
            yield ""
            yield from _failure_lines(failure, of_all)
        if self.worst_gap:
            yield ""
            yield from self._gap_lines()
        for note in self.notes:
            yield ""
            yield from textwrap.wrap(note, _TEXT_WIDTH, break_on_hyphens=False)

    def _gap_lines(self) -> Iterator[str]:
        yield (
            f"Gap to the optimum over {len(self.gaps):,} legal answers: "
            f"mean {self.mean_gap:.1%}, worst {self.worst_gap:.1%}"
        )
        for band, count in self.spread.items():
            bar = "#" * math.ceil(_BAR_WIDTH * count / len(self.gaps))
            yield f"  {band:<10}{count:>6,}  {bar}".rstrip()


def _failure_lines(failure: SolverFailure, of_all: str) -> Iterator[str]:
    which = "The smallest found" if failure.shrunk else "One of them, not fully shrunk"
    yield f"{failure.code}, on {failure.count:,} {of_all}. {which}:"
    yield ""
    yield from textwrap.indent(failure.drawing, "    ").split("\n")
    yield ""
    yield f"  {failure.message[0].upper()}{failure.message[1:].rstrip('.')}."
    if failure.advice:
        advice = f"Cause: {failure.cause}. {failure.advice}" if failure.cause else failure.advice
        for line in textwrap.wrap(advice, _TEXT_WIDTH, break_on_hyphens=False):
            yield f"  {line}"
    if failure.replay:
        yield f"  Replay it: {failure.replay}"
