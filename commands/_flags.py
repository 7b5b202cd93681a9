"""The flags that several commands take."""

import functools
from collections.abc import Callable
from typing import Any

import click

from ..graph.options import BOARD_FORMS, COURSE_ALGORITHMS


class CommaList(click.ParamType):  # type: ignore[type-arg]
    """Values of one type, with commas between them."""

    name = "list"

    def __init__(self, item: "click.ParamType[Any]") -> None:
        self._item = item

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[Any, ...]:
        """Convert each part."""
        return tuple(self._item.convert(part.strip(), param, ctx) for part in value.split(","))


strides_option = click.option(
    "--strides",
    type=CommaList(click.IntRange(min=1)),
    help="How far the piece may move on a board. Default: 2,3.",
)
board_as_option = click.option(
    "--board-as",
    type=click.Choice([*BOARD_FORMS, "list"]),
    help="What your own heuristic gets for a board: row tuples, row lists, the token string, a "
    "flat tuple or list, or a NumPy array.",
)
moves_option = functools.partial(
    click.option,
    "--moves",
    metavar="NAME",
    help="For flip: all, or first-black to try only the presses that flip the first black token, "
    "which loses no optimum.",
)
time_limit_option = functools.partial(
    click.option, "--time-limit", type=click.FloatRange(min=0), metavar="SECONDS"
)
course_algorithms_option = functools.partial(
    click.option,
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice(COURSE_ALGORITHMS)),
    default="dfs,bfs,astar",
)
size_option = click.option("--size", type=int, required=True, metavar="N", help="N x N boards.")
seed_option = click.option("--seed", default=0, metavar="S", help="The same seed gives the same.")
HEURISTICS = "ones, lookahead, sum, fifths, pattern, exact, zero, FILE.py:NAME or MODULE:NAME"


def shape_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags that give a Lights Out puzzle another shape than a plain board."""
    lit = click.option(
        "--lit",
        type=CommaList(click.STRING),
        help="A graph's lit vertices. Default: those with a true 'lit' attribute, or else all.",
    )
    graph = click.option("--graph", is_flag=True, help="FILE is a graph, such as an edge list.")
    torus = click.option("--torus", is_flag=True, help="The edges of the board wrap around.")
    return torus(graph(lit(command)))
