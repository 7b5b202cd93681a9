import random

import networkx as nx

from boardproof.graph.problems.network import GraphProblem
from boardproof.report.maps.map import graph_map


def test_small_maps_fit_a_phone_without_scrolling():
    """The page shrinks a map to four fifths, and then lets it scroll."""
    too_wide = 0
    for seed in range(30):
        rng, size = random.Random(seed), 6 + seed % 8
        graph = nx.gnm_random_graph(size, size * 3 // 2, seed=seed, directed=seed % 3 == 0)
        nx.set_edge_attributes(graph, {edge: rng.randint(1, 99) for edge in graph.edges}, "weight")
        halves = [complex(22 + seed % 3 * 6, 14)] * size
        too_wide += graph_map(GraphProblem(graph, 0, [size - 1]), halves, 330).size.real > 330 / 0.8
    assert not too_wide
