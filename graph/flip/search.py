"""Run one search on one puzzle: its limits, its trace, its graph and its solution."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ...puzzles.flip import GOAL, FlipPuzzle, tokens_of, touches
from ..collector import collector_paused
from ..options import SearchOptions
from .best_first import Order, best_first
from .depth_first import depth_first, iterative_deepening
from .heuristics import Heuristic, Zero
from .moves import all_moves, first_black_moves
from .node import Node
from .state_graph import StateGraph, build_graph, solution_path

Outcome = Literal["solved", "exhausted", "limit", "budget"]
Trace = Callable[[list[Node], list[str]], None]
"""Called with the next searched nodes and their tokens, while the search runs."""

_BATCH = 256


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
    nodes = _nodes(puzzle, algorithm, heuristic, options, limit)
    searched: dict[str, Node] = {}
    count, last, size = 0, None, puzzle.size
    with collector_paused():
        while batch := list(islice(nodes, min(_BATCH, limit - count))):
            count, last = count + len(batch), batch[-1][0]
            tokens = [tokens_of(node[0], size) for node in batch]
            searched.update(zip(tokens, batch, strict=True))
            if trace:
                trace(batch, tokens)
            if tick:
                tick(count, limit)
        outcome: Outcome = "solved" if last == GOAL else "exhausted"
        if last != GOAL and next(nodes, None):
            outcome = "limit" if by_max_l else "budget"
        del nodes  # Frees the open list before the graph takes its memory.
        reopened = count - len(searched)
        graph = build_graph(searched, puzzle.size)
    if outcome != "solved":
        return Search(outcome, count, reopened, graph, None, None)
    path, labels = solution_path(graph, puzzle.tokens, tokens_of(GOAL, puzzle.size))
    return Search(outcome, count, reopened, graph, tuple(path), tuple(labels))


def _nodes(
    puzzle: FlipPuzzle, algorithm: str, heuristic: Heuristic, options: SearchOptions, limit: int
) -> Iterator[Node]:
    start, ties_by_h = puzzle.board, options.tie_break == "h"
    moves = (first_black_moves if options.moves == "first-black" else all_moves)(puzzle.size)
    match algorithm:
        case "dfs":
            revisit = options.dfs_rule == "revisit"
            return depth_first(start, moves, touches(puzzle.size), puzzle.max_d, revisit)
        case "bfs":
            return best_first(start, moves, heuristic, Order(move_cost=0), limit)
        case "astar":
            return best_first(start, moves, heuristic, Order(ties_by_h=ties_by_h), limit)
        case "wastar":
            order = Order(weight=options.weight, ties_by_h=ties_by_h)
            return best_first(start, moves, heuristic, order, limit)
        case "breadth" | "ucs":
            return best_first(start, moves, Zero(puzzle.size), Order(), limit)
        case "idastar":
            return iterative_deepening(start, moves, heuristic)
        case "ids":
            return iterative_deepening(start, moves, Zero(puzzle.size))
    raise ValueError(f"unknown algorithm {algorithm!r}")
