"""The fast path for boards, forced onto small ones, against independent methods."""

import csv
import logging
import math
import operator
import random
import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import best_board_value
from strategies import boards, stride_sets

from boardproof import Board, Interrupted, generate_board, solve_board
from boardproof.models.board.kernels import halves, paths, presolve
from boardproof.models.board.kernels.core import Effort
from boardproof.models.deadline import Deadline, OutOfTime
from boardproof.solve.generate.boards import ALL_FAMILIES, FAMILIES

SMALL = [(2, 4), (2, 8), (4, 16), (4, 64), (8, 256), (64, 1 << 16)]
GUESSES = [
    presolve.along_one_path,
    presolve.cheapest_changes,
    presolve.spread_changes,
    presolve.narrow_sweep,
]
HALF_GUESS = Effort(items=6, totals=16, work=2**20), [presolve.halves_of_one_path]
BOUNDS = [presolve.item_count, presolve.bonus_count]
AMPLE = Effort(items=200, totals=2**20, work=2**40)
KERNELS = {
    "usual": presolve.ROUNDS,
    "guesses": [
        (Effort(*size, 2**30), [*GUESSES, presolve.whole_sweep, presolve.item_count])
        for size in SMALL
    ],
    "sweep": [(AMPLE, [presolve.whole_sweep])],
    "halves": [(AMPLE, [presolve.two_halves])],
    "cp-sat": [(AMPLE, [presolve.cpsat])],
    # Stages that run out of effort must prove nothing that is false.
    "starved": [
        HALF_GUESS,
        (
            Effort(items=200, totals=2, work=2**40),
            [presolve.narrow_sweep, presolve.whole_sweep, *BOUNDS],
        ),
        (Effort(items=200, totals=4, work=2**40), [presolve.two_halves]),
        (Effort(items=200, totals=2**20, work=40), [presolve.two_halves]),
        (AMPLE, [presolve.whole_sweep]),
    ],
}
LAST_STAGES = {
    "usual": presolve.whole_sweep,
    "guesses": presolve.whole_sweep,
    "sweep": presolve.whole_sweep,
    "halves": presolve.two_halves,
    "cp-sat": presolve.cpsat,
    "starved": presolve.whole_sweep,
}
slow = pytest.mark.slow


@pytest.fixture
def stages(caplog):
    """The names of the stages that have run."""
    caplog.set_level(logging.INFO, "boardproof.board")
    return lambda: [message.split(": ")[0].split(", ")[-1] for message in caplog.messages]


def solve_with(kernel, board):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presolve, "ROUNDS", KERNELS[kernel])
        patch.setattr(paths, "_PIECE_IN_ORDER", 25)
        patch.setattr(halves, "WINDOW", 6 if board.cells < 20 else 2000)
        patch.setattr(halves, "WINDOW_PER_OVERHEAD", 0 if board.cells < 20 else 4)
        return solve_board(board, method="presolve")


@pytest.mark.parametrize("kernel", KERNELS)
@given(board=boards())
@settings(max_examples=40)
def test_agrees_with_brute_force(kernel, board):
    result, expected = solve_with(kernel, board), best_board_value(board)
    assert (result.value, result.bound) == (expected, expected)


