"""An audit must not claim more than it has shown."""

import math
import random
from collections import Counter
from itertools import count

import networkx as nx
import numpy as np
import pytest

from boardproof import (
    FlipPuzzle,
    HeuristicError,
    InputError,
    audit_heuristic,
    audit_problem,
    search_problem,
    write_report,
)
from boardproof.solve.audit import puzzles

ENDS = {"start": "S", "goal": "G"}
SEARCHES = ["best-first", "astar", "wastar", "idastar"]


def digraph(*edges):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(edges)
    return graph


LINE = digraph(("S", "A", 1), ("A", "G", 1))
DEAD_END = digraph(("S", "A", 1), ("S", "D", 1), ("A", "G", 1), ("D", "E", 1), ("E", "D", 1))


@pytest.fixture(autouse=True)
def few_boards_near_the_goal(monkeypatch):
    monkeypatch.setattr(puzzles.Flip, "near_goal", 1000)


def changing(first, later):
    """A heuristic that gives each state one value at first, and another from then on."""
    calls = Counter()

    def h(state):
        calls[state] += 1
        return first(state) if calls[state] == 1 else later(state)

    return h


def test_an_h_that_changes_on_one_state_is_refused():
    h = changing(lambda vertex: 0, lambda vertex: 100 * (vertex == "A"))
    with pytest.raises(HeuristicError, match="two values for one state: 0 and then 100 for A"):
        audit_problem(LINE, h, **ENDS)


@pytest.mark.parametrize("size", [3, 6])
def test_a_flip_h_that_changes_is_refused(size):
    h = changing(lambda tokens: int("1" in tokens), lambda tokens: 100 * ("1" in tokens))
    with pytest.raises(HeuristicError, match="two values for one state"):
        audit_heuristic(h, size, samples=5, board_as="string")


def test_an_h_that_counts_its_calls_but_changes_only_by_rounding_is_unchecked():
    h = changing(lambda vertex: 0.3 * (vertex != "G"), lambda vertex: (0.1 + 0.2) * (vertex != "G"))
    assert audit_problem(LINE, h, **ENDS).verdict == "unchecked"


class Steps:
    start = 0

    def is_goal(self, n):
        return n == 3

    def successors(self, n):
        return [("up", n + 1, 1)] * (n < 3)


class Tiring(Steps):
    def __init__(self):
        self.calls = count(1)

    def successors(self, n):
        return [("up", n + 1, 1 / next(self.calls))] * (n < 3)


class Forgetful(Steps):
    def __init__(self):
        self.goals = {3}

    def is_goal(self, n):
        return n in self.goals and not self.goals.remove(n)


@pytest.mark.parametrize("problem", [Tiring, Forgetful])
def test_a_problem_that_changes_is_refused(problem):
    with pytest.raises(InputError, match="gave two answers"):
        audit_problem(problem, "zero")


def test_a_vertex_that_the_start_does_not_reach_is_tried(cli, tmp_path):
    (tmp_path / "graph.txt").write_text("S -> G 2\nX -> G 1\n")
    (tmp_path / "h.csv").write_text("S,2\nG,0\nX,50\n")
    flags = "--problem", "graph.txt", "--start", "S", "--goal", "G"
    data = cli("audit", "h.csv", *flags, "--json", code=1).data
    assert (data["admissible"], data["consistent"], data["unreached"]) == (False, False, 1)
    assert [data["counterexample"][key] for key in ("state", "h", "optimum")] == ["X", 50, 1]
    assert "all 3 states, of which the start reaches 2" in cli("audit", "exact", *flags).stdout
    assert "proved" not in cli("audit", "h.csv", *flags, "--max-states", 2, code=3).stdout
    cli("search", *flags[1:], "--heuristic", "exact", "--max-states", 2, code=2)


