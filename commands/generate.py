"""``boardproof generate``: random input files."""

from typing import Any

import click

from ..puzzles.words import counted
from ..report.text.terminal import Terminal
from ._flags import (
    CommaList,
    flag_option,
    goal_tiles_option,
    list_option,
    number_option,
    seed_option,
    size_option,
)
from ._running import folder_option, force_flag, with_terminal


@click.group()
def generate() -> None:
    """Make random puzzles or exercises, the same for the same seed."""


@generate.command("flip")
@size_option
@number_option("--optimum", metavar="K", help="Exactly K moves from the goal.")
@flag_option("--unsolvable", help="Boards that no presses clear.")
@number_option("--count", default=1, metavar="C", help="How many puzzles.")
@number_option("--max-d", metavar="D", help="Default: the optimum + 3, or 4 if none.")
@number_option("--max-l", default=10_000, metavar="L", help="The node limit of best-first and A*.")
@seed_option
@with_terminal
def generate_flip_file(terminal: Terminal, **settings: Any) -> None:
    """Flip puzzles, solvable unless asked otherwise."""
    from ..solve.generate.flip import generate_flip

    terminal.lines(map(str, generate_flip(**settings)))


@generate.command("tiles")
@size_option
@click.option(
    "--optimum",
    type=CommaList(click.INT),
    metavar="K[,K...]",
    help="Exactly K moves from the goal.",
)
@number_option("--count", default=1, metavar="C", help="How many puzzles, for each K.")
@goal_tiles_option
@seed_option
@with_terminal
def generate_tiles_file(terminal: Terminal, **settings: Any) -> None:
    """Solvable sliding puzzles."""
    from ..solve.generate.tiles import generate_tiles

    terminal.lines(map(str, generate_tiles(**settings)))


@generate.command("board")
@number_option("--cells", required=True, help="The length of the row.")
@click.option(
    "--family",
    default="uncorrelated",
    metavar="NAME",
    help="uncorrelated, weakly-correlated, strongly-correlated, inverse-strongly-correlated, "
    "almost-strongly-correlated, subset-sum, spanner-uncorrelated, spanner-weakly-correlated, "
    "spanner-strongly-correlated, mstr, pceil or circle. The start of a name will do.",
)
@number_option("--max-weight", default=1000, metavar="R", help="Weights are drawn from 1 to R.")
@number_option("--capacity", metavar="W", help="Default: a tenth of the total weight.")
@seed_option
@with_terminal
def generate_board_file(terminal: Terminal, **settings: Any) -> None:
    """A board from one of Pisinger's knapsack families."""
    from ..formats.board.lists import board_file_lines
    from ..solve.generate.boards import generate_board

    terminal.lines(board_file_lines(generate_board(**settings)))


@generate.command("graph")
@folder_option("--out", required=True, help="Write the folders DIR/0, DIR/1, ...")
@number_option("--vertices", default=8, help="From 6 to 12.")
@list_option(
    "--shows",
    default="differ",
    help="The lessons: differ (five searches take five orders), reopening (A* needs it), "
    "overestimate (h misleads A*) or early-goal (A* must not stop on generating the goal).",
)
@flag_option("--directed", help="Each edge goes one way.")
@list_option(
    "--algorithm",
    "algorithms",
    help="The searches that you will ask for, of dfs, breadth, ucs, greedy and astar.",
)
@list_option(
    "--ask",
    help="What you will ask of each: order, path or order,path. check scores these questions.",
)
@number_option("--count", default=1, metavar="C", help="How many exercises.")
@seed_option
@force_flag
@with_terminal
def generate_graph_folders(terminal: Terminal, out: str, **settings: Any) -> None:
    """Search exercises, each with its figure and its key."""
    from ..solve.generate.exercises import generate_graph

    folders = generate_graph(out, progress=terminal.progress, **settings)
    terminal.warn(f"{counted(len(folders), 'exercise')} to {out}", "wrote")
