import random

import pytest
from hypothesis import given, settings
from reference import best_board_value
from strategies import boards

from boardproof import Board, ContradictionError, InputError, generate_board, solve_board
from boardproof.puzzles.board import Walk, replay

METHODS = ["auto", "cpsat", "dp"]
EXAMPLE = "6\n9\n5 9 4 7 8 3\n2 4 3 4 1 1\n"


@pytest.mark.parametrize("method", METHODS)
@given(board=boards())
@settings(max_examples=60)
def test_agrees_with_brute_force(method, board):
    result = solve_board(board, method=method)
    expected = best_board_value(board)
    assert (result.value, result.bound) == (expected, expected)
    assert result.status == ("infeasible" if expected is None else "optimal")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("board", "maximum"),
    [
        (Board(4, [7, 3, 7, 1], [7, 7, 5, 7]), 0),
        (Board(5, [27, 21, 19, 14, 12, 28], [3, 8, 5, 8, 1, 5]), 28),
        (Board(0, [-1, 0, 9], [-5, 0, 5]), 8),
        (Board(1, [2**60, 0, 2**60 + 1], [1, 1, 1]), 2**60 + 1),
        (Board(9, [4, 5, 6], [1, 1, 1], [10**30]), 6),
    ],
)
def test_small_cases(method, board, maximum):
    assert solve_board(board, method=method).value == maximum


@pytest.mark.parametrize("boards", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_cpsat_is_right_on_large_numbers(boards):
    rng = random.Random(1)
    for _ in range(boards):
        cells, high = rng.randint(8, 16), 2 ** rng.choice([36, 51, 57])
        low = rng.choice([0, -high, high - 5])
        values, weights = ([rng.randint(low, high) for _ in range(cells)] for _ in range(2))
        board = Board(sum(weights) // 4, values, weights, rng.choice([(2, 3), (1, 2), (3, 5)]))
        assert solve_board(board, method="cpsat").value == solve_board(board, method="dp").value


@pytest.mark.slow
def test_cpsat_proves_a_thousand_cells():
    rng = random.Random(0)
    values, weights = ([rng.randint(1, 1000) for _ in range(1000)] for _ in range(2))
    board = Board(sum(weights) // 10, values, weights)
    result = solve_board(board, method="cpsat", time_limit=300)
    assert (result.status, result.value) == ("optimal", solve_board(board, method="dp").value)


def test_ties_give_the_same_path_every_time():
    board = Board(7, [1] * 40, [1] * 40)
    assert len({(r.path, r.taken) for r in (solve_board(board) for _ in range(4))}) == 1


def test_cpsat_hands_over_after_a_short_try_and_at_the_same_place(caplog):
    caplog.set_level("INFO", "boardproof.board")
    board = generate_board(44, family="subset-sum", max_weight=10**9)
    first, second = solve_board(board), solve_board(board, time_limit=1000)
    assert (first.status, first.method) == ("optimal", "presolve")
    assert (first.path, first.taken) == (second.path, second.taken)
    lines = caplog.messages
    assert lines[0].startswith("CP-SAT: ")
    assert lines[: len(lines) // 2] == lines[len(lines) // 2 :]


def test_values_beyond_floats_go_to_the_presolved_solver():
    result = solve_board(Board(1, [2**60, 0, 2**60 + 1], [1, 1, 1]))
    assert (result.value, result.method) == (2**60 + 1, "presolve")


def test_text_output(cli):
    assert cli("board", "-", stdin=EXAMPLE).stdout == (
        "The maximum value that could be taken is 19\n"
        "Steps:\n"
        "Now at cell index 5. TAKE the item here (Value: 3. Weight: 1). MOVE 2 cells to the left.\n"
        "Now at cell index 3. TAKE the item here (Value: 7. Weight: 4). MOVE 2 cells to the left.\n"
        "Now at cell index 1. TAKE the item here (Value: 9. Weight: 4). MOVE 2 cells to the left.\n"
        "Out of Board. Done.\n"
    )


def test_last_move_leaves_the_board(cli):
    board = Board(1, [0, 0, 1], [1, 1, 1])
    assert (board.leaving_stride(2), board.leaving_stride(1)) == (3, 2)
    lines = cli("board", "-", "--strides", "5", stdin="1\n0\n1\n1\n").stdout.splitlines()
    assert lines[2] == "Now at cell index 0. MOVE 5 cells to the left."


def test_json_and_default_file(cli, tmp_path):
    (tmp_path / "input.txt").write_text(EXAMPLE)
    data = cli("board", "--json").data
    assert data.pop("seconds") >= 0
    assert data == {
        "warnings": [],
        "where": [],
        **dict.fromkeys(["solutions", "all_listed", "conflict", "constraints", "unfinished"]),
        "status": "optimal",
        "value": 19,
        "bound": 19,
        "weight": 9,
        "path": [5, 3, 1],
        "taken": [5, 3, 1],
        "method": "cpsat",
    }


def test_infeasible_is_an_answer(cli):
    assert "infeasible" in cli("board", "-", stdin="2\n-1\n1 1\n-5 1\n").stdout


@pytest.mark.parametrize("method", METHODS)
def test_an_unproved_answer_is_not_called_the_maximum(cli, method):
    result = cli("board", "-", "--time-limit", 0, "--method", method, stdin=EXAMPLE, code=3)
    assert result.stdout.startswith("The best value found is 0; the proved bound is 36\n")
    assert "--time-limit" in result.stderr


def test_nothing_found_in_time_is_unknown():
    assert solve_board(Board(-1, [1], [-1]), time_limit=0).status == "unknown"


def test_disagreement_with_the_table_is_exit_70(cli, monkeypatch):
    def wrong(board, incumbent, *_):
        incumbent.tighten(18)

    monkeypatch.setattr("boardproof.solve.board.solve_with_table", wrong)
    assert "bug" in cli("board", "-", stdin=EXAMPLE, code=70).stderr


@pytest.mark.parametrize(
    "walk",
    [
        Walk([4, 2, 0], []),
        Walk([5, 4, 1], []),
        Walk([5, 3], []),
        Walk([5, 3, 1], [2]),
        Walk([5, 3, 1], [5, 5]),
        Walk([5, 3, 1], [5, 3, 1]),
    ],
)
def test_replay_refuses_a_broken_walk(walk):
    with pytest.raises(ContradictionError):
        replay(Board(2, [1] * 6, [1] * 6), walk)


@pytest.mark.parametrize(
    "arguments",
    [(1, [], []), (1, [1], [1, 2]), (1, [1.5], [1]), (1, [2**62], [1]), (1, [1], [1], [0])],
)
def test_bad_boards_are_refused(arguments):
    with pytest.raises(InputError):
        Board(*arguments)
