"""Speed and memory of check and audit."""

from functools import partial
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

from harness import heading, measure, row, side_by_side
from search_targets import deep_puzzle

from boardproof import FlipPuzzle, SearchOptions, audit_heuristic, check_folders, solve_flip
from boardproof.solve.audit.exhaustive import SolvableBoards
from boardproof.solve.proofs.optimum import proved_optimum
from boardproof.solve.usercode.flip_heuristics import BUILT_IN


def audit() -> tuple[float, None]:
    started = perf_counter()
    assert audit_heuristic("pattern", 5).admissible
    return perf_counter() - started, None


def bare_loop() -> tuple[float, None]:
    boards, estimate = SolvableBoards(5).boards.tolist(), BUILT_IN["pattern"](5).estimate
    started = perf_counter()
    for board in boards:
        estimate(board)
    return perf_counter() - started, None


def write(puzzle: FlipPuzzle, algorithm: str, lines: int, out: str) -> tuple[float, None]:
    options = SearchOptions(max_nodes=lines)
    result = solve_flip(
        puzzle, algorithms=[algorithm], heuristic="fifths", options=options, out=out
    )
    return result.runs[0].seconds, None


def check(puzzle: FlipPuzzle, algorithm: str, lines: int, out: str) -> tuple[float, None]:
    started = perf_counter()
    (report,) = check_folders([puzzle], [out], algorithms=[algorithm])
    assert report.passed and report.runs[0].searched == lines
    return perf_counter() - started, None


def checking(algorithm: str, size: int, optimum: int) -> None:
    times = []
    for lines in (10**5, 10**6):
        puzzle = FlipPuzzle(size, 6, lines, deep_puzzle(size, optimum).tokens)
        with TemporaryDirectory() as out:
            jobs = (partial(job, puzzle, algorithm, lines, out) for job in (write, check))
            times.append([run.seconds for run in map(measure, jobs)])
    (_, small), (written, large) = times
    row(
        f"check 1,000,000 lines, {algorithm}, {size} x {size}",
        "2 x the search's time; linear",
        f"{large / written:.2f} x ({large:.0f} s); {large / small:.1f} x the time of 100,000",
        large <= 2 * written and large <= 15 * small,
    )


def optima_for_a_class() -> None:
    puzzles = [FlipPuzzle(4, 4, 20, deep_puzzle(4, 3, seed).tokens) for seed in range(5)]
    spy = patch("boardproof.grading.flip_files.marker.proved_optimum", wraps=proved_optimum)
    with TemporaryDirectory() as out, spy as calls:
        for index, puzzle in enumerate(puzzles):
            solve_flip(puzzle, out=out, index=index)
        check_folders(puzzles, [out] * 40)
    row("optima for 40 folders of 5 puzzles", "5", calls.call_count, calls.call_count == 5)


def main() -> None:
    heading("Check and audit")
    ours, bare = side_by_side(audit, bare_loop)
    ratio = ours.seconds / bare.seconds
    row(
        "audit `pattern`, 5 x 5",
        "1.5 x a bare loop; 1 GB",
        f"{ratio:.2f} x ({ours.seconds:.0f} s); {ours.megabytes / 1000:.2f} GB",
        ratio <= 1.5 and ours.megabytes <= 1000,
    )
    for case in ("dfs", 10, 50), ("bfs", 10, 50), ("astar", 10, 50), ("astar", 5, 15):
        checking(*case)
    optima_for_a_class()
