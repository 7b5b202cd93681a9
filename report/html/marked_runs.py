"""Someone's flip search and solution files as runs to replay, with each finding on its line.

A file does not say what was waiting, so these runs have no lists and give no reasons.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, count, islice

from ...grading.authors.submissions import Submission
from ...grading.findings import Finding, fold
from ...grading.flip_files.lines import BoardFile
from ...grading.flip_files.run import MarkedRun
from ...graph.algorithms import ALGORITHMS
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.flip import FlipPuzzle, labels, tokens_of, touches
from ...puzzles.groups import grouped
from ...puzzles.words import counted
from ...solve.compare.recording import MOST_STEPS, KeptNode, KeptStep, Recording
from ..text.check_summary import judgement_text
from .feedback import Replays
from .problem_views import flip_view
from .replay_data import ShownRun, packed_problem

_NODES_OF_A_PAGE = 100_000
_FEWEST_NODES = 20
_AROUND_A_FINDING = 3  # Nodes that are kept on each side of it.
_LONGEST_QUOTE = 120


class FlipReplays:
    """Watches the marking, and keeps of each run only what its replay needs."""

    def __init__(self, runs_each: int) -> None:
        self._first = max(_FEWEST_NODES, min(_NODES_OF_A_PAGE // runs_each, MOST_STEPS))
        self.by_author: dict[tuple[str, str | None], Replays] = defaultdict(Replays)

    def watch(self, submission: Submission, runs: list[MarkedRun]) -> None:
        """Pack the replays of one puzzle's runs. The first faulty one opens beside the optimum."""
        replays = self.by_author[submission.folder, submission.author]
        index, puzzle = runs[0].run.index, runs[0].trace.puzzle
        files = [(run, file) for run in runs for file in (run.trace, run.solution) if file.boards]
        shown, faulty, optimum = [], [], len(files)
        for at, (marked, file) in enumerate(files):
            findings = grouped(marked.findings, "file")[file.name]
            shown.append(_shown(marked, file, findings, self._first))
            for one in findings:
                replays.addresses[one.file, one.line] = (
                    f"#puzzle={index}&run={at}&beside={optimum}&step={_near(file, one.line) + 1}"
                )
                if one.is_fault:
                    faulty.append(at)
        if shown:
            shown.append(_optimal_run(puzzle))
            view = flip_view(puzzle)
            view.drawing["opening"] = min(faulty, default=0), optimum  # The runs to show first.
            replays.problems.append(packed_problem(index, index, view, shown))


def _near(file: BoardFile, line: int | None) -> int:
    """The position of the board on a line, or else of the next or the last one."""
    return min(bisect_left(file.lines, line or 0), len(file.lines) - 1)


def _shown(marked: MarkedRun, file: BoardFile, findings: list[Finding], first: int) -> ShownRun:
    """One of a run's two files. Its ``marking`` has each kept line's step, text and findings."""
    run, trace, solution, _ = marked
    result = f"{file.name} has {counted(len(file.boards), 'board')}."
    texts = dict(islice(file.bad_lines.items(), first))
    if file is trace:
        kind, recording = run.algorithm, _search_recording(marked, findings, first)
    else:
        kind, recording = "solution", _chain(file.boards, file.size)
        texts |= {file.lines[at]: file.heads[at] for at in solution.moves}
        result += f" Result: {judgement_text(run)}."
    steps = {file.lines[step.number - 1]: step.number for step in recording.steps}
    on_line = grouped(findings, "line")
    lines = [
        [
            line,
            steps.get(line),
            texts.get(line, "")[:_LONGEST_QUOTE],
            [(one.code, one.severity, one.message) for one in on_line[line]],
        ]
        for line in sorted(steps | texts)
    ]
    marking = {"file": file.name, "lines": lines}
    name = f"{ALGORITHMS[run.algorithm].title}: {file.kind} file"
    return ShownRun(name, result, kind, len(file.boards), recording, marking=marking)


def _search_recording(marked: MarkedRun, findings: list[Finding], first: int) -> Recording:
    """Its ``first`` nodes, its last, its goal, its solution's, and those around each finding."""
    _, trace, solution, _ = marked
    positions = range(len(trace.boards))
    last_place = dict(zip(trace.boards, positions, strict=True))
    path = dict.fromkeys(solution.boards if solution.is_valid else ())
    on_solution = [last_place[board] for board in path if board in last_place]
    kept = {*positions[:first], positions[-1], trace.goal_at or 0, *on_solution}
    for one in fold(findings):
        at = _near(trace, one.line)
        kept.update(positions[max(0, at - _AROUND_A_FINDING) : at + _AROUND_A_FINDING + 1])
    return _recording(
        trace.boards, trace.size, trace.tree.parents, sorted(kept), on_solution, trace.rows
    )


def _optimal_run(puzzle: FlipPuzzle) -> ShownRun:
    """A shortest solution, to show beside the author's."""
    name, presses = "The optimum", distances(puzzle.size).best_presses(puzzle.board)
    if presses is None:
        return ShownRun(name, "There is none: this board is unsolvable.", "optimum")
    pressed = [touches(puzzle.size)[move] for move in set_bits(presses)]
    boards = list(accumulate(pressed, int.__xor__, initial=puzzle.board))
    result = f"The optimum is {counted(len(pressed), 'move')}, in any order."
    return ShownRun(name, result, "optimum", len(boards), _chain(boards, puzzle.size))


def _chain(boards: Sequence[int], size: int) -> Recording:
    """Boards that are meant to follow each other."""
    positions = range(len(boards))
    return _recording(boards, size, [None, *positions], positions, positions)


def _recording(
    boards: Sequence[int],
    size: int,
    parents: Sequence[int | None],
    kept: Sequence[int],
    on_solution: Sequence[int],
    rows: Sequence[tuple[float, float, float]] = (),
) -> Recording:
    """A step for each ``kept`` position. A move that is no touch is a question mark."""
    needed = sorted({*kept, *(parent for at in kept if (parent := parents[at]) is not None)})
    places: dict[int | None, int] = dict(zip(needed, count()))
    names = dict(zip(touches(size), labels(size), strict=True))
    nodes = []
    for at in needed:
        board, parent = boards[at], parents[at]
        f, g, h = rows[at] if rows else (None, None, None)
        move = None if parent is None else names.get(boards[parent] ^ board, "?")
        tokens = tokens_of(board, size)
        nodes.append(KeptNode(tokens, places.get(parent), move, g, h, f, None, at + 1, None))
    steps = [KeptStep(at + 1, places[at], None) for at in kept]
    return Recording(nodes, steps, [places[at] for at in on_solution])
