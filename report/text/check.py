"""Marked folders as text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ...puzzles.words import counted
from .check_summary import class_table, errors_first, runs_table
from .terminal import Parts, heading, printable

if TYPE_CHECKING:
    from ...grading.findings import Finding
    from ...grading.reports import FolderReport

_STYLES = {"error": "bold red", "warning": "yellow", "note": "dim"}


def show_check(reports: Sequence[FolderReport]) -> Parts:
    """Each author's report, and for a class a table of them all."""
    for report in reports:
        yield from show_folder(report)
    if len(reports) > 1:
        yield class_table(reports)


def show_folder(report: FolderReport) -> Parts:
    """One author's runs, and then the findings, errors first."""
    name = f"{report.author} ({report.folder})" if report.author else report.folder
    table = runs_table(report)
    yield from (heading(name, f": {table.title}"), "")
    if report.runs:
        yield from (table, "")
    alike: dict[object, list[Finding]] = defaultdict(list)  # One note may stand on many files.
    for finding in errors_first(report):
        alike[finding.message if finding.severity == "note" else id(finding)].append(finding)
    for same in alike.values():
        yield finding_line(same[0], len({finding.file for finding in same}) - 1)
    for run in report.runs:
        if run.dfs_rule:
            yield f"{run.search_file} fits a known rule: {run.dfs_rule}"
    yield ""


def finding_line(finding: Finding, others: int = 0) -> Text:
    """A finding, which may stand for the same note on ``others`` more files."""
    place = f"{finding.file} and {counted(others, 'other file')}" if others else finding.place
    return Text.assemble(
        printable(place),
        ": ",
        (f"{finding.severity} {finding.code}", _STYLES[finding.severity]),
        ": ",
        printable(finding.message),
        *(f"\n    {printable(line)}" for line in finding.drawing.splitlines()),
    )
