from fractions import Fraction

import pytest
from hypothesis import given, settings
from reference import best_board_value
from strategies import boards

from boardproof import Board, audit_problem, compare_problems, generate_board, search_problem
from boardproof.graph.algorithms import search
from boardproof.graph.options import SearchOptions
from boardproof.graph.problems.board import BoardProblem
from boardproof.graph.problems.board_heuristics import best_price, no_capacity, priced
from boardproof.puzzles.board import replay
from boardproof.solve.proofs.paths import replay as replay_path


@pytest.mark.parametrize("heuristic", [priced, no_capacity])
@given(board=boards(max_cells=8))
def test_astar_finds_the_value_of_brute_force(heuristic, board):
    problem = BoardProblem(board)
    found = search(problem, "astar", heuristic(problem), SearchOptions())
    value = None
    if found.path:
        path = replay_path(problem, found.path)
        value = replay(board, problem.walk_of(path.states, path.moves))[0]
        assert value == problem.value_of(path.cost)
    assert value == best_board_value(board)


@pytest.mark.parametrize("heuristic", ["priced", "no-capacity"])
@given(board=boards())
def test_both_heuristics_are_admissible_and_consistent(heuristic, board):
    audit = audit_problem(board, heuristic)
    if best_board_value(board) is not None:  # Without a goal there is nothing to prove.
        assert (audit.admissible, audit.consistent, audit.zero_at_goal) == (True, True, True)


@settings(max_examples=25)
@given(board=boards())
def test_every_search_of_a_board_agrees_with_cpsat(board):
    result = search_problem(board, algorithms=["dfs", "best-first", "astar", "ucs", "breadth"])
    assert (result.proof, result.optimum) == ("cpsat", best_board_value(board))
    assert result.runs[2].value == result.runs[3].value == result.optimum


def test_the_best_price_is_that_of_the_item_that_does_not_fit():
    board = Board(6, values=[12, 10, 1], weights=[4, 4, 4], strides=[1])
    assert best_price(BoardProblem(board)) == Fraction(10, 4)


def test_the_price_spares_most_of_the_search():
    board = generate_board(40, seed=1)
    result = search_problem(board, algorithms="astar", heuristics=["priced", "no-capacity"])
    assert [run.verdict for run in result.runs] == ["optimal"] * 2
    assert 10 * result.runs[0].searched < result.runs[1].searched


@settings(max_examples=40)
@given(board=boards())
def test_compare_offers_astar(board):
    comparison = compare_problems(board, algorithms=["astar"])
    (run,), best = comparison.runs, best_board_value(board)
    assert (run.value, run.status) == (best, "infeasible" if best is None else "optimal")
    assert not comparison.contradictions


def test_astar_in_a_comparison_reports_its_limits(monkeypatch):
    board = generate_board(30)
    assert compare_problems(board, algorithms=["astar"], time_limit=0).runs[0].status == "unknown"
    monkeypatch.setattr(
        "boardproof.solve.compare.board_methods.SearchOptions", lambda: SearchOptions(max_nodes=3)
    )
    (run,) = compare_problems(board, algorithms=["astar"]).runs
    assert (run.status, run.error) == ("unknown", "stopped after 3 nodes")
