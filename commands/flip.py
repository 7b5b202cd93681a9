"""``boardproof flip``: the course's searches, each held against CP-SAT."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from ..graph import options as search
from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import SearchOptions
from ..report.text.terminal import Terminal, counted
from ._flags import (
    HEURISTICS,
    CommaList,
    board_as_option,
    json_flag,
    moves_option,
)
from ._problem_flags import rule_flags
from ._reading import reading_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..solve.flip import FlipResult


RUN_KEYS = ("algorithm", "heuristic", "outcome", "verdict", "moves", "searched", "seconds")


@click.command()
@click.argument("file", default="input.txt")
@click.option("--out", default="output", metavar="DIR", help="Where the files go.")
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice([*search.COURSE_ALGORITHMS, "best-first", "greedy"])),
    default="dfs,bfs,astar",
    help="dfs, bfs or astar. bfs is best-first, or greedy, and its files are named bfs.",
)
@click.option("--heuristic", default=search.DEFAULT_HEURISTIC, metavar="NAME", help=HEURISTICS)
@board_as_option
@rule_flags("tie_break", "dfs_rule", "dfs_max_l", "max_nodes")
@moves_option(default="all")
@reading_flags()
@json_flag
@with_terminal
def flip(
    terminal: Terminal,
    file: str,
    out: str,
    algorithms: Sequence[str],
    heuristic: str,
    board_as: str,
    as_json: bool,
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Solve Lights Out by search, checked against CP-SAT.

    Each line of FILE (default input.txt) is a puzzle, "n max_d max_l tokens", such as
    "3 7 100 111001011". Each search writes a search file and a solution file.
    """
    from ..formats.files import read_flip_puzzles
    from ..formats.flip.output import check_run_files, earlier_run_files
    from ..report.text.flip import show_flip
    from ..solve.flip import solve_flip
    from ..verify.heuristics import flip_heuristic, load_flip_heuristic

    puzzles = read_flip_puzzles(file, **stated)
    algorithms = chosen_algorithms(algorithms)
    check_run_files(out, len(puzzles), algorithms, file)
    options = SearchOptions(**settings.pop("rules"), **settings)
    loaded = load_flip_heuristic(heuristic, board_as)
    if any(ALGORITHMS[algorithm].informed for algorithm in algorithms):
        for size in sorted({puzzle.size for puzzle in puzzles}):
            flip_heuristic(loaded, size, board_as)  # A refusal comes before any file.
    solve = functools.partial(
        solve_flip,
        algorithms=algorithms,
        heuristic=loaded,
        board_as=board_as,
        options=options,
        out=out,
        keep_graphs=False,
        progress=terminal.progress,
    )
    results = []
    for index, puzzle in enumerate(puzzles):
        results.append(solve(puzzle, index=index))
        if not as_json:
            show_flip(terminal, results[-1])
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
    """What ``flip --json`` prints."""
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


def _warn_of_cut_searches(terminal: Terminal, result: FlipResult) -> None:
    """Say where a file's 'no solution' comes from our limit and not the puzzle's."""
    for run in result.runs:
        if run.outcome == "budget":
            terminal.warn(
                f"puzzle {result.index}: {ALGORITHMS[run.algorithm].title} was cut short by "
                f"--max-nodes after {counted(run.searched, 'node')}; "
                "its 'no solution' proves nothing"
            )
