"""``boardproof test search --function``: mark a class's code."""

from typing import Any

import click

from ..report.text.terminal import Terminal
from ._flags import flag_option, number_option, stacked
from ._marks import is_one_author, marks_options, present_marks
from ._running import Exit, finished_or_partial

CLASS_FLAGS = ("functions", "jobs", "no_sandbox", "one_author", "csv", "html", "gradescope")

# The flags that only a class takes.
class_options = stacked(
    click.option(
        "--function",
        "functions",
        multiple=True,
        metavar="FILE.py:NAME[=ALGORITHM]",
        help="Mark this function of each author. It may be repeated.",
    ),
    marks_options,
    number_option("--jobs", help="Mark N authors at once.  [default: one per core]"),
    flag_option("--no-sandbox", help="Let the authors' code do all that you can."),
)


def mark_class(
    terminal: Terminal,
    folders: tuple[str, ...],
    no_sandbox: bool,
    one_author: bool,
    csv: str | None,
    html: str | None,
    gradescope: str | None,
    force: bool,
    **options: Any,
) -> Exit:
    """Mark the authors, and report those that were finished, also after Ctrl-C."""
    from ..grading.code_files.check import check_functions

    options["one_author"] = is_one_author(folders, one_author, gradescope)
    reports = finished_or_partial(
        check_functions, folders, sandbox=not no_sandbox, progress=terminal.progress, **options
    )
    if reports.is_interrupted:
        terminal.warn_once("Ctrl-C stopped the marking, so some authors are left out")
    return present_marks(terminal, reports, csv, html, gradescope, force, {})
