"""Reading a large board, against splitting its lines and calling int."""

import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

from harness import heading, row, side_by_side

from boardproof import generate_board, read_board
from boardproof.formats.board.lists import board_file_lines


def bare(path: Path) -> tuple[float, int]:
    started = perf_counter()
    rows = [list(map(int, line.split())) for line in path.read_text().splitlines()]
    return perf_counter() - started, sum(rows[2])


def ours(path: Path) -> tuple[float, int]:
    started = perf_counter()
    board = read_board(path)
    return perf_counter() - started, sum(board.values)


def main(cells: int = 1_000_000) -> None:
    heading("Readers")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "board.txt"
        path.write_text("\n".join(board_file_lines(generate_board(cells))))
        plain, own = side_by_side(partial(bare, path), partial(ours, path))
    assert plain.detail == own.detail
    ratio = own.seconds / plain.seconds
    row(f"read {cells:,} cells", "at most 1.5 x split and int", f"{ratio:.2f} x", ratio <= 1.5)
