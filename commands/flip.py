"""``boardproof flip``: the course's searches, each held against CP-SAT."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ..graph.algorithms import chosen_algorithms
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_HEURISTIC, SearchOptions
from ..puzzles.words import counted
from ..report.text.terminal import Terminal
from ._flags import (
    HEURISTICS,
    INPUT,
    CommaList,
    board_as_option,
    course_algorithms_option,
    input_argument,
    moves_option,
)
from ._problem_flags import rule_flags
from ._reading import reading_flags
from ._running import Exit, folder_option, force_flag, json_flag, present_each, with_terminal


@click.command()
@input_argument("file", default="input.txt")
@folder_option("--out", default="output", help="Where the files go.")
@force_flag
@course_algorithms_option(
    type=CommaList(click.Choice([*COURSE_ALGORITHMS, "best-first", "greedy"])),
    help="dfs, bfs or astar. bfs is best-first, or greedy, and its files are named bfs.",
)
@click.option("--heuristic", type=INPUT, default=DEFAULT_HEURISTIC, metavar="NAME", help=HEURISTICS)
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
    moves: str,
    rules: dict[str, Any],
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Solve Lights Out by search, checked against CP-SAT.

    Each line of FILE (default input.txt) is a puzzle, "n max_d max_l tokens", such as
    "3 7 100 111001011". Each search writes a search file and a solution file.
    """
    from ..formats.files import read_flip_puzzles
    from ..report.text.flip import show_flip
    from ..solve.flip import solve_each

    puzzles = dict(enumerate(read_flip_puzzles(file, **stated)))
    chosen = chosen_algorithms(algorithms)
    results = solve_each(
        puzzles,
        chosen,
        options=SearchOptions(moves=moves, **rules),
        out=out,
        keep_graphs=False,
        progress=terminal.progress,
        **settings,
    )
    code = present_each(terminal, results, show_flip)
    runs = len(puzzles) * len(chosen)
    if not terminal.wants_json:
        terminal.show([f"Wrote {2 * runs} files to {out}"])
    if earlier := len(list(Path(out).glob("[0-9]*_*_solution.txt"))) - runs:
        terminal.warn(f"{out} also holds the files of {counted(earlier, 'earlier run')}", "note")
    return code
