"""``boardproof generate``: random input files."""

from typing import Any

import click

from ..puzzles.words import counted
from ..report.text.terminal import Terminal
from ._flags import CommaList, seed_option, size_option
from ._running import Exit, folder_option, force_flag, with_terminal


@click.group()
def generate() -> None:
    """Make random puzzles or exercises, the same for the same seed."""


@generate.command("flip")
@size_option
@click.option("--optimum", type=int, metavar="K", help="Exactly K moves from the goal.")
@click.option("--unsolvable", is_flag=True, help="Boards that no presses clear.")
@click.option("--count", default=1, metavar="C", help="How many puzzles.")
@click.option("--max-d", type=int, metavar="D", help="Default: the optimum + 3, or 4 if none.")
@click.option("--max-l", default=10_000, metavar="L", help="The node limit of best-first and A*.")
@seed_option
@with_terminal
def generate_flip_file(terminal: Terminal, **settings: Any) -> Exit:
    """Flip puzzles, solvable unless asked otherwise."""
    from ..solve.generate.flip import generate_flip

    terminal.lines(map(str, generate_flip(**settings)))
    return Exit.DONE


@generate.command("tiles")
@size_option
@click.option(
    "--optimum",
    type=CommaList(click.INT),
    metavar="K[,K...]",
    help="Exactly K moves from the goal.",
)
@click.option("--count", default=1, metavar="C", help="How many puzzles, for each K.")
@click.option("--goal", metavar="LIST", help="The goal's tiles. Default: the blank, 0, is last.")
@seed_option
@with_terminal
def generate_tiles_file(terminal: Terminal, **settings: Any) -> Exit:
    """Solvable sliding puzzles."""
    from ..solve.generate.tiles import generate_tiles

    terminal.lines(map(str, generate_tiles(**settings)))
    return Exit.DONE


@generate.command("board")
@click.option("--cells", type=int, required=True, metavar="N", help="The length of the row.")
@click.option(
    "--family",
    default="uncorrelated",
    metavar="NAME",
    help="uncorrelated, weakly-correlated, strongly-correlated, inverse-strongly-correlated, "
    "almost-strongly-correlated, subset-sum, spanner-uncorrelated, spanner-weakly-correlated, "
    "spanner-strongly-correlated, mstr, pceil or circle. The start of a name will do.",
)
@click.option("--max-weight", default=1000, metavar="R", help="Weights are drawn from 1 to R.")
@click.option("--capacity", type=int, metavar="W", help="Default: a tenth of the total weight.")
@seed_option
@with_terminal
def generate_board_file(terminal: Terminal, **settings: Any) -> Exit:
    """A board from one of Pisinger's knapsack families."""
    from ..formats.board.lists import board_file_lines
    from ..solve.generate.boards import generate_board

    terminal.lines(board_file_lines(generate_board(**settings)))
    return Exit.DONE


@generate.command("graph")
@folder_option("--out", required=True, help="Write the folders DIR/0, DIR/1, ...")
@click.option("--vertices", default=8, metavar="N", help="From 6 to 12.")
@click.option(
    "--shows",
    type=CommaList(click.STRING),
    default="differ",
    help="The lessons: differ (five searches take five orders), reopening (A* needs it), "
    "overestimate (h misleads A*) or early-goal (A* must not stop on generating the goal).",
)
@click.option("--directed", is_flag=True, help="Each edge goes one way.")
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.STRING),
    help="The searches that you will ask for, of dfs, breadth, ucs, greedy and astar.",
)
@click.option(
    "--ask",
    type=CommaList(click.STRING),
    help="What you will ask of each: order, path or order,path. check scores these questions.",
)
@click.option("--count", default=1, metavar="C", help="How many exercises.")
@seed_option
@force_flag
@with_terminal
def generate_graph_folders(terminal: Terminal, out: str, **settings: Any) -> Exit:
    """Search exercises, each with its figure and its key."""
    from ..solve.generate.exercises import generate_graph

    folders = generate_graph(out, progress=terminal.progress, **settings)
    terminal.warn(f"{counted(len(folders), 'exercise')} to {out}", "wrote")
    return Exit.DONE
