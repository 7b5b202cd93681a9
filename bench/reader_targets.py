"""Reading a large board against splitting its lines and calling int, and how each reader scales."""

import gc
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from harness import heading, row, side_by_side

from boardproof import InputError, generate_board, read_board, read_flip_puzzles, read_lights
from boardproof.formats.board.lists import board_file_lines
from boardproof.formats.files import read_problem

Reader = Callable[[Path], object]

read_graph = partial(read_problem, ends=["town0"])
# A reader, its first line, its other lines, and a last line that makes it refuse the file.
FILES: dict[str, tuple[Reader, str, str, str]] = {
    "table of items": (partial(read_board, capacity=9), "value,weight", "{0},7", "Mean,1"),
    "flip puzzles": (read_flip_puzzles, "", "3 7 {0} 111001011", "3 7"),
    "pictures": (read_lights, "", "101\n010\n101\n", "102"),
    "edge table": (read_graph, "from,to,km", "town{0},town{1},5", "a,b,far"),
    "edge list": (read_graph, "", "town{0} town{1} 5", "a b 5 50 road"),
    "adjacency list": (read_graph, "", "town{0}: town{1}", "a: b=2"),
    "maze": (read_problem, "", "#...#...#.", "#?"),
    "table of costs": (partial(read_problem, wall=0), "", "4,0,1,7", "4,x,1,7"),
}


def bare(path: Path) -> tuple[float, int]:
    started = perf_counter()
    rows = [list(map(int, line.split())) for line in path.read_text().splitlines()]
    return perf_counter() - started, sum(rows[2])


def ours(path: Path) -> tuple[float, int]:
    read_board(path.with_name("small.txt"))  # Loading the modules is no part of reading.
    started = perf_counter()
    board = read_board(path)
    return perf_counter() - started, sum(board.values)


def seconds(reader: Reader, path: Path, lines: list[str], is_refused: bool) -> float:
    """The best of three readings of these lines. As in timeit, the garbage collector waits."""
    path.write_text("\n".join(lines))
    times = []
    for _ in range(3):
        gc.collect()
        gc.disable()
        started, was_refused = perf_counter(), False
        try:
            reader(path)
        except InputError:
            was_refused = True
        times.append(perf_counter() - started)
        gc.enable()
        assert was_refused == is_refused
    return min(times)


def main(cells: int = 1_000_000, lines: int = 4000) -> None:
    heading("Readers")
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "board.txt"
        path.with_name("small.txt").write_text("1\n1\n1\n1")
        path.write_text("\n".join(board_file_lines(generate_board(cells))))
        plain, own = side_by_side(partial(bare, path), partial(ours, path))
        assert plain.detail == own.detail
        ratio = own.seconds / plain.seconds
        row(f"read {cells:,} cells", "at most 1.5 x split and int", f"{ratio:.2f} x", ratio <= 1.5)
        for name, (reader, first, line, bad) in FILES.items():
            body = [first, *(line.format(at, at + 1) for at in range(10 * lines))]
            for verb, ending in (("read", []), ("refuse", [bad])):
                few, many = (
                    seconds(reader, path, part + ending, bool(ending))
                    for part in (body[: lines + 1], body)
                )
                what = f"{name}: {verb} {10 * lines:,} against {lines:,}"
                measured = f"{many / few:.1f} x, in {many:.2f} s"
                row(what, "about 10 x, at most 15", measured, many / few <= 15)
