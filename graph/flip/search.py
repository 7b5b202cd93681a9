"""Run a tuned loop on one puzzle: its limits, its trace, its graph and its solution."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from ...puzzles.collector import collector_paused
from ...puzzles.flip import GOAL, tokens_of, touches
from ..algorithms import ALGORITHMS, Found, Outcome
from ..options import SearchOptions
from ..problems.flip import FlipProblem
from ..tree import way_to
from .best_first import best_first
from .depth_first import depth_first, iterative_deepening
from .heuristics import TunedHeuristic, Zero
from .node import Node, Trace
from .state_graph import build_graph

_BATCH = 256


@collector_paused()
def search(
    problem: FlipProblem,
    algorithm: str,
    rules: SearchOptions,
    heuristic: TunedHeuristic | None,
    trace: Trace | None = None,
    tick: Callable[[int, int], None] = lambda searched, limit: None,
) -> Found:
    """Search until the goal, a limit or the end. ``tick`` gets the count and the limit."""
    size, max_l = problem.size, rules.max_l_of(algorithm)
    limit = int(min(max_l, rules.max_nodes))
    start, allowed, generated = int(problem.start, 2), problem.moves_from, 0

    def moves(board: int) -> bytes:
        """The moves from a board that is expanded. Each generates a node."""
        nonlocal generated
        presses = allowed(board)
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
        weight, ties_by_h = ALGORITHMS[algorithm].weight(rules), rules.tie_break == "h"
        nodes = best_first(start, moves, heuristic, limit, move_cost, weight, ties_by_h)
    searched: dict[int, Node] = {}
    count = 0
    while batch := list(islice(nodes, min(_BATCH, limit - count))):
        count += len(batch)
        boards = [node[0] for node in batch]
        generated += boards.count(start)  # Once in each pass.
        searched.update(zip(boards, batch, strict=True))
        if trace:
            trace(batch, [tokens_of(board, size) for board in boards])
        tick(count, limit)
    path = None
    outcome: Outcome = "exhausted"
    if GOAL in searched:
        way = way_to(GOAL, lambda board: searched[board][-1])
        outcome, path = "solved", [tokens_of(board, size) for board in way]
    elif next(nodes, None):
        outcome = "limit" if limit == max_l else "budget"
    return Found(
        algorithm=algorithm,
        outcome=outcome,
        path=path,
        searched=count,
        generated=generated,
        reopened=count - len(searched),
        get_graph=partial(build_graph, searched, size),
    )
