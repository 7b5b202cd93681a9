"""The flags that complete a PROBLEM, for ``search``, ``compare`` and ``audit``."""

from collections.abc import Callable
from typing import Any

import click

from ..graph.options import BOARD_FORMS, DEFAULT_MAX_STATES
from ._flags import CommaList
from ._reading import reading_flags

_FLAGS = (
    click.option("--start", metavar="S", help="A graph's first vertex."),
    click.option("--goal", metavar="G[,G...]", help="A graph's goal vertices."),
    click.option("--directed", is_flag=True, help="An edge list's edges go one way."),
    click.option("--index", type=int, metavar="K", help="Which one of a flip file or a list."),
    click.option(
        "--strides", type=CommaList(click.IntRange(min=1)), help="A board's strides. Default: 2,3."
    ),
    click.option(
        "--board-as",
        type=click.Choice(BOARD_FORMS),
        help="What your own flip heuristic gets: row tuples (the default), the token string, a "
        "flat list or a NumPy array.",
    ),
    click.option(
        "--max-states",
        type=click.IntRange(min=0),
        default=DEFAULT_MAX_STATES,
        metavar="N",
        help="Give up a proof that needs more than N states.",
    ),
)


def problem_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags. Those that say how to read a file reach the command as ``stated``."""
    command = reading_flags("cost", "capacity")(command)
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command
