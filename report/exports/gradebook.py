"""Marked work as a spreadsheet."""

from collections import Counter
from collections.abc import Iterable

from ...formats.safe_write import FilePath
from ...grading.reports import FolderReport
from .spreadsheet import write_csv

# safe_write.is_our_report knows a gradebook by its first three columns.
_COLUMNS = (
    "author",
    "score",
    "points",
    "runs_expected",
    "folder",
    "passed",
    "runs",
    "runs_passed",
    "errors",
    "warnings",
    "notes",
)


def write_gradebook(reports: Iterable[FolderReport], path: FilePath) -> None:
    """Write a CSV row for each author: the score, some totals, and a count for each code.

    Args:
        reports: What ``check_folders`` or ``check_answers`` gave.
        path: The file to write. Where an author has no score, its cells are empty.
    """
    reports = list(reports)
    codes = list(dict.fromkeys(code for report in reports for code in report.codes))
    write_csv(path, [*_COLUMNS, *codes], [_row(report, codes) for report in reports])


def _row(report: FolderReport, codes: list[str]) -> list[object]:
    """One author's cells, in the order of the header."""
    counts = Counter(finding.code for finding in report.findings)
    return [
        report.name,
        *(("", "") if report.score is None else (report.score, report.points)),
        len(report.expected),
        report.folder,
        "yes" if report.passed else "no",
        len(report.runs),
        sum(run.passed for run in report.runs),
        *map(report.count, ("error", "warning", "note")),
        *(counts[code] for code in codes),
    ]
