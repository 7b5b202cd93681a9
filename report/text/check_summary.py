"""The words and the table of a ``check``, which the terminal and the HTML page share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.table import Column

from ...grading.reports import caption_of
from ...puzzles.words import counted
from .overview import figure
from .terminal import numbers, words

if TYPE_CHECKING:
    from ...grading.findings import Finding, Severity
    from ...grading.reports import CheckedRun, FolderReport

_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
_JUDGEMENTS = {
    "longer": "legal, but not the shortest",
    "unsolvable": "no solution: right, it is unsolvable",
    "too-deep": "no solution: right, none fits max_d",
    "max_l-spent": "no solution: right, max_l is spent",
    "closed-list": "no solution: lost to a closed list",
    "false": "no solution: false",
    "unverified": "no solution: no search to judge by",
    "infeasible": "nothing fits: right",
}


def judgement_text(run: CheckedRun) -> str:
    """A run's judgement, spelled out where its code alone would puzzle."""
    return _JUDGEMENTS.get(run.judgement, run.judgement)


def score_text(report: FolderReport) -> str:
    """The points and their share. It is rounded down, so only complete work shows 100%."""
    if report.score is None:
        return "unchecked" if report.is_cut_short else "none"
    expected = len(report.expected)
    return f"{report.points} of {expected} ({100 * report.points // expected}%)"


def totals_text(report: FolderReport) -> str:
    """An author's findings of each severity, and their score."""
    totals = ", ".join(counted(report.count(severity), severity) for severity in _SEVERITIES)
    return f"{totals}; score {score_text(report)}"


def errors_first(report: FolderReport) -> list[Finding]:
    """An author's findings in the order in which they are shown."""
    return sorted(report.findings, key=lambda one: _SEVERITIES.index(one.severity))


def run_headings(report: FolderReport) -> list[Column]:
    """The columns of an author's table of runs."""
    return [*map(words, ("run", "check", "result")), *numbers(*_counts(report))]


def run_row(run: CheckedRun, report: FolderReport) -> list[str]:
    """One run's cells in that table. It goes by the name of the file that is at fault, if any."""
    name, mark, result = run.solution_file, "pass" if run.passed else "FAIL", judgement_text(run)
    if run.fault:
        name = run.fault.file
        if run.fault.code != run.judgement:  # A flip run's judgement is of its solution alone.
            result = f"{run.fault.code}; solution: {result}"
    if run.part:
        exercise = f"exercise {run.index}, " if run.index else ""
        name = exercise + caption_of(run.algorithm, run.part)
    counts = (figure(getattr(run, column), ",") for column in _counts(report))
    return [name, "-" if run.judgement == "unchecked" else mark, result, *counts]


def class_headings() -> list[Column]:
    """The columns of the table of a class."""
    return [words("author"), *numbers("runs passed", "errors", "warnings", "notes", "score")]


def class_row(report: FolderReport) -> list[str]:
    """One author's cells in that table."""
    return [
        report.author or report.folder,
        f"{sum(run.passed for run in report.runs)} of {len(report.runs)}",
        *(str(report.count(severity)) for severity in _SEVERITIES),
        score_text(report),
    ]


def _counts(report: FolderReport) -> list[str]:
    """The numbers that the table of runs shows: those that some run has."""
    names = ("value", "moves", "optimum", "searched")
    return [name for name in names if any(getattr(run, name) is not None for run in report.runs)]
