"""Run a flip program on an input file, and mark its files as ``check`` does."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from ....puzzles.flip import FlipPuzzle, label, row_name
from ...check import check_folders
from ...reports import FolderReport
from ..programs import Program
from ..trials import CaseFault, CaseResult, Diagnosis, Exhibit, Trials, relative_gap
from .cases import FlipInput, input_size, inputs, presses, simpler_inputs

_NEEDS_NEWLINE = (
    "It passes when the file ends in a newline. Split each line into words, and do not cut off "
    "its last character."
)
_NEEDS_ONE_LINE = (
    "Each of these puzzles passes alone. Read every line, number each puzzle's files, and start "
    "each search with new lists and counts."
)


class FlipTrials(Trials[FlipInput]):
    """Tests a program that writes search and solution files."""

    solver: Program
    cases = staticmethod(inputs)
    size = staticmethod(input_size)
    simpler = staticmethod(simpler_inputs)

    def __init__(self, program: Program, algorithms: Sequence[str]) -> None:
        self.solver, self._algorithms = program, algorithms
        self.notes = []
        self._warned: set[str] = set()

    def attempt(self, case: FlipInput) -> CaseResult:
        """Run the program and mark its folder. Errors fail the case, and warnings are notes."""
        with self.solver.run(case.text) as finished:
            (report,) = check_folders(
                case.puzzles, [finished.folder], algorithms=self._algorithms, one_author=True
            )
        runs = {file: run for run in report.runs for file in (run.search_file, run.solution_file)}
        faults: dict[str, CaseFault] = {}
        for finding in report.findings:
            code, run = finding.code, runs.get(finding.file)
            index, moves = (run.index, run.moves) if run else (0, None)
            line = f", line {finding.line}" if finding.line else ""
            message = f"in {finding.file}{line}: {finding.message}"
            if finding.severity == "error":
                faults.setdefault(code, CaseFault(code, message, moves, puzzle=index))
            elif finding.severity == "warning" and code not in self._warned:
                self._warned.add(code)
                self.notes.append(f"Warning {code}, on {case.puzzles[index]}: {message}.")
        return CaseResult(tuple(faults.values()), gap=max(_astar_gaps(report), default=None))

    def diagnose(
        self,
        case: FlipInput,
        fault: CaseFault,
        seen: Mapping[FlipInput, CaseResult],
    ) -> Diagnosis:
        """See whether the fault lies in reading the input: its last line, or several lines."""
        if not case.ends_in_newline and self.run(FlipInput(case.puzzles)).is_right:
            return Diagnosis(None, _NEEDS_NEWLINE)
        alone = [FlipInput((puzzle,)) for puzzle in case.puzzles]
        if len(alone) > 1 and all(self.run(one).is_right for one in alone):
            return Diagnosis(None, _NEEDS_ONE_LINE)
        return Diagnosis()

    def exhibit(self, case: FlipInput, fault: CaseFault) -> Exhibit:
        """Each puzzle drawn, with the optimum of the one that failed."""
        drawing = [line for puzzle in case.puzzles for line in ("", *_drawing(puzzle))][1:]
        if not case.ends_in_newline:
            drawing.append("the file has no newline after its last line")
        moves = presses(case.puzzles[fault.puzzle])
        expected = None if moves is None else len(moves)
        replay = ["flip", "{}.txt", "--out", "{}"]  # This writes the right files beside it.
        return Exhibit(case.text.rstrip(), expected, drawing, {".txt": case.text}, replay)


def _drawing(puzzle: FlipPuzzle) -> Iterator[str]:
    """The puzzle's line, its board with rows and columns named, and a shortest solution."""
    size, moves = puzzle.size, presses(puzzle)
    yield f"{puzzle}   (n, max_d, max_l and the tokens)"
    yield "  " + "".join(f"{column + 1:>2}" for column in range(size))
    for row, tokens in enumerate(wrap(puzzle.tokens, size)):
        yield f"{row_name(row)}  {' '.join(tokens)}"
    if moves is None:
        yield "optimal: there is no solution"
    else:
        yield f"optimal: {' '.join(label(move, size) for move in moves) or 'no move'}"


def _astar_gaps(report: FolderReport) -> Iterator[float]:
    """The gap of each legal solution of A*, which alone claims the optimum."""
    for run in report.runs:
        legal = run.algorithm == "astar" and run.judgement in ("optimal", "longer")
        if legal and run.moves is not None and run.optimum is not None:
            yield relative_gap(run.moves - run.optimum, run.optimum)
