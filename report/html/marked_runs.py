"""Someone's search and solution files as runs to replay, with each finding on its line.

A file does not say what was waiting, so these runs have no lists and give no reasons.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from ...experiments.recording import KeptNode, KeptStep, Recording
from ...graph.algorithms import ALGORITHMS
from ...marking.reading.lines import Text
from ...marking.reading.solution import Solution
from ...marking.reading.trace import Trace
from ...marking.run import MarkedFile, MarkedRun
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.flip import FlipPuzzle, labels, move_of_touch, touches
from ..text.check_summary import judgement_text
from ..text.terminal import counted
from .replay_data import ShownRun

_AROUND_A_FINDING = 3  # Nodes that are kept on each side of it.
_LONGEST_QUOTE = 120
_NO_NUMBERS = (None, None, None)


def search_file_run(marked: MarkedRun, trace: Trace, first: int) -> ShownRun:
    """Its ``first`` nodes, its last, its goal, its solution's, and those around each finding."""
    file, count = marked.search_file, len(trace.boards)
    last_place = {board: at for at, board in enumerate(trace.boards)}
    solution = marked.solution.boards if marked.solution and marked.solution.is_valid else ()
    on_solution = [last_place[board] for board in dict.fromkeys(solution) if board in last_place]
    kept = {*range(min(first, count)), count - 1, trace.goal_at or 0, *on_solution}
    for line in filter(None, (finding.line for finding in file.findings)):
        at = sum(own < line for own in trace.lines)
        kept.update(range(max(0, at - _AROUND_A_FINDING), min(count, at + _AROUND_A_FINDING + 1)))
    recording = _trace_recording(trace, sorted(kept), on_solution)
    marking = _marking(file, recording, trace.lines, trace.lost, first)
    marking["has_numbers"] = trace.columns is not None
    name = f"{ALGORITHMS[trace.algorithm].title}: search file"
    result = f"{file.name} has {counted(count, 'node')}, and {_tally(file)}."
    return ShownRun(name, result, trace.algorithm, count, recording, marking=marking)


def solution_file_run(marked: MarkedRun, solution: Solution, first: int) -> ShownRun:
    file, recording = marked.solution_file, _chain(solution.boards, solution.puzzle.size)
    marking = _marking(file, recording, solution.lines, solution.lost, first)
    marking["labels"] = {label.line: label.written[:_LONGEST_QUOTE] for label in solution.labels}
    name = f"{ALGORITHMS[marked.run.algorithm].title}: solution file"
    moves = counted(len(solution.moves), "move")
    result = f"{file.name} has {moves}, and {_tally(file)}. Result: {judgement_text(marked.run)}."
    return ShownRun(name, result, "solution", len(solution.boards), recording, marking=marking)


def optimal_run(puzzle: FlipPuzzle) -> ShownRun:
    name, presses = "The optimum", distances(puzzle.size).best_presses(puzzle.board)
    if presses is None:
        return ShownRun(name, "There is none: this board is unsolvable.", "optimum")
    moves = list(set_bits(presses))
    pressed = [touches(puzzle.size)[move] for move in moves]
    boards = list(accumulate(pressed, int.__xor__, initial=puzzle.board))
    touched = ", ".join(labels(puzzle.size)[move] for move in moves) or "none"
    result = f"The optimum is {counted(len(moves), 'move')}, in any order: {touched}."
    return ShownRun(name, result, "optimum", len(boards), _chain(boards, puzzle.size))


def _trace_recording(trace: Trace, kept: list[int], on_solution: list[int]) -> Recording:
    parents = trace.lineage.parents
    needed = sorted({*kept, *(parent for at in kept if (parent := parents[at]) is not None)})
    places = {at: place for place, at in enumerate(needed)}
    nodes = []
    for at in needed:
        board, parent = trace.boards[at], parents[at]
        f, g, h = (trace.columns and trace.columns.rows[at]) or _NO_NUMBERS
        move = None if parent is None else _move(trace.boards[parent], board, trace.puzzle.size)
        above = None if parent is None else places.get(parent)
        nodes.append(KeptNode(board, above, move, g, h, f, None, at + 1, None))
    steps = [KeptStep(at + 1, places[at], None) for at in kept]
    return Recording(nodes, steps, [places[at] for at in on_solution])


def _chain(boards: Sequence[int], size: int) -> Recording:
    """Boards that are meant to follow each other. A move that is no touch is a question mark."""
    nodes = [KeptNode(boards[0], None, None, *_NO_NUMBERS, None, 1, None)]
    for at, board in enumerate(boards[1:]):
        move = _move(boards[at], board, size)
        nodes.append(KeptNode(board, at, move, *_NO_NUMBERS, None, at + 2, None))
    places = list(range(len(boards)))
    return Recording(nodes, [KeptStep(at + 1, at, None) for at in places], places)


def _move(before: int, after: int, size: int) -> str:
    move = move_of_touch(size).get(before ^ after)
    return "?" if move is None else labels(size)[move]


def _marking(
    file: MarkedFile, recording: Recording, lines: Sequence[int], lost: Iterable[Text], first: int
) -> dict[str, Any]:
    """The kept lines in the order of the file: those of the steps, and those without a board."""
    steps = {lines[step.number - 1]: step.number for step in recording.steps}
    quotes = {line: text[:_LONGEST_QUOTE] for line, text in list(lost)[:first]}
    remarks = sorted(file.remarks({*steps, *quotes}).items())
    return {
        "file": file.name,
        "lines": [[line, steps.get(line), quotes.get(line), own] for line, own in remarks],
    }


def _tally(file: MarkedFile) -> str:
    severities = [finding.severity for finding in file.findings]
    counts = [counted(severities.count(one), one) for one in dict.fromkeys(sorted(severities))]
    return " and ".join(counts) or "no findings"
