"""Trying only the presses that flip the first black token loses no optimum and no guarantee."""

import math
import statistics
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import all_distances, children
from strategies import any_tokens, solvable_tokens

from boardproof import FlipPuzzle, InputError, SearchOptions, generate_flip, solve_flip
from boardproof.graph.problems.flip import FlipProblem
from boardproof.puzzles.flip import labels
from boardproof.solve.proofs.optimum import optimal_moves


def puzzle_of(tokens, max_d=10**22):
    return FlipPuzzle(math.isqrt(len(tokens)), max_d, 10**22, tokens)


SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in ("idastar", "ids")]


def run(puzzle, algorithm, heuristic="pattern", **options):
    settings = SearchOptions(moves="first-black", **options)
    return solve_flip(puzzle, algorithms=[algorithm], heuristic=heuristic, options=settings).runs[0]


def after(problem, tokens):
    return [child for _, child, _ in problem.successors(tokens)]


@given(tokens=any_tokens(sizes=(1, 2, 3, 5, 9, 16)))
def test_both_twins_allow_the_presses_that_turn_the_first_black_token_white(tokens):
    puzzle, first = puzzle_of(tokens), tokens.find("1")
    expected = [
        (move, child)
        for move, child in enumerate(children(tokens))
        if first >= 0 and child[first] == "0"
    ]
    assert list(FlipProblem(puzzle, "first-black").moves_from(puzzle.board)) == [
        move for move, _ in expected
    ]
    assert FlipProblem(puzzle, "first-black").successors(tokens) == [
        (labels(puzzle.size)[move], child, 1) for move, child in expected
    ]


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_every_board_keeps_its_distance(size):
    goal = "0" * size * size
    problem = FlipProblem(puzzle_of(goal), "first-black")
    backwards = nx.DiGraph((c, t) for t in all_distances(size) for c in after(problem, t))
    assert nx.single_source_shortest_path_length(backwards, goal) == all_distances(size)


@pytest.mark.parametrize("algorithm", ["astar", "breadth", "wastar", "bfs", *SLOW])
@given(tokens=any_tokens() | solvable_tokens(), heuristic=st.sampled_from(["fifths", "pattern"]))
def test_each_search_keeps_its_guarantee(algorithm, tokens, heuristic):
    puzzle = puzzle_of(tokens)
    optimum = all_distances(puzzle.size).get(tokens)
    found = run(puzzle, algorithm, heuristic)
    if optimum is None:
        assert (found.outcome, found.verdict) == ("exhausted", "unsolvable")
    else:
        factor = {"wastar": 2, "bfs": 2**16}.get(algorithm, 1)
        assert optimum <= found.moves <= factor * optimum
    if algorithm == "astar":
        assert found.reopened == 0  # Both heuristics are still consistent.


@given(tokens=solvable_tokens() | any_tokens(), max_d=st.integers(0, 8))
def test_dfs_finds_a_solution_exactly_when_one_fits(tokens, max_d):
    puzzle = puzzle_of(tokens, max_d)
    fits = all_distances(puzzle.size).get(tokens, math.inf) < max_d
    assert (run(puzzle, "dfs").moves is not None) == fits


@pytest.mark.parametrize("moves", ["all", "first-black"])
@given(tokens=solvable_tokens(sizes=(1, 3, 4, 5, 6), most_moves=15))
def test_a_shortest_solution_can_be_put_in_an_allowed_order(moves, tokens):
    puzzle = puzzle_of(tokens)
    problem, presses = FlipProblem(puzzle, moves), optimal_moves(puzzle)
    boards = problem.boards_along(presses)
    assert (boards[0], len(boards)) == (tokens, len(presses) + 1)
    assert problem.is_goal(boards[-1])
    assert all(child in after(problem, parent) for parent, child in pairwise(boards))


def test_astar_needs_few_nodes_on_5x5():
    runs = [run(puzzle, "astar", tie_break="h") for puzzle in generate_flip(5, count=21)]
    assert {found.verdict for found in runs} == {"optimal"}
    assert statistics.median(found.searched for found in runs) < 100


def test_unknown_moves_are_refused():
    with pytest.raises(InputError, match="first-black"):
        SearchOptions(moves="first")
