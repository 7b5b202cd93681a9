"""The table of the textbook searches, and how one is run within its limits.

A new search is a loop, as in best_first.py or depth_first.py, and a row of ``ALGORITHMS``.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from sys import getsizeof
from typing import TYPE_CHECKING, Any, Literal, overload

from ..puzzles.arguments import as_list
from ..puzzles.collector import collector_paused
from ..puzzles.errors import InputError, require_choice
from .best_first import astar, best_first, breadth_first, uniform_cost
from .depth_first import depth_first, ida_star, iterative_deepening
from .options import DEFAULT_MAX_NODES, SearchOptions
from .problem import Estimate, Problem, zero
from .tree import LimitReached, Node, SearchTree, Solution, Tie

if TYPE_CHECKING:
    import networkx as nx

Outcome = Literal["solved", "exhausted", "limit", "budget"]

# With many moves from each state, the open list fills the memory long before the node limit.
OPENED_PER_NODE = 10
_MANY_NEW_OBJECTS = 1_000_000
_DEEP, _LARGE_STATE_BYTES = 1000, 1024


@dataclass(frozen=True)
class Algorithm:
    """A search, and all that the verdicts, the steps and the pages need to know of it.

    An informed search keeps its ``guarantee`` only with a heuristic that never overestimates.
    """

    title: str
    loop: Callable[[Problem[Any], SearchTree, Estimate, Tie, SearchOptions], Solution | None]
    f: Literal["h", "g", "g + h", "g + w h", "moves"] | None  # What it knows a node's worth by.
    guarantee: Literal["cheapest", "within-weight", "fewest-moves"] | None = None
    stack: bool = False  # Its open list is a stack, and not a heap in order of f.

    @property
    def deepens(self) -> bool:
        """Whether it makes depth-first passes under a rising bound."""
        return self.stack and self.f is not None

    @property
    def informed(self) -> bool:
        """Whether it uses a heuristic."""
        return self.f in ("h", "g + h", "g + w h")

    def stops_too_soon(self, rules: SearchOptions) -> bool:
        """Whether an early goal test costs it its guarantee. IDA*'s bound keeps it safe."""
        return rules.early and self.guarantee in ("cheapest", "within-weight") and not self.stack

    def ties_go_by_h(self, rules: SearchOptions) -> bool:
        """Whether, of two nodes with the same f, the one that seems nearer the goal goes first."""
        return rules.tie_break == "h" and self.f in ("g + h", "g + w h") and not self.stack


ALGORITHMS = {
    "dfs": Algorithm(
        "DFS",
        lambda p, tree, h, tie, rules: depth_first(
            p, tree, tie, rules.levels, rules.revisits, rules.early
        ),
        f=None,
        stack=True,
    ),
    "bfs": Algorithm(
        "best-first",
        lambda p, tree, h, tie, rules: best_first(p, tree, h, tie, early=rules.early),
        f="h",
    ),
    "astar": Algorithm(
        "A*",
        lambda p, tree, h, tie, rules: astar(
            p, tree, h, tie, 1, rules.reopen, rules.early, rules.tie_break == "h"
        ),
        f="g + h",
        guarantee="cheapest",
    ),
    "breadth": Algorithm(
        "breadth-first",
        lambda p, tree, h, tie, rules: breadth_first(p, tree, tie, early=rules.early),
        f="moves",
        guarantee="fewest-moves",
    ),
    "ids": Algorithm(
        "iterative deepening",
        lambda p, tree, h, tie, rules: iterative_deepening(p, tree, tie, rules.early),
        f="moves",
        guarantee="fewest-moves",
        stack=True,
    ),
    "idastar": Algorithm(
        "IDA*",
        lambda p, tree, h, tie, rules: ida_star(p, tree, h, tie, early=rules.early),
        f="g + h",
        guarantee="cheapest",
        stack=True,
    ),
    "wastar": Algorithm(
        "weighted A*",
        lambda p, tree, h, tie, rules: astar(
            p, tree, h, tie, rules.weight, rules.reopen, rules.early, rules.tie_break == "h"
        ),
        f="g + w h",
        guarantee="within-weight",
    ),
    "ucs": Algorithm(
        "uniform-cost",
        lambda p, tree, h, tie, rules: uniform_cost(p, tree, tie, rules.early),
        f="g",
        guarantee="cheapest",
    ),
}
SECOND_NAMES = {"best-first": "bfs", "greedy": "bfs", "dijkstra": "ucs"}