@pytest.mark.parametrize("seed", range(40))
def test_a_graphs_audit_agrees_with_networkx_from_any_start(seed):
    rng, graph = random.Random(seed), nx.gnm_random_graph(7, 8, seed, directed=True)
    far = nx.multi_source_dijkstra_path_length(graph.reverse(), {0, 1})
    h = {v: far.get(v, math.inf) + rng.choice([0] * 12 + [-1, 1, math.inf]) for v in graph}
    audit = audit_problem(graph, h, start=rng.randrange(7), goal=[0, 1])
    assert audit.overestimates == sum(h[v] > far[v] for v in far)
    assert audit.consistent == all(h[a] <= 1 + h[b] for a, b in graph.edges)
    assert audit.zero_at_goal == (h[0] == h[1] == 0)


def test_infinity_is_right_at_a_dead_end_and_too_high_elsewhere():
    h = {"S": 2, "A": 1, "G": 0, "D": math.inf, "E": math.inf}
    audit = audit_problem(DEAD_END, h, **ENDS)
    assert (audit.admissible, audit.consistent, audit.zero_at_goal) == (True, True, True)
    audit = audit_problem(DEAD_END, h | {"A": math.inf}, **ENDS)
    assert (audit.counterexample.state, audit.counterexample.h) == ("A", math.inf)
    assert audit.consistent is False


@pytest.mark.parametrize("infinite", ["DE", "ADE", "SADEG"])
def test_searches_cope_with_an_infinite_h(tmp_path, infinite):
    h = {"S": 2, "A": 1, "G": 0} | dict.fromkeys(infinite, math.inf)
    result = search_problem(DEAD_END, heuristics=[h], algorithms=SEARCHES, **ENDS)
    assert [run.path for run in result.runs] == [("S", "A", "G")] * len(SEARCHES)
    if infinite == "DE":
        assert [run.searched for run in result.runs] == [3] * len(SEARCHES)
    write_report(result, tmp_path / "page.html")
    lost = search_problem(DEAD_END, heuristics=[h], algorithms=SEARCHES, start="D", goal="G")
    assert {run.verdict for run in lost.runs} == {"unsolvable"}


def test_a_negative_h_at_a_goal_is_not_zero():
    listed = audit_problem(LINE, {"S": 0, "A": 0, "G": -0.5}, **ENDS)
    assert (listed.admissible, listed.consistent, listed.zero_at_goal) == (True, True, False)
    for size in 3, 6:
        boards = audit_heuristic(lambda rows: any(map(any, rows)) - 1, size, samples=0)
        assert (boards.overestimates, boards.zero_at_goal) == (0, False)


@pytest.mark.parametrize(("drop", "consistent"), [(1, None), (2, False)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_sample_notices_a_drop_of_two_in_either_direction(drop, consistent, sign):
    audit = audit_heuristic(lambda rows: sign * drop * int(np.all(rows)), 6, samples=0)
    assert (audit.admissible, audit.consistent) == (None, consistent)
    if consistent is False:
        assert audit.inconsistent_move.h_before - audit.inconsistent_move.h_after == 2


def test_an_audit_is_true_just_when_it_is_a_proof():
    puzzle = FlipPuzzle(2, 9, 9, "1111")
    assert not audit_heuristic("ones", 2) and not audit_problem(puzzle, "ones")
    assert audit_heuristic("fifths", 2) and audit_problem(puzzle, "fifths")
    sampled = audit_heuristic("fifths", 6, samples=0)
    for audit in sampled, audit_problem(puzzle, "fifths", max_states=5):
        assert not audit and not audit.refuted and audit.verdict == "unchecked"


def test_without_a_goal_nothing_is_proved():
    audit = audit_problem(FlipPuzzle(4, 9, 9, "1110100111000111"), "ones")
    assert audit.admissible is None and audit.zero_at_goal is None
    assert "none of its states is a goal" in audit.unproved


def test_a_function_that_finds_none_of_the_states_is_unchecked():
    assert audit_problem(LINE, lambda v: {"s": 9}.get(v, 0), **ENDS).verdict == "unchecked"
    assert audit_problem(LINE, lambda vertex: 0, **ENDS)
