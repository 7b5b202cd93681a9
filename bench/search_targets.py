"""Speed and memory of the searches."""

import hashlib
import statistics
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import heading, measure, row, side_by_side
from search_peers import plain_astar, simpleai_nodes

from boardproof import FlipPuzzle, Run, SearchOptions, generate_flip, solve_flip


def deep_puzzle(size: int, optimum: int, seed: int = 0) -> FlipPuzzle:
    return generate_flip(size, optimum=optimum, seed=seed, max_d=10**22, max_l=10**22)[0]


def ours(puzzle: FlipPuzzle, algorithm: str, heuristic: str, nodes: int) -> tuple[float, object]:
    options = SearchOptions(max_nodes=nodes)
    with TemporaryDirectory() as out:
        (run,) = solve_flip(
            puzzle, algorithms=[algorithm], heuristic=heuristic, options=options, out=out
        ).runs
        assert run.searched == nodes, "the puzzle is too easy to measure"
        return run.seconds, _digest(Path(out, f"0_{algorithm}_search.txt"))


def baseline(puzzle: FlipPuzzle, nodes: int) -> tuple[float, object]:
    with TemporaryDirectory() as out:
        started = perf_counter()
        plain_astar(replace(puzzle, max_l=nodes), Path(out, "search.txt"))
        return perf_counter() - started, _digest(Path(out, "search.txt"))


def _digest(file: Path) -> str:
    with file.open("rb") as lines:
        return hashlib.file_digest(lines, "sha256").hexdigest()


def against_peers(size: int, optimum: int, nodes: int, target: int) -> None:
    puzzle = deep_puzzle(size, optimum)
    we, plain = side_by_side(
        partial(ours, puzzle, "astar", "fifths", nodes), partial(baseline, puzzle, nodes), rounds=5
    )
    assert we.detail == plain.detail, "the two searches wrote different lines"
    what, ratio = f"A*, `fifths`, {size} x {size}, {nodes:,} nodes", plain.seconds / we.seconds
    figure = f"{ratio:.2f} x ({we.seconds:.2f} s against {plain.seconds:.2f} s)"
    row(what, f"{target} x plain A*", figure, ratio >= target)
    peer = measure(partial(simpleai_nodes, puzzle))
    ratio = nodes / we.seconds / (peer.detail / peer.seconds)
    row(what, "300 x simpleai's nodes per second", f"{ratio:,.0f} x", ratio >= 300)


def scaling(algorithm: str, heuristic: str, max_d: int = 10**22) -> None:
    puzzle = replace(deep_puzzle(10, 50), max_d=max_d)
    jobs = (partial(ours, puzzle, algorithm, heuristic, nodes) for nodes in (10**5, 10**6))
    small, large = map(measure, jobs)
    ratio = large.seconds / small.seconds
    setting = (
        f"max_d {max_d if max_d < 100 else '10^22'}" if algorithm == "dfs" else f"`{heuristic}`"
    )
    row(
        f"1,000,000 nodes, 10 x 10, {algorithm}, {setting}",
        "2 GB; 13 x the time of 100,000",
        f"{large.megabytes / 1000:.2f} GB; {ratio:.1f} x ({large.seconds:.0f} s)",
        large.megabytes <= 2000 and ratio <= 13,
    )


def share_of_black(rows: tuple[tuple[int, ...], ...]) -> float:
    return sum(map(sum, rows)) / 5.3


def fractional(nodes: int) -> tuple[float, object]:
    (run,) = solve_flip(
        deep_puzzle(16, 100),
        algorithms=["astar"],
        heuristic=share_of_black,
        options=SearchOptions(max_nodes=nodes),
    ).runs
    assert run.searched == nodes, "the puzzle is too easy to measure"
    return run.seconds, None


def memory_per_node(few: int = 2000, many: int = 12_000) -> None:
    """The difference of two runs, so that the libraries and the cache of h do not count."""
    small, large = (measure(partial(fractional, nodes)) for nodes in (few, many))
    kilobytes = 1000 * (large.megabytes - small.megabytes) / (many - few)
    what = "A*, a fractional heuristic of your own, 16 x 16"
    row(what, "4 KB a node", f"{kilobytes:.1f} KB", kilobytes <= 4)


def pattern_against_fifths() -> None:
    puzzles = [deep_puzzle(5, 8, seed) for seed in range(21)]
    pattern, fifths = (
        statistics.median(
            solve_flip(puzzle, algorithms=["astar"], heuristic=heuristic).runs[0].searched
            for puzzle in puzzles
        )
        for heuristic in ("pattern", "fifths")
    )
    figure = f"1/{fifths / pattern:,.0f} ({pattern:,} against {fifths:,})"
    what = "`pattern` against `fifths`, 21 boards of 5 x 5 and optimum 8"
    row(what, "1/100 of the median nodes", figure, pattern * 100 <= fifths)


def first_black() -> None:
    options = SearchOptions(moves="first-black", tie_break="h", max_nodes=100_000)

    def runs(size: int, count: int) -> list[Run]:
        return [
            solve_flip(puzzle, algorithms=["astar"], options=options, keep_graphs=False).runs[0]
            for puzzle in generate_flip(size, count=count, max_l=10**22)
        ]

    what = "A*, `pattern`, `--moves first-black --tie-break h`"
    median = statistics.median(run.searched for run in runs(5, 101))
    row(f"{what}, 101 random 5 x 5", "a median under 100 nodes", f"{median:,}", median < 100)
    solved = sum(run.verdict == "optimal" for run in runs(6, 50))
    row(f"{what}, 50 random 6 x 6", "35 solved within 100,000 nodes", str(solved), solved >= 35)


def help_imports() -> None:
    command = [sys.executable, "-X", "importtime", "-m", "boardproof", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    heavy = [name for name in ("ortools", "networkx", "matplotlib") if name in imports]
    row("`--help`", "no OR-Tools, networkx or matplotlib", ", ".join(heavy) or "none", not heavy)


def main() -> None:
    heading("Search")
    against_peers(5, 13, 100_000, target=1)
    against_peers(10, 50, 30_000, target=4)
    for max_d in (6, 10**22):
        scaling("dfs", "zero", max_d)
    for setting in ("bfs", "fifths"), ("bfs", "sum"), ("astar", "fifths"), ("astar", "pattern"):
        scaling(*setting)
    memory_per_node()
    pattern_against_fifths()
    first_black()
    help_imports()
