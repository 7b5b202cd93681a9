"""``boardproof check``: mark other programs' files."""

from __future__ import annotations

from dataclasses import asdict
from itertools import product
from typing import TYPE_CHECKING, Any

import click

from ..puzzles.errors import InputError
from ..report.text.check import show_check
from ..report.text.terminal import Terminal
from ._flags import (
    HEURISTICS,
    board_as_option,
    course_algorithms_option,
    json_flag,
    strides_option,
)
from ._reading import reading_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..marking.reports import FolderReport
    from ..puzzles.board import Board
    from ..puzzles.flip import FlipPuzzle
    from ..report.html.feedback import Feedback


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
@reading_flags("capacity")
@json_flag
@with_terminal
def check(
    terminal: Terminal,
    stated: dict[str, Any],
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
    from ..formats.files import read_either
    from ..formats.safe_write import check_destination, check_distinct
    from ..marking.folders import mark_folders
    from ..report.exports.gradebook import write_gradebook
    from ..report.exports.gradescope import write_gradescope

    puzzles = read_either(file, strides, **stated)
    for destination, source in product((csv, html, gradescope), (file, *folders)):
        check_destination(destination, source)
    check_distinct(csv, html, gradescope)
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
        show_check(terminal, reports)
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
    """The watcher that builds the pages. Only flip runs have a replay."""
    from ..report.html.feedback import Feedback

    return Feedback(puzzles if isinstance(puzzles, list) else [], runs_each)


def _require_one_author(count: int) -> None:
    """Refuse a class, since Gradescope's results are one author's."""
    if count > 1:
        raise InputError(
            f"--gradescope: expected one author's folder, found {count}; use --csv for a class"
        )


def _folder_json(report: FolderReport) -> dict[str, object]:
    """A report's fields and its score, for ``--json``."""
    return {**asdict(report), "score": report.score}
