"""Searches held against their exact models, and against published numbers."""

import csv
import math
import random
import runpy
from dataclasses import replace

import networkx as nx
import pytest

from boardproof import (
    Board,
    ContradictionError,
    FlipPuzzle,
    InputError,
    Interrupted,
    audit_problem,
    search_problem,
)
from boardproof.graph import algorithms
from boardproof.puzzles.progress import silent
from boardproof.solve import board as board_solver
from boardproof.solve.proofs.dijkstra import Dijkstra
from boardproof.solve.proofs.paths import prove_by_dijkstra

# OEIS A089473.
POSITIONS_BY_DISTANCE = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512]
POSITIONS_BY_DISTANCE += [4485, 5638, 9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578]
POSITIONS_BY_DISTANCE += [14560, 6274, 3910, 760, 221, 2]
KORF_79 = (0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15)


@pytest.fixture(scope="module")
def tiles(root):
    return runpy.run_path(root / "inputs" / "tiles.py")


@pytest.fixture(scope="module")
def maze(root):
    return runpy.run_path(root / "inputs" / "maze.py")


def trap():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 3)])
    return graph


def on_trap(algorithm="astar", h=None, **settings):
    table = h and dict.fromkeys("SABG", 0) | h
    ends = {"start": "S", "goal": "G"}
    return search_problem(trap(), algorithms=algorithm, heuristics=table, **ends | settings).runs[0]


def test_romania(cases):
    folder = cases / "problems"
    result = search_problem(
        folder / "romania.csv",
        start="Arad",
        goal="Bucharest",
        algorithms=["astar", "best-first"],
        heuristics=folder / "romania-to-bucharest.csv",
    )
    astar, greedy = result.runs
    assert (result.optimum, astar.cost, greedy.cost) == (418, 418, 450)
    assert astar.path == ("Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest")
    assert list(astar.graph) == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]
    assert greedy.path == ("Arad", "Sibiu", "Fagaras", "Bucharest")


@pytest.mark.parametrize("every", [16, pytest.param(1, marks=pytest.mark.slow)])
def test_arena(cases, maze, every):
    rows = (cases / "problems" / "arena.map").read_text().split()[7:]
    free = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."}
    with (cases / "problems" / "arena.map.scen").open() as file:
        scenarios = list(csv.reader(file, delimiter="\t"))[1:]
    assert len(scenarios) == 160
    for *_, x, y, goal_x, goal_y, length in scenarios[::every]:
        problem = maze["Maze"]()
        problem.free, problem.start = free, (int(y), int(x))
        problem.goal = int(goal_y), int(goal_x)
        (run,) = search_problem(problem, algorithms="astar").runs
        assert (run.verdict, run.reopened) == ("optimal", 0)
        assert run.cost == pytest.approx(float(length), abs=1e-3)


@pytest.mark.slow
def test_the_whole_8_puzzle(tiles):
    audit = audit_problem(tiles["Tiles"], "own")
    assert [row.states for row in audit.by_distance] == POSITIONS_BY_DISTANCE
    assert (audit.states, audit.admissible, audit.consistent) == (181_440, True, True)


def test_counting_the_blank_overestimates(tiles):
    audit = audit_problem(
        tiles["Tiles"]((3, 1, 2, 4, 0, 5, 6, 7, 8)), tiles["misplaced"], max_states=99
    )
    assert (audit.counterexample.h, audit.counterexample.optimum) == (2, 1)


@pytest.mark.slow
def test_ida_star_solves_korfs_instance_79(tiles):
    result = search_problem(
        tiles["Tiles"](KORF_79), algorithms="idastar", max_nodes=10**7, max_states=1000
    )
    assert (result.runs[0].moves, result.runs[0].verdict) == (42, "unchecked")


