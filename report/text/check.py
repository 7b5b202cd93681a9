"""Marked folders as text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ...puzzles.words import counted
from .check_summary import (
    class_headings,
    class_row,
    errors_first,
    run_headings,
    run_row,
    totals_text,
)
from .terminal import Terminal, make_table, printable

if TYPE_CHECKING:
    from ...grading.findings import Finding
    from ...grading.reports import CheckedRun, FolderReport

_STYLES = {"error": "bold red", "warning": "yellow", "note": "dim"}


def show_check(terminal: Terminal, reports: Sequence[FolderReport]) -> None:
    """Each author's report, and for a class a table of them all."""
    for report in reports:
        show_folder(terminal, report)
    if len(reports) > 1:
        terminal.show(make_table(class_headings(), map(class_row, reports)))


def show_folder(terminal: Terminal, report: FolderReport) -> None:
    """One author's runs, and then the findings, errors first."""
    name = f"{report.author} ({report.folder})" if report.author else report.folder
    terminal.show(Text.assemble((printable(name), "bold"), f": {totals_text(report)}"), "")
    if report.runs:
        rows = (_run_row(run, report) for run in report.runs)
        terminal.show(make_table(run_headings(report), rows), "")
    alike: dict[object, list[Finding]] = defaultdict(list)  # One note may stand on many files.
    for finding in errors_first(report):
        alike[finding.message if finding.severity == "note" else id(finding)].append(finding)
    for same in alike.values():
        terminal.show(finding_line(same[0], len({finding.file for finding in same}) - 1))
    for run in report.runs:
        if run.dfs_rule:
            terminal.show(f"{printable(run.search_file)} fits a known rule: {run.dfs_rule}")
    terminal.show("")


def _run_row(run: CheckedRun, report: FolderReport) -> list[str | Text]:
    """A run's row, with its mark in colour."""
    file, mark, *rest = run_row(run, report)
    return [file, Text(mark, "green" if run.passed else "bold red"), *rest]


def finding_line(finding: Finding, others: int = 0) -> Text:
    """A finding, which may stand for the same note on ``others`` more files."""
    place = f"{finding.file} and {counted(others, 'other file')}" if others else finding.place
    return Text.assemble(
        printable(place) + ": ",
        (f"{finding.severity} {finding.code}", _STYLES[finding.severity]),
        ": " + printable(finding.message),
        *(f"\n    {printable(line)}" for line in finding.drawing.splitlines()),
    )
