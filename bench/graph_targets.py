"""A* on weighted networkx graphs, beside networkx's own and rustworkx's."""

import gc
import random
from collections.abc import Callable
from functools import partial
from time import perf_counter

import networkx as nx
import rustworkx
import scipy.sparse.csgraph  # noqa: F401  No time includes an import.
from harness import heading, measure, row

from boardproof import search_problem

ROUNDS_BY_SIDE = {32: 25, 100: 9, 316: 3, 1000: 1}


def manhattan(cell: tuple[int, int], goal: tuple[int, int]) -> int:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def timed(call: Callable[[], object]) -> tuple[float, object]:
    gc.collect()
    started = perf_counter()
    result = call()
    return perf_counter() - started, result


def race(side: int, rounds: int) -> tuple[float, object]:
    """The best times of networkx, our A*, our whole call and rustworkx, from corner to corner."""
    rng, graph = random.Random(0), nx.grid_2d_graph(side, side)
    for edge in graph.edges.values():
        edge["weight"] = rng.randint(1, 9)
    start, goal = (0, 0), (side - 1, side - 1)
    compiled = rustworkx.networkx_converter(graph)
    theirs = partial(nx.astar_path, graph, start, goal, manhattan)
    ours = partial(
        search_problem, graph, start=start, goal=goal, algorithms="astar", heuristics=manhattan
    )
    rust = partial(
        rustworkx.astar_shortest_path,
        compiled,
        0,
        goal.__eq__,
        lambda edge: edge["weight"],
        lambda cell: manhattan(cell, goal),
    )
    times = []
    for _ in range(rounds):
        (peer, path), (whole, result), (fastest, places) = map(timed, (theirs, ours, rust))
        for way in path, [compiled[place] for place in places]:
            assert nx.path_weight(graph, way, "weight") == result.optimum == result.runs[0].cost
        times.append((peer, result.runs[0].seconds, whole, fastest))
    return 0, [*map(min, zip(*times, strict=True))]


def main() -> None:
    heading(
        "Grids as networkx graphs, with costs of 1 to 9",
        "vertices | astar_path | our A*, at most 1 x | whole call, at most 2 x | rustworkx | met",
    )
    for side, rounds in ROUNDS_BY_SIDE.items():
        peer, *others = measure(partial(race, side, rounds)).detail
        ratios = [seconds / peer for seconds in others]
        met = ratios[0] <= 1 and ratios[1] <= 2
        row(f"{side * side:,}", f"{peer:.4f} s", *(f"{ratio:.2f} x" for ratio in ratios), met)
