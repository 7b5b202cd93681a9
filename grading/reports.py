"""What marking hands back, and the one rule for points. Nothing here knows the task."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from ..graph.algorithms import ALGORITHMS
from ..puzzles.results import Result, json_fields
from .findings import Finding

# What earns one point: a puzzle's index, an algorithm and, where it has several, one of its parts.
Question = tuple[int, str, str | None]


@dataclass(frozen=True)
class CheckedRun:
    """One answer to one question. ``judgement`` sums it up.

    On a graph, a search's order and its path are a run each, and ``part`` says which. For
    code, ``algorithm`` is the function, and ``part`` a property.
    ``fault`` is the finding that cost it its point, and ``work`` is what a page of feedback draws.
    """

    index: int
    algorithm: str
    search_file: str
    solution_file: str
    judgement: str
    passed: bool
    moves: int | None = None
    optimum: int | None = None
    searched: int | None = None
    dfs_rule: str | None = None
    value: float | None = None
    part: str | None = None
    fault: Finding | None = field(default=None, repr=False, compare=False)
    work: object = field(default=None, repr=False, compare=False)

    @property
    def question(self) -> Question:
        """What this run answers."""
        return self.index, self.algorithm, self.part


@dataclass(frozen=True)
class ExpectedRun:
    """A question that was set, and whether it earned its point."""

    index: int
    algorithm: str
    part: str | None
    passed: bool


def award_points(
    questions: Iterable[Question], runs: Sequence[CheckedRun]
) -> tuple[ExpectedRun, ...]:
    """A question earns its point if it was answered, and every version of the answer passes."""
    earned = {run.question for run in runs} - {run.question for run in runs if not run.passed}
    return tuple(ExpectedRun(*question, question in earned) for question in questions)


@dataclass(frozen=True)
class FolderReport(Result):
    """Everything found in one author's work. It is true if it ``passed``.

    ``codes`` are those that the task can give, for the columns of the gradebook.
    """

    folder: str
    findings: tuple[Finding, ...]
    runs: tuple[CheckedRun, ...]
    author: str | None = None
    expected: tuple[ExpectedRun, ...] = ()
    warnings: tuple[str, ...] = ()
    codes: tuple[str, ...] = field(default=(), repr=False)

    @property
    def name(self) -> str:
        """What to call the author: their name if it is known, or else their folder's."""
        return self.author or PurePath(self.folder).name or self.folder

    @property
    def passed(self) -> bool:
        """Whether all was checked, and no finding is an error."""
        return bool(self)

    @property
    def found_fault(self) -> bool:
        return any(one.is_fault for one in self.findings)

    @property
    def is_cut_short(self) -> bool:
        return any(one.code == "unchecked" for one in self.findings)

    @property
    def points(self) -> int:
        """How many of the expected runs passed."""
        return sum(run.passed for run in self.expected)

    @property
    def score(self) -> float | None:
        """The share of the points, from 0 to 1. None without questions, or if any is unchecked."""
        if self.is_cut_short or not self.expected:
            return None
        return self.points / len(self.expected)

    def count(self, severity: str) -> int:
        """How many findings have this severity."""
        return sum(finding.severity == severity for finding in self.findings)

    def to_json(self) -> dict[str, Any]:
        return {**json_fields(self), "score": self.score}


class FolderReports(Result, list[FolderReport]):
    """A list of reports, one for each author. It prints as ``check``, and is true if all passed."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """The warnings of all the reports, each once."""
        return tuple(dict.fromkeys(warning for report in self for warning in report.warnings))

    @property
    def found_fault(self) -> bool:
        return any(report.found_fault for report in self)

    @property
    def is_cut_short(self) -> bool:
        return any(report.is_cut_short for report in self)

    def to_json(self) -> dict[str, Any]:
        return {"folders": [report.to_json() for report in self], "warnings": self.warnings}


def caption_of(algorithm: str, part: str | None) -> str:
    """What one part of an answer is called, in words that an author may type.

    >>> caption_of("bfs", "path")
    'best-first path'
    """
    title = ALGORITHMS[algorithm].title if algorithm in ALGORITHMS else algorithm
    return f"{title} {part}"
