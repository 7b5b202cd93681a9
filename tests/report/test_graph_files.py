import copy
import json
import math

import networkx as nx
import pytest

from boardproof import FlipPuzzle, InputError, solve_flip
from boardproof.report.exports.graph_files import write_graph

READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "gml": nx.read_gml,
    "json": lambda file: nx.node_link_graph(json.loads(file.read_text()), edges="edges"),
}


@pytest.mark.parametrize("suffix", READERS)
def test_a_flip_graph_is_read_back_and_left_as_it_is(tmp_path, suffix):
    (run,) = solve_flip(FlipPuzzle(3, 7, 100, "111001011"), algorithms=["astar"]).runs
    before = copy.deepcopy(run.graph)
    write_graph(run.graph, tmp_path / f"g.{suffix}")
    read = READERS[suffix](tmp_path / f"g.{suffix}")
    assert nx.utils.graphs_equal(run.graph, before)
    assert list(read.edges(data="move")) == list(before.edges(data="move"))
    for key in ("f", "g", "h", "parent"):
        assert dict(read.nodes(data=key)) == dict(before.nodes(data=key))


@pytest.mark.parametrize("suffix", READERS)
def test_any_states_and_moves_are_written(tmp_path, suffix):
    graph = nx.DiGraph()
    graph.add_node((0, 1), f=1, g=0, h=1, parent=None, children=(1, "1", 'Zürich <"\0'))
    for state, move, h in (1, ("up", 2), 0.5), ("1", 7, math.inf), ('Zürich <"\0', None, 2):
        graph.add_node(state, f=h, g=0, h=h, parent=(0, 1), children=())
        graph.add_edge((0, 1), state, move=move, cost=1 if state == 1 else 1.5)
    write_graph(graph, tmp_path / f"g.{suffix}")
    read = READERS[suffix](tmp_path / f"g.{suffix}")
    names = ["1", "1 #2", 'Zürich <"\\x00']
    children = read.nodes["(0, 1)"]["children"]
    assert list(read["(0, 1)"]) == names == (children if suffix == "json" else json.loads(children))
    assert [float(read.nodes[name]["h"]) for name in names] == [0.5, math.inf, 2]
    assert [cost for *_, cost in read.edges(data="cost")] == [1, 1.5, 1.5]
    assert (read["(0, 1)"]["1"]["move"], read.nodes["1"]["parent"]) == ("('up', 2)", "(0, 1)")


@pytest.mark.parametrize(("graph", "name"), [(nx.DiGraph(), "g.dot"), (None, "g.gml")])
def test_a_wrong_suffix_or_graph_is_refused(tmp_path, graph, name):
    with pytest.raises(InputError):
        write_graph(graph, tmp_path / name)
    assert not list(tmp_path.iterdir())
