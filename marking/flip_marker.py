"""Mark one author's search and solution files."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..formats.flip.output import file_name
from ..graph.algorithms import ALGORITHMS
from ..puzzles.flip import FlipPuzzle
from . import thresholds
from .findings import Fault, Finding, Severity, finding
from .reading.lines import BoardLines, read_board_lines
from .reading.names import RunFiles, is_run_file, runs_among
from .reading.solution import label_votes, read_solution
from .reading.sources import Files, Unreadable
from .reading.submissions import Submission
from .reading.trace import read_trace
from .reports import CheckedRun
from .run import MarkedRun, MarkingTask, mark_run

Watch = Callable[[Submission, MarkedRun], None]


@dataclass(frozen=True)
class FlipMarker:
    """``task`` gives what the puzzle of an index is held against. ``watch`` sees each run whole."""

    puzzles: Sequence[FlipPuzzle]
    algorithms: Sequence[str]
    task: Callable[[int], MarkingTask]
    watch: Watch | None = None
    is_output = staticmethod(is_run_file)

    @property
    def expected(self) -> list[tuple[int, str]]:
        """The runs that an author owes, each as its puzzle's index and its algorithm."""
        return [(index, name) for index in range(len(self.puzzles)) for name in self.algorithms]

    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Match the author's files to the expected runs, and mark every version of each."""
        files = submission.files
        found = [run for run in runs_among(files) if run.algorithm in self.algorithms]
        first = self._first_number(files, found)
        versions: dict[tuple[int, str], list[RunFiles]] = {}
        findings = []
        for run in found:
            if 0 <= run.number - first < len(self.puzzles):
                versions.setdefault((run.number - first, run.algorithm), []).append(run)
            else:
                findings += self._unchecked(files, run)

        present = {algorithm for _, algorithm in versions}
        for absent in (name for name in self.algorithms if name not in present):
            message = f"expected files for {ALGORITHMS[absent].title}, found none at all"
            findings.append(finding(file_name(0, absent, "solution"), "missing-file", message))
        to_mark = [
            (index, run)
            for index, algorithm in self.expected
            if algorithm in present
            for run in versions.get((index, algorithm)) or [RunFiles(index, algorithm, None, None)]
        ]
        runs = []
        for marked in self._marked(files, to_mark):
            runs.append(marked.run)
            findings += marked.search_file.findings + marked.solution_file.findings
            if self.watch:
                self.watch(submission, marked)
        return findings, runs

    def _marked(self, files: Files, runs: list[tuple[int, RunFiles]]) -> Iterator[MarkedRun]:
        """All solutions are read first, so that the author's way of labelling moves is known."""
        answers = [self._read(files, run.solution, "solution", index) for index, run in runs]
        votes: Counter[str] = Counter()
        for (index, _), answer in zip(runs, answers, strict=True):
            if isinstance(answer, BoardLines):
                votes += label_votes(answer, self.puzzles[index])
        for (index, run), answer in zip(runs, answers, strict=True):
            puzzle, search = self.puzzles[index], self._read(files, run.search, "search", index)
            yield mark_run(
                self.task(index),
                run,
                search if isinstance(search, Fault) else read_trace(search, puzzle, run.algorithm),
                answer if isinstance(answer, Fault) else read_solution(answer, puzzle, votes),
            )

    def _read(
        self, files: Files, name: str | None, kind: str, index: int, first: int | None = None
    ) -> BoardLines | Fault:
        """A file's lines, or only the ``first`` so many, or the fault that it cannot be read."""
        if name is None:
            return Fault("missing-file", (), f"expected a {kind} file here, found none")
        try:
            return read_board_lines(files[name], self.puzzles[index].size, first)
        except Unreadable as problem:
            return Fault("unreadable", (), str(problem))

    def _first_number(self, files: Files, found: list[RunFiles]) -> int:
        """Whether the author counts puzzles from 0 or from 1, by the boards the files start on."""
        numbers = {run.number for run in found}
        if 0 in numbers:
            return 0
        from_0, from_1 = (
            sum(self._starts_on(files, run, run.number - first) for run in found)
            for first in (0, 1)
        )
        return int(from_1 > from_0 or (from_1 == from_0 and len(self.puzzles) in numbers))

    def _starts_on(self, files: Files, run: RunFiles, index: int) -> bool:
        """Whether the input has a puzzle of this index, and the run's first board is that one."""
        if index >= len(self.puzzles):
            return False
        top = self._read(
            files, run.search or run.solution, "search", index, thresholds.TITLE_LINES + 1
        )
        return isinstance(top, BoardLines) and top.boards[:1] == (self.puzzles[index].board,)

    def _unchecked(self, files: Files, run: RunFiles) -> list[Finding]:
        """What to say of a run whose number is no puzzle's. It may be an author's, misread."""
        message = f"not checked: the input has no puzzle {run.number}"
        severity: Severity = "note"
        indexes = range(len(self.puzzles))
        if (
            index := next((i for i in indexes if self._starts_on(files, run, i)), None)
        ) is not None:
            severity = "warning"
            message += (
                f", but it starts on the board of puzzle {index}. If several authors' files are "
                "here, name a folder for each"
            )
        paths = filter(None, (run.search, run.solution))
        return [Finding(path, None, "extra-file", severity, message) for path in paths]
