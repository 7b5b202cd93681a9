"""What a proof may claim about costs: exact ones stay exact, and unseen ones are assumed."""

import json
import pickle
from contextlib import nullcontext
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import pytest

from boardproof import (
    FlipPuzzle,
    InputError,
    audit_problem,
    compare_problems,
    search_problem,
    write_graph,
)


class Roads:
    start = "home"

    def __init__(self, direct, first, second):
        self.roads = {"home": {"work": direct, "shop": first}, "shop": {"work": second}, "work": {}}

    def is_goal(self, place):
        return place == "work"

    def successors(self, place):
        return [(to, to, cost) for to, cost in self.roads[place].items()]


NEAR_TIES = [
    (Fraction(2**70 + 3), Fraction(2**70), Fraction(2)),
    (Decimal(10**18 + 1), Decimal(10**18 - 5), 5),
    (Fraction(2, 3) + Fraction(1, 10**20), Fraction(1, 3), Fraction(1, 3)),
    (Decimal("0.30000000000000000001"), Decimal("0.1"), Decimal("0.2")),
    (Fraction(2**60) + Fraction(1, 2), 2**60, Fraction(1, 4)),
]


@pytest.mark.parametrize("costs", NEAR_TIES)
@pytest.mark.parametrize("as_graph", [False, True])
def test_fractions_and_decimals_are_exact(costs, as_graph, tmp_path):
    problem = Roads(*costs).roads if as_graph else Roads(*costs)
    ends = {"start": "home", "goal": "work"} if as_graph else {}
    result = search_problem(problem, algorithms=["breadth", "ucs", "idastar"], **ends)
    assert [run.verdict for run in result.runs] == ["longer", "optimal", "optimal"]
    assert json.loads(json.dumps(result.optimum)) == pytest.approx(float(costs[0]))
    assert pickle.loads(pickle.dumps(result.optimum)) == result.optimum
    nx.write_graphml(result.runs[1].graph.subgraph(["shop", "work"]), tmp_path / "theirs.graphml")
    write_graph(result.runs[1].graph, tmp_path / "ours.gml")
    assert audit_problem(problem, {"home": costs[0], "shop": 0, "work": 0}, **ends).refuted


class Corridor:
    """The goal is one move from the start, and a corridor leads the other way."""

    start = 0

    def __init__(self, length, negative_at=None):
        self.length, self.negative_at = length, negative_at

    def is_goal(self, place):
        return place == -1

    def successors(self, place):
        if place == 0:
            yield "left", -1, 1
        if 0 <= place < self.length:
            yield "right", place + 1, -(10**6) if place == self.negative_at else 2


@pytest.mark.parametrize("place", [1, 2, 9_990])
def test_a_negative_cost_beyond_the_goal_is_refused(place):
    with pytest.raises(InputError, match="0 or more"):
        search_problem(Corridor(10**9, negative_at=place), algorithms="ucs")


def test_a_goal_without_moves_does_not_end_the_look_for_a_negative_cost():
    for last, optimum in (1, 4), (-6, None):
        roads = Roads(4, 7, last)
        del roads.roads["work"]
        with nullcontext() if optimum else pytest.raises(InputError, match="found -6"):
            assert search_problem(roads, algorithms="ucs").optimum == optimum


def test_a_proof_assumes_something_only_of_states_that_it_has_not_seen():
    assert search_problem(Corridor(100), algorithms="ucs").assumes is None
    endless = search_problem(Corridor(10**9), algorithms="ucs")
    assert "negative cost" in endless.assumes and endless.assumes in str(endless)
    assert search_problem(Roads(4, 7, 1).roads, start="home", goal="work").assumes is None


def test_the_look_beyond_the_goal_stops_where_states_explode():
    class Squares:
        start, is_goal = 2, (16).__eq__

        def successors(self, number):
            return [("square", number * number, 1)]

    result = search_problem(Squares(), algorithms="ucs")
    assert result.optimum == 2 and "negative cost" in result.assumes


def stating(optimum):
    roads = Roads(10, 1, 1)
    roads.optimum = lambda: optimum
    return roads


@pytest.mark.parametrize("stated", [10, 1, None])
def test_a_wrong_optimum_is_refuted_even_if_no_search_does_better(stated):
    with pytest.raises(InputError, match=r"optimum\(\) gives .* finds 2"):
        search_problem(stating(stated), algorithms="breadth")


def test_a_right_optimum_is_proved():
    result = search_problem(stating(2), algorithms="ucs")
    assert (result.proof, result.runs[0].verdict) == ("dijkstra", "optimal")


def test_an_optimum_that_is_too_large_to_check_is_never_called_proved(monkeypatch):
    monkeypatch.setattr("boardproof.solve.instances.user.STATES_TO_CHECK_AN_OPTIMUM", 2)
    result = search_problem(stating(10), algorithms="breadth")
    assert (result.proof, result.runs[0].verdict) == ("own", "as-stated")
    comparison = compare_problems(stating(10), algorithms="breadth")
    assert (comparison.summary[0].optimal, comparison.summary[0].unproved) == (0, 1)
    for text in str(result), str(comparison):
        assert "proved" not in text
    with pytest.raises(InputError, match=r"optimum\(\) is right"):
        search_problem(stating(10), algorithms="ucs")


@pytest.mark.parametrize("limit", [{"max_states": 1}, {"max_nodes": 1}])
@pytest.mark.parametrize("call", [search_problem, compare_problems])
def test_an_undecided_result_is_not_true(call, limit):
    assert call(Roads(4, 7, 1))
    assert not call(Roads(4, 7, 1), **limit)


@pytest.mark.parametrize("call", [search_problem, compare_problems])
def test_bfs_is_refused_outside_flip_and_no_default_search_lacks_its_heuristic(call):
    def algorithms(problem, **given):
        return list(dict.fromkeys(run.algorithm for run in call(problem, **given).runs))

    with pytest.raises(InputError, match="breadth or best-first"):
        call(Roads(4, 7, 1), algorithms=["ucs", "bfs"], heuristics="exact")
    assert algorithms(Roads(4, 7, 1)) == ["dfs", "breadth", "ucs"]
    assert algorithms(Roads(4, 7, 1), heuristics="exact") == ["dfs", "bfs", "astar"]
    assert algorithms(FlipPuzzle(1, 2, 9, "1"), algorithms="bfs") == ["bfs"]


def test_a_scenario_for_another_map_is_refused(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 2\nmap\n..\n..\n")

    def scenario(length, **flags):
        (tmp_path / "a.scen").write_text(f"version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t{length}\n")
        return search_problem(tmp_path / "a.scen", algorithms="astar", **flags)

    assert scenario("1.41421").warnings == ()
    with pytest.raises(InputError, match=r"published length is 3\.41421"):
        scenario("3.41421")
    assert "8 moves" in scenario("1.41421", moves="4").warnings[0]


def test_a_layout_counts_from_the_bottom_and_several_dots_need_a_goal(tmp_path):
    layout = tmp_path / "dots.lay"
    layout.write_text("%%%%%\n%.  %\n%%% %\n%.P %\n%%%%%\n")
    with pytest.raises(InputError, match="goal='nearest'"):
        search_problem(layout)
    assert search_problem(layout, goal="nearest").optimum == 1
    far = search_problem(layout, goal="1,3", algorithms="astar")
    assert far.optimum == 5 and "# G * * #\n  # # # * #\n  # . S * #" in str(far)
