"""The flags that say how to read a file."""

import functools
from collections.abc import Callable
from typing import Any

import click

Command = Callable[..., Any]

_FLAGS = {
    "skip": click.option(
        "--skip",
        type=click.IntRange(min=0),
        metavar="N",
        help="The file's first N lines hold no data, and the next does.",
    ),
    "columns": click.option(
        "--columns",
        metavar="LIST",
        help="The columns of a table with no header, with - for one to ignore: value,weight or "
        "from,to,cost,- or n,max_d,max_l,tokens.",
    ),
    "cost": click.option(
        "--cost",
        metavar="NAME",
        help="The column or attribute that is an edge's cost; with -, every edge costs 1.",
    ),
    "capacity": click.option(
        "--capacity", type=int, metavar="W", help="A board's capacity, where its table has none."
    ),
    "directed": click.option(
        "--directed", is_flag=True, default=None, help="Each edge in the file goes one way."
    ),
    "undirected": click.option(
        "--undirected", is_flag=True, default=None, help="Each edge in the file goes both ways."
    ),
    "match_case": click.option(
        "--match-case",
        is_flag=True,
        default=None,
        help="Names that differ only in case, as Arad and arad do, are different vertices.",
    ),
}


def reading_flags(*names: str) -> Callable[[Command], Command]:
    """Add ``--skip``, ``--columns`` and these flags. The command gets those given as ``stated``."""
    flags = ("skip", "columns", *names)

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> Any:
            given = {flag: arguments.pop(flag) for flag in flags}
            stated = {flag: value for flag, value in given.items() if value is not None}
            return command(stated=stated, **arguments)

        for flag in reversed(flags):
            _FLAGS[flag](run)
        return run

    return decorate
