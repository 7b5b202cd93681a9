"""What marking hands back."""

from dataclasses import dataclass

from ..graph.algorithms import ALGORITHMS
from ..puzzles.results import Result
from .findings import Finding


@dataclass(frozen=True)
class CheckedRun:
    """One search of one puzzle, or one answer to a board. ``judgement`` sums up its solution.

    On a graph, a search's order and its path are a run each, and ``part`` says which.
    """

    index: int
    algorithm: str
    search_file: str
    solution_file: str
    judgement: str
    moves: int | None
    optimum: int | None
    searched: int | None
    dfs_rule: str | None
    passed: bool
    value: float | None = None
    part: str | None = None


@dataclass(frozen=True)
class ExpectedRun:
    """A run that was asked for. It passes if it is there and every version of it passes."""

    index: int
    algorithm: str
    passed: bool
    part: str | None = None


@dataclass(frozen=True)
class FolderReport(Result):
    """Everything found in one author's folder, and a judgement of each run."""

    folder: str
    findings: tuple[Finding, ...]
    runs: tuple[CheckedRun, ...]
    author: str | None = None
    expected: tuple[ExpectedRun, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether no finding is an error."""
        return self.count("error") == 0

    @property
    def points(self) -> int:
        """How many of the expected runs passed."""
        return sum(run.passed for run in self.expected)

    @property
    def score(self) -> float:
        """The runs passed over the runs expected, from 0 to 1."""
        return self.points / len(self.expected) if self.expected else 0.0

    def count(self, severity: str) -> int:
        """How many findings have this severity."""
        return sum(finding.severity == severity for finding in self.findings)


def caption_of(algorithm: str, part: str | None) -> str:
    """What an answer is called, in words that an author may type.

    >>> caption_of("bfs", "path")
    'best-first path'
    """
    return f"{ALGORITHMS[algorithm].title} {part}"


class FolderReports(Result, list[FolderReport]):
    """A list of reports, one for each author, that prints as ``check`` does."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """Doubts about the heuristic, which are the same for every author."""
        return self[0].warnings if self else ()
