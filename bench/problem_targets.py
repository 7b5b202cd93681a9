"""The plain searches and the audit, on problems other than flip."""

import random
from functools import partial
from time import perf_counter

import networkx as nx
from harness import heading, measure, row, side_by_side
from problem_peers import Tiles, aima_astar, bare_sweep, simpleai_astar

from boardproof import audit_problem, generate_board, search_problem

SIDE = 300
FAR_FIFTEEN = (14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3)  # Korf's first: 57 moves.


def our_tiles() -> tuple[float, object]:
    (run,) = search_problem(Tiles(), algorithms="astar", max_states=0).runs
    return run.seconds, run.cost


def the_problem_alone() -> tuple[float, object]:
    """The calls of the puzzle's own methods that any A* with our ties has to make."""
    tiles = Tiles()
    tree = search_problem(tiles, algorithms="astar", max_states=0).runs[0].found.tree
    started = perf_counter()
    for node in tree.searched:
        list(tiles.successors(node.state))
    for node in tree.opened:
        tiles.heuristic(node.state)
    return perf_counter() - started, None


def walled_grid(rubble: float) -> nx.Graph:
    """Two long walls force a detour, and a share of the other cells is blocked at random."""
    rng, grid = random.Random(0), nx.grid_2d_graph(SIDE, SIDE)
    corners = {(0, 0), (SIDE - 1, SIDE - 1)}
    grid.remove_nodes_from([cell for cell in grid if rng.random() < rubble and cell not in corners])
    grid.remove_nodes_from((SIDE // 3, column) for column in range(SIDE - 20))
    grid.remove_nodes_from((2 * SIDE // 3, column) for column in range(20, SIDE))
    return grid


def manhattan(cell: tuple[int, int], target: tuple[int, int]) -> int:
    return abs(cell[0] - target[0]) + abs(cell[1] - target[1])


def our_grid(rubble: float, whole_call: bool) -> tuple[float, object]:
    grid, ends = walled_grid(rubble), {"start": (0, 0), "goal": (SIDE - 1, SIDE - 1)}
    started = perf_counter()
    (run,) = search_problem(grid, algorithms="astar", heuristics=manhattan, **ends).runs
    return perf_counter() - started if whole_call else run.seconds, run.moves


def networkx_grid(rubble: float) -> tuple[float, object]:
    grid = walled_grid(rubble)
    started = perf_counter()
    path = nx.astar_path(grid, (0, 0), (SIDE - 1, SIDE - 1), manhattan)
    return perf_counter() - started, len(path) - 1


def our_audit() -> tuple[float, object]:
    started = perf_counter()
    audit = audit_problem(Tiles(), "own")
    return perf_counter() - started, audit.states


def long_search(nodes: int) -> tuple[float, object]:
    limits = {"max_nodes": nodes, "max_states": 0}
    (run,) = search_problem(Tiles(FAR_FIFTEEN), algorithms="astar", **limits).runs
    assert run.searched == nodes
    return run.seconds, None


def board_nodes(seed: int) -> tuple[float, object]:
    board, names = generate_board(100, seed=seed), ["priced", "no-capacity"]
    runs = search_problem(board, algorithms="astar", heuristics=names, keep_graphs=False).runs
    assert all(run.verdict == "optimal" for run in runs)
    return 0, [run.searched for run in runs]


def tiles_rows() -> None:
    jobs = our_tiles, simpleai_astar, aima_astar, the_problem_alone
    we, simple, aima, alone = side_by_side(*jobs, rounds=5)
    row("the 8-puzzle's own successors and heuristic", "", f"{alone.seconds:.3f} s", "")
    for name, target, peer in ("simpleai", 20, simple), ("aima3", 100, aima):
        assert we.detail == peer.detail == 26
        ratio = peer.seconds / we.seconds
        figure = f"{ratio:,.0f} x ({we.seconds:.3f} s against {peer.seconds:.2f} s)"
        row("A*, 26-move 8-puzzle", f"{target} x {name}", figure, ratio >= target)


def grid_rows(rubble: float) -> None:
    jobs = (
        partial(our_grid, rubble, False),
        partial(our_grid, rubble, True),
        partial(networkx_grid, rubble),
    )
    we, whole, peer = side_by_side(*jobs, rounds=5)
    assert we.detail == peer.detail
    ratio = we.seconds / peer.seconds
    figure = f"{ratio:.2f} x ({we.seconds:.3f} s against {peer.seconds:.3f} s)"
    row(
        f"A*, 300 x 300 grid, two walls, {rubble:.0%} rubble",
        "at most 2 x astar_path's time",
        figure,
        ratio <= 2,
    )
    row("the same, with the checks and Dijkstra's proof", "", f"{whole.seconds:.2f} s", "")


def audit_row() -> None:
    we, bare = side_by_side(our_audit, bare_sweep)
    assert we.detail == bare.detail
    ratio = we.seconds / bare.seconds
    figure = (
        f"{ratio:.1f} x ({we.seconds:.2f} s against {bare.seconds:.2f} s), {we.megabytes:.0f} MB"
    )
    met = ratio <= 15 and we.megabytes <= 500
    row("audit, whole 8-puzzle", "at most 15 x a bare sweep, 500 MB", figure, met)


def scaling_row() -> None:
    small, large = side_by_side(partial(long_search, 100_000), partial(long_search, 1_000_000))
    ratio = large.seconds / small.seconds
    figure = f"{ratio:.1f} x ({large.seconds:.1f} s), {large.megabytes / 1000:.2f} GB"
    met = ratio <= 15 and large.megabytes <= 2000
    row("A*, 1,000,000 nodes of the 15-puzzle", "at most 15 x 100,000 nodes, 2 GB", figure, met)


def board_rows() -> None:
    for seed in range(3):
        priced, blind = measure(partial(board_nodes, seed)).detail
        figure = f"1/{blind / priced:,.0f} ({priced:,} against {blind:,})"
        what = f"A* on 100 uncorrelated cells, seed {seed}"
        row(what, "`priced`: 1/100 of `no-capacity`'s nodes", figure, 100 * priced <= blind)


def main() -> None:
    heading("Any problem")
    for rows in (
        tiles_rows,
        partial(grid_rows, 0),
        partial(grid_rows, 0.2),
        audit_row,
        scaling_row,
        board_rows,
    ):
        rows()
