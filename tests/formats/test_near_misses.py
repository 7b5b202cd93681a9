"""Files that are one small step from another reading: each is read rightly, or says why not."""

from fractions import Fraction

import networkx as nx
import pytest

from boardproof import InputError, audit_problem, search_problem

SEARCH = "search", "-", "--start", "S", "--goal", "G", "--algorithm", "ucs"
BOARD = "board", "-", "--capacity", "9"


def warnings(data):
    return " ".join(data.get("warnings", ()))


@pytest.mark.parametrize(
    ("text", "optimum", "warning"),
    [
        ("S: New York\nNew York: G", 2, ""),
        ("S: A, New York\nG: New York", 2, ""),
        ('S: "New York" A\nG: "New York"', 2, ""),
        ("S: A B\nA: G\nB:\nNew York: A", 2, ""),
        ("S: A B\nB: G", 2, ""),
        ("S: San Jose\nG: San Diego\nNew York:", None, "one neighbour"),
        ("S: A, B\nA: C G", 2, "a neighbour for each word"),
        ("source,target,weight\n#ai,S,1\n#ai,G,1\nS,G,20", 20, "comment; put a name"),
        ('source,target,weight\n"#ai",S,1\n"#ai",G,1\nS,G,20', 2, ""),
        ("#ai S\nS G", 1, "line 1, '#ai S'"),
        ("#S,G,1\nS,G,20", 20, ""),
        ("#from,to,cost\nS,G,20", 20, ""),
        ('#Exercise 3\n#a "note\nS G', 1, ""),
    ],
)
def test_graphs(cli, text, optimum, warning):
    data = cli(*SEARCH, "--json", stdin=text).data
    assert data["optimum"] == optimum
    assert warning in warnings(data) if warning else not warnings(data)


def test_a_column_that_the_user_leaves_out_is_no_cost(cli):
    data = cli(*SEARCH, "--columns", "from,to", "--json", stdin="S,G,7").data
    assert data["optimum"] == 1 and "column 3 ('7'" in warnings(data)
    flags = "--columns", "from,to", "--cost", "3", "--json"
    assert cli(*SEARCH, *flags, stdin="S,G,7").data["optimum"] == 7


@pytest.mark.parametrize(
    ("text", "value", "warning"),
    [
        ("item,value,weight\n#1,50,4\nspare,1,1", 1, "line 2, '#1,50,4'"),
        ('item,value,weight\n"#1",50,4', 50, "column is not used: item"),
        ("item,value,weight\nItem #1,50,4", 50, "column is not used: item"),
        ("value,weight\n#50,4\n1,1 #cheap,2", 1, ""),
        ("#,value,weight\n1,5,4", 5, ""),
    ],
)
def test_boards(cli, text, value, warning):
    data = cli(*BOARD, "--json", stdin=text).data
    assert data["value"] == value
    assert warning in warnings(data) if warning else not warnings(data)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1,0,1\n,,\n1,0,1", "an empty row ends a board"),
        ("1,0,1\n\n1,0,1", ""),
        ("1,0\n0,1\n,\n1,1\n0,0", ""),
        ("name,n,max_d,max_l,tokens\n#1,1,1,1,1\nb,1,1,1,0", "taken for a comment"),
    ],
)
def test_lights(cli, text, warning):
    data = cli("exact", "-", "--json", stdin=text).data
    assert warning in warnings(data) if warning else not warnings(data)


@pytest.mark.parametrize(
    ("command", "text", "said"),
    [
        (SEARCH, "S: New York Boston\nNew York: G", "commas between the neighbours"),
        ((*SEARCH, "--columns", "from,to,cost"), "S,G", "a cell under cost"),
        (SEARCH, "S,A,1 km\nA,G,2 km", "without a unit"),
        (SEARCH, "S A $1\nA G $2", "without a unit"),
        (BOARD, "3\n5 6 7\n4 5 6", "write values: and weights:"),
        (BOARD, "item,value,weight\n#1,5,4", "a name with a # in quotes"),
        (BOARD[:2], "4\n1 10 5\n2 4 5\n3 10 4\n4 5 6\n10", "--columns -,value,weight"),
        (BOARD[:2], "5 10\n10 5\n4 5\n10 4\n5 6\n6 4", "weight,value; if it is a graph"),
        ((*BOARD, "--columns", "value,weight"), "10\n5 4\n6 5\n7 6", "write capacity: before"),
    ],
)
def test_a_refusal_names_the_way_out(cli, command, text, said):
    assert said in " ".join(cli(*command, stdin=text, code=2).stderr.split())


def test_a_cost_without_its_brackets_is_no_vertex():
    with pytest.raises(InputError, match="a lone pair needs brackets"):
        search_problem({"S": ("A", 5), "A": ("G", 7)}, start="S", goal="G")
    assert search_problem({"S": ["A", 5], 5: ["G"]}, start="S", goal="G").optimum == 2


def test_the_cost_of_a_graph_in_python_may_have_any_name():
    roads = {"S": {"G": {"km": Fraction(7, 2), "minutes": 9}}}
    graph, ends = nx.DiGraph(roads), {"start": "S", "goal": "G"}
    for problem in (roads, graph):
        assert search_problem(problem, cost="km", **ends).optimum == Fraction(7, 2)
        assert audit_problem(problem, {"S": 9, "G": 0}, cost="minutes", **ends).admissible
        with pytest.raises(InputError, match="expected km or minutes, found 'toll'"):
            search_problem(problem, cost="toll", **ends)
    assert "weight" not in graph["S"]["G"]
    assert search_problem({"S": {"G": {"cost": 4}}}, **ends).optimum == 4
    with pytest.raises(InputError, match="say which with --cost"):
        search_problem(roads, **ends)
    graph.add_edge("G", "S")
    with pytest.raises(InputError, match="from G to S: expected its km"):
        search_problem(graph, cost="km", **ends)
