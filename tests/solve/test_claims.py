"""What a proof may claim about costs: exact ones stay exact, and unseen ones are assumed."""

import json
import pickle
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import pytest

from boardproof import InputError, audit_problem, search_problem, write_graph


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


def test_a_proof_that_stops_at_the_goal_says_what_it_assumes(cli, root):
    assert "negative cost" in search_problem(Roads(4, 7, -6), algorithms="ucs").assumes
    with pytest.raises(InputError, match="0 or more, found -6"):
        search_problem(Roads(9, 7, -6), algorithms="ucs")
    assert search_problem(Roads(4, 7, 1).roads, start="home", goal="work").assumes is None
    flags = "search", f"{root}/inputs/maze.py:Maze", "--algorithm", "ucs"
    assert "negative cost" in cli(*flags).stdout and cli(*flags, "--json").data["assumes"]
