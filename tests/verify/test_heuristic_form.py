import functools

import numpy as np
import pytest

from boardproof import FlipPuzzle, HeuristicError, audit_heuristic, compare_flip, solve_flip
from boardproof.verify.heuristics import flip_heuristic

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
    with pytest.raises(HeuristicError, match=f"--board-as {form}"):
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


def test_a_constant_function_gets_a_warning_everywhere(cli, tmp_path, capsys):
    (tmp_path / "flat.py").write_text("def h(board):\n    return 0\n")
    result = cli("audit", "flat.py:h", "--size", 3, "--json")
    assert "constant on every form" in result.stderr and result.data["warnings"]
    assert len(solve_flip(PUZZLE, heuristic=lambda board: 0).warnings) == 1
    assert len(compare_flip([PUZZLE] * 2, heuristics=[lambda board: 0]).warnings) == 1
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("size", [1, 2])
def test_rounding_may_make_a_function_constant_on_a_tiny_board(size):
    audit = audit_heuristic(lambda rows: sum(np.any(row) for row in rows) // 3, size)
    assert (audit.admissible, audit.warnings) == (True, ())


def test_a_rare_failure_stays_a_failure_and_says_what_was_given():
    def fails_at_the_goal(rows):
        return 1 / int(np.sum(rows))

    with pytest.raises(HeuristicError, match=r"given a tuple of row tuples: \(\(0, 0") as failure:
        audit_heuristic(fails_at_the_goal, 3)
    assert "--board-as" not in str(failure.value)


def test_a_function_that_varies_but_misreads_gets_a_warning():
    def black_and_mixed(board):
        return board.count("1") + (len(set(board)) > 1)

    (warning,) = flip_heuristic(black_and_mixed, 3).warnings
    assert "--board-as string" in warning
    assert flip_heuristic(black_and_mixed, 3, "string").warnings == ()


def test_a_sound_function_never_meets_another_form():
    seen = set()
    audit_heuristic(lambda rows: seen.add(type(rows)) or np.sum(rows), 3)
    assert seen == {tuple}
