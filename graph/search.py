"""Run one search on one puzzle: its limits, its trace, its graph and its solution."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ..puzzles.flip import GOAL, FlipPuzzle, tokens_of, touches
from .best_first import Order, best_first
from .depth_first import depth_first, iterative_deepening
from .heuristics import Heuristic, Zero
from .node import Node
from .options import SearchOptions
from .state_graph import StateGraph, build_graph, solution_path

Outcome = Literal["solved", "exhausted", "limit", "budget"]
Trace = Callable[[float, int, float, str], None]
"""Called with f, g, h and the tokens of each node, as it is searched."""

_TICK = 2048


@dataclass(frozen=True)
class Search:
    outcome: Outcome
    searched: int
    reopened: int
    graph: StateGraph
    path: tuple[str, ...] | None
    labels: tuple[str, ...] | None


def search(
    puzzle: FlipPuzzle,
    algorithm: str,
    heuristic: Heuristic,
    options: SearchOptions,
    trace: Trace | None = None,
    tick: Callable[[int, int], None] | None = None,
) -> Search:
    """Search until the goal, a limit or the end. ``tick`` gets the count and the limit."""
    obeys_max_l = algorithm != "dfs" or options.dfs_max_l
    by_max_l = obeys_max_l and puzzle.max_l <= options.max_nodes
    limit = puzzle.max_l if by_max_l else options.max_nodes
    outcome: Outcome = "exhausted"
    searched: dict[int, Node] = {}
    names: dict[int, str] = {}
    count, layout = 0, f"0{puzzle.size**2}b"
    with _no_cycle_collection():
        for node in _nodes(puzzle, algorithm, heuristic, options, limit):
            if count == limit:
                outcome = "limit" if by_max_l else "budget"
                break
            count += 1
            board, f, g, h, _ = node
            searched[board] = node
            names[board] = tokens = format(board, layout)
            if trace:
                trace(f, g, h, tokens)
            if board == GOAL:
                outcome = "solved"
                break
            if tick and count % _TICK == 0:
                tick(count, limit)
        graph = build_graph(searched, names, puzzle.size)
        reopened = count - len(searched)
        del searched, names
    if outcome != "solved":
        return Search(outcome, count, reopened, graph, None, None)
    path, labels = solution_path(graph, puzzle.tokens, tokens_of(GOAL, puzzle.size))
    return Search(outcome, count, reopened, graph, tuple(path), tuple(labels))


def _nodes(
    puzzle: FlipPuzzle, algorithm: str, heuristic: Heuristic, options: SearchOptions, limit: int
) -> Iterator[Node]:
    start, ties_by_h = puzzle.board, options.tie_break == "h"
    match algorithm:
        case "dfs":
            revisit = options.dfs_rule == "revisit"
            return depth_first(start, touches(puzzle.size), puzzle.max_d, revisit)
        case "bfs":
            return best_first(start, heuristic, Order(move_cost=0), limit)
        case "astar":
            return best_first(start, heuristic, Order(ties_by_h=ties_by_h), limit)
        case "wastar":
            order = Order(weight=options.weight, ties_by_h=ties_by_h)
            return best_first(start, heuristic, order, limit)
        case "breadth":
            return best_first(start, Zero(puzzle.size), Order(), limit)
        case "idastar":
            return iterative_deepening(start, heuristic)
        case "ids":
            return iterative_deepening(start, Zero(puzzle.size))
    raise ValueError(f"unknown algorithm {algorithm!r}")


@contextmanager
def _no_cycle_collection() -> Iterator[None]:
    """A search makes millions of containers and no cycles, so collecting only slows it down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
