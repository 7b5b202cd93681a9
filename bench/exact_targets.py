"""Exact Lights Out against the plain CP-SAT model, and as boards grow."""

import math
import random
import statistics
from functools import partial
from time import perf_counter

from harness import CAP_SECONDS, heading, measure, row
from ortools.sat.python import cp_model

from boardproof import Grid, solve_exact
from boardproof.models.flip.xor_model import PressModel


def all_black(size: int) -> Grid:
    return Grid(((1 << size) - 1,) * size, size)


def solvable(size: int, seed: int) -> Grid:
    rng = random.Random(seed)
    return Grid(all_black(size).flipped_by([rng.getrandbits(size) for _ in range(size)]), size)


def plain_cpsat(grid: Grid) -> tuple[float, int | None]:
    network, started = grid.as_network(), perf_counter()
    presses, solver = PressModel(range(len(network.names))), cp_model.CpSolver()
    presses.every_token_ends_white(network.touches, network.lit)
    solver.parameters.max_time_in_seconds = CAP_SECONDS
    proved = solver.solve(presses.model) == cp_model.OPTIMAL
    return perf_counter() - started, round(solver.objective_value) if proved else None


def ours(grids: list[Grid], time_limit: float = 60) -> tuple[float, list[tuple[int | None, ...]]]:
    results = [solve_exact(grid, time_limit=time_limit) for grid in grids]
    return sum(r.seconds for r in results), [(r.moves, r.bound, r.nullity) for r in results]


def large(size: int) -> tuple[float, list[tuple[int | None, ...]]]:
    return ours([solvable(size, 0)])


def main() -> None:
    heading("Exact flip")
    grids = [solvable(14, seed) for seed in range(5)]
    peers = [measure(partial(plain_cpsat, grid)) for grid in grids]
    we = measure(partial(ours, grids))
    assert all(peer.detail in (None, own[0]) for peer, own in zip(peers, we.detail, strict=True))
    plain, own = statistics.mean(peer.seconds for peer in peers), we.seconds / len(grids)
    figure = f"{plain / own:,.0f} x ({own * 1000:.2f} ms against {plain:.1f} s)"
    row("14 x 14, mean of five", "1,000 x plain CP-SAT", figure, plain >= 1000 * own)

    we = measure(partial(ours, [all_black(size) for size in range(1, 79)]))
    proved = sum(moves == bound for moves, bound, _ in we.detail)
    row(
        "all black, n = 1 to 78",
        "all proved, faster than plain CP-SAT on two 14 x 14",
        f"{proved} proved in {we.seconds:.1f} s, against {2 * plain:.1f} s",
        proved == 78 and we.seconds < 2 * plain,
    )

    sizes = (1000, 3000, 10_000)
    runs = [measure(partial(large, size)) for size in sizes]
    assert all(run.detail[0][2] == 0 for run in runs), "these sizes should have nullity 0"
    # Only the smallest lists its labels, so the larger step is the harder test.
    powers = [
        math.log(runs[2].seconds / runs[at].seconds, (10_000 / sizes[at]) ** 2) for at in (0, 1)
    ]
    times = ", ".join(f"{run.seconds:.2f} s" for run in runs)
    figure = f"power {max(powers):.2f} ({times})"
    row("n = 1,000, 3,000 and 10,000", "tokens to the power 1.25", figure, max(powers) <= 1.25)

    we = measure(partial(ours, [all_black(79)], 900))
    moves, bound, _ = we.detail[0]
    figure = f"{moves} presses, bound {bound} ({we.seconds:.0f} s, {we.megabytes / 1000:.1f} GB)"
    row(
        "all black, n = 79",
        "a proof, or a length and a bound",
        figure,
        "proved" if moves == bound else "bound",
    )
