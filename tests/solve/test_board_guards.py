"""Solvers that lie, so that each guard between a solver and the user fires."""

import pytest

from boardproof import (
    Board,
    ContradictionError,
    InputError,
    Interrupted,
    generate_board,
    solve_board,
)
from boardproof.puzzles.board import Walk

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
BEST, SECOND_BEST = Walk([5, 3, 1], [5, 3, 1]), Walk([5, 3, 1], [3, 1])  # 19 and 16.
SOLVERS = {
    "dp": "boardproof.solve.board.solve_with_table",
    "presolve": "boardproof.solve.board.solve_with_presolve",
    "cpsat": "boardproof.models.board.whole_model.solve_with_cpsat",
}


def claiming(value, walk, bound, infeasible=False):
    def solver(board, incumbent, *_):
        if walk:
            incumbent.offer(value, walk)
        incumbent.tighten(bound)
        incumbent.infeasible = infeasible

    return solver


@pytest.mark.parametrize("method", SOLVERS)
@pytest.mark.parametrize(
    ("liar", "message"),
    [
        (claiming(20, BEST, 20), "value 19 refutes"),
        (claiming(18, BEST, 19), "value 19 refutes"),
        (claiming(19, BEST, 18), "value 19 refutes"),
        (claiming(0, None, 19, infeasible=True), "value 0 refutes"),
        (claiming(11, Walk([5, 4, 1], [5, 4]), 11), "no stride"),
        (claiming(11, Walk([5, 3, 1], [5, 4]), 11), "off its path"),
    ],
)
def test_a_claim_that_its_own_walk_refutes(monkeypatch, method, liar, message):
    monkeypatch.setattr(SOLVERS[method], liar)
    with pytest.raises(ContradictionError, match=message):
        solve_board(BOARD, method=method)


@pytest.mark.parametrize("method", SOLVERS)
def test_a_walk_that_is_too_heavy(monkeypatch, method):
    monkeypatch.setattr(SOLVERS[method], claiming(19, BEST, 19))
    with pytest.raises(ContradictionError, match="more weight"):
        solve_board(Board(8, BOARD.values, BOARD.weights), method=method)


@pytest.mark.parametrize("method", SOLVERS)
def test_a_walk_below_the_bound_is_not_called_optimal(monkeypatch, method):
    monkeypatch.setattr(SOLVERS[method], claiming(16, SECOND_BEST, 17))
    assert solve_board(BOARD, method=method).status == "feasible"


@pytest.mark.parametrize("liar", ["cpsat", "dp"])
def test_a_false_maximum_is_caught_by_the_other_method(monkeypatch, liar):
    monkeypatch.setattr(SOLVERS[liar], claiming(16, SECOND_BEST, 16))
    with pytest.raises(ContradictionError, match="the maximum 16"):
        solve_board(BOARD)


@pytest.mark.parametrize("liar", ["cpsat", "dp"])
def test_a_false_infeasible_is_caught_by_the_other_method(monkeypatch, liar):
    monkeypatch.setattr(SOLVERS[liar], claiming(0, None, 4, infeasible=True))
    with pytest.raises(ContradictionError, match="gives infeasible"):
        solve_board(Board(-1, [4], [-1]))


def test_a_false_maximum_after_the_hand_over_is_caught(monkeypatch):
    def presolve(board, incumbent):
        incumbent.method = "presolve"  # As the real one does.
        claiming(16, SECOND_BEST, 16)(board, incumbent)

    monkeypatch.setattr(SOLVERS["cpsat"], claiming(0, None, 30))
    monkeypatch.setattr(SOLVERS["presolve"], presolve)
    with pytest.raises(ContradictionError, match="presolve solver gives the maximum 16"):
        solve_board(BOARD)


def test_a_result_that_ctrl_c_left_is_not_true_even_with_its_proof(monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(SOLVERS["dp"], stop)  # The second opinion.
    with pytest.raises(Interrupted) as stopped:
        solve_board(BOARD)
    assert stopped.value.partial.status == "optimal" and not stopped.value.partial


@pytest.mark.parametrize("board", ["board.txt", None, (9, [1], [1]), [BOARD]])
def test_only_a_board_is_solved(board):
    with pytest.raises(InputError, match="board: expected Board"):
        solve_board(board)


@pytest.mark.parametrize("method", ["simplex", None, ["dp"]])
def test_an_unknown_method_is_refused(method):
    with pytest.raises(InputError, match="method"):
        solve_board(BOARD, method=method)


@pytest.mark.parametrize(
    "wrong",
    [
        {"cells": "5"},
        {"cells": 2.5},
        {"family": "s"},
        {"max_weight": 1e3},
        {"capacity": "9"},
    ],
)
def test_generate_board_refuses_a_wrong_argument(wrong):
    with pytest.raises(InputError, match=next(iter(wrong)).replace("_", "-")):
        generate_board(**{"cells": 5} | wrong)
