"""The flags that complete a PROBLEM, and those that say how to search it."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from ..graph.options import BOARD_FORMS, DEFAULT_MAX_STATES, GOAL_TESTS, STATE_TIE_BREAKS
from ._flags import CommaList, max_nodes_option, moves_option
from ._reading import reading_flags

_FLAGS = {
    "start": click.option(
        "--start", metavar="S", help="A graph's first vertex, or a grid's cell X,Y."
    ),
    "goal": click.option(
        "--goal", metavar="G[,G...]", help="A graph's goal vertices, or a grid's cell X,Y."
    ),
    "directed": click.option("--directed", is_flag=True, help="An edge list's edges go one way."),
    "index": click.option(
        "--index",
        type=int,
        metavar="K",
        help="Which one of a flip file, a scenario file or a list.",
    ),
    "wall": click.option(
        "--wall",
        type=click.IntRange(0, 1),
        metavar="0|1",
        help="A table of numbers is a grid, with this for a wall. With 0, any other is a cost.",
    ),
    "moves": moves_option(
        help="For a grid: 4, 8, or 8-cut to let diagonals cut corners. For flip: all, or "
        "first-black to try only the presses that flip the first black token."
    ),
    "diagonal": click.option(
        "--diagonal", type=float, metavar="COST", help="On a grid. Default: the root of 2."
    ),
    "strides": click.option(
        "--strides", type=CommaList(click.IntRange(min=1)), help="A board's strides. Default: 2,3."
    ),
    "board-as": click.option(
        "--board-as",
        type=click.Choice(BOARD_FORMS),
        help="What your own flip heuristic gets: row tuples (the default), the token string, a "
        "flat list or a NumPy array.",
    ),
    "max-states": click.option(
        "--max-states",
        type=click.IntRange(min=0),
        default=DEFAULT_MAX_STATES,
        metavar="N",
        help="Give up a proof that needs more than N states.",
    ),
}

_SEARCH_FLAGS = {
    "heuristic": click.option(
        "--heuristic",
        "heuristics",
        type=CommaList(click.STRING),
        help="zero, exact or FILE.py:NAME. For a graph also a vertex attribute or a file of "
        "vertex,h rows; for a grid manhattan, octile, euclidean or chebyshev; for a board priced "
        "or no-capacity; for flip ones, lookahead, sum, fifths "
        "or pattern; for your problem own.",
    ),
    "tie-break": click.option(
        "--tie-break",
        type=click.Choice([*STATE_TIE_BREAKS, "board"]),
        default="state",
        help="What decides a tie: the state's name; for A* the smaller h; or the order in which "
        "the file lists the edges. board is flip's word for state.",
    ),
    "goal-test": click.option(
        "--goal-test",
        type=click.Choice(GOAL_TESTS),
        default="taken",
        help="Test a node for the goal when it is taken from the open list, or when generated.",
    ),
    "no-reopen": click.option(
        "--no-reopen", is_flag=True, help="DFS and A* never search a state twice."
    ),
    "weight": click.option(
        "--weight", default=2.0, metavar="W", help="Weighted A* orders by g + W * h."
    ),
    "max-depth": click.option(
        "--max-depth",
        type=click.IntRange(min=0),
        metavar="D",
        help="The deepest level of DFS, where the start is level 1.",
    ),
    "max-nodes": max_nodes_option,
}


def some_flags(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add the flags of these names."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for name in reversed(names):
            command = (_FLAGS | _SEARCH_FLAGS)[name](command)
        return command

    return decorate


def problem_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags. Those that say how to read a file reach the command as ``stated``."""
    return some_flags(*_FLAGS)(reading_flags("cost", "capacity")(command))


def search_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags that ``search`` and ``compare`` share: the problem's, and the rules."""
    return some_flags(*_SEARCH_FLAGS)(problem_flags(command))


def input_files(problems: Iterable[str], heuristics: Iterable[str] | None) -> list[str]:
    """Every name that may be a file that is read, and so must not be written."""
    names = [*problems, *(heuristics or ())]
    return names + [name.rpartition(":")[0] for name in names if ".py:" in name]
