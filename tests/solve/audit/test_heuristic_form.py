import functools
import math

import numpy as np
import pytest

from boardproof import (
    FlipPuzzle,
    HeuristicError,
    audit_heuristic,
    audit_problem,
    audit_tiles,
    solve_flip,
)

PUZZLE = FlipPuzzle(3, 7, 100, "111001011")


def emptying(board):
    return sum(board.pop() for _ in range(len(board)))


def wiping(board):
    black = board.sum()
    board[:] = 0
    return black


class Counter:
    def __call__(self, board, n):
        return board[: n * n].count("1")


def weighted(weight, board):
    return weight * board.count("1")


ONES = [
    ("string", lambda board: board.count("1")),
    ("string", lambda board, token="1": board.count(token)),
    ("string", lambda board, *, n: n * n - board.count("0")),
    ("string", functools.cache(lambda board, n: n * n - board.count("0"))),
    ("string", functools.partial(weighted, 1)),
    ("string", Counter()),
    ("flat", sum),
    ("flat", emptying),
    ("array", wiping),
]


@pytest.mark.parametrize(("form", "function"), ONES)
def test_a_function_is_refused_with_its_form_and_then_audited_in_it(form, function):
    with pytest.raises(HeuristicError, match=f"board_as='{form}'"):
        audit_heuristic(function, 3)
    audit = audit_heuristic(function, 3, board_as=form)
    assert (audit.overestimates, audit.warnings) == (232, ())


def test_every_command_refuses_and_obeys(cli, tmp_path):
    (tmp_path / "team.py").write_text("def h(board, n):\n    return board.count('1')\n")
    (tmp_path / "input.txt").write_text(f"{PUZZLE}\n")
    for *command, code in (
        ("flip", "--heuristic", "team.py:h", 0),
        ("compare", "input.txt", "--heuristic", "team.py:h", 0),
        ("audit", "team.py:h", "--size", 3, 1),
    ):
        refusal = cli(*command, code=2)
        assert "--board-as string" in refusal.stderr and not refusal.stdout
        assert "warning" not in cli(*command, "--board-as", "string", code=code).stderr


@pytest.mark.parametrize("size", [3, 6])
def test_a_function_that_finds_nothing_in_any_form_is_unchecked_until_one_is_named(size):
    def h(board):
        return sum(board[row][0] == "X" for row in range(size))

    audit = audit_heuristic(h, size)
    assert audit.verdict == "unchecked" and "board_as='rows'" in audit.unproved
    assert audit_heuristic(h, size, board_as="rows")
    assert audit_heuristic(lambda board: 0, size)


def test_a_search_warns_of_such_a_function():
    assert solve_flip(PUZZLE, heuristic=lambda board: board[0].count("X")).warnings
    assert not solve_flip(PUZZLE, heuristic=lambda board: 0).warnings


