"""``boardproof check``: mark other programs' files, and answers worked by hand."""

import os
from typing import Any

import click

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..graph.options import COURSE_ALGORITHMS
from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, INPUT, CommaList, flag_option, input_argument
from ._marks import is_one_author, marks_options, present_marks
from ._problem_flags import rule_flags, some_flags
from ._reading import reading_flags
from ._running import Exit, json_flag, refuse_flags, with_terminal


@click.command()
@input_argument("file", metavar="INPUT")
@input_argument("folders", metavar="ANSWERS...", nargs=-1, required=True)
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice([*ALGORITHMS, *SECOND_NAMES])),
    help="The searches to expect. For flip the default is dfs,bfs,astar, where bfs is best-first. "
    "On a graph say breadth or greedy; a score needs this and --ask, unless the exercise has its "
    "own.",
)
@click.option(
    "--ask",
    type=CommaList(click.Choice(["order", "path"])),
    help="On a graph, what to expect of each search: order, path or order,path.",
)
@click.option(
    "--heuristic",
    type=INPUT,
    metavar="NAME",
    help=f"A graph's file of vertex,h rows. For flip, the author's own h: {HEURISTICS}.",
)
@some_flags("start", "goal", "wall", "moves", "diagonal", "board-as", "strides")
@rule_flags("tie_break", "goal_test", "reopen", "weight", "max_depth")
@marks_options
@flag_option("--force", help="Let the authors' pages replace files that we did not write.")
@reading_flags("cost", "capacity", "directed", "undirected", "match_case")
@json_flag
@with_terminal
def check(
    terminal: Terminal,
    stated: dict[str, Any],
    rules: dict[str, Any],
    file: str,
    folders: tuple[str, ...],
    algorithms: tuple[str, ...] | None,
    heuristic: str | None,
    board_as: str | None,
    strides: tuple[int, ...] | None,
    one_author: bool,
    csv: str | None,
    html: str | None,
    gradescope: str | None,
    force: bool,
    **graph_flags: Any,
) -> Exit:
    """Mark a solver's output files, or answers worked by hand.

    INPUT holds flip puzzles or a board. Each of ANSWERS is then a folder of one author's search and
    solution files, or what their board program printed.

    INPUT may also be a graph with --start and --goal, a grid, or a folder from 'generate graph'.
    Each of ANSWERS then has lines such as 'astar: S A B G' and 'astar path: S B G', or is a table
    with a row for each author.

    A zip, or a download from Moodle or Canvas, is read too. Exit code 1 means that an error was
    found, and 3 that something could not be checked.
    """
    from ..formats.files import read_problem
    from ..formats.reading import Reading
    from ..puzzles.board import Board
    from ..puzzles.flip import FlipPuzzle

    common: dict[str, Any] = {
        "heuristic": heuristic,
        "one_author": is_one_author(folders, one_author, gradescope),
        "progress": terminal.progress,
    }
    details = {name: value for name, value in graph_flags.items() if value is not None}
    puzzles: Any = None
    if not (os.path.isdir(file) or details.keys() - {"ask"}):  # noqa: PTH112
        puzzles = read_problem(file, Reading(**stated), strides=strides)
    is_flip = isinstance(puzzles, list) and isinstance(puzzles[0], FlipPuzzle)
    replays: dict[Any, Any] = {}
    if not (is_flip or isinstance(puzzles, Board)):
        from ..grading.by_hand.check import check_answers

        refuse_flags(("board_as", "strides"), "does not apply to a graph")
        reports = check_answers(
            file, folders, algorithms=algorithms, **common, **rules, **details, **stated
        )
    else:
        from ..grading.check import check_folders

        refuse_flags(details | rules, "does not apply to flip puzzles or a board")
        algorithms = algorithms or COURSE_ALGORITHMS
        if html and is_flip:
            from ..report.html.marked_runs import FlipReplays

            recorder = FlipReplays(len(puzzles) * len(algorithms))
            common["watch"], replays = recorder.watch, recorder.by_author
        reports = check_folders(
            puzzles, folders, algorithms=algorithms, board_as=board_as, **common
        )

    return present_marks(terminal, reports, csv, html, gradescope, force, replays)
