"""Match one author's files to the runs that were set, and mark each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, product

from ...formats.flip.output import file_name
from ...graph.algorithms import ALGORITHMS, chosen_algorithms
from ...graph.flip.heuristics import TunedHeuristic
from ...graph.options import COURSE_ALGORITHMS
from ...puzzles.errors import HeuristicError, InputError, require_choice, require_type
from ...puzzles.flip import FlipPuzzle
from ...puzzles.words import listed
from ...solve.proofs.optimum import proved_optimum
from ...solve.usercode.flip_heuristics import flip_heuristic, load_flip_heuristic
from ...solve.usercode.heuristic import HeuristicChoice
from ..authors.files import Files
from ..authors.submissions import Submission
from ..findings import FLIP_CODES, Finding, finding, fold
from ..reports import CheckedRun
from .lines import BoardFile
from .names import RunFiles, is_run_file, owners_among, runs_among
from .run import MarkedRun, mark_run
from .solution import Solution
from .trace import Trace

Watch = Callable[[Submission, list[MarkedRun]], None]

_TITLE_LINES = 50  # Looked through for the board that a file starts on.


class FlipMarker:
    """Marks authors on a list of puzzles.

    The arguments are those of ``check_folders``. The heuristic is fitted to each size of puzzle.
    """

    codes = FLIP_CODES
    is_output = staticmethod(is_run_file)
    owners = staticmethod(owners_among)

    def __init__(
        self,
        puzzles: Sequence[FlipPuzzle],
        algorithms: Sequence[str],
        heuristic: HeuristicChoice | None,
        board_as: str | None,
        watch: Watch | None,
    ) -> None:
        puzzles, algorithms = list(puzzles), chosen_algorithms(algorithms)
        for puzzle in puzzles:
            require_type("puzzles", puzzle, FlipPuzzle)
        for algorithm in algorithms:
            require_choice("algorithm", algorithm, COURSE_ALGORITHMS)
        if not puzzles:
            raise InputError("expected at least one puzzle, found nothing to mark")
        self._puzzles, self._algorithms, self._watch = puzzles, algorithms, watch
        self._heuristics: dict[int, TunedHeuristic | None] = {}
        if heuristic is not None:
            loaded = load_flip_heuristic(heuristic, board_as)
            for size in sorted({puzzle.size for puzzle in puzzles}):
                fitted = flip_heuristic(loaded, size, board_as)
                if fitted.warnings:  # It may misread its boards, which would change the marks.
                    raise HeuristicError(fitted.warnings[0])
                self._heuristics[size] = fitted.tuned
        self._optimum = cache(proved_optimum)  # When it is first needed, and once for a class.
        self.questions = list(product(range(len(puzzles)), algorithms, [None]))

    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Mark every version of each run, and name the runs that are missing."""
        files = submission.files
        found = [run for run in runs_among(files) if run.algorithm in self._algorithms]
        first = self._first_number(files, found)
        findings: list[Finding] = []
        # All solutions are read first, so that the author's way of labelling moves is known.
        solutions: dict[RunFiles, Solution] = {}
        for run in found:
            if run.number - first < len(self._puzzles):
                puzzle = self._puzzles[run.number - first]
                solutions[run] = Solution(run.solution, files.get(run.solution), puzzle)
            else:
                findings.append(self._not_marked(files, run))
        counts_from_0 = sum(solution.votes_for_column_0 for solution in solutions.values()) > 0

        runs: list[CheckedRun] = []
        for number, its_runs in groupby(solutions, key=lambda run: run.number):
            puzzle, marked = self._puzzles[number - first], []
            optimum, heuristic = self._optimum(puzzle), self._heuristics.get(puzzle.size)
            for run in its_runs:
                trace = Trace(run.search, files.get(run.search), puzzle, run.algorithm)
                one = mark_run(
                    number - first, trace, solutions[run], optimum, heuristic, counts_from_0
                )
                marked.append(one)
                runs.append(one.run)
                findings += fold(one.findings)
            if self._watch:
                self._watch(submission, marked)
        return [*self._missing(runs), *findings], runs

    def _missing(self, runs: list[CheckedRun]) -> Iterator[Finding]:
        """A finding for each algorithm that lacks both files of some puzzles."""
        for algorithm in self._algorithms:
            present = {run.index for run in runs if run.algorithm == algorithm}
            if absent := sorted(set(range(len(self._puzzles))) - present):
                title = ALGORITHMS[algorithm].title
                message = f"expected files for {title}, found none for puzzle {listed(absent)}"
                yield finding(file_name(absent[0], algorithm, "solution"), "missing-file", message)

    def _first_number(self, files: Files, found: list[RunFiles]) -> int:
        """Whether the author counts puzzles from 0 or from 1, by the boards the files start on."""
        numbers = {run.number for run in found}
        if 0 in numbers:
            return 0
        votes_for_1 = sum(
            self._starts_on(files, run, run.number - 1) - self._starts_on(files, run, run.number)
            for run in found
        )
        return int(votes_for_1 > 0 if votes_for_1 else len(self._puzzles) in numbers)

    def _starts_on(self, files: Files, run: RunFiles, index: int) -> bool:
        """Whether the input has a puzzle of this index, and the run's first board is that one."""
        if index >= len(self._puzzles):
            return False
        puzzle, source = self._puzzles[index], files.get(run.search) or files[run.solution]
        return BoardFile("", source, puzzle, _TITLE_LINES).boards[:1] == [puzzle.board]

    def _not_marked(self, files: Files, run: RunFiles) -> Finding:
        """What to say of a run whose number is no puzzle's. It may be one that was set."""
        path = run.solution if run.solution in files else run.search
        message = f"not marked: the input has no puzzle {run.number}"
        for index in range(len(self._puzzles)):
            if self._starts_on(files, run, index):
                message += f", but it starts on the board of puzzle {index}; rename or remove it"
                return finding(path, "unchecked", message)
        return finding(path, "extra-file", message)
