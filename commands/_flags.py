"""The flags that several commands take."""

import functools
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import click
from click.core import ParameterSource

from ..formats.safe_write import protect
from ..graph.options import BOARD_FORMS, COURSE_ALGORITHMS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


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


def _protected(name: str) -> str:
    """Declare what a name such as FILE or FILE.py:NAME refers to as input, and give the name."""
    protect(name if os.path.lexists(name) else name.rsplit(":", 1)[0])
    return name


# The type of a parameter that may name a file or a folder to read. No output may then replace it.
INPUT = click.types.FuncParamType(_protected)
input_argument = functools.partial(click.argument, type=INPUT)

# Options that take no value, a whole number, and names with commas between them.
flag_option = functools.partial(click.option, is_flag=True)
number_option = functools.partial(click.option, type=int, metavar="N")
list_option = functools.partial(click.option, type=CommaList(click.STRING))


def choice_option(name: str, choices: Iterable[str], **settings: Any) -> Decorator:
    """An option that takes one of these words."""
    return click.option(name, type=click.Choice(choices), **settings)


def stacked(*decorators: Decorator) -> Decorator:
    """One decorator that does the same as these, written one above the other."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def gathered(argument: str, flags: Mapping[str, Decorator], names: Collection[str]) -> Decorator:
    """Add the flags of these names. The command gets those that were given in one dict."""

    def gather(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> Any:
            values = {name: arguments.pop(name) for name in names}
            arguments[argument] = {name: values[name] for name in filter(was_typed, names)}
            return command(**arguments)

        return run

    return stacked(*map(flags.__getitem__, names), gather)


def was_typed(name: str) -> bool:
    """Whether the running command got this parameter from its command line."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


strides_option = click.option(
    "--strides",
    type=CommaList(click.IntRange(min=1)),
    help="How far the piece may move on a board. Default: 2,3.",
)
board_as_option = choice_option(
    "--board-as",
    [*BOARD_FORMS, "list"],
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
size_option = number_option("--size", required=True, help="N x N boards.")
seed_option = number_option("--seed", default=0, metavar="S", help="The same seed gives the same.")
goal_tiles_option = click.option(
    "--goal", metavar="LIST", help="The goal's tiles. Default: the blank, 0, is last."
)

HEURISTICS = "ones, lookahead, sum, fifths, pattern, exact, zero, FILE.py:NAME or MODULE:NAME"
# The flags that give a Lights Out puzzle another shape than a plain board.
shape_options = stacked(
    flag_option("--torus", help="The edges of the board wrap around."),
    flag_option("--graph", help="FILE is a graph, such as an edge list."),
    list_option(
        "--lit",
        help="A graph's lit vertices. Default: those with a true 'lit' attribute, or else all.",
    ),
)
