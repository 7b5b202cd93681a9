"""One author's report as the results.json that a Gradescope autograder leaves."""

import json
from collections.abc import Iterable

from ...formats.safe_write import FilePath, write_whole
from ...grading.findings import Finding
from ...grading.reports import CheckedRun, ExpectedRun, FolderReport, caption_of
from ...graph.algorithms import ALGORITHMS
from ...puzzles.groups import grouped
from ..text.check import finding_line
from ..text.check_summary import judgement_text
from ..text.terminal import printable


def write_gradescope(report: FolderReport, path: FilePath) -> None:
    """Write a test of one point for each expected run, so the most is the same for every author."""
    tests, unplaced = [], set(report.findings)
    answers = grouped(report.runs, "question")
    for expected in report.expected:
        runs = answers[expected.index, expected.algorithm, expected.part]
        name, findings = _name_and_findings(expected, runs, report.findings)
        unplaced -= set(findings)
        output = [printable(f"{run.solution_file}: {judgement_text(run)}") for run in runs]
        tests.append(
            {
                "name": name,
                "score": int(expected.passed),
                "max_score": 1,
                "status": "passed" if expected.passed else "failed",
                "output": "\n".join(output + _lines(findings)) or "No answer was found.",
            }
        )
    summary = f"{report.points} of {len(report.expected)} runs passed."
    if report.is_cut_short:
        summary += " Some work could not be checked, and has no point until that is put right."
    results = {
        # The messages quote the author's files, so they must not be taken for HTML.
        # safe_write.is_our_report knows the file by the first key.
        "test_output_format": "text",
        "output_format": "text",
        "score": report.points,
        "output": "\n".join([summary, *_lines(one for one in report.findings if one in unplaced)]),
        "tests": tests,
    }
    write_whole(path, json.dumps(results, indent=2) + "\n")


def _name_and_findings(
    expected: ExpectedRun, runs: list[CheckedRun], findings: Iterable[Finding]
) -> tuple[str, list[Finding]]:
    """What to call a question, and the findings on it: on its part of a file, or on its files."""
    if expected.part:
        name = caption_of(expected.algorithm, expected.part)
        faults = [run.fault for run in runs]
        return name, [one for one in findings if one.answer == name or one in faults]
    name = expected.algorithm
    if name in ALGORITHMS:
        name = f"puzzle {expected.index}, {ALGORITHMS[name].title}"
    files = {file for run in runs for file in (run.search_file, run.solution_file)}
    return name, [one for one in findings if one.file in files]


def _lines(findings: Iterable[Finding]) -> list[str]:
    """Each finding as a line of plain text."""
    return [finding_line(one).plain for one in findings]
