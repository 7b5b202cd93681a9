"""``boardproof test``: run someone's solver against the exact model."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from ..grading.solvers.choices import CLAIMS, MOVES, PROMISES, STYLES
from ..report.text.solver_report import show_solver_report
from ..report.text.terminal import Terminal
from ..solve.usercode.loading import names_code
from ._class import CLASS_FLAGS, class_options, mark_class
from ._flags import (
    INPUT,
    choice_option,
    course_algorithms_option,
    flag_option,
    input_argument,
    number_option,
    seed_option,
    stacked,
    strides_option,
)
from ._problem_flags import some_flags
from ._running import (
    Exit,
    folder_option,
    force_flag,
    json_flag,
    present,
    refuse_flags,
    with_terminal,
)

_on_option = partial(click.option, "--on", type=INPUT, multiple=True, metavar="FILE")
_solver_argument = input_argument(
    "solver", nargs=-1, required=True, metavar="FILE.py[:NAME] | -- COMMAND..."
)
# The flags that all three kinds of test take.
_run_options = stacked(
    click.option(
        "--input",
        "input_name",
        metavar="NAME",
        help="The file that a program reads.  [default: input.txt]",
    ),
    number_option("--cases", help="How many cases to run."),
    seed_option,
    click.option("--timeout", type=float, metavar="SECONDS", help="Stop a case that takes longer."),
    folder_option("--out", help="Save each shrunk case there."),
    force_flag,
    json_flag,
)


@click.group()
def test() -> None:
    """Run your solver's code, and find a small case that it fails.

    This runs the solver's code, with no sandbox. Only a class's code gets one.
    """


@test.command()
@_solver_argument
@strides_option
@click.option("--call", metavar="EXPR", help='The call, such as "best(capacity, weights, values)".')
@flag_option("--negative", help="Also try zeros and negative numbers.")
@_on_option(help="Use this board in place of generated ones. It may be repeated.")
@choice_option(
    "--claims",
    ["optimal", "complete"],
    help="complete asks only for a legal answer, and shows the gaps.",
)
@_run_options
@with_terminal
def board(terminal: Terminal, solver: tuple[str, ...], **options: Any) -> Exit:
    """Test a board program, or a function of (values, weights, capacity).

    A program reads input.txt or standard input, and prints the maximum and perhaps the steps.
    A function returns the maximum, or the list of the cells taken. With --strides 1 the puzzle is
    the plain 0-1 knapsack.
    """
    return _report(terminal, "board", solver, **options)


@test.command()
@input_argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@course_algorithms_option(help="The searches whose files are expected.")
@_run_options
@with_terminal
def flip(terminal: Terminal, command: tuple[str, ...], **options: Any) -> Exit:
    """Test a flip program.

    It reads input.txt or standard input, and writes search and solution files, which are marked
    as by check.
    """
    return _report(terminal, "flip", command, **options)


@test.command()
@_solver_argument
@choice_option(
    "--algorithm",
    PROMISES,
    help="What the search is: breadth promises the fewest moves, dfs and greedy any legal path, "
    "and the others the least cost.  [default: by its name, or else the least cost]",
)
@click.option("--call", metavar="EXPR", help='The call, such as "Graph(pairs).astar(start, goal)".')
@click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="NAME=EXPR",
    help="Replace a global for each case, as in heuristic=estimate. It may be repeated.",
)
@flag_option("--grid", help="Give it grids, and not graphs.")
@click.option(
    "--wall", type=click.IntRange(0, 1), metavar="0|1", help="A grid's number for a wall."
)
@choice_option(
    "--moves",
    MOVES,
    help="With 8-cut a diagonal may cut corners, and with 8-round only one.",
)
@some_flags("diagonal", "tiles")
@click.option("--goal", metavar="LIST", help="The goal's tiles, or the goal in --on.")
@_on_option(help="Use whatever 'search' takes in place of generated cases. It may be repeated.")
@click.option("--start", metavar="NAME", help="The start in --on.")
@flag_option("--directed", help="The edges in --on go one way.")
@click.option(
    "--heuristic", type=INPUT, metavar="H", help="The heuristic for --on, as in 'search'."
)
@choice_option("--style", STYLES, help="Give it problems in that library's words.")
@choice_option(
    "--claims",
    CLAIMS,
    help="complete asks only for a legal path, and reachable only for True or False.",
)
@flag_option("--consistent", help="Try only consistent heuristics.")
@flag_option("--positive", help="Try no move that costs 0.")
@flag_option("--undirected", help="Try only graphs whose edges lead both ways.")
@_run_options
@class_options
@with_terminal
def search(terminal: Terminal, solver: tuple[str, ...], **options: Any) -> Exit:
    """Test a search function in its own signature, or a program in any language.

    A function's parameters are filled by their names. Easy cases show the form of its graph and
    of its answer. An EXPR is Python that sees the file's names, and start, goal, pairs,
    dicts, digraph, h, estimate and grid.

    A program reads a case from standard input, and prints the path as its last line.

    With --function, give a class's download or its authors' folders. Their code runs in a sandbox,
    and each property of each function is a point.
    """
    if options["functions"]:
        return mark_class(terminal, solver, **options)
    refuse_flags(CLASS_FLAGS, "is for a class, and needs --function")
    options = {name: value for name, value in options.items() if name not in CLASS_FLAGS}
    return _report(terminal, "search", solver, **options)


def _report(terminal: Terminal, kind: str, words: tuple[str, ...], **options: Any) -> Exit:
    """Test the solver, print what was found, and give the exit code."""
    from ..grading.solvers.verify import verify_solver

    is_script = kind == "search" and words[0].endswith(".py") and not words[0].startswith("./")
    is_function = len(words) == 1 and (names_code(words[0]) or is_script or options.get("call"))
    solver = words[0] if is_function else words
    report = verify_solver(kind, solver, progress=terminal.progress, **options)
    return present(terminal, report, show_solver_report)
