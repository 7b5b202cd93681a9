"""The flags that say how to read a file."""

import click

from ._flags import Decorator, flag_option, gathered, number_option

_FLAGS = {
    "skip": number_option(
        "--skip",
        type=click.IntRange(min=0),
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
    "capacity": number_option(
        "--capacity", metavar="W", help="A board's capacity, where its table has none."
    ),
    "directed": flag_option("--directed", help="Each edge in the file goes one way."),
    "undirected": flag_option("--undirected", help="Each edge in the file goes both ways."),
    "match_case": flag_option(
        "--match-case",
        help="Names that differ only in case, as Arad and arad do, are different vertices.",
    ),
}


def reading_flags(*names: str) -> Decorator:
    """Add ``--skip``, ``--columns`` and these flags. The command gets those given as ``stated``."""
    return gathered("stated", _FLAGS, ("skip", "columns", *names))
