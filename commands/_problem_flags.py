"""The flags that complete a PROBLEM, and those that say how to search it."""

import click

from ..graph.options import (
    DEFAULT_MAX_NODES,
    DEFAULT_MAX_STATES,
    DFS_RULES,
    GOAL_TESTS,
    TIE_BREAKS,
)
from ._flags import (
    INPUT,
    CommaList,
    Decorator,
    board_as_option,
    choice_option,
    flag_option,
    gathered,
    moves_option,
    number_option,
    stacked,
    strides_option,
)
from ._reading import reading_flags

_FLAGS = {
    "start": click.option(
        "--start", metavar="S", help="A graph's first vertex, or a grid's cell X,Y."
    ),
    "goal": click.option(
        "--goal",
        metavar="G[,G...]",
        help="A graph's goal vertices, a grid's cell X,Y or nearest, or a sliding puzzle's tiles "
        "with 0 for the blank, which by default is last.",
    ),
    "tiles": number_option("--tiles", help="The N x N sliding puzzle, from 3 to 5."),
    "index": number_option(
        "--index", metavar="K", help="Which one of a file of puzzles or scenarios, or of a list."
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
    "strides": strides_option,
    "board-as": board_as_option,
    "max-states": number_option(
        "--max-states",
        default=DEFAULT_MAX_STATES,
        help="Give up a proof that needs more than N states.",
    ),
}

# One for each field of SearchOptions that has a flag.
_RULE_FLAGS = {
    "tie_break": choice_option(
        "--tie-break",
        TIE_BREAKS,
        help="What decides a tie: the smaller state, as in search by default; for A* first the "
        "smaller h; or the order in which the file lists the edges.",
    ),
    "goal_test": choice_option(
        "--goal-test",
        GOAL_TESTS,
        help="Test a node for the goal when it is taken from the open list, as in search by "
        "default, or when it is generated.",
    ),
    "reopen": flag_option(
        "--no-reopen",
        "reopen",
        callback=lambda context, option, is_given: not is_given,
        help="DFS and A* never search a state twice.",
    ),
    "dfs_rule": choice_option(
        "--dfs-rule",
        DFS_RULES,
        default="revisit",
        help="DFS searches a state again when it meets it higher up, or never again.",
    ),
    "dfs_max_l": flag_option("--dfs-max-l", help="Let a flip puzzle's max_l limit DFS too."),
    "weight": click.option(
        "--weight", default=2.0, metavar="W", help="Weighted A* orders by g + W * h."
    ),
    "max_depth": number_option(
        "--max-depth", metavar="D", help="The deepest level of DFS, where the start is level 1."
    ),
    "max_nodes": number_option(
        "--max-nodes", default=DEFAULT_MAX_NODES, help="Cut any search short after N nodes."
    ),
}

heuristics_option = click.option(
    "--heuristic",
    "heuristics",
    type=CommaList(INPUT),
    help="zero, exact or FILE.py:NAME. For a graph also a vertex attribute or a file of vertex,h "
    "rows; for a grid manhattan, octile, euclidean or chebyshev; for a board priced or "
    "no-capacity; for flip ones, lookahead, sum, fifths or pattern; for tiles misplaced, "
    "manhattan, conflict or pattern; for your problem own.",
)


def rule_flags(*names: str) -> Decorator:
    """Add the flags for these fields of ``SearchOptions``, or for all of them.

    The command gets those that the user gave in one dict, ``rules``.
    """
    return gathered("rules", _RULE_FLAGS, names or _RULE_FLAGS)


def some_flags(*names: str) -> Decorator:
    """Add these of the flags that complete a problem."""
    return stacked(*map(_FLAGS.__getitem__, names))


# All the flags that complete a problem. Those on reading a file come as ``stated``.
problem_flags = stacked(
    *_FLAGS.values(), reading_flags("cost", "capacity", "directed", "undirected", "match_case")
)
