"""The page that a marker sends back to each author, and the page that lists a class."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from ...formats.safe_write import OutputFolder, write_whole
from ...grading.board_output.marker import Walked
from ...grading.by_hand.replay import Worked
from ...grading.findings import Finding
from ...grading.reports import FolderReport
from ..exports.names import distinct
from ..text.check_summary import class_table, errors_first, runs_table
from .board_page import marked_walks
from .replay_data import PackedProblem
from .templates import render
from .worked_answers import packed_answer

_LONGEST_NAME = 60


@dataclass(eq=False)
class Replays:
    """One author's replays, and for each file and line that has a finding, its address in them."""

    problems: list[PackedProblem] = field(default_factory=list)
    addresses: dict[tuple[str, int | None], str] = field(default_factory=dict)


def write_feedback(
    reports: Sequence[FolderReport],
    path: str,
    replays: Mapping[tuple[str, str | None], Replays],
    force: bool,
) -> None:
    """Write a page for each author, so that nobody sees another's work.

    One author's page is ``path``. A class gets pages beside it, and ``path`` lists them.
    ``replays`` go by folder and author. With ``force``, those pages replace other people's files.
    """
    pages = (_page(one, replays.get((one.folder, one.author), Replays())) for one in reports)
    if len(reports) == 1:
        write_whole(path, next(pages))
        return
    # The names are safe on any system, and differ even where case does not count.
    authors = (re.sub(r"\W+", "-", one.name).strip("-")[:_LONGEST_NAME] for one in reports)
    names = [f"{Path(path).stem}-{one}.html" for one in distinct(authors, "-", str.casefold)]
    with OutputFolder(Path(path).parent, names, force) as folder:
        for name, page in zip(names, pages, strict=True):
            folder.write(name, page)
    links = list(map(quote, names))
    write_whole(
        path, render("base.html", title="Feedback", tables=[class_table(reports)], row_links=links)
    )


def _page(report: FolderReport, replays: Replays) -> str:
    """One author's page: the table of runs, the findings, and their work drawn or replayed."""
    findings = errors_first(report)
    links: dict[Finding | None, str] = {one: f"#finding-{at}" for at, one in enumerate(findings)}
    worked, walks, missing = {}, None, ""
    for run in report.runs:
        if isinstance(run.work, Worked):
            worked[run.fault] = packed_answer(run.work)
        elif isinstance(run.work, Walked):
            walks, missing = marked_walks(run.work)
    return render(
        "feedback.html",
        title=f"Feedback for {report.name}",
        tables=[runs_table(report)],
        row_links=[links.get(run.fault) for run in report.runs],
        findings=findings,
        playable=True,
        worked=worked,
        walks=walks,
        missing=missing,
        **vars(replays),
    )
