"""The table of the textbook searches, and how one is run within its limits.

A new search is a loop, as in best_first.py or depth_first.py, and a row of ``ALGORITHMS``.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from sys import getsizeof
from typing import TYPE_CHECKING, Any, Literal

from ..puzzles.arguments import as_list
from ..puzzles.collector import collector_paused
from ..puzzles.errors import InputError, require_choice
from .best_first import best_first
from .depth_first import depth_first, ida_star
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
    f: Literal["h", "g", "g + h", "g + w h", "moves"] | None  # What it ranks or bounds nodes by.
    guarantee: Literal["cheapest", "within-weight", "fewest-moves"] | None = None
    stack: bool = False  # Its open list is a stack, and not a heap in order of f.

    @property
    def informed(self) -> bool:
        """Whether it uses a heuristic."""
        return self.f in ("h", "g + h", "g + w h")

    def stops_too_soon(self, rules: SearchOptions) -> bool:
        """Whether an early goal test costs it its guarantee. IDA*'s bound keeps it safe."""
        return rules.early and self.guarantee in ("cheapest", "within-weight") and not self.stack

    def weight(self, rules: SearchOptions) -> float:
        """The factor of h in f. With an admissible h, a path costs at most this times the least."""
        return rules.weight if self.f == "g + w h" else 1


ALGORITHMS = {
    "dfs": Algorithm("DFS", depth_first, f=None, stack=True),
    "bfs": Algorithm("best-first", partial(best_first, move_cost=0), f="h"),
    "astar": Algorithm("A*", best_first, f="g + h", guarantee="cheapest"),
    "breadth": Algorithm(
        "breadth-first", partial(best_first, move_cost=1), f="moves", guarantee="fewest-moves"
    ),
    "ids": Algorithm(
        "iterative deepening",
        partial(ida_star, by_moves=True),
        f="moves",
        guarantee="fewest-moves",
        stack=True,
    ),
    "idastar": Algorithm("IDA*", ida_star, f="g + h", guarantee="cheapest", stack=True),
    "wastar": Algorithm(
        "weighted A*", partial(best_first, weighted=True), f="g + w h", guarantee="within-weight"
    ),
    "ucs": Algorithm("uniform-cost", best_first, f="g", guarantee="cheapest"),
}
SECOND_NAMES = {"best-first": "bfs", "greedy": "bfs", "dijkstra": "ucs"}


def chosen_algorithms(names: Iterable[str], own: Collection[str] = ()) -> list[str]:
    """The keys of the table that these names mean, each once. A lone name is a list of one.

    The names of a user's ``own`` searches stay as they are.
    """
    given = as_list("algorithm", names)
    if not given:
        raise InputError("algorithm: expected at least one, found none")
    for name in given:
        require_choice("algorithm", name, [*ALGORITHMS, *SECOND_NAMES, *own])
    return list(dict.fromkeys(SECOND_NAMES.get(name, name) for name in given))


def refuse_bfs(names: list[str]) -> None:
    """Refuse ``bfs`` for a problem that is no flip puzzle, as textbooks use it for two searches."""
    if "bfs" in names:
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
    """A search by a textbook loop, with its tree, its h, and how it ordered its ties."""

    tree: SearchTree
    h: Estimate
    tie: Tie


@collector_paused()
def search(
    problem: Problem[Any],
    algorithm: str,
    h: Estimate,
    rules: SearchOptions,
    tick: Callable[[int], None] = lambda searched: None,
    keep_tree: bool = True,
    path_only: bool = False,
) -> PlainSearch:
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

    path_only &= row.stack and row.f is not None
    tree = SearchTree(min(max_l, rules.max_nodes), now_and_then, keep_tree, path_only)
    tie = (rules.tie_break != "order" and getattr(problem, "tie_key", None)) or zero
    h = h if row.informed else zero
    solution = stopped_by = None
    try:
        solution = row.loop(problem, tree, h, tie, rules)
        outcome: Outcome = "solved" if solution else "exhausted"
    except LimitReached as reason:
        stopped_by = str(reason) or None
        outcome = "limit" if tree.count == max_l else "budget"
    reopened = None if path_only else tree.count - len(tree.parent)
    tree.release()
    return PlainSearch(
        algorithm=algorithm,
        outcome=outcome,
        path=solution and solution.states,
        costs=solution and solution.costs,
        searched=tree.count,
        generated=tree.generated,
        reopened=reopened,
        get_graph=tree.graph if keep_tree else None,
        stopped_by=stopped_by,
        tree=tree,
        h=h,
        tie=tie,
    )


def _has_grown(problem: Problem[Any], node: Node | None) -> bool:
    """Whether a deep node's state is far larger than the start. Such states fill the memory."""
    if node is None or node.depth < _DEEP:
        return False
    return getsizeof(node.state) > max(_LARGE_STATE_BYTES, 10 * getsizeof(problem.start))
