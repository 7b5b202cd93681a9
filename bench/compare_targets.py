"""How compare scales, and the size of its report."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import heading, row, side_by_side
from joblib.externals.loky import get_reusable_executor

from boardproof import compare_problems, generate_flip, write_report


def batch(count: int, nodes: int, jobs: int) -> tuple[float, int]:
    puzzles, started = generate_flip(5, optimum=8, count=count), perf_counter()
    comparison = compare_problems(puzzles, max_nodes=nodes, jobs=jobs)
    seconds = perf_counter() - started
    get_reusable_executor().shutdown()  # Idle workers would keep this process from ending.
    return seconds, len(comparison.runs)


def report_megabytes(size: int) -> float:
    comparison = compare_problems(
        generate_flip(size, optimum=10, count=100),
        algorithms="all",
        max_nodes=100,
        replays=True,
    )
    with TemporaryDirectory() as folder:
        write_report(comparison, Path(folder, "report.html"))
        return Path(folder, "report.html").stat().st_size / 1e6


def main() -> None:
    heading("Compare")
    one, two = side_by_side(*(partial(batch, 160, 10_000, jobs) for jobs in (1, 2)))
    ratio = one.seconds / two.seconds
    figure = f"{ratio:.2f} x ({two.seconds:.0f} s against {one.seconds:.0f} s)"
    row("`--jobs 2`", "1.6 x one job, on 30 s or more", figure, ratio >= 1.6 and one.seconds >= 30)

    few, many = side_by_side(partial(batch, 100, 100, 1), partial(batch, 1000, 100, 1))
    ratio = many.seconds / few.seconds
    row("1,000 puzzles against 100: time", "12 x", f"{ratio:.1f} x", ratio <= 12)
    growth = (many.megabytes - few.megabytes) * 1000 / (many.detail - few.detail)
    figure = f"{few.megabytes:.0f} MB to {many.megabytes:.0f} MB, {growth:.1f} KB a row"
    row("the same: memory", "only the rows (2 KB each)", figure, growth <= 2)

    for size in (5, 16):
        megabytes = report_megabytes(size)
        what = f"a report of 100 puzzles of {size} x {size}, 11 runs each"
        row(what, "5 MB", f"{megabytes:.1f} MB", megabytes < 5)
