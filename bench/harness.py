"""Each measurement runs alone in a fresh process, which makes its peak memory its own."""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

CAP_SECONDS = 20


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    detail: Any


Job = Callable[[], tuple[float, Any]]
"""Gives its own time, so that imports do not count, and anything else worth knowing."""


def measure(job: Job) -> Measured:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_memory, job).result()


def side_by_side(*jobs: Job, rounds: int = 3) -> list[Measured]:
    """The median run of each job. They take turns, so that a busy spell hits all alike."""
    runs = zip(*([measure(job) for job in jobs] for _ in range(rounds)), strict=True)
    return [sorted(own, key=lambda run: run.seconds)[rounds // 2] for own in runs]


def peak_megabytes(whose: int) -> float:
    """The most memory held so far. macOS counts it in bytes, and Linux in kibibytes."""
    peak = resource.getrusage(whose).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _with_memory(job: Job) -> Measured:
    seconds, detail = job()
    return Measured(seconds, peak_megabytes(resource.RUSAGE_SELF), detail)


def heading(title: str, columns: str = "what | target | measured | met") -> None:
    print(f"\n## {title}\n\n| {columns} |\n|{'---|' * (columns.count('|') + 1)}", flush=True)


def row(*cells: object) -> None:
    shown = [("yes" if cell else "NO") if isinstance(cell, bool) else str(cell) for cell in cells]
    print(f"| {' | '.join(shown)} |", flush=True)
