"""The page that a marker sends back: an author's findings, and a replay of their own files."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ...experiments.recording import MOST_STEPS
from ...formats.safe_write import write_whole
from ...marking.findings import Finding
from ...marking.reading.submissions import Submission
from ...marking.reports import FolderReport
from ...marking.run import MarkedFile, MarkedRun
from ...puzzles.flip import FlipPuzzle
from ..text.check_summary import class_headings, class_row, run_headings, run_row, totals_text
from ..text.overview import Overview
from .marked_runs import optimal_run, search_file_run, solution_file_run
from .replay_data import PAGE_BYTES, PackedProblem, ShownRun
from .replays import packed_puzzle
from .templates import render

_NODES_OF_A_PAGE = 100_000
_FEWEST_NODES = 20
_LONGEST_NAME = 60


@dataclass
class _Work:
    """One author's replays, and the address at which each finding is on show."""

    problems: list[PackedProblem] = field(default_factory=list)
    addresses: dict[Finding, str] = field(default_factory=dict)


class Feedback:
    """Watches the marking, and keeps of each run only what its replay needs."""

    def __init__(self, puzzles: Sequence[FlipPuzzle], runs_each: int) -> None:
        share = _NODES_OF_A_PAGE // max(1, len(puzzles) * runs_each)
        self._puzzles, self._first = puzzles, max(_FEWEST_NODES, min(share, MOST_STEPS))
        self._works: dict[tuple[str, str | None], _Work] = defaultdict(_Work)
        self._author: Submission | None = None
        self._work = _Work()
        self._unpacked: dict[int, list[tuple[ShownRun, MarkedFile]]] = defaultdict(list)

    def watch(self, submission: Submission, marked: MarkedRun) -> None:
        """Keep the replays of a run that was just marked."""
        if submission is not self._author:
            self._pack()
            self._author, self._work = submission, _Work()
            self._works[submission.folder, submission.author] = self._work
        if marked.trace:
            run = search_file_run(marked, marked.trace, self._first)
            self._unpacked[marked.task.index].append((run, marked.search_file))
        if marked.solution and marked.solution.boards:
            run = solution_file_run(marked, marked.solution, self._first)
            self._unpacked[marked.task.index].append((run, marked.solution_file))

    def write(self, reports: Sequence[FolderReport], path: str) -> None:
        """Write a page for each author, so that nobody sees another's work.

        One author's page is ``path``. A class gets pages beside it, and ``path`` lists them.
        """
        self._pack()
        if len(reports) == 1:
            write_whole(path, self._page(reports[0]))
            return
        names = _file_names(reports, PurePath(path).stem)
        for report, name in zip(reports, names, strict=True):
            write_whole(Path(path).with_name(name), self._page(report))
        headings = class_headings(any(report.author for report in reports))
        notes = ["Each name leads to the page to send to that author."]
        table = Overview(
            f"{len(reports):,} submissions", headings, [*map(class_row, reports)], notes
        )
        write_whole(path, render("base.html", title="Feedback", overviews=[table], row_links=names))

    def _pack(self) -> None:
        """Compress one author's runs before the next author's are read."""
        for index, files in sorted(self._unpacked.items()):
            puzzle, optimum = self._puzzles[index], len(files)
            runs = [*(run for run, _ in files), optimal_run(puzzle)]
            faulty = [any(f.severity == "error" for f in file.findings) for _, file in files]
            opening = faulty.index(True) if any(faulty) else 0, optimum
            self._work.problems.append(packed_puzzle(index, puzzle, runs, PAGE_BYTES, opening))
            for at, (run, file) in enumerate(files):
                for finding in file.findings:
                    place = f"run={at}&beside={optimum}&step={_step_near(run, finding.line)}"
                    self._work.addresses[finding] = f"#puzzle={index}&{place}"
        self._unpacked.clear()

    def _page(self, report: FolderReport) -> str:
        """One author's page: the table of runs, the findings and the replays."""
        work = self._works[report.folder, report.author]
        rows = [run_row(run, report) for run in report.runs]
        notes = [f"Warning: {warning}." for warning in report.warnings]
        findings = sorted(
            report.findings, key=lambda f: (f.severity != "error", f.severity == "note")
        )
        return render(
            "feedback.html",
            title=f"Feedback for {_name(report)}",
            overviews=[Overview(totals_text(report), run_headings(report), rows, notes)],
            findings=[(finding, work.addresses.get(finding)) for finding in findings],
            problems=work.problems,
            playable=True,
        )


def _step_near(run: ShownRun, line: int | None) -> int:
    """The step on this line, or on the nearest kept line that has a board."""
    assert run.marking is not None
    steps = {own: step for own, step, *_ in run.marking["lines"] if step}
    step: int = steps[min(steps, key=lambda own: abs(own - (line or 0)))]
    return step


def _name(report: FolderReport) -> str:
    """What to call the author: their name if it is known, or else their folder's."""
    return report.author or PurePath(report.folder).name or report.folder


def _file_names(reports: Sequence[FolderReport], stem: str) -> list[str]:
    """Names that are safe on any system, and differ even where case does not count."""
    names: dict[str, str] = {}
    for report in reports:
        name = f"{stem}-" + re.sub(r"\W+", "-", _name(report)).strip("-")[:_LONGEST_NAME]
        while name.casefold() in names:
            name += f"-{len(names) + 1}"
        names[name.casefold()] = f"{name}.html"
    return list(names.values())
