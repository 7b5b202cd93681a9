"""Searches on grids against networkx, the tuned loop against the plain one, and the guards."""

import math
import random
from itertools import product

import networkx as nx
import pytest

from boardproof import ContradictionError, audit_problem, search_problem
from boardproof.models.grid import ToGoal

DISTANCES = ["manhattan", "octile", "euclidean", "chebyshev"]
OPEN_FIELD = [[1] * 4] * 4
CORNERS = {"wall": 0, "start": (0, 0), "goal": (3, 3)}


def random_trip(seed):
    rng = random.Random(seed)
    width, height = rng.randint(2, 9), rng.randint(2, 9)
    costs = rng.choice([[0, 1, 1, 1], [0, 1, 2, 9], [0, 0.5, 0.1, 0.3, 7.25]])
    rows = [rng.choices(costs, k=width) for _ in range(height)]
    start, *goals = rng.sample([*product(range(width), range(height))], rng.randint(2, 3))
    for x, y in start, *goals:
        rows[y][x] = costs[1]
    moves = rng.choice(["4", "8", "8-cut"])
    diagonal = None if moves == "4" else rng.choice([None, None, 0.5, 1, 1.4, 2, 3])
    return rows, {"wall": 0, "start": start, "goal": goals, "moves": moves, "diagonal": diagonal}


def cheapest(rows, start, goal, moves, diagonal, **_):
    free = {(x, y) for y, row in enumerate(rows) for x, cost in enumerate(row) if cost}
    graph = nx.empty_graph(free, nx.DiGraph)
    for (x, y), (a, b) in product(free, free):
        sides_are_free = moves == "8-cut" or (moves == "8" and {(x, b), (a, y)} <= free)
        if abs(x - a) + abs(y - b) == 1:
            graph.add_edge((x, y), (a, b), weight=rows[b][a])
        elif abs(x - a) == abs(y - b) == 1 and sides_are_free:
            graph.add_edge((x, y), (a, b), weight=rows[b][a] * (diagonal or math.sqrt(2)))
    costs = nx.single_source_dijkstra_path_length(graph, start)
    return min((costs[cell] for cell in goal if cell in costs), default=None)


def test_the_proof_and_the_searches_agree_with_networkx():
    for seed in range(150):
        rows, trip = random_trip(seed)
        result = search_problem(rows, algorithms=["ucs", "astar", "dfs", "breadth"], **trip)
        expected = pytest.approx(cheapest(rows, **trip))
        assert [result.optimum, *(run.cost for run in result.runs[:2])] == [expected] * 3, seed
        assert {run.cost is None for run in result.runs} == {result.optimum is None}, seed


def test_the_tuned_loop_takes_the_nodes_of_the_plain_one(monkeypatch):
    def runs(seed):
        rng, (rows, trip) = random.Random(seed), random_trip(seed)
        rules = {
            "heuristics": rng.choice(DISTANCES),
            "tie_break": rng.choice(["state", "h"]),
            "reopen": rng.random() < 0.7,
            "max_nodes": rng.choice([3, 10, 999, 999]),
        }
        found = search_problem(rows, algorithms=["astar", "wastar", "ucs"], **trip, **rules)
        return [
            (run.outcome, run.path, run.searched, run.generated, run.reopened) for run in found.runs
        ]

    with monkeypatch.context() as patch:
        patch.setattr("boardproof.graph.grid.astar.TUNED", ())
        patch.delattr("boardproof.graph.grid.astar.search")
        plain = [*map(runs, range(200))]
    assert [*map(runs, range(200))] == plain
    assert any(reopened for own in plain for *_, reopened in own)


@pytest.mark.parametrize(
    ("diagonal", "admissible"),
    [
        (0.5, "octile"),
        (1, "chebyshev octile"),
        (1.4, "octile chebyshev"),
        (None, "octile euclidean chebyshev"),
        (2, "manhattan octile euclidean chebyshev"),
    ],
)
def test_the_default_is_the_first_of_those_that_an_audit_passes(diagonal, admissible):
    trip = CORNERS | {"moves": "8", "diagonal": diagonal}
    audits = {name: audit_problem(OPEN_FIELD, name, **trip) for name in DISTANCES}
    assert {name for name, one in audits.items() if not one.refuted} == set(admissible.split())
    (run,) = search_problem(OPEN_FIELD, algorithms="astar", **trip).runs
    assert run.heuristic == admissible.split()[0]


@pytest.mark.parametrize(
    ("method", "lie"),
    [("cost", lambda *_: 5), ("cost", lambda *_: math.inf), ("way", lambda _, cell: [cell])],
)
def test_a_lying_model_is_caught(monkeypatch, method, lie):
    monkeypatch.setattr(ToGoal, method, lie)
    with pytest.raises(ContradictionError):
        search_problem(OPEN_FIELD, algorithms="astar", **CORNERS)


def test_the_terminal_draws_a_small_grid_and_sums_up_a_long_path():
    small = str(search_problem(OPEN_FIELD, algorithms="astar", moves="8", **CORNERS))
    assert "cost 4.24264," in small and "  S . . .\n  . * . .\n  . . * .\n  . . . G" in small
    long = str(search_problem([[0] * 3000], algorithms="astar", wall=1, start="0,0", goal="2999,0"))
    assert "Moves: right x 2,999" in long and len(long) < 600
