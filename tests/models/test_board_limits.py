"""Time limits and the table's limit, tested by counting work and not by the clock."""

import math
import random
import sys
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import stride_sets

from boardproof import Board, InputError, generate_board, solve_board
from boardproof.models import deadline
from boardproof.models.board.incumbent import Incumbent
from boardproof.models.board.kernels import dynamic, paths
from boardproof.models.deadline import Deadline, OutOfTime

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)


@pytest.fixture(scope="module")
def long_board():
    board = generate_board(20_000)
    return Board(board.capacity, board.values, board.weights, PRIMES)


@pytest.mark.parametrize("method", ["auto", "presolve", "cpsat", "dp"])
@pytest.mark.parametrize("limit", [0, 2_000, 50_000, 250_000])
def test_little_work_follows_the_deadline(monkeypatch, long_board, method, limit):
    """The clock counts calls. A pass over the cells that ignored it would make 20,000 or more."""
    solve_board(Board(1, [1], [1]))  # Imports are no part of a solve.
    calls = 0

    def tick(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    monkeypatch.setattr(paths, "_PIECE_IN_ORDER", 4000)
    monkeypatch.setattr(deadline, "perf_counter", lambda: calls)
    monkeypatch.setattr(dynamic, "_FIRST_FORECAST", 1)
    sys.setprofile(tick)
    try:
        result = solve_board(
            long_board, method=method, time_limit=limit // (1 + 9 * (method == "dp"))
        )
    finally:
        sys.setprofile(None)
    assert result.status == "feasible"
    assert calls <= limit + 3000


def test_with_no_time_left_a_board_is_not_turned_into_arrays(monkeypatch, long_board):
    monkeypatch.setattr(np, "fromiter", None)
    assert solve_board(long_board, time_limit=0).status == "feasible"


def test_a_time_limit_ends_with_its_solve(long_board):
    solve_board(long_board, time_limit=0)
    deadline.check_deadline()


def test_the_block_scan_looks_at_the_deadline_between_pieces(monkeypatch):
    monkeypatch.setattr(paths, "_PIECE_IN_BLOCKS", 300)
    monkeypatch.setattr(deadline, "perf_counter", count().__next__)
    with pytest.raises(OutOfTime), Deadline(5):
        paths.Paths(1000, (2, 3)).onward(np.ones(1000, np.int64))


@given(st.lists(st.integers(0, 2**50), min_size=1, max_size=60), stride_sets, st.integers(1, 40))
def test_a_scan_in_pieces_equals_one_scan(gains, strides, piece):
    def scans(kind):
        board = paths.Paths(len(gains), sorted(strides))
        numbers = np.array(gains, kind)
        return board.onward(numbers).tolist(), np.maximum(board.from_start(numbers), -1).tolist()

    whole = scans(object)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "_PIECE_IN_BLOCKS", piece)
        patch.setattr(paths, "_PIECE_IN_ORDER", piece)
        assert scans(np.int64) == scans(object) == whole


def test_the_quick_path_through_cells_equals_the_longest_path():
    rng = random.Random(0)
    for _ in range(300):
        cells, strides = rng.randint(1, 90), sorted(rng.sample(range(1, 15), rng.randint(1, 4)))
        wanted, cell = np.zeros(cells, np.int64), cells - 1
        while cell >= 0:
            wanted[cell] = rng.random() < 0.3
            cell -= rng.choice(strides)
        board = paths.Paths(cells, strides)
        assert board.joins.tolist() == (board.from_start(0 * wanted)[::-1] >= 0).tolist()
        expected = board.best_path(wanted)
        assert board.walk_taking(np.flatnonzero(wanted)).path == expected.tolist()


@pytest.fixture
def rows_made(monkeypatch):
    lengths, undominated = [], dynamic._undominated

    def spy(*arguments):
        row, origins = undominated(*arguments)
        lengths.append(len(origins))
        return row, origins

    monkeypatch.setattr(dynamic, "_undominated", spy)
    return lengths


def test_a_hopeless_table_is_refused_early(rows_made):
    with pytest.raises(InputError, match="limit of the dp method"):
        solve_board(generate_board(100_000), method="dp")
    assert sum(rows_made) < dynamic.MAX_ENTRIES / 25


def test_negative_weights_do_not_put_off_the_refusal(rows_made):
    board = generate_board(100_000)
    mirrored = Board(-(10**7), [-v for v in board.values], [-w for w in board.weights])
    with pytest.raises(InputError, match="limit of the dp method"):
        solve_board(mirrored, method="dp")
    assert sum(rows_made) < dynamic.MAX_ENTRIES / 25


def shrinking_board():
    """Long rows at first, which a few far better items then dominate."""
    rng = random.Random(0)
    weights = [rng.randint(1000, 2000) for _ in range(60)]
    return Board(
        10_000, weights + [10**6, 0] * 12 + [0] * 900, weights + [1000, 0] * 12 + [0] * 900
    )


def slowly_shrinking_board(capacity, weight, value):
    """Long rows at first, which only hundreds of the later items together cut short."""
    early = random.Random(0).sample(range(1, 400), 40)
    return Board(capacity, early + [value] * 2000, early + [weight] * 2000, strides=(1,))


@pytest.mark.parametrize(
    "board",
    [
        shrinking_board(),
        slowly_shrinking_board(4000, weight=10, value=10**6),
        slowly_shrinking_board(-16_000, weight=-10, value=-(10**6)),
        generate_board(400),
        generate_board(400, capacity=2000),
        generate_board(300, family="subset-sum", capacity=900),
        Board(-20_000, [-v for v in generate_board(200).values], [-w for w in range(300, 500)]),
    ],
)
def test_a_table_that_just_fits_is_not_refused(rows_made, board):
    expected, incumbent = solve_board(board, method="dp").value, Incumbent(board)
    entries = sum(rows_made)
    dynamic.solve_with_table(board, incumbent, entries)
    assert incumbent.value == expected
    with pytest.raises(dynamic.TableTooLarge):
        dynamic.solve_with_table(board, Incumbent(board), entries - 1)


@pytest.mark.parametrize("seconds", [-1, math.nan, "1", [1], 1j])
def test_a_time_limit_is_a_number_of_seconds(seconds):
    with pytest.raises(InputError, match="time limit"):
        solve_board(Board(1, [1], [1]), time_limit=seconds)
