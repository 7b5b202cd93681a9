"""Match one author's files to the runs that were set, and mark each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import PurePosixPath

from ...formats.flip.output import file_name
from ...graph.algorithms import ALGORITHMS
from ...graph.flip.heuristics import TunedHeuristic
from ...puzzles.flip import FlipPuzzle
from ...solve.proofs.optimum import proved_optimum
from ..authors.files import Files
from ..authors.submissions import Submission
from ..findings import Finding, finding, fold
from ..reports import CheckedRun, Question
from .lines import BoardFile
from .names import RunFiles, is_run_file, runs_among
from .run import MarkedRun, mark_run
from .solution import Solution
from .trace import Trace

Watch = Callable[[Submission, MarkedRun], None]

_TITLE_LINES = 50  # Looked through for the board that a file starts on.


class FlipMarker:
    """Marks authors on a list of puzzles.

    ``heuristics`` has the authors' own for each size, if it was given. ``watch`` is shown all that
    was read of each run.
    """

    codes = (
        *("wrong-start", "illegal-move", "wrong-label", "not-goal", "too-deep", "too-long"),
        *("not-optimal", "false-no-solution", "goal-not-searched", "unreachable-node"),
        *("bad-f", "bad-g", "bad-h", "order", "skipped-node", "missing-file", "unreadable"),
        *(
            "unchecked",
            "tie-break",
            "overestimate",
            "repeats",
            "past-goal",
            "extra-file",
            "dialect",
        ),
    )
    is_output = staticmethod(is_run_file)

    def __init__(
        self,
        puzzles: Sequence[FlipPuzzle],
        algorithms: Sequence[str],
        heuristics: Mapping[int, TunedHeuristic],
        watch: Watch | None,
    ) -> None:
        self._puzzles, self._algorithms = puzzles, algorithms
        self._heuristics, self._watch = heuristics, watch
        self._optimum = cache(proved_optimum)  # When it is first needed, and once for a class.
        self.questions: list[Question] = [
            (index, algorithm, None) for index in range(len(puzzles)) for algorithm in algorithms
        ]

    def outputs(self, submission: Submission) -> list[str]:
        """The author's search and solution files."""
        return list(filter(is_run_file, submission.files))

    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Mark every version of each run, and name the runs that are missing."""
        files = submission.files
        found = [run for run in runs_among(files) if run.algorithm in self._algorithms]
        first = self._first_number(files, found)
        versions: dict[tuple[int, str], list[RunFiles]] = {}
        findings: list[Finding] = []
        for run in found:
            if 0 <= run.number - first < len(self._puzzles):
                versions.setdefault((run.number - first, run.algorithm), []).append(run)
            else:
                findings += self._not_marked(files, run)

        present = {algorithm for _, algorithm in versions}
        for absent in (name for name in self._algorithms if name not in present):
            message = f"expected files for {ALGORITHMS[absent].title}, found none at all"
            findings.append(finding(file_name(0, absent, "solution"), "missing-file", message))
        to_mark = [
            (index, run)
            for index, algorithm, _ in self.questions
            if algorithm in present
            for run in versions.get((index, algorithm), [RunFiles.standard(index, algorithm)])
        ]
        runs = []
        for marked in self._marked(files, to_mark):
            runs.append(marked.run)
            findings += fold(marked.findings)
            if self._watch:
                self._watch(submission, marked)
        return findings, runs

    def _marked(self, files: Files, runs: list[tuple[int, RunFiles]]) -> Iterator[MarkedRun]:
        """All solutions are read first, so that the author's way of labelling moves is known."""
        solutions = [
            Solution(run.solution, files.get(run.solution), self._puzzles[index])
            for index, run in runs
        ]
        counts_from_0 = sum(solution.votes_for_column_0 for solution in solutions) > 0
        for (index, run), solution in zip(runs, solutions, strict=True):
            puzzle = self._puzzles[index]
            trace = Trace(run.search, files.get(run.search), puzzle, run.algorithm)
            for file in (trace, solution):
                if PurePosixPath(file.name).name != file_name(index, run.algorithm, file.kind):
                    file.note(f"is not named <puzzle from 0>_<dfs|bfs|astar>_{file.kind}.txt")
            heuristic = self._heuristics.get(puzzle.size)
            yield mark_run(index, trace, solution, self._optimum(puzzle), heuristic, counts_from_0)

    def _first_number(self, files: Files, found: list[RunFiles]) -> int:
        """Whether the author counts puzzles from 0 or from 1, by the boards the files start on."""
        numbers = {run.number for run in found}
        if 0 in numbers:
            return 0
        from_0, from_1 = (
            sum(self._starts_on(files, run, run.number - first) for run in found)
            for first in (0, 1)
        )
        return int(from_1 > from_0 or (from_1 == from_0 and len(self._puzzles) in numbers))

    def _starts_on(self, files: Files, run: RunFiles, index: int) -> bool:
        """Whether the input has a puzzle of this index, and the run's first board is that one."""
        if index >= len(self._puzzles):
            return False
        puzzle, source = self._puzzles[index], files.get(run.search) or files[run.solution]
        return BoardFile("", source, puzzle, _TITLE_LINES).boards[:1] == [puzzle.board]

    def _not_marked(self, files: Files, run: RunFiles) -> list[Finding]:
        """What to say of a run whose number is no puzzle's. It may be one that was set."""
        code, message = "extra-file", f"not marked: the input has no puzzle {run.number}"
        indexes = (i for i in range(len(self._puzzles)) if self._starts_on(files, run, i))
        if (index := next(indexes, None)) is not None:
            code = "unchecked"
            message += (
                f", but it starts on the board of puzzle {index}. Rename or remove it, or if "
                "several authors' files are here, give each a folder"
            )
        return [
            finding(path, code, message) for path in (run.search, run.solution) if path in files
        ]
