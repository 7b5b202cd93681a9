"""A solved flip puzzle in text: its board, its runs, and advice where a search gave up."""

from rich.text import Text

from ...graph.algorithms import ALGORITHMS
from ...graph.options import SearchOptions
from ...puzzles.flip import FlipPuzzle
from ...solve.flip import FlipResult
from ...solve.run import Run
from .drawing import draw_board
from .overview import VERDICT_STYLES
from .terminal import Terminal, counted, duration, make_table, numbers, words


def show_flip(terminal: Terminal, result: FlipResult) -> None:
    """Print the board with its optimal presses, and the table of the runs."""
    puzzle = result.puzzle
    limits = f"{puzzle.size} x {puzzle.size}, max_d {puzzle.max_d}, max_l {puzzle.max_l}"
    rows = (
        (
            run.algorithm + (f" ({run.heuristic})" if run.heuristic else ""),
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
        *(_why(run, result) for run in result.runs if run.verdict in ("missed", "too-deep")),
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


def _why(run: Run, result: FlipResult) -> str:
    """Why a search of a solvable board gave up, and what to try."""
    name, puzzle = ALGORITHMS[run.algorithm].title, result.puzzle
    name = name[0].upper() + name[1:]
    assert result.optimum is not None
    if run.verdict == "too-deep":
        return (
            f"{name} cannot succeed: the root is level 1, so {counted(result.optimum, 'move')} "
            f"will take max_d {result.optimum + 1}, and max_d is {puzzle.max_d}."
        )
    if run.outcome == "exhausted":
        return (
            f"{name} lost the solution to its closed list: a board first met too deep is never "
            "tried again. Try --dfs-rule revisit."
        )
    limit = "max_l" if run.outcome == "limit" else "--max-nodes"
    advice = _advice(run, puzzle, result.optimum, result.options)
    return f"{name} stopped at {limit}, after {counted(run.searched, 'node')}. {advice}"


def _advice(run: Run, puzzle: FlipPuzzle, optimum: int, options: SearchOptions) -> str:
    """What to change when a limit stopped a search."""
    limit = "max_l" if run.outcome == "limit" else "--max-nodes"
    if run.searched <= optimum:
        return f"Even a perfect search takes {optimum + 1}, so raise {limit}."
    if run.algorithm == "dfs" and puzzle.max_d > optimum + 1:
        return f"It dives blindly. Try max_d {optimum + 1}, which is enough, or raise {limit}."
    if run.heuristic is None:
        return f"It is blind, so raise {limit} or use astar."
    if run.heuristic == "exact" and options.tie_break != "h":
        return "Every order of the presses has the same f, so try --tie-break h."
    better = "--heuristic exact" if run.heuristic == "pattern" else "--heuristic pattern or exact"
    ties = " with --tie-break h" if run.algorithm == "astar" and options.tie_break != "h" else ""
    return f"Raise {limit}, or try {better}{ties}."