@pytest.mark.parametrize("size", [1, 2])
def test_rounding_may_make_a_function_constant_on_a_tiny_board(size):
    audit = audit_heuristic(lambda rows: sum(np.any(row) for row in rows) // 3, size)
    assert (audit.admissible, audit.warnings) == (True, ())


def test_a_keyword_only_parameter_is_set_in_the_proof_too():
    def h(rows, *, n):
        return (sum(rows[n - 1]) + 2) // 3

    assert audit_heuristic(h, 6, samples=0).proof == "cpsat"


def test_a_sample_has_sparse_boards_that_are_far_from_the_goal():
    def h(rows):  # Only boards with one black token show it, and each is many presses away.
        return 2 * int(np.sum(rows) == 1)

    assert audit_heuristic(h, 7, samples=50, board_as="rows", time_limit=60).consistent is False


def test_a_rare_failure_stays_a_failure_and_says_what_was_given():
    def fails_at_the_goal(rows):
        return 1 / int(np.sum(rows))

    with pytest.raises(HeuristicError, match=r"given a tuple of row tuples, \(\(0, 0") as failure:
        audit_heuristic(fails_at_the_goal, 3)
    assert "board_as" not in str(failure.value)


def test_a_function_that_varies_but_misreads_is_refused_until_its_form_is_named():
    def black_and_mixed(board):
        return board.count("1") + (len(set(board)) > 1)

    with pytest.raises(HeuristicError, match="board_as='string'"):
        audit_heuristic(black_and_mixed, 3)
    assert audit_heuristic(black_and_mixed, 3, board_as="string").refuted
    assert audit_heuristic(black_and_mixed, 3, board_as="rows")


def test_a_sound_function_meets_only_rows(capsys):
    audit_heuristic(lambda rows: print(type(rows[0]).__name__) or np.sum(rows), 3)
    assert set(capsys.readouterr().out.split()) == {"tuple", "list"}


def with_a_bonus_on_one_board(size):
    board = [[0] * size for _ in range(size)]
    for row, column in (0, 0), (0, 1), (1, 0), (-1, -1), (-1, -2), (-2, -1):  # Two presses.
        board[row][column] = 1
    return lambda rows: sum(map(sum, rows)) / 5 + 10 * (rows == board)


@pytest.mark.parametrize("size", [3, 4, 8])
def test_lists_and_tuples_that_differ_on_one_board_need_a_form(size):
    h = with_a_bonus_on_one_board(size)
    with pytest.raises(HeuristicError, match="board_as='lists' or board_as='rows'"):
        audit_heuristic(h, size)
    assert audit_heuristic(h, size, board_as="lists").counterexample.optimum == 2
    assert audit_heuristic(h, size, board_as="rows")


def test_lists_may_differ_by_a_fraction_that_tuples_never_give():
    board = [[0] * 6, *([1, 0, 1, 1, 0, 0] for _ in range(5))]
    with pytest.raises(HeuristicError, match="board_as='lists' or board_as='rows'"):
        audit_heuristic(lambda rows: rows[0][0] / 2 + (rows == board) / 3, 6, samples=0)


def test_that_holds_for_a_flip_problem_and_behind_a_cache():
    h, seen = with_a_bonus_on_one_board(3), {}
    for own in h, lambda rows: seen.setdefault(tuple(map(tuple, rows)), h(rows)):
        with pytest.raises(HeuristicError, match="board_as='lists'"):
            audit_problem(PUZZLE, own)


@pytest.mark.parametrize("bonus", [10, math.inf])
@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.slow
def test_a_list_and_a_tuple_of_tiles_that_differ_on_rare_states_need_a_form(side, bonus):
    def h(state):
        misplaced = sum(1 for at, tile in enumerate(state) if tile and tile != at + 1)
        return bonus if state[:5] == [8, 7, 6, 5, 4] else misplaced

    with pytest.raises(HeuristicError, match="board_as='list' or board_as='flat'"):
        audit_tiles(h, side)
    if side == 3 or bonus == 10:
        assert audit_tiles(h, side, board_as="flat")


def test_a_search_refuses_lists_and_tuples_that_often_differ():
    with pytest.raises(HeuristicError, match="board_as='lists'"):
        solve_flip(PUZZLE, heuristic=lambda rows: np.sum(rows) + (rows[0] == [1, 1, 1]))


def test_a_handler_that_only_lists_reach_is_seen():
    def h(rows):
        try:
            if all(map(all, rows[2:])) and not any(rows[1]) and isinstance(rows, list):
                raise TypeError
        except TypeError:
            return 99
        return sum(map(sum, rows)) / 5

    with pytest.raises(HeuristicError, match="gives 99"):
        audit_heuristic(h, 6)


def test_no_proof_where_only_the_tuples_are_translated():
    def h(rows):
        if isinstance(rows, list):
            return np.sum(rows) / 5
        return sum(map(sum, rows)) / 5

    assert "runs on lists too" in audit_heuristic(h, 6, samples=0).unproved
    assert audit_heuristic(h, 6, board_as="rows")
