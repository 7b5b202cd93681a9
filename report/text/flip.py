"""A solved flip puzzle in text: its board, its runs, and advice where a search gave up."""

from ...puzzles.words import counted
from ...solve.flip import FlipResult
from .drawing import Drawing
from .search import why_not_optimal
from .table import Table
from .terminal import Parts, duration, heading


def show_flip(result: FlipResult) -> Parts:
    """The board with its optimal presses, and the table of the runs."""
    puzzle = result.puzzle
    limits = f"{puzzle.size} x {puzzle.size}, max_d {puzzle.max_d}, max_l {puzzle.max_l}"
    headings = ["algorithm", "outcome", "moves", "optimum", "verdict", "searched", "time"]
    rows = [
        [
            f"{run.algorithm} ({run.heuristic})" if run.heuristic else run.algorithm,
            run.outcome,
            run.moves,
            "none" if result.optimum is None else result.optimum,
            run.verdict,
            run.searched,
            duration(run.seconds),
        ]
        for run in result.runs
    ]
    yield from (
        heading(f"Puzzle {result.index}", f": {limits}"),
        Drawing(puzzle.tokens, puzzle.size, result.presses or ()),
        _optimum_line(result),
        "",
        Table(headings, rows),
    )
    for run in result.runs:
        if cause := why_not_optimal(run, result.options):
            yield f"{run.title}: {cause}"
    yield ""


def _optimum_line(result: FlipResult) -> str:
    """The optimum, and what it rests on."""
    if result.presses is None:
        return "Unsolvable: CP-SAT proves that no presses clear this board."
    if not result.presses:
        return "Optimum: 0 moves, as the board is already all white."
    moves = counted(len(result.presses), "move")
    return f"Optimum: {moves}, proved by CP-SAT. Press, in any order: {' '.join(result.presses)}"
