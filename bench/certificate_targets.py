"""Certificates: the time to write one for a solved board, and to confirm it."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import heading, measure, row

from boardproof import generate_board, solve_board
from boardproof.solve import confirm as checker
from boardproof.solve.certificate import CertificateError, write_certificate

CLASSIC = ("uncorrelated", "weakly-correlated", "strongly-correlated", "subset-sum")
OTHERS = ("inverse-strongly-correlated", "almost-strongly-correlated")
MAX_WEIGHT = 10**6


def _written(cells: int, family: str, seed: int, path: Path) -> tuple[float, bool]:
    """The seconds to solve and write, and whether a certificate came of it."""
    board = generate_board(cells, family=family, max_weight=MAX_WEIGHT, seed=seed)
    started = perf_counter()
    try:
        write_certificate(board, solve_board(board, time_limit=60), path)
    except CertificateError:
        return perf_counter() - started, False
    return perf_counter() - started, True


def _confirming_seconds(path: Path) -> float:
    """As a sceptic would run it: the checker alone, start-up and reading included."""
    started = perf_counter()
    subprocess.run([sys.executable, "-I", checker.__file__, path], check=True, capture_output=True)
    return perf_counter() - started


def certificate_row(cells: int, family: str, seeds: int, target: int | None) -> None:
    """The slowest of some boards. The target covers solving, writing and confirming together."""
    case, goal = f"{cells:,}, {family}", f"{target} s" if target else "none"
    runs = []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "certificate.json"
        for seed in range(seeds):
            writing = measure(partial(_written, cells, family, seed, path))
            if not writing.detail:
                row(case, seeds, f"none for seed {seed}", "-", "-", goal, False if target else "-")
                return
            runs.append((writing.seconds, _confirming_seconds(path), path.stat().st_size))
    write, confirm, size = max(runs, key=lambda run: run[0] + run[1])
    met = write + confirm <= target if target else "-"
    row(case, seeds, f"{write:.1f} s", f"{confirm:.1f} s", f"{size / 1e6:.1f} MB", goal, met)


def main() -> None:
    columns = "cells, family | boards | solve and write | confirm | size | target for both | met"
    heading("Certificates, weights to 10^6, the slowest board of each row", columns)
    for family in CLASSIC:
        certificate_row(10_000, family, seeds=3, target=10)
    for family in OTHERS:
        certificate_row(10_000, family, seeds=1, target=None)
    certificate_row(1_000_000, "uncorrelated", seeds=1, target=60)
