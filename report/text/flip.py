"""A solved flip puzzle in text: its board, its runs, and advice where a search gave up."""

from rich.text import Text

from ...puzzles.words import counted
from ...solve.flip import FlipResult
from ...solve.run import Run
from .drawing import draw_board
from .overview import VERDICT_STYLES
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
        *(
            f"{run.title} gave up: {_advice(run, result)}"
            for run in result.runs
            if run.verdict in ("missed", "too-deep")
        ),
        "",
    )


def _optimum_line(result: FlipResult) -> str:
    """The optimum, and what it rests on."""
    if result.presses is None:
        return "Unsolvable: CP-SAT proves that no presses clear this board."
    if not result.presses:
        return "Optimum: 0 moves, as the board is already all white."
    moves = counted(len(result.presses), "move")
    return f"Optimum: {moves}, proved by CP-SAT. Press, in any order: {' '.join(result.presses)}"


def _advice(run: Run, result: FlipResult) -> str:
    """Why a search of a solvable board gave up, and what to try."""
    levels = len(result.presses or ()) + 1
    if run.verdict == "too-deep":
        return f"the root is level 1, so the optimum takes max_d {levels}."
    if run.outcome == "exhausted":
        return (
            "its closed list lost the solution, as a board first met too deep is never tried "
            "again. Try --dfs-rule revisit."
        )
    limit = "max_l" if run.outcome == "limit" else "--max-nodes"
    if run.searched < levels:
        return f"even a perfect search takes {levels} nodes, so raise {limit}."
    if run.algorithm == "dfs" and result.options.levels > levels:
        return f"it dives blindly. Try max_d {levels}, which is enough, or raise {limit}."
    other = "--heuristic exact with --tie-break h" if run.heuristic else "astar"
    return f"it stopped at {limit}. Raise that, or try {other}."
