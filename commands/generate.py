"""``boardproof generate``: random input files."""

from typing import Any

import click

from ..report.text.terminal import Terminal
from ._flags import seed_option, size_option
from ._running import Exit, with_terminal


@click.group()
def generate() -> None:
    """Print a random input file, the same for the same seed."""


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
    from ..generate.flip import generate_flip

    terminal.lines(map(str, generate_flip(**settings)))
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
    from ..generate.boards import generate_board

    terminal.lines(board_file_lines(generate_board(**settings)))
    return Exit.DONE
