"""Mark what one author's board program printed."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..formats.text import quoted
from ..puzzles.board import Board
from . import thresholds
from .board_answers import Ruling, judge_output
from .findings import SEVERITIES, Finding, finding
from .reading.names import is_text
from .reading.sources import Source, Unreadable, opened_text
from .reading.submissions import Submission
from .reports import CheckedRun

BOARD = "board"  # Stands where a flip run has its algorithm.
_NOT_OUTPUT = re.compile(r"(?!.*out)(.*input|read_?me|licen[cs]e|requirements|c?make|docker)", re.I)
_SURELY_OUTPUT = re.compile(r"output|(?<![a-z])(std)?out(?![a-z])|result|answer|solution", re.I)


@dataclass(frozen=True)
class BoardMarker:
    """``optimum`` is None where nothing fits."""

    board: Board
    optimum: int | None

    @property
    def expected(self) -> list[tuple[int, str]]:
        """The one run that an author owes, as its index and algorithm."""
        return [(0, BOARD)]

    def is_output(self, path: str) -> bool:
        """Whether a file may hold what the program printed, by its name."""
        return is_text(path) and not _NOT_OUTPUT.match(PurePosixPath(path).name)

    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Find the author's one file of output, and judge the answer in it."""
        names = [name for name in submission.files if self.is_output(name)]
        names = [name for name in names if _SURELY_OUTPUT.search(PurePosixPath(name).name)] or names
        if submission.is_one_file:
            names = list(submission.files)
        if not names:
            message = "expected a file of printed output, found none"
            return [finding(".", "missing-file", message)], []
        if len(names) > 1:
            some = ", ".join(map(quoted, names[: thresholds.QUOTED_LINES]))
            message = f"expected one file of printed output, found {len(names)}, such as {some}"
            return [finding(".", "unreadable", f"{message}; name the one to mark")], []

        name, ruling = names[0], self._judge(submission.files[names[0]])
        findings = []
        if code := ruling.code:
            findings.append(Finding(name, ruling.line, code, SEVERITIES[code], ruling.message))
        elif ruling.taken is None and self.optimum is not None:
            message = "understood, but the file has no steps, so only its maximum was checked"
            findings.append(finding(name, "dialect", message))
        right = "infeasible" if self.optimum is None else "optimal"
        run = CheckedRun(
            index=0,
            algorithm=BOARD,
            search_file=name,
            solution_file=name,
            judgement=code or right,
            moves=None,
            optimum=self.optimum,
            searched=None,
            dfs_rule=None,
            passed=code is None,
            value=ruling.value,
        )
        return findings, [run]

    def _judge(self, source: Source) -> Ruling:
        """Read a file and rule on its answer."""
        try:
            with opened_text(source, thresholds.MAX_PRINTED_BYTES) as file:
                text = file.read()
        except Unreadable as problem:
            return Ruling("unreadable", str(problem))
        return judge_output(text, self.board, self.optimum)
