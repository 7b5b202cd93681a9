"""The textbook loops, against their tuned twins, networkx and hand-worked cases."""

import math
import random
import zlib
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_tokens, solvable_tokens

from boardproof import FlipPuzzle, search_problem
from boardproof.graph.algorithms import ALGORITHMS, search
from boardproof.graph.flip.search import search as tuned_search
from boardproof.graph.options import FLIP_MOVES, SearchOptions
from boardproof.graph.problems.flip import FlipProblem
from boardproof.graph.problems.network import GraphProblem
from boardproof.graph.steps import steps
from boardproof.solve.usercode.flip_heuristics import flip_heuristic


def erratic(rows):
    return zlib.crc32(b"".join(map(bytes, map(list, rows)))) % 7 / 2


def digraph(text):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from((edge[0], edge[1], int(edge[2:])) for edge in text.split())
    return graph


def random_case(seed):
    """A small graph with ties and free edges, and an admissible h that is seldom consistent."""
    rng = random.Random(seed)
    graph = nx.gnp_random_graph(rng.randint(2, 9), rng.choice([0.2, 0.4]), seed, directed=True)
    for edge in graph.edges.values():
        edge["weight"] = rng.choice([0, 1, 1, 2, 3, 9])
    goal = len(graph) - 1
    far = nx.single_source_dijkstra_path_length(graph.reverse(), goal)
    h = {v: rng.choice([0, far.get(v, 5), far.get(v, 5) // 2]) for v in graph}
    return graph, goal, h, far.get(0)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("moves", FLIP_MOVES)
@settings(max_examples=60)
@given(
    tokens=any_tokens(sizes=(2, 3, 4)) | solvable_tokens(sizes=(3, 4, 5), most_moves=4),
    heuristic=st.sampled_from(["fifths", "pattern", "ones", erratic]),
    limits=st.tuples(st.integers(0, 6), st.integers(0, 200), st.integers(50, 250)),
    flags=st.tuples(st.booleans(), st.booleans(), st.sampled_from([1.5, 2, 3])),
)
def test_the_tuned_flip_searches_equal_the_plain_ones(
    moves, algorithm, tokens, heuristic, limits, flags
):
    (max_d, max_l, max_nodes), (by_h, closed, weight) = limits, flags
    closed = closed and algorithm == "dfs"
    puzzle, lines = FlipPuzzle(math.isqrt(len(tokens)), max_d, max_l, tokens), []
    bound = flip_heuristic(heuristic, puzzle.size).tuned
    rules = SearchOptions(
        tie_break="h" if by_h else "state",
        dfs_rule="closed" if closed else "revisit",
        max_depth=max_d,
        max_l=max_l,
        max_nodes=max_nodes,
        weight=weight,
        dfs_max_l=by_h,
    )
    problem, used = FlipProblem(puzzle, moves), bound if ALGORITHMS[algorithm].informed else None
    tuned = tuned_search(problem, algorithm, rules, used, lambda nodes, _: lines.extend(nodes))
    plain = search(problem, algorithm, lambda t: bound.estimate(int(t, 2)), rules)

    ignores_g = algorithm in ("dfs", "bfs")
    assert lines == [
        (int(n.state, 2), n.f, 0 if ignores_g else n.g, n.h, n.parent and int(n.parent.state, 2))
        for n in plain.tree.searched
    ]
    assert (tuned.outcome, tuned.path and list(tuned.path)) == (plain.outcome, plain.path)
    assert set(tuned.get_graph().edges) == set(plain.tree.graph().edges)
    assert (tuned.generated, tuned.reopened) == (plain.generated, plain.reopened)


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 5000), marks=pytest.mark.slow)]
)
def test_every_search_keeps_its_promise_on_random_graphs(seeds):
    for seed in seeds:
        graph, goal, h, optimum = random_case(seed)
        result = search_problem(graph, start=0, goal=goal, algorithms="all", heuristics=h)
        runs = {run.algorithm: run for run in result.runs}
        assert result.optimum == optimum
        if optimum is None:
            assert {(run.outcome, run.verdict) for run in result.runs} == {
                ("exhausted", "unsolvable")
            }
            continue
        assert [runs[name].cost for name in ("astar", "ucs", "idastar")] == [optimum] * 3
        assert runs["wastar"].cost <= 2 * optimum
        assert runs["breadth"].moves == runs["ids"].moves == nx.shortest_path_length(graph, 0, goal)
        for run in result.runs:
            assert run.cost == nx.path_weight(graph, list(run.states), "weight")
            assert run.verdict == ("optimal" if run.cost == optimum else "longer")
            assert nx.is_arborescence(run.graph)
            assert nx.path_weight(run.graph, list(run.states), "cost") == run.cost
            assert all(run.graph.nodes[child]["parent"] == up for up, child in run.graph.edges)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("reopen", [True, False])
