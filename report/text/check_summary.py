"""The words and the tables of a ``check``, which the terminal and the HTML page share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...grading.reports import caption_of
from ...puzzles.words import counted
from .table import Table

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


def errors_first(report: FolderReport) -> list[Finding]:
    """An author's findings in the order in which they are shown."""
    return sorted(report.findings, key=lambda one: _SEVERITIES.index(one.severity))


def runs_table(report: FolderReport) -> Table:
    """An author's runs, with the numbers that any of them has, under the totals and the score."""
    names = ("value", "moves", "optimum", "searched")
    counts = [name for name in names if any(getattr(run, name) is not None for run in report.runs)]
    totals = ", ".join(counted(report.count(severity), severity) for severity in _SEVERITIES)
    return Table(
        ["run", "check", "result", *counts],
        [_run_row(run, counts) for run in report.runs],
        f"{totals}; score {score_text(report)}",
        [f"Warning: {warning}." for warning in report.warnings],
    )


def _run_row(run: CheckedRun, counts: list[str]) -> list[object]:
    """One run's cells. It goes by the name of the file that is at fault, if any."""
    name, mark, result = run.solution_file, "pass" if run.passed else "FAIL", judgement_text(run)
    if run.fault:
        name = run.fault.file
        if run.fault.code != run.judgement:  # A flip run's judgement is of its solution alone.
            result = f"{run.fault.code}; solution: {result}"
    if run.part:
        exercise = f"exercise {run.index}, " if run.index else ""
        name = exercise + caption_of(run.algorithm, run.part)
    figures = (getattr(run, count) for count in counts)
    return [name, "-" if run.judgement == "unchecked" else mark, result, *figures]


def class_table(reports: Sequence[FolderReport]) -> Table:
    """A row for each author."""
    rows = [
        [
            report.author or report.folder,
            f"{sum(run.passed for run in report.runs)} of {len(report.runs)}",
            *map(report.count, _SEVERITIES),
            score_text(report),
        ]
        for report in reports
    ]
    return Table(
        ["author", "runs passed", "errors", "warnings", "notes", "score"],
        rows,
        f"{len(reports):,} submissions",
        ["Each name leads to the page to send to that author."],
    )
