"""A Python dict is a graph, and keeps its costs."""

import json
from fractions import Fraction

import networkx as nx
import pytest

from boardproof import InputError, Network, audit_problem, search_problem, solve_exact

DICTS = {"S": {"A": 2, "G": 10}, "A": {"G": 3}, "G": {}}
PAIRS = {"S": [("A", 2), ("G", 10)], "A": [["G", 3]]}


@pytest.mark.parametrize(
    ("graph", "start", "goal", "optimum"),
    [
        (DICTS, "S", "G", 5),
        (PAIRS, "S", "G", 5),
        ({"S": {"A": {"weight": 2}}, "A": {"G": {"weight": 3}}}, "S", "G", 5),
        ({"S": ["A"], "A": {"G"}}, "S", "G", 2),
        ({"S": [("G", 4), ("G", 7)]}, "S", "G", 4),
        ({0: [(1, 7)], 1: [(2, 1)]}, 0, 2, 8),
        ({(0, 0): [(0, 1)], (0, 1): [(1, 1)]}, (0, 0), (1, 1), 2),
        ({(0, 0): [((0, 1), 4)], (0, 1): []}, (0, 0), (0, 1), 4),
        (DICTS, "G", "S", None),
    ],
)
def test_each_form(graph, start, goal, optimum):
    assert search_problem(graph, start=start, goal=goal, algorithms=["ucs"]).optimum == optimum


def test_an_exact_heuristic_is_admissible():
    audit = audit_problem(DICTS, {"S": 5, "A": 3, "G": 0}, start="S", goal="G")
    assert audit.admissible and audit.consistent


@pytest.mark.parametrize(
    ("near", "cause"),
    [
        ("AG", "found 'AG'"),
        (5, "found 5"),
        ([(2, "G")], r"found \(2, 'G'\)"),
        ([("G", 1, 2)], r"found \('G', 1, 2\)"),
        ({"G": "far"}, "found .*far"),
        ([("A", 1), "G"], "S to G: expected a cost"),
        ({"G": -1}, "cost of 0 or more"),
    ],
)
def test_refusals(near, cause):
    with pytest.raises(InputError, match=cause):
        search_problem({"S": near}, start="S", goal="G")


def test_from_a_file(cli, tmp_path):
    (tmp_path / "roads.py").write_text(f"ROADS = {PAIRS}")
    (tmp_path / "roads.json").write_text(json.dumps(DICTS))
    for name in ("roads.py:ROADS", "roads.json"):
        assert cli("search", name, "--start", "S", "--goal", "G", "--json").data["optimum"] == 5


def test_lights_on_a_dict():
    path = {"a": ["b"], "b": ["a", "c"], "c": ["b"]}
    assert solve_exact(Network.from_graph(path)).presses == ("b",)


def test_a_cost_without_its_brackets_is_no_vertex():
    with pytest.raises(InputError, match="a lone pair needs brackets"):
        search_problem({"S": ("A", 5), "A": ("G", 7)}, start="S", goal="G")
    assert search_problem({"S": ["A", 5], 5: ["G"]}, start="S", goal="G").optimum == 2


def test_the_cost_of_a_graph_in_python_may_have_any_name():
    roads = {"S": {"G": {"km": Fraction(7, 2), "minutes": 9}}}
    graph, ends = nx.DiGraph(roads), {"start": "S", "goal": "G"}
    for problem in (roads, graph):
        assert search_problem(problem, cost="km", **ends).optimum == Fraction(7, 2)
        assert search_problem(problem, cost="-", **ends).optimum == 1
        with pytest.raises(InputError, match="found 'toll'"):
            search_problem(problem, cost="toll", **ends)
    assert "weight" not in graph["S"]["G"]
    assert search_problem({"S": {"G": {"cost": 4}}}, **ends).optimum == 4
    for unclear in (roads, {"S": {"G": {"toll": 4}}}):
        with pytest.raises(InputError, match="say which"):
            search_problem(unclear, **ends)
    graph.add_edge("G", "S")
    with pytest.raises(InputError, match="the km of the edge from G to S"):
        search_problem(graph, cost="km", **ends)