def test_the_open_list_of_a_step_is_what_the_search_goes_on_to_take(algorithm, reopen):
    for seed in range(120):
        graph, goal, h, _ = random_case(seed)
        rules = SearchOptions(reopen=reopen, tie_break=["state", "h"][seed % 2])
        found = search(GraphProblem(graph, 0, [goal]), algorithm, h.get, rules)
        rows = list(steps(found, rules, 99))
        assert [row.node for row in rows] == found.tree.searched
        for row, following in pairwise(rows):
            new_pass = following.node.parent is None
            assert row.open[:1] == ([] if new_pass else [following.node])
        if found.path is None:
            assert rows[-1].open == []


def test_steps_name_what_was_added_improved_and_reopened():
    problem = GraphProblem(digraph("SA1 SB3 AB1 BG3"), "S", ["G"])
    found = search(problem, "astar", lambda vertex: 4 * (vertex == "A"), SearchOptions())
    rows = [
        ([(kind, node.state) for kind, node in row.changes], row.closed)
        for row in steps(found, SearchOptions(), 9)
    ]
    assert rows == [
        ([("added", "B"), ("added", "A")], ["S"]),
        ([("added", "G")], ["S", "B"]),
        ([("reopened", "B")], ["S", "A"]),
        ([("improved", "G")], ["S", "A", "B"]),
        ([], ["S", "A", "B", "G"]),
    ]


def test_weighted_astar_trades_cost_for_nodes():
    graph, h = digraph("SA1 AG3 SG5"), {"S": 4, "A": 3, "G": 0}
    found = [
        search_problem(graph, start="S", goal="G", algorithms="wastar", heuristics=h, weight=w)
        for w in (1, 2)
    ]
    assert [(one.runs[0].cost, one.runs[0].searched) for one in found] == [(4, 3), (5, 2)]


def test_ida_star_lets_h_set_its_bounds():
    problem = GraphProblem(digraph("SA1 AB1 BG1 SC1"), "S", ["G"])
    found = search(
        problem, "idastar", {"S": 3, "A": 2, "B": 1, "C": 9, "G": 0}.get, SearchOptions()
    )
    assert (found.tree.bounds, len(found.tree.searched)) == ([3], 4)
    assert search(problem, "ids", None, SearchOptions()).tree.bounds == [0, 1, 2, 3]


@pytest.mark.parametrize("algorithm", ["dfs", "greedy", "astar", "breadth", "idastar"])
def test_without_a_tie_key_the_state_generated_first_wins(algorithm):
    class Fork:
        start = "S"

        def is_goal(self, state):
            return state != "S"

        def successors(self, state):
            return [("to", other, 1) for other in "MZA"]

    assert search_problem(Fork(), algorithms=algorithm).runs[0].path == ("S", "M")


def test_a_wide_search_stops_before_its_open_list_fills_the_memory(monkeypatch):
    monkeypatch.setattr("boardproof.graph.algorithms.DEFAULT_MAX_NODES", 1)
    found = search(
        FlipProblem(FlipPuzzle(8, 1, 1, "1" * 64)), "ucs", None, SearchOptions(max_nodes=1500)
    )
    assert (found.outcome, len(found.tree.searched)) == ("budget", 1024)
    assert "open list passed 15,000 entries" in found.stopped_by
