"""Each guard against a solver that lies."""

from dataclasses import replace

import pytest

from boardproof import (
    Board,
    ContradictionError,
    FlipPuzzle,
    compare_problems,
    solve_board,
    solve_flip,
)
from boardproof.puzzles.flip import play
from boardproof.solve.usercode.flip_heuristics import BUILT_IN

BOARD = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])


@pytest.mark.parametrize(
    ("lie", "caught"),
    [(None, "elimination gives 1"), ([0, 1, 1], "elimination gives 1"), ([1], "do not clear")],
)
def test_a_lying_cpsat_is_caught(monkeypatch, lie, caught):
    monkeypatch.setattr("boardproof.models.flip.xor_model.prove_fewest_presses", lambda *_: lie)
    with pytest.raises(ContradictionError, match=caught):
        solve_flip(FlipPuzzle(3, 2, 9, "110100000"), algorithms=["dfs"])


def lying_dp(monkeypatch, lie):
    def solver(board, method, **limits):
        result = solve_board(board, method=method, **limits)
        return lie(result) if method == "dp" else result

    monkeypatch.setattr("boardproof.solve.compare.board_methods.solve_board", solver)


@pytest.mark.parametrize(
    "lie",
    [
        {"value": 18, "bound": 18},
        {"value": 20, "bound": 20},
        {"status": "infeasible", "value": None, "bound": None},
    ],
)
def test_board_methods_that_disagree_are_caught(monkeypatch, cli, root, lie):
    lying_dp(monkeypatch, lambda result: replace(result, **lie))
    assert "ruled out" in compare_problems(BOARD, algorithms=["dp"]).contradictions[0]
    cli("compare", root / "inputs" / "board.txt", "--algorithm", "dp", code=70)


def test_a_contradiction_inside_a_board_method_is_no_mere_failure(monkeypatch):
    def contradict(_):
        raise ContradictionError("the walk does not replay")

    lying_dp(monkeypatch, contradict)
    assert compare_problems(BOARD, algorithms=["dp"]).contradictions == (
        "the walk does not replay",
    )


def test_pattern_adds_up_windows_that_share_no_touch():
    """Two presses in each corner: a window sees two, and ``fifths`` sees twelve tokens."""
    presses = [0, 1, 8, 9, 90, 91, 98, 99]
    pattern, board = BUILT_IN["pattern"](10), play(0, presses, 10)
    assert pattern.estimate(board) == 8
    assert pattern.estimate_children(board)[0] == 7
