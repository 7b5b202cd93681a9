"""Writing certificates: every small board gets one, and no limit leaves a file behind."""

import json
import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from reference import best_board_value
from strategies import boards

from boardproof import Board, InputError, generate_board, solve_board
from boardproof.models.board.kernels.relaxation import Knapsack
from boardproof.solve import confirm as checker
from boardproof.solve.certificate import CertificateError, write_certificate
from boardproof.solve.confirmation import confirm_certificate
from boardproof.solve.prices import best_prices

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
FAMILIES = ["uncorrelated", "weakly", "strongly", "inverse", "almost", "subset-sum"]


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    """Solve, write and confirm a board, and give the certificate."""
    path = tmp_path_factory.mktemp("certificates") / "proof.json"

    def run(board, method="presolve"):
        result = solve_board(board, method=method)
        write_certificate(board, result, path)
        confirmation = confirm_certificate(path, board)
        assert confirmation, confirmation.reason
        assert (confirmation.status, confirmation.value) == (result.status, result.value)
        return json.loads(path.read_text())

    return run


@given(board=boards())
def test_small_boards_get_a_certificate_of_the_true_maximum(certified, board):
    assert certified(board, "dp")["value"] == best_board_value(board)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_prices_keep_the_check_of_a_long_board_short(certified, family):
    board = generate_board(3000, family=family, max_weight=10**5)
    assert certified(board)["steps"] < 400_000


@pytest.mark.slow
@pytest.mark.parametrize("family", ["uncorrelated", "weakly", "strongly", "subset-sum"])
def test_the_classic_families_at_10_000_cells(certified, family):
    for seed in range(5):
        board = generate_board(10_000, family=family, max_weight=10**6, seed=seed)
        assert certified(board)["steps"] < 5_000_000


@pytest.mark.parametrize(
    "strides", [[1], [7], [50, 73], [2, 10**30], [10**30], range(1, 5000), range(30, 90)]
)
def test_any_strides_with_negative_numbers(certified, strides):
    draw = random.Random(0)
    values, weights = ([draw.randint(-300, 1000) for _ in range(400)] for _ in range(2))
    assert certified(Board(900, values, weights, strides))["status"] == "optimal"


def test_a_long_infeasible_board_needs_no_search(certified):
    data = certified(Board(-1501, [7] * 3000, [-1] * 3000))
    assert data["status"] == "infeasible" and data["steps"] < 7000


def test_even_weights_cannot_fill_an_odd_capacity(certified):
    doubled = [2 * weight for weight in generate_board(1000, max_weight=10**4).weights]
    data = certified(Board(1_000_001, doubled, doubled))
    assert data["value"] == 1_000_000 and data["steps"] < 3000


def test_cells_without_a_choice_share_their_list(certified):
    """Otherwise each of the empty cells would copy the totals of the items before it."""
    items = generate_board(20, family="subset-sum", max_weight=10**12).weights
    row = [number for item in items for number in (item, *[0] * 299)]
    assert certified(Board(sum(items) // 2, row, row))["steps"] < 100_000


def test_the_price_is_the_textbook_one_for_a_plain_knapsack():
    """With a stride of 1, it is the value per weight of the first item that no longer fits."""
    statement = {"version": 1, "capacity": 50, "strides": [1], "steps": 0, "cases": []}
    items = {"values": [60, 100, 121], "weights": [10, 20, 30]}
    walk = {"status": "optimal", "value": 221, "path": [2, 1, 0], "taken": [2, 1]}
    knapsack = Knapsack.of(Board(50, **items, strides=[1]))
    priced = best_prices(checker.Claim(statement | items | walk), 0, 3, knapsack)
    assert priced.case == (3, 30, 121, 0)
    assert (priced.bound, priced.items) == (160 + Fraction(121 * 20, 30), 2)


@pytest.fixture
def earlier(tmp_path):
    """A file that a failed write must leave as it is, with nothing beside it."""
    (path := tmp_path / "proof.json").write_text("earlier")
    yield path
    assert path.read_text() == "earlier" and list(tmp_path.iterdir()) == [path]


def test_nothing_is_written_past_the_time_limit(earlier):
    with pytest.raises(CertificateError, match="time limit"):
        write_certificate(BOARD, solve_board(BOARD, method="dp"), earlier, time_limit=0)


@pytest.mark.parametrize("most_steps", [1, 10, 300])
def test_nothing_is_written_past_the_checkers_limit(earlier, monkeypatch, most_steps):
    monkeypatch.setattr(checker, "MOST_STEPS", most_steps)
    monkeypatch.setattr(checker, "FREE_STEPS", 0)
    board = generate_board(24, family="subset-sum", max_weight=10**9, capacity=3 * 10**9)
    with pytest.raises(CertificateError, match=f"limit of {most_steps} steps"):
        write_certificate(board, solve_board(board, method="dp"), earlier)


def test_the_steps_that_a_certificate_states_are_exactly_enough(certified, monkeypatch):
    monkeypatch.setattr(checker, "FREE_STEPS", 0)
    data = certified(generate_board(300))
    with pytest.raises(checker.OverLimit):
        checker.confirm(data | {"steps": data["steps"] - 1})


def test_nothing_is_written_for_a_stride_that_could_not_be_read_back(earlier):
    result = solve_board(BOARD, method="dp")
    with pytest.raises(CertificateError, match="digits"):
        write_certificate(replace(BOARD, strides=[2, 3, 10**5000]), result, earlier)


def test_nothing_is_written_for_an_unproved_or_wrong_result(earlier):
    result = solve_board(BOARD, method="dp")
    with pytest.raises(CertificateError, match="before its proof"):
        write_certificate(BOARD, replace(result, status="feasible"), earlier)
    with pytest.raises(InputError, match="a walk worth 19 fits"):
        write_certificate(BOARD, replace(result, value=16, taken=(3, 1)), earlier)
    with pytest.raises(InputError, match="does not begin"):
        write_certificate(Board(9, [1], [1]), result, earlier)


@pytest.mark.parametrize(
    "change",
    [{"board": "input.txt"}, {"result": 19}, {"path": 3}, {"time_limit": "1"}, {"time_limit": -1}],
)
def test_bad_arguments_are_input_errors(earlier, change):
    arguments = {"board": BOARD, "result": solve_board(BOARD, method="dp"), "path": earlier}
    with pytest.raises(InputError):
        write_certificate(**arguments | change)