def test_rounding_causes_no_reopening_and_no_counterexample(maze):
    rng = random.Random(0)
    for _ in range(6):
        marks = "S" + "".join(rng.choices(".#", [9, 1], k=322)) + "G"
        problem = maze["Maze"](" ".join(marks[at : at + 18] for at in range(0, 324, 18)))
        result = search_problem(problem, algorithms=["astar", "ucs"], heuristics=["own", "exact"])
        assert {(run.verdict, run.reopened) for run in result.runs} <= {
            ("optimal", 0),
            ("unsolvable", 0),
        }
        assert not audit_problem(problem, "own").refuted


@pytest.mark.parametrize(("direct", "extra"), [(1.0, 1e-9), (1e-15, 1e-16), (10**18, 1), (1e12, 5)])
def test_a_small_difference_is_not_taken_for_rounding(direct, extra):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "G", direct + extra), ("S", "A", direct), ("A", "G", 0)])
    ends = {"start": "S", "goal": "G"}
    result = search_problem(graph, algorithms=["breadth", "astar"], **ends)
    assert [run.verdict for run in result.runs] == ["longer", "optimal"]
    assert audit_problem(graph, {"S": direct + extra, "A": 0, "G": 0}, **ends).admissible is False


def test_our_dijkstra_and_the_audit_agree_with_networkx():
    for seed in range(200):
        rng = random.Random(seed)
        graph = nx.gnp_random_graph(8, 0.25, seed, directed=True)
        nx.set_edge_attributes(graph, {e: rng.randint(0, 5) for e in graph.edges}, "weight")
        far = nx.multi_source_dijkstra_path_length(graph.reverse(), {6, 7})
        h = {v: max(0, far.get(v, 9) + rng.choice([-2, 0, 0, 0, 0, 0, 0, 1])) for v in graph}
        problem = search_problem(
            graph, start=0, goal=[6, 7], algorithms="ucs"
        ).setup.instance.problem
        assert prove_by_dijkstra(problem, silent, 99).cost == far.get(0)

        audit = audit_problem(graph, h, start=0, goal=[6, 7])
        reached = set(graph)  # An audit covers all of a graph's vertices.
        edges = graph.edges(reached, data="weight")
        assert audit.states == len(reached & far.keys())
        assert audit.overestimates == sum(h[v] > far.get(v, math.inf) for v in reached)
        assert audit.consistent == all(h[a] <= cost + h[b] for a, b, cost in edges)
        assert audit.zero_at_goal == all(h[v] == 0 for v in reached & {6, 7})


def test_why_astar_is_longer():
    assert on_trap(h={"A": 4}).why is None
    closed = on_trap(h={"A": 4}, reopen=False)
    assert (closed.cost, closed.why[:1]) == (6, "B")
    assert "closed with g = 3, and --no-reopen left it closed when the way of cost 2" in closed.why
    for settings in ({}, {"reopen": False, "algorithm": "idastar"}):
        assert "overestimates at A, which lies on an optimal path: h is 9, but the rest" in (
            on_trap(h={"A": 9}, **settings).why
        )
    assert "h is -9 at the goal G" in on_trap(h={"A": 4, "G": -9}).why


def test_weighted_astar_blames_its_weight_while_it_is_within_its_bound():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 1), ("A", "G", 3), ("S", "G", 5)])
    h = {"S": 0, "A": 3, "G": 0}
    (run,) = search_problem(graph, start="S", goal="G", algorithms="wastar", heuristics=h).runs
    assert "up to 2 times the optimum" in run.why


def test_a_cost_under_another_name_must_be_named():
    graph = nx.Graph([(1, 2, {"length": 7, "name": "High Street"})])
    with pytest.raises(InputError, match="cost='length', or cost='-'"):
        search_problem(graph, start="1", goal="2")
    optima = [search_problem(graph, start=1, goal=2, cost=cost).optimum for cost in ("length", "-")]
    assert optima == [7, 1]
    graph.edges[1, 2]["weight"] = 3
    assert search_problem(graph, start=1, goal=2).optimum == 3


