"""Run a tuned loop on one puzzle: its limits, its trace, its graph and its solution."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from ...puzzles.collector import collector_paused
from ...puzzles.flip import GOAL, tokens_of, touches
from ..algorithms import ALGORITHMS, Found, Outcome
from ..options import SearchOptions
from ..problems.flip import FlipProblem
from .best_first import best_first
from .depth_first import depth_first, iterative_deepening
from .heuristics import TunedHeuristic, Zero
from .moves import move_rule
from .node import Node, Trace
from .state_graph import build_graph

TUNED = ("dfs", "bfs", "astar", "breadth", "ids", "idastar", "wastar", "ucs")
_BATCH = 256


def search(
    problem: FlipProblem,
    algorithm: str,
    rules: SearchOptions,
    heuristic: TunedHeuristic | None,
    trace: Trace | None = None,
    tick: Callable[[int, int], None] | None = None,
) -> Found:
    """Search until the goal, a limit or the end. ``tick`` gets the count and the limit."""
    size, max_l = problem.size, rules.max_l_of(algorithm)
    limit = int(min(max_l, rules.max_nodes))
    start, allowed, generated = int(problem.start, 2), move_rule(problem), 0

    def moves(board: int) -> bytes:
        """The moves from a board that is expanded. Each generates a node."""
        nonlocal generated
        presses = allowed(board) if board != GOAL else b""
        generated += len(presses)
        return presses

    heuristic = heuristic or Zero(size)
    # Every move costs 1, so a few loops serve all the searches.
    if algorithm == "dfs":
        nodes = depth_first(start, moves, touches(size), rules.levels, rules.revisits)
    elif algorithm in ("idastar", "ids"):
        nodes = iterative_deepening(start, moves, allowed, heuristic)
    else:
        move_cost = 0 if algorithm == "bfs" else 1
        weight = rules.weight if algorithm == "wastar" else 1
        ties_by_h = ALGORITHMS[algorithm].ties_go_by_h(rules)
        nodes = best_first(start, moves, heuristic, limit, move_cost, weight, ties_by_h)
    searched: dict[str, Node] = {}
    count, last = 0, None
    with collector_paused():
        while batch := list(islice(nodes, min(_BATCH, limit - count))):
            count, last = count + len(batch), batch[-1][0]
            tokens = [tokens_of(node[0], size) for node in batch]
            generated += tokens.count(problem.start)  # Once in each pass.
            searched.update(zip(tokens, batch, strict=True))
            if trace:
                trace(batch, tokens)
            if tick:
                tick(count, limit)
        outcome: Outcome = "solved" if last == GOAL else "exhausted"
        if last != GOAL and next(nodes, None):
            outcome = "limit" if limit == max_l else "budget"
    path = [tokens_of(GOAL, size)] if last == GOAL else []
    while path and (parent := searched[path[-1]][-1]) is not None:
        path.append(tokens_of(parent, size))
    return Found(
        algorithm=algorithm,
        outcome=outcome,
        path=path[::-1] or None,
        searched=count,
        generated=generated,
        reopened=count - len(searched),
        get_graph=partial(build_graph, searched, size),
    )