@cache
def tight_board(seed):
    """A small board that the relaxation seldom closes, and its maximum by brute force."""
    rng = random.Random(seed)
    strides = rng.choice([(2, 3), (1,), *(rng.sample(range(1, 7), n) for n in (1, 2, 2, 3))])
    cells = 8 if min(strides) == 1 else rng.randint(6, 4 + 4 * min(strides))
    high = rng.choice([9, 1000, 2**40, 2**55])
    weights = [rng.randint(1, high) for _ in range(cells)]
    values = [weight + rng.randint(0, rng.choice([0, 2, high // 4])) for weight in weights]
    signs = [rng.choice([1, -1]) if seed % 3 == 0 else 1 for _ in weights]
    values, weights = (list(map(operator.mul, signs, x)) for x in (values, weights))
    low, top = sum(w for w in weights if w < 0), sum(w for w in weights if w > 0)
    board = Board(rng.randint(low // 2, top // 2) // min(strides), values, weights, strides)
    return board, best_board_value(board)


@pytest.mark.parametrize("boards", [80, pytest.param(1500, marks=slow)])
@pytest.mark.parametrize("kernel", KERNELS)
def test_each_kernel_is_forced_to_run_and_agrees_with_brute_force(stages, kernel, boards):
    for seed in range(boards):
        board, expected = tight_board(seed)
        result = solve_with(kernel, board)
        assert (result.value, result.bound) == (expected, expected), seed
    assert stages().count(presolve.PROOFS[LAST_STAGES[kernel]]) >= boards // 10


def random_board(seed):
    rng = random.Random(seed)
    high = rng.choice([5, 30, 100, 1000])
    base = generate_board(
        rng.randint(10, 70), family=rng.choice(list(ALL_FAMILIES)), max_weight=high, seed=seed
    )
    values, weights = list(base.values), list(base.weights)
    for numbers in (values, weights):
        if rng.random() < 0.2:
            for cell in rng.sample(range(base.cells), 4):
                numbers[cell] *= rng.choice([0, -1])
    scale = rng.choice([1, 1, 1, 2**44])  # Past int64 once multiplied by a price.
    values = [value * scale + rng.randrange(scale) for value in values]
    strides = rng.choice([(2, 3), (2, 3), (1,), rng.sample(range(1, 16), rng.randint(1, 3))])
    return Board(int(base.capacity * rng.uniform(-0.1, 3)), values, weights, strides)


@cache
def table_value(seed):
    return solve_board(random_board(seed), method="dp").value


@pytest.mark.parametrize("boards", [15, pytest.param(250, marks=slow)])
@pytest.mark.parametrize("kernel", KERNELS)
def test_agrees_with_dynamic_programming(kernel, boards):
    methods = set()
    for seed in range(boards // 3 if kernel == "cp-sat" else boards):
        result, expected = solve_with(kernel, random_board(seed)), table_value(seed)
        assert (result.value, result.bound) == (expected, expected), seed
        methods.add(result.method)
    assert ("presolve+cpsat" if kernel == "cp-sat" else "presolve") in methods


@slow
def test_agrees_with_cpsat():
    for seed in range(1000, 1040):
        board = random_board(seed)
        assert solve_with("usual", board).value == solve_board(board, method="cpsat").value, seed


def test_the_count_of_bonuses_is_a_true_bound_and_a_better_one(monkeypatch):
    tightened = 0
    for seed in range(40):
        made = generate_board(40, family="mstr", max_weight=300, seed=seed)
        strides = [(2, 3), (1,), (2, 5), (3, 4)][seed % 4]
        board = Board(made.capacity, made.values, made.weights, strides)
        bounds = []
        for rounds in [], [(AMPLE, [presolve.bonus_count])]:
            monkeypatch.setattr(presolve, "ROUNDS", rounds)
            bounds.append(solve_board(board, method="presolve").bound)
        assert solve_board(board, method="dp").value <= bounds[1] <= bounds[0]
        tightened += bounds[1] < bounds[0]
    assert tightened >= 20


def test_guesses_alone_never_move_the_bound(monkeypatch, stages):
    for family in ("subset-sum", "strongly-correlated"):
        board, results = generate_board(200, family=family, max_weight=10**9), []
        for rounds in [], [(Effort(items=16, totals=256, work=2**30), GUESSES)]:
            monkeypatch.setattr(presolve, "ROUNDS", rounds)
            results.append(solve_board(board))
        assert results[1].value > results[0].value and results[1].bound == results[0].bound
    assert "narrow sweep" in stages()


def test_each_stage_logs_its_value_and_bound(caplog):
    caplog.set_level(logging.INFO, "boardproof.board")
    made = generate_board(300, family="strongly-correlated", max_weight=10**6)
    result = solve_board(Board(made.capacity, [7 * v for v in made.values], made.weights))
    lines = [re.fullmatch(r"(.+): best value (\d+), bound (\d+)", m) for m in caplog.messages]
    values, bounds = ([int(line[group]) for line in lines] for group in (2, 3))
    assert len(lines) > 2 and lines[0][1] == "price on weight"
    assert values == sorted(values) and bounds == sorted(bounds, reverse=True)
    assert values[-1] == bounds[-1] == result.value


@given(st.lists(st.integers(0, 2**50), min_size=1, max_size=300), stride_sets)
def test_block_scan_equals_the_plain_recurrence(gains, strides):
    onward = {}
    for cell, gain in enumerate(gains):
        onward[cell] = gain + max(onward.get(cell - stride, 0) for stride in strides)
    board = paths.Paths(len(gains), sorted(strides))
    for kind in (np.int64, object):
        assert board.onward(np.array(gains, kind)).tolist() == list(onward.values())
    fast, plain = (board.from_start(np.array(gains, kind)) for kind in (np.int64, object))
    assert np.maximum(fast, -1).tolist() == np.maximum(plain, -1).tolist()


@pytest.mark.parametrize("cells", [200, pytest.param(1000, marks=slow)])
@pytest.mark.parametrize("family", ALL_FAMILIES)
def test_every_family_equals_the_table(family, cells):
    board = generate_board(cells, family=family, max_weight=100, seed=3)
    result = solve_board(board)
    assert (result.status, result.value) == ("optimal", solve_board(board, method="dp").value)


@pytest.mark.parametrize("max_weight", [10**3, 10**6, pytest.param(10**9, marks=slow)])
@pytest.mark.parametrize("family", [f for f in FAMILIES if not f.startswith("almost")])
def test_ten_thousand_cells_are_proved_repeatably(family, max_weight):
    board = generate_board(10_000, family=family, max_weight=max_weight)
    first, second = solve_board(board), solve_board(board)
    assert (first.status, first.path, first.taken) == ("optimal", second.path, second.taken)


@pytest.mark.parametrize("stop", [OutOfTime, KeyboardInterrupt])
@pytest.mark.parametrize("kernel", ["usual", "sweep", "halves"])
def test_stopping_anywhere_leaves_a_true_bound(monkeypatch, stop, kernel):
    board = generate_board(40, family="strongly-correlated", max_weight=10**9)
    checks, allowed = 0, math.inf

    def check(self):
        nonlocal checks
        checks += 1
        if checks > allowed:
            raise stop

    monkeypatch.setattr(Deadline, "check", check)
    optimum = solve_with(kernel, board).value
    for allowed in range(0, checks, 1 + checks // 25):
        checks = 0
        try:
            result = solve_with(kernel, board)
        except Interrupted as interrupted:
            result = interrupted.partial
        assert result.status == "feasible", allowed
        assert result.value <= optimum <= result.bound


def test_published_knapsack_optima(cases):
    with (cases / "knapsack" / "optima.tsv").open() as table:
        published = list(csv.DictReader(table, delimiter="\t"))
    assert len(published) == 18
    for row in published:
        count, capacity, *numbers = map(
            int, (cases / "knapsack" / row["instance"]).read_text().split()
        )
        values, weights = [0] * (2 * count - 1), [0] * (2 * count - 1)
        values[::2], weights[::2] = numbers[0 : 2 * count : 2], numbers[1 : 2 * count : 2]
        for method in ("auto", "presolve"):
            result = solve_board(Board(capacity, values, weights), method=method)
            assert (result.status, result.value) == ("optimal", int(row["optimum"])), row
