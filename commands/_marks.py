"""The flags and the files of the commands that mark authors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..puzzles.errors import InputError
from ..report.text.terminal import Terminal
from ._flags import flag_option, stacked
from ._running import Exit, output_option, present

if TYPE_CHECKING:
    from ..grading.reports import FolderReports
    from ..report.html.feedback import Replays


# The flags that say whose work it is, and where the marks go.
marks_options = stacked(
    flag_option("--one-author", help="Each folder or zip is one author's, whatever it holds."),
    output_option("--csv", help="Write a gradebook, with a row for each author."),
    output_option("--html", help="Write feedback, with a page for each author."),
    output_option("--gradescope", help="Write one author's results.json."),
)


def is_one_author(folders: Sequence[str], one_author: bool, gradescope: str | None) -> bool:
    """Whether each folder is one author's. Gradescope has only one."""
    if gradescope and len(folders) > 1:
        raise InputError(
            f"--gradescope: expected one author's folder, found {len(folders)}; "
            "use --csv for a class"
        )
    return one_author or bool(gradescope)


def present_marks(
    terminal: Terminal,
    reports: FolderReports,
    csv: str | None,
    html: str | None,
    gradescope: str | None,
    force: bool,
    replays: Mapping[tuple[str, str | None], Replays],
) -> Exit:
    """Write the files that were asked for, print the reports, and give the exit code."""
    from ..report.exports.gradebook import write_gradebook
    from ..report.exports.gradescope import write_gradescope
    from ..report.text.check import show_check

    if gradescope:
        if not reports[0].expected:
            raise InputError("--gradescope needs a score, so give --algorithm and --ask")
        write_gradescope(reports[0], gradescope)
    if html:
        from ..report.html.feedback import write_feedback

        write_feedback(reports, html, replays, force)
        terminal.warn(f"{html}, with a page for each author", "wrote")
    if csv:
        write_gradebook(reports, csv)
    return present(terminal, reports, show_check)
