"""``boardproof check``: mark other programs' files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import TYPE_CHECKING

import click
from rich.text import Text

from ..puzzles.errors import InputError
from ..report.text.check_summary import (
    class_headings,
    class_row,
    run_headings,
    run_row,
    totals_text,
)
from ..report.text.terminal import Terminal, counted, make_table, printable
from ._flags import (
    HEURISTICS,
    board_as_option,
    course_algorithms_option,
    json_flag,
    strides_option,
)
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..marking.findings import Finding
    from ..marking.reports import CheckedRun, FolderReport
    from ..puzzles.board import Board
    from ..puzzles.flip import FlipPuzzle
    from ..report.html.feedback import Feedback


_STYLES = {"error": "bold red", "warning": "yellow", "note": "dim"}


@click.command()
@click.argument("file", metavar="INPUT")
@click.argument("folders", metavar="FOLDER...", nargs=-1, required=True)
@course_algorithms_option(help="The searches to expect; bfs is best-first.")
@click.option("--heuristic", metavar="NAME", help=f"The author's own h: {HEURISTICS}.")
@board_as_option
@strides_option
@click.option("--csv", metavar="FILE", help="Write a gradebook, with a row for each author.")
@click.option("--html", metavar="FILE", help="Write feedback, with a replay of the author's files.")
@click.option("--gradescope", metavar="FILE", help="Write one author's results.json.")
@json_flag
@with_terminal
def check(
    terminal: Terminal,
    file: str,
    folders: tuple[str, ...],
    algorithms: tuple[str, ...],
    heuristic: str | None,
    board_as: str,
    strides: tuple[int, ...],
    csv: str | None,
    html: str | None,
    gradescope: str | None,
    as_json: bool,
) -> Exit:
    """Mark the output files that a solver wrote, or a whole class's.

    INPUT holds flip puzzles or a board. Each FOLDER holds one author's search and solution files,
    or what their board program printed. It may be a zip, or a download from Moodle or Canvas.
    Exit code 1 means that an error was found.
    """
    from ..formats.puzzle_files import read_either
    from ..formats.safe_write import check_destination
    from ..marking.folders import mark_folders
    from ..report.exports.gradebook import write_gradebook
    from ..report.exports.gradescope import write_gradescope

    puzzles = read_either(file, strides)
    for destination, source in product((csv, html, gradescope), (file, *folders)):
        check_destination(destination, source)
    if gradescope:
        _require_one_author(len(folders))
    feedback = _feedback(puzzles, len(algorithms)) if html else None
    reports = mark_folders(
        puzzles,
        folders,
        algorithms,
        terminal.progress,
        heuristic,
        board_as,
        watch=feedback.watch if feedback else None,
        part_zips=not gradescope,
    )
    if gradescope:
        _require_one_author(len(reports))
    for warning in reports[0].warnings:
        terminal.warn(warning)
    if as_json:
        terminal.json({"folders": list(map(_folder_json, reports))})
    else:
        _show_check(terminal, reports)
    if csv:
        write_gradebook(reports, csv)
    if gradescope:
        write_gradescope(reports[0], gradescope)
    if html and feedback:
        feedback.write(reports, html)
        beside = f", and a page beside it for each of {len(reports):,} authors" * (len(reports) > 1)
        terminal.warn(html + beside, "wrote")
    return Exit.DONE if all(report.passed for report in reports) else Exit.FAULT_FOUND


def _feedback(puzzles: list[FlipPuzzle] | Board, runs_each: int) -> Feedback:
    from ..report.html.feedback import Feedback

    return Feedback(puzzles if isinstance(puzzles, list) else [], runs_each)


def _require_one_author(count: int) -> None:
    if count > 1:
        raise InputError(
            f"--gradescope: expected one author's folder, found {count}; use --csv for a class"
        )


def _folder_json(report: FolderReport) -> dict[str, object]:
    return {**asdict(report), "score": report.score}


def _show_check(terminal: Terminal, reports: Sequence[FolderReport]) -> None:
    for report in reports:
        _show_folder(terminal, report)
    if len(reports) > 1:
        by_author = any(report.author for report in reports)
        terminal.show(make_table(class_headings(by_author), map(class_row, reports)))


def _show_folder(terminal: Terminal, report: FolderReport) -> None:
    name = f"{report.author} ({report.folder})" if report.author else report.folder
    terminal.show(Text.assemble((printable(name), "bold"), f": {totals_text(report)}"), "")
    if report.runs:
        rows = (_run_row(run, report) for run in report.runs)
        terminal.show(make_table(run_headings(report), rows), "")
    notes: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in sorted(report.findings, key=lambda finding: finding.severity != "error"):
        if finding.severity == "note":
            notes[finding.code, finding.message].append(finding)
        else:
            terminal.show(_finding_line(finding))
    for alike in notes.values():
        terminal.show(_finding_line(alike[0], len(alike) - 1))
    for run in report.runs:
        if run.dfs_rule:
            terminal.show(f"{printable(run.search_file)} fits a known rule: {run.dfs_rule}")
    terminal.show("")


def _run_row(run: CheckedRun, report: FolderReport) -> list[str | Text]:
    file, mark, *rest = run_row(run, report)
    return [file, Text(mark, "green" if run.passed else "bold red"), *rest]


def _finding_line(finding: Finding, others: int = 0) -> Text:
    place = f"{finding.file} and {counted(others, 'other file')}" if others else finding.place
    return Text.assemble(
        printable(place) + ": ",
        (f"{finding.severity} {finding.code}", _STYLES[finding.severity]),
        ": " + printable(finding.message),
    )
