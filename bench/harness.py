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


def measure(job: Callable[..., tuple[float, Any]], *arguments: object, repeat: int = 1) -> Measured:
    """The fastest of some runs of a job, which times itself so that imports do not count."""
    runs = []
    for _ in range(repeat):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            runs.append(pool.submit(_with_memory, job, *arguments).result())
    return min(runs, key=lambda run: run.seconds)


def _with_memory(job: Callable[..., tuple[float, Any]], *arguments: object) -> Measured:
    seconds, detail = job(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measured(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), detail)


def heading(title: str, columns: str = "what | target | measured | met") -> None:
    print(f"\n## {title}\n\n| {columns} |\n|{'---|' * (columns.count('|') + 1)}", flush=True)


def row(*cells: object) -> None:
    shown = [("yes" if cell else "NO") if isinstance(cell, bool) else str(cell) for cell in cells]
    print(f"| {' | '.join(shown)} |", flush=True)
