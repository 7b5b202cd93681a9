"""The shapes in which solvers give their answers, and what can be checked of each."""

import numpy as np
import pytest

from boardproof import Board, InputError, solve_board, verify_solver
from boardproof.grading.solvers.board import trials


def best(values, weights, capacity):
    return solve_board(Board(capacity, values, weights), method="dp")


@pytest.mark.parametrize(
    "shape",
    [
        lambda walk: np.array(walk.taken, dtype=int),
        lambda walk: (np.int64(walk.value), np.array(walk.taken, dtype=int)),
        lambda walk: [list(walk.taken), walk.value],
    ],
)
def test_cells_may_come_in_an_array_or_beside_their_value(shape):
    report = verify_solver("board", lambda *board: shape(best(*board)), cases=12)
    assert (report.passed, report.notes) == (True, ()), str(report)


@pytest.mark.slow
def test_an_unreadable_object_is_named_by_its_class_and_gets_no_verdict():
    with pytest.raises(InputError, match="an object of the class object"):
        verify_solver("search", lambda problem: object(), cases=1)


def test_a_value_alone_that_is_too_large_to_check_does_not_pass(monkeypatch):
    monkeypatch.setattr(trials, "_MOST_TOTALS", 0)
    with pytest.raises(InputError, match="give the cells taken"):
        verify_solver("board", lambda *board: 0, claims="complete", cases=3)


def test_names_that_contradict_our_order_get_no_verdict():
    with pytest.raises(InputError, match="expected a function of"):
        verify_solver("board", lambda capacity, a, b: 0)


def test_a_maximum_that_cannot_be_told_from_other_numbers_is_unchecked(cli):
    result = cli("test", "board", "--cases", 1, "--", "sh", "-c", "echo 1; echo 7", code=3)
    assert "unchecked" in result.stdout


@pytest.mark.parametrize(("value", "codes"), [(0, []), (-7, ["illegal"]), (0.5, ["illegal"])])
def test_a_value_below_the_maximum_must_be_some_walks(value, codes):
    report = verify_solver("board", lambda *board: value, claims="complete", cases=1)
    assert [failure.code for failure in report.failures] == codes


def test_a_negative_capacity_catches_a_best_that_starts_at_0():
    report = verify_solver("board", lambda *b: max(0, best(*b).value), negative=True, cases=20)
    (failure,) = report.failures
    assert (failure.code, failure.case["capacity"], failure.expected) == ("illegal", -1, -1)
