"""Each guard against a solver that lies, and each stage of the hunt against a hidden fault."""

from dataclasses import replace

import pytest

from boardproof import (
    Board,
    ContradictionError,
    FlipPuzzle,
    audit_heuristic,
    compare_problems,
    solve_board,
    solve_flip,
)
from boardproof.models.flip.kernels.distance import distances
from boardproof.puzzles.flip import play
from boardproof.verify.audit import sampled
from boardproof.verify.heuristics import BUILT_IN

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

    monkeypatch.setattr("boardproof.experiments.board_methods.solve_board", solver)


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


def audit_6x6(monkeypatch, h, samples):
    """``h`` gets the presses that clear a board, which on 6 x 6 are unique."""
    monkeypatch.setattr(sampled, "_NEAR_GOAL_BOARDS", 1000)  # Two moves deep.

    def heuristic(tokens):
        return h(distances(6).best_presses(int(tokens, 2)))

    return audit_heuristic(heuristic, 6, samples=samples, board_as="string")


def test_the_hunt_tries_every_board_near_the_goal(monkeypatch):
    needle = 1 << 7 | 1 << 22

    def h(presses):  # Exact far away, which draws the local search off.
        return 3 if presses == needle else presses.bit_count() * (presses.bit_count() > 10)

    assert audit_6x6(monkeypatch, h, 5).counterexample.optimum == 2


def test_the_hunt_climbs_to_an_overestimate(monkeypatch):
    peak = 0x5A5A5A5A5

    def h(presses):  # Half a move too high on one board, and lower with each step from there.
        return presses.bit_count() + 0.5 - (presses ^ peak).bit_count()

    assert audit_6x6(monkeypatch, h, 5).counterexample.optimum == peak.bit_count()


def test_the_hunt_shrinks_its_counterexample(monkeypatch):
    def h(presses):  # Too high from five moves on, and more so further away.
        return presses.bit_count() * 2 if presses.bit_count() >= 5 else 0

    assert audit_6x6(monkeypatch, h, 0).counterexample.optimum == 5
