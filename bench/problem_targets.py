"""The plain searches and the audit, on problems other than flip."""

from functools import partial
from time import perf_counter

from harness import heading, measure, row, side_by_side
from problem_peers import Tiles, aima_astar, bare_sweep, simpleai_astar

from boardproof import audit_problem, generate_board, search_problem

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


def our_audit() -> tuple[float, object]:
    started = perf_counter()
    audit = audit_problem(Tiles(), "own")
    return perf_counter() - started, audit.states


def long_search(nodes: int, algorithm: str = "astar") -> tuple[float, object]:
    limits = {"max_nodes": nodes, "max_states": 0}
    (run,) = search_problem(Tiles(FAR_FIFTEEN), algorithms=algorithm, **limits).runs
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
    small, large = side_by_side(*(partial(long_search, n) for n in (10**5, 10**6)), rounds=1)
    ratio = large.seconds / small.seconds
    figure = f"{ratio:.1f} x ({large.seconds:.1f} s), {large.megabytes:.0f} MB"
    met = ratio <= 15 and large.megabytes < 600
    row("A*, 1,000,000 nodes of the 15-puzzle", "at most 15 x 100,000 nodes, 600 MB", figure, met)


def deepening_row() -> None:
    small, large = (measure(partial(long_search, nodes, "idastar")) for nodes in (10**4, 10**7))
    figure = f"{large.megabytes:.1f} MB against {small.megabytes:.1f} MB, {large.seconds:.0f} s"
    met = large.megabytes <= small.megabytes + 1  # Two processes differ by up to that much.
    row("IDA*, 10,000,000 nodes of the 15-puzzle", "the memory of 10,000 nodes", figure, met)


def board_rows() -> None:
    for seed in range(3):
        priced, blind = measure(partial(board_nodes, seed)).detail
        figure = f"1/{blind / priced:,.0f} ({priced:,} against {blind:,})"
        what = f"A* on 100 uncorrelated cells, seed {seed}"
        row(what, "`priced`: 1/100 of `no-capacity`'s nodes", figure, 100 * priced <= blind)


def main() -> None:
    heading("Any problem")
    for rows in tiles_rows, audit_row, scaling_row, deepening_row, board_rows:
        rows()