def test_a_depth_limit_counts_the_start():
    verdicts = [on_trap("dfs", max_depth=levels).verdict for levels in (0, 2, 3, 4)]
    assert verdicts == ["too-deep", "too-deep", "longer", "optimal"]
    assert on_trap("dfs", max_depth=3, reopen=False).verdict == "missed"


def test_a_proof_past_max_states_is_not_made():
    assert on_trap(max_states=3).verdict == "unchecked"
    assert on_trap(max_states=4).verdict == "optimal"


@pytest.mark.parametrize(
    ("algorithm", "lie", "message"),
    [
        ("astar", lambda found: {"path": ["S", "B"]}, "from the start to a goal"),
        ("greedy", lambda found: {"path": None, "outcome": "exhausted"}, "ran out of states"),
        ("ucs", lambda found: detour(3), "above its guarantee"),
        ("astar", lambda found: detour(3), "above its guarantee"),
        ("greedy", lambda found: detour(1), "not among the successors"),
    ],
)
def test_a_lying_search_is_caught(monkeypatch, algorithm, lie, message):
    def lying(*arguments):
        found = algorithms.search(*arguments)
        return replace(found, **lie(found))

    monkeypatch.setattr("boardproof.solve.run.search", lying)
    with pytest.raises(ContradictionError, match=message):
        on_trap(algorithm)


def detour(cost):
    return {"path": ["S", "B", "G"], "costs": [cost, None]}


def test_astar_may_be_longer_only_for_a_reason(monkeypatch):
    def never_reopening(problem, algorithm, h, rules, *more):
        return algorithms.search(problem, algorithm, h, replace(rules, reopen=False), *more)

    monkeypatch.setattr("boardproof.solve.run.search", never_reopening)
    with pytest.raises(ContradictionError, match="on which h never overestimates"):
        on_trap(h={"A": 4})


def test_breadth_first_must_take_the_fewest_moves(monkeypatch):
    diving = replace(algorithms.ALGORITHMS["breadth"], loop=algorithms.depth_first)
    monkeypatch.setitem(algorithms.ALGORITHMS, "breadth", diving)
    with pytest.raises(ContradictionError, match="not the fewest"):
        search_problem(nx.complete_graph(3), start=0, goal=2, algorithms="breadth")


def test_a_lying_exact_model_is_caught(monkeypatch):
    monkeypatch.setattr(Dijkstra, "way_back", lambda *_: ["G", "B", "S"])
    with pytest.raises(ContradictionError, match="found a path of cost 5, but Dijkstra gives"):
        on_trap()
    board = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    inflated = replace(board_solver.solve_board(board), value=20)
    monkeypatch.setattr("boardproof.solve.instances.board.solve_board", lambda *_, **__: inflated)
    with pytest.raises(ContradictionError, match="another value"):
        search_problem(board)


def test_a_board_that_cpsat_does_not_prove_in_time_is_unchecked(monkeypatch):
    monkeypatch.setattr("boardproof.solve.instances.board.CPSAT_SECONDS", 0)
    result = search_problem(Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]), algorithms="astar")
    assert (result.proof, result.runs[0].value, result.runs[0].verdict) == (None, 19, "unchecked")


