"""The sliding puzzle: Korf's hundred, and the slidingpuzzle package beside us. Times are of CPU."""

import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from time import process_time

from harness import heading, measure, row

from boardproof import SlidingPuzzle, generate_tiles, read_tiles, search_problem, solve_exact

KORF = Path(os.environ.get("BOARDPROOF_CASES", "."), "problems", "korf-100.csv")


def korf() -> tuple[float, int]:
    started = process_time()
    results = [solve_exact(puzzle) for puzzle in read_tiles(KORF, 4, goal=range(16))]
    return process_time() - started, sum(result.moves == result.published for result in results)


def command(puzzle: SlidingPuzzle) -> tuple[float, None]:
    words = [sys.executable, "-m", "boardproof", "exact", "-", "--tiles", "4"]
    subprocess.run(words, input=str(puzzle), text=True, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), None


def exact(puzzles: list[SlidingPuzzle]) -> tuple[float, list[int | None]]:
    solve_exact(generate_tiles(puzzles[0].side, optimum=60 if puzzles[0].side == 4 else None)[0])
    started = process_time()  # That hard puzzle has built the tables.
    moves = [solve_exact(puzzle).moves for puzzle in puzzles]
    return process_time() - started, moves


def astar(puzzles: list[SlidingPuzzle]) -> tuple[float, list[int | None]]:
    """The whole call, with its proof."""
    started = process_time()
    results = [search_problem(one, algorithms="astar", heuristics="conflict") for one in puzzles]
    return process_time() - started, [result.runs[0].moves for result in results]


def peer(puzzles: list[SlidingPuzzle]) -> tuple[float, list[int | None]]:
    """Its default: A* with linear conflicts."""
    import slidingpuzzle

    started = process_time()
    boards = [slidingpuzzle.from_iter(one.side, one.side, one.tiles) for one in puzzles]
    moves = [len(slidingpuzzle.search(board).solution) for board in boards]
    return process_time() - started, list(moves)


def main() -> None:
    heading("The sliding puzzle")
    if KORF.exists():
        we = measure(korf)
        figure = f"{we.detail} in {we.seconds:.1f} s, {we.megabytes:.0f} MB"
        is_met = we.detail == 100 and we.seconds <= 45 and we.megabytes < 500
        row("Korf's 100, with the tables", "all as published in 45 s, 500 MB", figure, is_met)
    else:
        row("Korf's 100", "", f"skipped: BOARDPROOF_CASES has no {KORF.name}", "")
    for optimum in 40, 58:
        we = measure(partial(command, generate_tiles(4, optimum=optimum)[0]))
        row(f"one command, {optimum} moves", "6 s", f"{we.seconds:.1f} s", we.seconds < 6)
    for what, puzzles in {
        "15-puzzles of 30 to 38 moves": generate_tiles(4, optimum=[30, 34, 38], count=2),
        "random 8-puzzles": generate_tiles(3, count=30),
    }.items():
        they = measure(partial(peer, puzzles))
        for name, job, target in ("exact model", exact, 100), ("A* with conflict", astar, 2):
            we = measure(partial(job, puzzles))
            assert we.detail == they.detail
            ratio = they.seconds / we.seconds
            figure = f"{ratio:,.1f} x ({we.seconds:.3f} s against {they.seconds:.1f} s)"
            row(
                f"{name}, {len(puzzles)} {what}",
                f"{target} x slidingpuzzle",
                figure,
                ratio >= target,
            )
