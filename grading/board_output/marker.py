"""Find and mark what one author's board program printed."""

import posixpath
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from ...puzzles.board import Board, Walk
from ...puzzles.errors import InputError
from ...solve.board import BoardResult, solve_board
from ..authors.files import Files, Unreadable, is_text, read_text
from ..authors.submissions import Submission
from ..findings import BOARD_CODES, Finding, finding
from ..reports import CheckedRun
from .answers import MarkedAnswer, mark_output
from .printed import read_printed

_MAX_BYTES = 64 << 20
_NOT_OUTPUT = re.compile(r"(?i)(?!.*out)(.*input|read_?me|licen[cs]e|requirements|c?make|docker)")
_SURELY_OUTPUT = re.compile(r"(?i)output|(?<![a-z])(std)?out(?![a-z])|result|answer|solution")


class Walked(NamedTuple):
    """What feedback draws: the proved answer, and the author's ``own`` walk if they printed one."""

    best: BoardResult
    own: Walk | None


class BoardMarker:
    """Marks authors on one board, whose maximum it proves first."""

    codes = BOARD_CODES
    questions = ((0, "board", None),)  # "board" stands where a search has its algorithm.

    def __init__(self, board: Board) -> None:
        self._board = board
        self._best = solve_board(board)
        if self._best.is_cut_short:
            raise InputError("the board's maximum could not be proved, so nothing can be marked")

    def is_output(self, path: str) -> bool:
        """Whether a file may hold what the program printed, by its name."""
        return is_text(path) and not _NOT_OUTPUT.match(PurePosixPath(path).name)

    def owners(self, files: Files) -> dict[str, str]:
        """One file of output from each folder that has any, as each may be another person's."""
        return {posixpath.dirname(path): path for path in self._outputs(files)}

    def _outputs(self, files: Files) -> list[str]:
        """The files that are likeliest to hold what the program printed."""
        names = list(filter(self.is_output, files))
        return [name for name in names if _SURELY_OUTPUT.search(PurePosixPath(name).name)] or names

    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Find the author's one file of output, and judge the answer in it."""
        files = submission.files
        names = list(files) if submission.is_one_file else self._outputs(files)
        if not names:
            return [finding(".", "missing-file", "expected a file of output, found none")], []
        name, *others = names
        if others:
            message = f"the output could be {name!r} or {others[0]!r}; name the file"
            return [finding(".", "unchecked", message)], []
        optimum = self._best.value
        try:
            text = read_text(files[name], _MAX_BYTES)
            fault, value, taken = mark_output(text, self._board, optimum)
        except Unreadable as problem:
            fault, value, taken = MarkedAnswer(finding(name, "unreadable", str(problem)))
        fault = fault and replace(fault, file=name)
        findings = [fault] if fault else []
        walk = None
        if taken is not None:
            walk = Walk([step.cell for step in read_printed(text).steps], taken)
        elif not fault and value is not None:
            message = "understood, but the file has no steps, so only its maximum was checked"
            findings.append(finding(name, "dialect", message))
        judgement = fault.code if fault else self._best.status  # It is optimal or infeasible.
        run = CheckedRun(
            0,
            "board",
            name,
            name,
            judgement,
            not fault,
            optimum=optimum,
            value=value,
            fault=fault,
            work=Walked(self._best, walk),
        )
        return findings, [run]
