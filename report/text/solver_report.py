"""What testing a solver found, as text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...puzzles.words import counted
from .terminal import Parts, printable

if TYPE_CHECKING:
    from ...grading.solvers.result import SolverFailure, SolverReport

_BAR_WIDTH = 30
_HEADINGS = {True: "Holds:", False: "Fails:", None: "Not seen:"}
_wrapped = textwrap.TextWrapper(88, break_on_hyphens=False).fill


def show_solver_report(report: SolverReport) -> Parts:
    """The report. It quotes the solver's output, which must not steer the terminal."""
    yield map(printable, "\n".join(_lines(report)).split("\n"))


def _lines(report: SolverReport) -> Iterator[str]:
    """The call, the count of cases, each kind of failure, the gaps and the notes."""
    of_all = f"of {counted(report.cases, 'case')}"
    if report.call:
        yield f"Called as: {report.call}, and held to {report.promise}"
    if report.passed and report.is_cut_short:
        yield f"Its answers passed {report.cases:,} {of_all}, but its order is unchecked."
    elif report.passed:
        yield f"Passed {report.cases:,} {of_all}. That is evidence, and no proof."
    else:
        outcome = "Failed" if report.found_fault else "Left unchecked:"
        yield f"{outcome} {report.cases - report.cases_passed:,} {of_all}."
    for verdict, heading in _HEADINGS.items():
        if names := [name for name, holds in report.properties.items() if holds is verdict]:
            yield f"{heading:<10}{', '.join(names)}"
    for failure in report.failures:
        yield ""
        yield from _failure_lines(failure, of_all)
    if report.worst_gap:
        yield ""
        yield from _gap_lines(report)
    if report.notes:
        yield ""
    yield from map(_wrapped, report.notes)


def _gap_lines(report: SolverReport) -> Iterator[str]:
    """How far the legal answers are from the optimum, as a bar chart."""
    yield (
        f"Gap to the optimum over {len(report.gaps):,} legal answers: "
        f"mean {report.mean_gap:.1%}, worst {report.worst_gap:.1%}"
    )
    for band, count in report.spread.items():
        bar = "#" * math.ceil(_BAR_WIDTH * count / len(report.gaps))
        yield f"  {band:<10}{count:>6,}  {bar}".rstrip()


def _failure_lines(failure: SolverFailure, of_all: str) -> Iterator[str]:
    """One kind of failure, with its simplest case and its likely cause."""
    which = "The smallest found" if failure.shrunk else "One of them, not fully shrunk"
    yield f"{failure.code}, on {failure.count:,} {of_all}. {which}:"
    yield ""
    yield textwrap.indent(failure.drawing, "    ")
    yield ""
    yield f"  {failure.message[0].upper()}{failure.message[1:].rstrip('.')}."
    if failure.advice:
        advice = f"Cause: {failure.cause}. {failure.advice}" if failure.cause else failure.advice
        yield textwrap.indent(_wrapped(advice), "  ")
    if failure.replay:
        yield f"  Replay it: {failure.replay}"