def chosen_algorithms(names: Iterable[str]) -> list[str]:
    """The keys of the table that these names mean, each once. A lone name is a list of one."""
    given = as_list("algorithm", names)
    if not given:
        raise InputError("algorithm: expected at least one, found none")
    for name in given:
        require_choice("algorithm", name, [*ALGORITHMS, *SECOND_NAMES])
    return list(dict.fromkeys(SECOND_NAMES.get(name, name) for name in given))


def refuse_bfs(names: Iterable[str]) -> None:
    """Refuse ``bfs`` for a problem that is no flip puzzle, as textbooks use it for two searches."""
    if "bfs" in as_list("algorithm", names):
        raise InputError("algorithm: bfs has two meanings, so say breadth or best-first")


@dataclass(frozen=True, kw_only=True)
class Found:
    """How a search ended. ``path`` holds the states from the start to a goal."""

    algorithm: str
    outcome: Outcome
    path: list[Any] | None
    searched: int
    generated: int | None = None  # The start, and every successor of a searched node.
    reopened: int | None  # Searches of a state that had been searched before, if that is known.
    costs: Sequence[float | None] | None = None  # Of the path's moves; None for the cheapest.
    get_graph: Callable[[], nx.DiGraph[Any]] | None = None  # Of the searched states, if kept.
    stopped_by: str | None = None  # A limit other than the number of nodes.


@dataclass(frozen=True, kw_only=True)
class PlainSearch(Found):
    """A plain search that kept every node that it made, its h, and how it ordered its ties."""

    tree: SearchTree
    h: Estimate
    tie: Tie


@overload
def search(
    problem: Problem[Any],
    algorithm: str,
    h: Estimate,
    rules: SearchOptions,
    tick: Callable[[int], None] = ...,
) -> PlainSearch: ...
@overload
def search(
    problem: Problem[Any],
    algorithm: str,
    h: Estimate,
    rules: SearchOptions,
    tick: Callable[[int], None] = ...,
    keep_tree: bool = ...,
    path_only: bool = ...,
) -> Found: ...
@collector_paused()
def search(
    problem: Problem[Any],
    algorithm: str,
    h: Estimate,
    rules: SearchOptions,
    tick: Callable[[int], None] = lambda searched: None,
    keep_tree: bool = True,
    path_only: bool = False,
) -> Found:
    """Search until a goal, a limit or the end. ``tick`` may stop it by raising LimitReached.

    Keeping the tree changes no count. ``path_only`` is for iterative deepening and IDA*.
    """
    row, max_l = ALGORITHMS[algorithm], rules.max_l_of(algorithm)
    most_open = OPENED_PER_NODE * max(rules.max_nodes, DEFAULT_MAX_NODES)

    def now_and_then(tree: SearchTree) -> None:
        """Stop a search that would fill the memory, and report the progress of any other."""
        if len(tree.open_list) > most_open:
            raise LimitReached(f"Its open list passed {most_open:,} entries; raise --max-nodes.")
        if algorithm == "dfs" and rules.max_depth is None and _has_grown(problem, tree.latest):
            raise LimitReached("Its states keep growing as it dives; give --max-depth.")
        if gc.get_count()[0] > _MANY_NEW_OBJECTS:  # A user's code may leave cycles.
            gc.collect(0)
        tick(tree.count)

    limit = min(max_l, rules.max_nodes)
    tree = SearchTree(limit, now_and_then, keep_tree, path_only and row.deepens)
    tie = (rules.tie_break != "order" and getattr(problem, "tie_key", None)) or zero
    stopped_by = None
    try:
        solution = row.loop(problem, tree, h, tie, rules)
        outcome: Outcome = "solved" if solution else "exhausted"
    except LimitReached as reason:
        solution, stopped_by = None, str(reason) or None
        outcome = "limit" if tree.count == max_l else "budget"
    tree.open_list = ()
    path, costs = solution or (None, None)
    found = Found(
        get_graph=tree.graph if keep_tree else None,
        algorithm=algorithm,
        outcome=outcome,
        path=path,
        costs=costs,
        searched=tree.count,
        generated=tree.generated,
        reopened=None if tree.path_only else tree.count - len(tree.parent),
        stopped_by=stopped_by,
    )
    return PlainSearch(**vars(found), tree=tree, h=h, tie=tie) if keep_tree else found


def _has_grown(problem: Problem[Any], node: Node | None) -> bool:
    """Ever longer numbers or words would fill the memory long before the node limit."""
    if node is None or node.depth < _DEEP:
        return False
    return getsizeof(node.state) > max(_LARGE_STATE_BYTES, 10 * getsizeof(problem.start))