def test_graphs_of_every_kind():
    grid = nx.grid_2d_graph(4, 4)

    def manhattan(cell, target):
        return abs(cell[0] - target[0]) + abs(cell[1] - target[1])

    for goal, optimum in [((3, 3), 6), ([(3, 3), (0, 2)], 2), ((0, 0), 0)]:
        result = search_problem(grid, start=(0, 0), goal=goal, heuristics=manhattan)
        assert result.optimum == result.runs[-1].cost == optimum
    parallel = nx.MultiGraph([(1, "b", {"weight": 2}), (1, "b", {"weight": 7})])
    assert [run.cost for run in search_problem(parallel, start=1, goal="b").runs] == [2] * 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"start": "s"}, "start: expected a vertex of the graph, found 's'"),
        ({"goal": "G,X"}, "goal: expected a vertex of the graph, found 'X'"),
        ({"goal": None}, "needs both"),
        ({"goal": []}, "goal: expected a vertex"),
        ({"heuristics": {"S": 1}}, "no value for A"),
        ({"heuristics": dict.fromkeys("SABGX", 0)}, "found 'X'"),
        ({"heuristics": dict.fromkeys("SABG", "far")}, "expected a number for S"),
        ({"heuristics": "height"}, "the graph has none"),
        ({"heuristics": 3}, "heuristic: expected"),
        ({"algorithms": []}, "at least one"),
        ({"algorithms": 3}, "algorithm: expected"),
        ({"max_states": "many"}, "max-states"),
        ({"weight": "2"}, "weight"),
        ({"progress": 3}, "progress"),
        ({"index": 1}, "index= does not apply"),
    ],
)
def test_bad_arguments(settings, message):
    with pytest.raises(InputError, match=message):
        search_problem(trap(), **{"start": "S", "goal": "G"} | settings)


@pytest.mark.parametrize("weight", [-1, math.nan, math.inf, "3", None])
def test_a_bad_weight_is_refused_even_off_the_path(weight):
    graph = trap()
    graph.add_edge("G", "X", weight=weight)
    with pytest.raises(InputError, match="the edge from G to X: expected a finite cost"):
        search_problem(graph, start="S", goal="G")


def test_ctrl_c_keeps_the_finished_runs():
    def progress(task, done, total):
        if task == "A*":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        search_problem(FlipPuzzle(2, 5, 99, "1111"), progress=progress)
    assert [run.algorithm for run in stop.value.partial.runs] == ["dfs", "bfs"]


def test_rounding_costs_ida_star_no_extra_pass():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 0.1), ("A", "G", 0.2)])
    h = {"S": 0.3, "A": 0.2, "G": 0}
    (run,) = search_problem(graph, start="S", goal="G", algorithms="idastar", heuristics=h).runs
    assert (run.searched, run.reopened) == (3, 0)


def test_a_speck_of_rounding_at_the_goal_is_no_counterexample():
    h = {0: 1, 1: 0.1 + 0.2 - 0.3}
    assert not audit_problem(nx.path_graph(2), h, start=0, goal=1).refuted


def test_no_limit_is_worth_raising_where_there_is_no_solution():
    puzzle = FlipPuzzle(4, 9, 5, "1110100111000111")
    result = search_problem(puzzle, algorithms=["dfs", "astar"], max_nodes=20)
    assert [run.outcome for run in result.runs] == ["budget", "limit"]
    assert result.warnings == ("DFS was cut short. It had no solution to find.",)
    with pytest.warns(UserWarning, match="cut short"):
        assert "Raise" not in str(result)


def test_a_flip_optimum_below_max_d_is_too_deep_even_when_dfs_is_cut_short():
    (run,) = search_problem(FlipPuzzle(3, 5, 9, "111001011"), algorithms="dfs", max_nodes=3).runs
    assert (run.outcome, run.verdict) == ("budget", "too-deep")


@pytest.mark.parametrize("weight", [1.5, 1.49])
def test_weighted_astar_beyond_its_bound_is_caught(monkeypatch, weight):
    def lying(*arguments):
        found = algorithms.search(*arguments)
        return replace(found, path=["S", "G"], costs=[6])

    monkeypatch.setattr("boardproof.solve.run.search", lying)
    roads = {"S": {"A": 1, "G": 6}, "A": {"G": 3}, "G": {}}
    settings = {"start": "S", "goal": "G", "algorithms": "wastar", "weight": weight}
    monkeypatch.setattr("boardproof.solve.run.why_longer", lambda *arguments: None)
    if weight * 4 >= 6:
        assert search_problem(roads, heuristics="exact", **settings).runs[0].verdict == "longer"
    else:
        with pytest.raises(ContradictionError, match=r"weighted A\* found 6, above its guarantee"):
            search_problem(roads, heuristics="exact", **settings)
