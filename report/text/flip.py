"""A solved flip puzzle in text: its board, its runs, and advice where a search gave up."""

from rich.text import Text

from ...puzzles.words import counted
from ...solve.flip import FlipResult
from .drawing import draw_board
from .overview import VERDICT_STYLES
from .search import why_not_optimal
from .terminal import Terminal, duration, make_table, numbers, words


def show_flip(terminal: Terminal, result: FlipResult) -> None:
    """Print the board with its optimal presses, and the table of the runs."""
    puzzle = result.puzzle
    limits = f"{puzzle.size} x {puzzle.size}, max_d {puzzle.max_d}, max_l {puzzle.max_l}"
    rows = (
        (
            f"{run.algorithm} ({run.heuristic})" if run.heuristic else run.algorithm,
            run.outcome,
            "-" if run.moves is None else str(run.moves),
            "none" if result.optimum is None else str(result.optimum),
            Text(run.verdict, VERDICT_STYLES.get(run.verdict, "")),
            f"{run.searched:,}",
            duration(run.seconds),
        )
        for run in result.runs
    )
    terminal.show(
        Text.assemble((f"Puzzle {result.index}", "bold"), f": {limits}"),
        draw_board(puzzle.tokens, puzzle.size, result.presses or (), terminal.unicode),
        _optimum_line(result),
        "",
        make_table(
            [
                words("algorithm"),
                words("outcome"),
                *numbers("moves", "optimum"),
                words("verdict"),
                *numbers("searched", "time"),
            ],
            rows,
        ),
    )
    for run in result.runs:
        if cause := why_not_optimal(run, result.options):
            terminal.show(f"{run.title}: {cause}")
    terminal.show("")


def _optimum_line(result: FlipResult) -> str:
    """The optimum, and what it rests on."""
    if result.presses is None:
        return "Unsolvable: CP-SAT proves that no presses clear this board."
    if not result.presses:
        return "Optimum: 0 moves, as the board is already all white."
    moves = counted(len(result.presses), "move")
    return f"Optimum: {moves}, proved by CP-SAT. Press, in any order: {' '.join(result.presses)}"
