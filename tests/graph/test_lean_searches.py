"""Searches that keep no tree: their counts, their memory, and the tree for whoever asks later."""

import random
import weakref
from dataclasses import dataclass
from itertools import pairwise

import networkx as nx
import pytest

from boardproof import InputError, compare_problems, search_problem
from boardproof.solve.instances import network


class Roads:
    """A graph as a user's own problem."""

    start = 0

    def __init__(self, seed):
        rng = random.Random(seed)
        self.graph = nx.gnp_random_graph(8, 0.3, seed, directed=True)
        self.costs = {edge: rng.choice([0, 1, 2, 5]) for edge in self.graph.edges}

    def is_goal(self, state):
        return state == 7

    def successors(self, state):
        return [(near, near, self.costs[state, near]) for near in self.graph[state]]


def figures(result):
    return [(r.outcome, r.path, r.cost, r.searched, r.generated, r.reopened) for r in result.runs]


@pytest.mark.parametrize("goal_test", ["taken", "generated"])
def test_watching_changes_no_count(goal_test):
    for seed in range(40):
        settings = {"algorithms": "all", "heuristics": "zero", "goal_test": goal_test}
        unwatched = search_problem(Roads(seed), **settings)
        watched = search_problem(Roads(seed), steps=True, **settings)
        assert figures(unwatched) == figures(watched)
        for late, run in zip(unwatched.runs, watched.runs, strict=True):
            assert nx.utils.graphs_equal(late.graph, run.graph)
            assert run.outcome in ("solved", "exhausted") and len(run.steps) == run.searched


def test_generated_counts_the_start_and_every_successor():
    line = {"start": 0, "goal": 2, "algorithms": ["ucs", "ids"]}
    runs = search_problem(nx.path_graph(3), **line).to_json()["runs"]
    assert [run["generated"] for run in runs] == [1 + 1 + 2, 2 + 4 + 4]
    compared = compare_problems(nx.path_graph(3), **line)
    assert [row.mean_generated for row in compared.summary + compared.by_optimum] == [4, 10] * 2


@pytest.mark.parametrize("algorithm", ["ids", "idastar"])
def test_without_a_closed_list_the_steps_still_tell_what_comes_next(algorithm):
    for seed in range(40):
        settings = {"algorithms": algorithm, "heuristics": "zero", "max_states": 0}
        (run,) = search_problem(Roads(seed), steps=True, **settings).runs
        proved = search_problem(Roads(seed), algorithms=["breadth", "ucs"]).runs
        assert run.reopened is None and run.outcome == proved[0].outcome
        assert run.moves == proved[0].moves if algorithm == "ids" else run.cost == proved[1].cost
        for (step, following), node in zip(pairwise(run.steps), run.found.tree.searched):  # noqa: B905
            assert following["state"] == (step["open"][0]["state"] if step["open"] else "0")
            assert step["closed"] == [*map(str, node.solution().states)]


@pytest.mark.parametrize("algorithm", ["ids", "idastar"])
def test_deepening_keeps_only_its_path(algorithm):
    @dataclass(frozen=True)
    class Number:
        value: int

    alive, most = weakref.WeakSet(), []

    class Endless:
        start = Number(1)

        def is_goal(self, state):
            most.append(len(alive))
            return False

        def successors(self, state):
            children = [Number(2 * state.value), Number(2 * state.value + 1)]
            alive.update(children)
            return [("on", child, 1) for child in children]

    search_problem(Endless(), algorithms=algorithm, heuristics="zero", max_nodes=3000, max_states=0)
    assert len(most) >= 3000 and max(most) < 50


def test_deepening_ends_where_every_state_is_known_to_be_no_goal():
    problem = Roads(0)
    problem.graph = nx.complete_graph(range(8, 28))
    problem.start, problem.costs = 8, dict.fromkeys(problem.graph.to_directed().edges, 1)
    (run,) = search_problem(problem, algorithms="ids", max_nodes=500).runs
    assert (run.outcome, run.verdict) == ("exhausted", "unsolvable")


def test_a_graph_is_refused_once_the_problem_has_changed():
    problem = Roads(1)
    late, kept = (search_problem(problem, keep_graphs=keep).runs[0] for keep in (None, True))
    problem.graph.clear_edges()
    assert len(kept.graph) > 1
    with pytest.raises(InputError, match="keep_graphs=True"):
        assert late.graph


def test_an_early_goal_is_reached_by_the_move_that_generated_it():
    problem = Roads(0)
    problem.successors = lambda state: [("taxi", 7, 9), ("bus", 7, 1)]
    for goal_test, move in ("generated", "taxi"), ("taken", "bus"):
        (run,) = search_problem(problem, algorithms="ucs", goal_test=goal_test).runs
        assert run.solution == (move,)


@pytest.mark.parametrize("costs", [(0, 1, 2, 9), (0.0, 0.1, 0.7), (2**60, 2**60 + 1)])
def test_scipy_proves_a_graph_only_as_networkx_would(monkeypatch, costs):
    monkeypatch.setattr(network, "_STATES_TO_CALL_SCIPY", 0)
    monkeypatch.setattr(network, "_STATES_TO_LOAD_SCIPY", 0)
    for seed in range(60):
        rng, graph = random.Random(seed), nx.gnp_random_graph(9, 0.25, seed, directed=seed % 2)
        graph.add_edge(3, 3)
        for edge in graph.edges.values():
            edge["weight"] = rng.choice(costs)
        far, goals = nx.single_source_dijkstra_path_length(graph, 0), rng.sample(range(9), 2)
        least = min((far[goal] for goal in goals if goal in far), default=None)
        optimum = search_problem(graph, start=0, goal=goals, algorithms="ucs").optimum
        assert optimum == (pytest.approx(least) if isinstance(least, float) else least)
