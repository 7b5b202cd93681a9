"""One marked folder as the results.json that a Gradescope autograder leaves."""

import json
from collections.abc import Iterable

from ...formats.safe_write import write_whole
from ...formats.text import FilePath
from ...graph.algorithms import ALGORITHMS
from ...marking.findings import Finding
from ...marking.reports import CheckedRun, ExpectedRun, FolderReport, caption_of
from ..text.terminal import printable


def write_gradescope(report: FolderReport, path: FilePath) -> None:
    """A test of one point for each expected run, so the most is the same for every author."""
    in_runs = {name for run in report.runs for name in (run.search_file, run.solution_file)}
    summary = f"{report.points} of {len(report.expected)} runs passed."
    if any(expected.part for expected in report.expected):  # One file holds all the answers.
        others = _lines(finding for finding in report.findings if finding.answer is None)
    else:
        others = _lines(finding for finding in report.findings if finding.file not in in_runs)
    results = {
        "score": report.points,
        "output": "\n".join([summary, *others]),
        # The messages quote the author's files, so they must not be taken for HTML.
        "output_format": "text",
        "test_output_format": "text",
        "tests": [_test(report, expected) for expected in report.expected],
    }
    write_whole(path, json.dumps(results, indent=2) + "\n")


def _test(report: FolderReport, expected: ExpectedRun) -> dict[str, object]:
    """The test for one expected run."""
    name, output = _of_answer(report, expected) if expected.part else _of_files(report, expected)
    return {
        "name": name,
        "score": int(expected.passed),
        "max_score": 1,
        "status": "passed" if expected.passed else "failed",
        "output": "\n".join(output) or "No output was found for this run.",
    }


def _of_answer(report: FolderReport, expected: ExpectedRun) -> tuple[str, list[str]]:
    """An order's or a path's caption, and the findings on it."""
    caption = caption_of(expected.algorithm, expected.part)
    found = _lines(finding for finding in report.findings if finding.answer == caption)
    return caption, ["right"] * expected.passed + found


def _of_files(report: FolderReport, expected: ExpectedRun) -> tuple[str, list[str]]:
    """A program's run by name, and the findings on each version of it."""
    output = []
    for run in report.runs:
        if (run.index, run.algorithm) == (expected.index, expected.algorithm):
            files = run.search_file, run.solution_file
            output.append(f"{printable(run.solution_file)}: {_judgement(run)}")
            output += _lines(finding for finding in report.findings if finding.file in files)
    search = ALGORITHMS[expected.algorithm].title if expected.algorithm in ALGORITHMS else None
    return f"puzzle {expected.index}, {search}" if search else expected.algorithm, output


def _judgement(run: CheckedRun) -> str:
    """Students see no table beside it, so a bare "longer" would read as a fault."""
    if run.judgement != "longer":
        return run.judgement
    allowed = "" if run.algorithm == "astar" else ", which this search need not find"
    return f"{run.moves} moves, longer than the optimum of {run.optimum}{allowed}"


def _lines(findings: Iterable[Finding]) -> list[str]:
    """Each finding as a line of plain text."""
    return [printable(f"{f.place}: {f.severity} {f.code}: {f.message}") for f in findings]
