"""The time that testing a solver takes, and the size of its counterexamples."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import heading, row

from boardproof.grading.solvers.verify import verify_solver

ROOT = Path(__file__).parent.parent
SOLVERS = ROOT / "tests" / "grading" / "solvers"
RIGHT_SECONDS, WRONG_SECONDS = 3, 9  # A search that hangs is waited for three times.
RIGHT = (
    f"{ROOT}/inputs/searches.py:astar",
    "networkx:astar_path",
    f"{ROOT}/inputs/searches.py:grid_astar",
)
WRONG = (f"{ROOT}/inputs/searches.py:closed_list_astar", f"{ROOT}/inputs/searches.py:tree_astar")
TILES_SECONDS = 10
SMALL = 5


def default_run(*arguments: object) -> tuple[float, dict]:
    """The whole command, start-up included."""
    command = [sys.executable, "-m", "boardproof", "test", *map(str, arguments)]
    started = perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    return perf_counter() - started, json.loads(finished.stdout)


def search_rows() -> None:
    """The median of three runs."""
    for name in (*RIGHT, *WRONG):
        runs = [default_run("search", name, "--json") for _ in range(3)]
        seconds, report = sorted(runs, key=lambda run: run[0])[1]
        most = RIGHT_SECONDS if name in RIGHT else WRONG_SECONDS
        is_met = seconds <= most and bool(report["failures"]) == (name in WRONG)
        row(f"test search, {Path(name).name}", f"at most {most} s", f"{seconds:.1f} s", is_met)


def tiles_row() -> None:
    """This A* has no test of parity, so it spends up to a timeout on the unsolvable puzzle."""
    seconds, report = default_run("search", f"{ROOT}/inputs/tiles.py:astar", "--tiles", 3, "--json")
    is_met = seconds <= TILES_SECONDS and not report["failures"]
    row("test search, an 8-puzzle A*", f"at most {TILES_SECONDS} s", f"{seconds:.1f} s", is_met)


def program_row(kind: str, mode: str) -> None:
    """The subject's own time is that of running it bare on each input that the test gave it."""
    program = [sys.executable, str(SOLVERS / f"{kind}_program.py"), mode]
    with TemporaryDirectory() as folder:
        log = Path(folder, "log")
        logging = [
            "sh",
            "-c",
            'cat input.txt >> "$0"; printf "|" >> "$0"; exec "$@"',
            log,
            *program,
        ]
        seconds, _ = default_run(kind, "--json", "--", *logging)
        inputs = log.read_text().split("|")[:-1]
        started = perf_counter()
        for text in inputs:
            Path(folder, "input.txt").write_text(text)
            subprocess.run(program, cwd=folder, input=text.encode(), capture_output=True)
        own = perf_counter() - started
    measured = f"{seconds:.1f} s, for {own:.1f} s in {len(inputs)} runs"
    target = "1.5 x its own time + 5 s"
    row(f"test {kind}, a program ({mode})", target, measured, seconds <= 1.5 * own + 5)


def size_row(kind: str, parts: str, names: list[str]) -> None:
    sys.path += [str(SOLVERS), str(SOLVERS.parents[1])]
    wrong = import_module(f"test_{kind}_solvers").WRONG
    sizes = [
        len(failure.case[parts])
        for name in names
        for failure in verify_solver(kind, wrong[name][0]).failures
    ]
    unit = "edges" if kind == "search" else "cells"
    what = f"largest counterexample for {len(names)} wrong {kind} functions"
    row(what, f"at most {SMALL} {unit}", f"{max(sizes)} {unit}", max(sizes) <= SMALL)


def main() -> None:
    heading("Testing a solver")
    search_rows()
    tiles_row()
    for kind, mode in (("board", "file"), ("board", "strict"), ("flip", "right")):
        program_row(kind, mode)
    size_row("search", "edges", ["early", "no update", "closed", "closed, new parent", "greedy"])
    size_row("board", "values", ["overweight cache", "cache by cell", "best ratio", "two items"])
