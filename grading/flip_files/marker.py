"""Match one author's files to the runs that were set, and mark each."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, product

from ...formats.flip.output import file_name
from ...graph.algorithms import ALGORITHMS, chosen_algorithms
from ...graph.flip.heuristics import TunedHeuristic
from ...graph.options import COURSE_ALGORITHMS
from ...puzzles.collector import collector_paused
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
        self._puzzles = puzzles = list(puzzles)
        self._algorithms = algorithms = chosen_algorithms(algorithms)
        for puzzle in puzzles:
            require_type("puzzles", puzzle, FlipPuzzle)
        for algorithm in algorithms:
            require_choice("algorithm", algorithm, COURSE_ALGORITHMS)
        if not puzzles:
            raise InputError("expected at least one puzzle, found nothing to mark")
        self._watch = watch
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

    @collector_paused()  # A long file makes millions of tuples, and no cycles.
    def mark(self, submission: Submission) -> tuple[list[Finding], list[CheckedRun]]:
        """Mark every version of each run, and name the runs that are missing."""
        files = submission.files
        found = [run for run in runs_among(files) if run.algorithm in self._algorithms]
        first = self._first_number(files, found)
        puzzles = dict(enumerate(self._puzzles, first))  # By the author's numbers.
        findings = [self._not_marked(files, run) for run in found if run.number not in puzzles]
        # All solutions are read first, so that the author's way of labelling moves is known.
        solutions = {
            run: Solution(files, run.solution, puzzles[run.number])
            for run in found
            if run.number in puzzles
        }
        counts_from_0 = sum(solution.votes_for_column_0 for solution in solutions.values()) > 0

        runs: list[CheckedRun] = []
        for number, its_runs in groupby(solutions, key=lambda run: run.number):
            puzzle = puzzles[number]
            marked = []
            optimum = self._optimum(puzzle)
            heuristic = self._heuristics.get(puzzle.size)
            for run in its_runs:
                trace = Trace(files, run.search, puzzle, run.algorithm)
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

        def agreement(first: int) -> int:
            """A vote for each run whose number is a puzzle's, and one if it starts on its board."""
            puzzles = dict(enumerate(self._puzzles, first))
            numbered = (run for run in found if run.number in puzzles)
            return sum(1 + _starts_on(files, run, puzzles[run.number]) for run in numbered)

        return max(0, 1, key=agreement) if all(run.number for run in found) else 0

    def _not_marked(self, files: Files, run: RunFiles) -> Finding:
        """What to say of a run whose number is no puzzle's. It may be one that was set."""
        path = run.solution if run.solution in files else run.search
        message = f"not marked: the input has no puzzle {run.number}"
        for index, puzzle in enumerate(self._puzzles):
            if _starts_on(files, run, puzzle):
                message += f", but it starts on the board of puzzle {index}; rename or remove it"
                return finding(path, "unchecked", message)
        return finding(path, "extra-file", message)


def _starts_on(files: Files, run: RunFiles, puzzle: FlipPuzzle) -> bool:
    """Whether the run's first board is this puzzle's."""
    name = run.search if run.search in files else run.solution
    return BoardFile(files, name, puzzle, _TITLE_LINES).boards[:1] == [puzzle.board]
