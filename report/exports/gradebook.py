"""Marked folders as a spreadsheet."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

from ...formats.text import FilePath
from ...marking.findings import SEVERITIES
from ...marking.reports import FolderReport
from ...puzzles.errors import InputError, require_type
from .spreadsheet import write_csv

_TOTALS = ("folder", "passed", "runs", "runs_passed", "errors", "warnings", "notes")
_MARKS = ("author", "points", "runs_expected", "score")


def write_gradebook(reports: Sequence[FolderReport], path: FilePath) -> None:
    """Write one CSV row for each folder: its totals, the files with each code, and its score."""
    if not isinstance(reports, Iterable):
        raise InputError(f"reports: expected a list, found {type(reports).__name__}")
    require_type("path", path, str, os.PathLike)
    write_csv(path, [*_TOTALS, *SEVERITIES, *_MARKS], [_row(report) for report in reports])


def _row(report: FolderReport) -> list[object]:
    """One author's cells, in the order of the header."""
    require_type("reports", report, FolderReport)
    codes = Counter(finding.code for finding in report.findings)
    return [
        report.folder,
        "yes" if report.passed else "no",
        len(report.runs),
        sum(run.passed for run in report.runs),
        *map(report.count, ("error", "warning", "note")),
        *(codes[code] for code in SEVERITIES),
        report.author or "",
        report.points,
        len(report.expected),
        report.score,
    ]
