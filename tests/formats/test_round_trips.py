"""Any graph, with any names, as networkx, pandas or csv write it, is read back equal."""

import csv
import random
import re
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from boardproof import InputError
from boardproof.formats.files import read_graph

WORDS = "source target from to src dst u v start end goal weight cost id label name node edges"
FAMILIES = [
    [str(number) for number in range(12)],
    list("abcdsuvwxySG"),
    [f"{letter}{digit}" for letter in "ABRv" for digit in "123"],
    [f"{stem}{digit}" for stem in ("Node", "city_") for digit in "123456"],
    [*WORDS.split(), "head", "tail", "parent", "child", "index", "Total", "graph", "h"],
    ["1.5", "-1", "1e3", "007", "nan", "inf", "NA", "None", "True", "1-2", "2020-01-05", "12:30"],
    ["Zürich", "東京", "O\u2019Hare", "Saint-Denis", "C#", "a.b", "x:1", "a/b", "=1+1", "50%", "é"],
    [
        "a->b",
        "a--b",
        "it's",
        "f(x)",
        "[a]",
        "(b)",
        "a|b",
        "a;b",
        "x=1",
        "<a>",
        "{x}",
        "%off",
        "@me",
    ],
]
WITH_SPACES = ["New York", "Paris, Texas", 'the "Hub"', "Room #1", "a -> b", "Lyon - Est", "(0, 1)"]


def random_edges(rng, spaces):
    """Each edge meets another: a first edge that joins nothing may be spelled as a header."""
    families = rng.sample(FAMILIES + [WITH_SPACES] * 3 * spaces, rng.randint(1, 3))
    pool = sorted({name for family in families for name in family})
    names = rng.sample(pool, min(len(pool), rng.randint(5, 9)))
    graph = nx.random_labeled_tree(len(names), seed=rng)
    graph.add_edges_from(rng.sample(range(len(names)), 2) for _ in range(rng.randint(0, 5)))
    costs = rng.choice([None, range(1, 10), [0.5, 2.25, 140.0, 5e-05]])
    edges = [[names[end] for end in rng.sample(ends, 2)] for ends in graph.edges]
    rng.shuffle(edges)
    return [(*ends, rng.choice(costs)) if costs else tuple(ends) for ends in edges]


def header_for(rng, edges):
    """Two words above vertices that are called so are an edge, unless they are the usual two."""
    vertices = {end for edge in edges for end in edge[:2]}
    pairs = [("source", "target"), ("from", "to"), ("Source", "Target")]
    if len(edges[0]) == 3 or not vertices & {"parent", "child"}:
        pairs.append(("parent", "child"))
    return [*rng.choice(pairs), rng.choice(["weight", "cost", "km"])][: len(edges[0])]


def by_csv(rng, path):
    edges = random_edges(rng, spaces=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
        writer = csv.writer(file, delimiter=rng.choice(",,;\t"), quoting=quoting)
        writer.writerows([header_for(rng, edges)] * rng.randint(0, 1) + edges)
    return edges


def by_pandas(rng, path):
    edges, header = random_edges(rng, spaces=True), rng.random() < 0.5
    frame = pd.DataFrame(edges, columns=header_for(rng, edges))
    # Without a header, an index beside numbered vertices is a vertex as much as they are.
    is_plain = header or any(re.search("[A-DF-Z]", edge[1], re.I) for edge in edges)
    frame.to_csv(path, header=header, index=is_plain and rng.random() < 0.5)
    return edges


def by_networkx(rng, path):
    kind = rng.choice(["edgelist"] * 5 + ["gml", "graphml", "gexf"])
    edges = random_edges(rng, spaces=kind != "edgelist")
    graph = nx.DiGraph()
    graph.add_edges_from((a, b, {"weight": cost[0]} if cost else {}) for a, b, *cost in edges)
    options = {"data": rng.choice([True, ["weight"]])} if kind == "edgelist" else {}
    getattr(nx, f"write_{kind}")(graph, path, **options)
    return edges


@pytest.mark.parametrize("count", [300, pytest.param(10_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("write", [by_csv, by_pandas, by_networkx])
def test_a_graph_is_read_back_equal(tmp_path, write, count):
    path, refusals = tmp_path / "graph", Counter()
    for seed in range(count):
        edges = write(random.Random(seed), path)
        try:
            graph = read_graph(path, directed=True)
        except InputError as error:
            assert "it reads both ways, so add --skip" in str(error), path.read_text()
            refusals[str(error).split("expected ")[1].split(",")[0]] += 1
            first = path.read_text().split("\n")[0]
            is_edge = re.findall(r"\w+", first) == list(edges[0])
            graph = read_graph(path, directed=True, skip=int(not is_edge))
        found = [(a, b, cost) if cost else (a, b) for a, b, cost in graph.edges(data="weight")]
        assert sorted(found) == sorted(edges), path.read_text()
        assert set(graph) == {end for edge in edges for end in edge[:2]}
    assert refusals.total() < count / 20
