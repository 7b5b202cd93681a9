"""The shapes in which solvers give their answers, and what can be checked of each."""

import numpy as np
import pytest

from boardproof import Board, InputError, solve_board, verify_solver
from boardproof.marking.board_answers import judge_output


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


class Node:
    def __init__(self, state, parent):
        self.state, self.parent = state, parent


@pytest.mark.parametrize(
    "answer", [Node("G", Node("S", None)), [Node("S", None), Node("G", None)], [["S", "G"], 1]]
)
def test_a_plain_search_may_return_nodes(answer):
    assert verify_solver("search", lambda problem: answer, cases=1).passed


def test_a_pair_of_nones_is_giving_up():
    (failure,) = verify_solver("search", lambda problem: (None, None), cases=1).failures
    assert failure.code == "false-no-solution"


def test_an_unreadable_object_is_named_by_its_class_and_gets_no_verdict():
    with pytest.raises(InputError, match="found an object of the class object"):
        verify_solver("search", lambda problem: object(), cases=1)


@pytest.mark.parametrize(("value", "codes"), [(0, []), (-7, ["illegal"]), (0.5, ["illegal"])])
def test_a_value_below_the_maximum_must_be_some_walks(value, codes):
    report = verify_solver("board", lambda *board: value, claims="complete", cases=1)
    assert [failure.code for failure in report.failures] == codes


def test_a_negative_capacity_catches_a_best_that_starts_at_0():
    report = verify_solver("board", lambda *b: max(0, best(*b).value), negative=True, cases=20)
    (failure,) = report.failures
    assert (failure.code, failure.case["capacity"], failure.expected) == ("illegal", -1, -1)


@pytest.mark.parametrize(
    ("output", "quote"),
    [("n = 3\nMax 9", "'n = 3'"), ("Max 9, in 0.5 s", "'Max 9, in 0.5 s'"), ("Max 3", "6 less")],
)
def test_a_wrong_maximum_among_other_numbers_says_where_it_was_read(output, quote):
    assert judge_output(output, Board(9, [5, 9, 4], [2, 4, 3]), 9).message.endswith(quote)
