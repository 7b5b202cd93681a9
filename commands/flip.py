"""``boardproof flip``: the course's searches, each held against CP-SAT."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click
from rich.text import Text

from ..graph import options as search
from ..graph.algorithms import ALGORITHMS
from ..graph.options import SearchOptions
from ..puzzles.flip import FlipPuzzle
from ..report.text.drawing import draw_board
from ..report.text.terminal import Terminal, counted, duration, make_table, numbers, words
from ._flags import (
    HEURISTICS,
    board_as_option,
    course_algorithms_option,
    dfs_max_l_flag,
    dfs_rule_option,
    json_flag,
    max_nodes_option,
    tie_break_option,
)
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..solve.flip import FlipResult, FlipRun


RUN_KEYS = ("algorithm", "heuristic", "outcome", "verdict", "moves", "searched", "seconds")
_VERDICT_STYLES = {"optimal": "green", "longer": "yellow", "missed": "red"}


@click.command()
@click.argument("file", default="input.txt")
@click.option("--out", default="output", metavar="DIR", help="Where the files go.")
@course_algorithms_option(help="The searches to run; bfs is best-first.")
@click.option("--heuristic", default=search.DEFAULT_HEURISTIC, metavar="NAME", help=HEURISTICS)
@board_as_option
@tie_break_option
@dfs_rule_option
@dfs_max_l_flag
@max_nodes_option
@json_flag
@with_terminal
def flip(
    terminal: Terminal,
    file: str,
    out: str,
    algorithms: tuple[str, ...],
    heuristic: str,
    board_as: str,
    as_json: bool,
    **settings: Any,
) -> Exit:
    """Solve Lights Out by search, checked against CP-SAT.

    Each line of FILE (default input.txt) is a puzzle, "n max_d max_l tokens", such as
    "3 7 100 111001011". Each search writes a search file and a solution file.
    """
    from ..formats.flip.output import check_run_files, earlier_run_files
    from ..formats.puzzle_files import read_flip_puzzles
    from ..solve.flip import solve_flip
    from ..verify.heuristics import resolve_heuristic

    puzzles = read_flip_puzzles(file)
    check_run_files(out, len(puzzles), algorithms, file)
    options = SearchOptions(**settings)
    named = resolve_heuristic(heuristic, board_as)
    if any(ALGORITHMS[algorithm].informed for algorithm in algorithms):
        named.check(puzzle.size for puzzle in puzzles)  # A refusal comes before any file.
    solve = functools.partial(
        solve_flip,
        algorithms=algorithms,
        heuristic=named,
        options=options,
        out=out,
        keep_graphs=False,
        progress=terminal.progress,
    )
    results = []
    for index, puzzle in enumerate(puzzles):
        results.append(solve(puzzle, index=index))
        if not as_json:
            _show_flip(terminal, results[-1], options)
        _warn_of_cut_searches(terminal, results[-1])
    if as_json:
        terminal.json(_flip_json(results))
    else:
        terminal.show(f"Wrote {2 * sum(len(result.runs) for result in results)} files to {out}")
    for warning in dict.fromkeys(warning for result in results for warning in result.warnings):
        terminal.warn(warning)
    if earlier := earlier_run_files(out, len(puzzles), algorithms):
        terminal.warn(
            f"{out} also holds {counted(len(earlier), 'result file')} from an earlier run, "
            f"such as {earlier[0]}; nothing was deleted",
            "note",
        )
    cut = any(run.outcome == "budget" for result in results for run in result.runs)
    return Exit.CUT_SHORT if cut else Exit.DONE


def _flip_json(results: Iterable[FlipResult]) -> dict[str, object]:
    return {
        "puzzles": [
            {
                "index": result.index,
                "size": result.puzzle.size,
                "board": result.puzzle.tokens,
                "optimum": result.optimum,
                "presses": result.presses,
                "runs": [{key: getattr(run, key) for key in RUN_KEYS} for run in result.runs],
                **({"warnings": result.warnings} if result.warnings else {}),
            }
            for result in results
        ]
    }


def _show_flip(terminal: Terminal, result: FlipResult, options: SearchOptions) -> None:
    puzzle = result.puzzle
    limits = f"{puzzle.size} x {puzzle.size}, max_d {puzzle.max_d}, max_l {puzzle.max_l}"
    rows = (
        (
            run.algorithm + (f" ({run.heuristic})" if run.heuristic else ""),
            run.outcome,
            "-" if run.moves is None else str(run.moves),
            "none" if result.optimum is None else str(result.optimum),
            Text(run.verdict, _VERDICT_STYLES.get(run.verdict, "")),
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
            _why(run, result, options)
            for run in result.runs
            if run.verdict in ("missed", "too-deep")
        ),
        "",
    )


def _warn_of_cut_searches(terminal: Terminal, result: FlipResult) -> None:
    for run in result.runs:
        if run.outcome == "budget":
            terminal.warn(
                f"puzzle {result.index}: {ALGORITHMS[run.algorithm].title} was cut short by "
                f"--max-nodes after {counted(run.searched, 'node')}; "
                "its 'no solution' proves nothing"
            )


def _optimum_line(result: FlipResult) -> str:
    if result.presses is None:
        return "Unsolvable: CP-SAT proves that no presses clear this board."
    if not result.presses:
        return "Optimum: 0 moves, as the board is already all white."
    moves = counted(len(result.presses), "move")
    return f"Optimum: {moves}, proved by CP-SAT. Press, in any order: {' '.join(result.presses)}"


def _why(run: FlipRun, result: FlipResult, options: SearchOptions) -> str:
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
    advice = _advice(run, puzzle, result.optimum, options)
    return f"{name} stopped at {limit}, after {counted(run.searched, 'node')}. {advice}"


def _advice(run: FlipRun, puzzle: FlipPuzzle, optimum: int, options: SearchOptions) -> str:
    limit = "max_l" if run.outcome == "limit" else "--max-nodes"
    if run.searched <= optimum:
        return f"Even a perfect search takes {optimum + 1}, so raise {limit}."
    if run.algorithm == "dfs":
        if puzzle.max_d > optimum + 1:
            return f"It dives blindly. Try max_d {optimum + 1}, which is enough, or raise {limit}."
        return f"It is blind, so raise {limit} or use astar."
    if run.heuristic == "exact" and options.tie_break != "h":
        return "Every order of the presses has the same f, so try --tie-break h."
    better = "--heuristic exact" if run.heuristic == "pattern" else "--heuristic pattern or exact"
    ties = " with --tie-break h" if run.algorithm == "astar" and options.tie_break != "h" else ""
    return f"Raise {limit}, or try {better}{ties}."
