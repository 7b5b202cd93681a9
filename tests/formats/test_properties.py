"""What we or a common tool write is read back equal. Damaged, it is read rightly or refused."""

import csv
import io
import json
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from documents import read_graph

import boardproof as bp
from boardproof.formats.board.lists import board_file_lines
from boardproof.formats.files import read_problem
from boardproof.formats.graphs.vertex_numbers import read_vertex_numbers

NAMES = [
    [str(number) for number in range(9)],
    list("abcuvwxSG"),
    [f"Node{number}" for number in range(9)],
    ["Arad", "Sibiu", "Zürich", "Köln", "Genève", "Saint-Denis", "C#", "start", "end", "Totnes"],
    ["1.5", "007", "nan", "NA", "True", "1-2", "12:30", "a/b", "50%", "f(x)", "it's", "x:1"],
]
WITH_SPACES = ["New York", "Los Angeles", "Paris, Texas", "O\u2019Hare", "Room #1", 'the "Hub"']


def by_tool(rng, columns):
    """A table with its columns in any order and case, from csv or pandas."""
    names = rng.sample(list(columns), len(columns))
    case, separator = rng.choice([str.lower, str.upper, str.title]), rng.choice(",;\t")
    if rng.random() < 0.5:
        frame = pd.DataFrame({case(name): columns[name] for name in names})
        return frame.to_csv(sep=separator, index=rng.random() < 0.5)
    out, quoting = io.StringIO(), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n")
    writer.writerows([map(case, names), *zip(*map(columns.get, names), strict=True)])
    return out.getvalue()


def as_rectangle(rng, rows):
    """Numbers as people, NumPy, pandas and JSON write a rectangle."""
    out, gap = io.StringIO(), rng.choice([" ", "\t", ",", ", ", ";"])
    np.savetxt(out, rows, delimiter=gap)
    typed = "\n".join(gap.join(map(str, row)) for row in rows)
    frame = pd.DataFrame(rows)
    forms = [typed, out.getvalue(), frame.to_csv(), frame.to_string(), str(np.array(rows))]
    return rng.choice([*forms, f"grid = {rows}", json.dumps(rows, indent=1)])


def board(rng):
    cells, least = rng.randint(3, 7), rng.choice([1, -9])
    values, weights = ([rng.randint(least, 200) for _ in range(cells)] for _ in "vw")
    known = bp.Board(rng.randint(0, 30), values, weights)
    parts = {"capacity": known.capacity, "values": values, "weights": weights}
    forms = [
        "\n".join(board_file_lines(known)),
        "\n".join(f"{name} = {parts[name]}" for name in rng.sample(list(parts), 3)),
        json.dumps(parts, indent=rng.choice([None, 2])),
        f"capacity: {known.capacity}\n" + by_tool(rng, {"value": values, "weight": weights}),
        by_tool(rng, {"value": values, "weight": weights, "capacity": [known.capacity] * cells}),
    ]
    return rng.choice(forms), known, bp.read_board


def flip(rng):
    sizes = [rng.randint(2, 4) for _ in range(3)]
    rows = [(n, rng.randint(0, 12), 100, "".join(rng.choices("01", k=n * n))) for n in sizes]
    names = "n", "max_d", "max_l", "tokens"
    forms = [
        "\n".join(" ".join(map(str, row)) for row in rows),
        "\n".join(",".join(map(str, [*row[:3], *row[3]])) for row in rows),
        "\n".join(" ".join(f"{names[at]}={row[at]}" for at in (2, 0, 1, 3)) for row in rows),
        by_tool(rng, dict(zip(names, zip(*rows, strict=True), strict=True))),
    ]
    return rng.choice(forms), [bp.FlipPuzzle(*row) for row in rows], bp.read_flip_puzzles


def picture(rng):
    width = rng.randint(3, 5)
    rows = [[rng.randint(0, 1) for _ in range(width)] for _ in range(rng.randint(3, 5))]
    texts = ["".join(map(str, row)) for row in rows]
    text = rng.choice(["\n".join(texts), *[as_rectangle(rng, rows)] * 4])
    return text, [bp.Grid.from_picture(texts)], bp.read_lights


def grid_table(rng):
    wall, width = rng.randint(0, 1), rng.randint(3, 5)
    numbers = [0, 1] if wall else [0, 4, 7, 15]
    rows = [rng.choices(numbers, k=width) for _ in range(rng.randint(3, 5))]

    def read(path):
        terrain = read_problem(path, wall=wall).terrain
        return terrain.width, list(terrain.costs or terrain.regions)

    return as_rectangle(rng, rows), (width, [1 - n if wall else n for r in rows for n in r]), read


def drawing(rng):
    width, height = rng.randint(3, 6), rng.randint(3, 6)
    free = [rng.random() < 0.6 and at > 0 for at in range(width * height)]
    free[1] = True
    top, letters = rng.choice(
        [("", "#."), (f"type octile\nheight {height}\nwidth {width}\nmap\n", "T.")]
    )
    gap = "" if top else rng.choice(["", " ", ",", "\t"])
    rows = [free[at : at + width] for at in range(0, len(free), width)]

    def read(path):
        terrain = read_problem(path).terrain
        return terrain.width, list(terrain.regions)

    text = top + "\n".join(gap.join(letters[cell] for cell in row) for row in rows)
    return text, (width, free), read


def random_graph(rng, has_spaces):
    pool = rng.choice(NAMES) + WITH_SPACES * rng.randint(0, has_spaces)
    ring = rng.sample(pool, rng.randint(5, 8))
    graph = nx.DiGraph()
    nx.add_cycle(graph, ring)
    graph.add_edges_from(rng.sample(ring, 2) for _ in range(3))
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.choice([1, 7, 140, 2.5, 5e-05])
    return graph


def edges_of(graph):
    return sorted(graph), sorted(graph.edges(data="weight"))


def read_edges(path):
    return edges_of(read_graph(path, directed=True))


def edge_table(rng):
    graph = random_graph(rng, has_spaces=True)
    names = *rng.choice([("source", "target"), ("from", "to"), ("city1", "city2")]), "km"
    columns = dict(zip(names, zip(*graph.edges(data="weight"), strict=True), strict=True))
    return by_tool(rng, columns), edges_of(graph), read_edges


def edge_list(rng):
    graph = random_graph(rng, has_spaces=False)
    lines = nx.generate_edgelist(graph, rng.choice(" ,\t"), data=rng.choice([True, ["weight"]]))
    arrows = (f"{tail} -> {head} {cost}" for tail, head, cost in graph.edges(data="weight"))
    return "\n".join(rng.choice([lines, lines, arrows])), edges_of(graph), read_edges


def matrix(rng):
    graph = random_graph(rng, has_spaces=True)
    return nx.to_pandas_adjacency(graph).to_csv(sep=rng.choice(",;\t")), edges_of(graph), read_edges


def adjacency_list(rng):
    graph = nx.DiGraph(random_graph(rng, has_spaces=False).edges)
    graph = nx.relabel_nodes(graph, lambda name: name.replace(":", "_").replace("(x)", ""))
    gap = rng.choice([" ", ", "])
    return "\n".join(f"{v}: {gap.join(graph[v])}" for v in graph), edges_of(graph), read_edges


def structured(rng):
    graph = random_graph(rng, has_spaces=False)
    lines = rng.choice([nx.generate_gml, nx.generate_graphml, nx.generate_gexf, nx.generate_pajek])
    node_link = json.dumps(nx.node_link_data(graph, edges=rng.choice(["edges", "links"])), indent=1)
    return rng.choice(["\n".join(lines(graph))] * 4 + [node_link]), edges_of(graph), read_edges


def heuristic(rng):
    known = {name: rng.choice([0, 4, 2.5]) for name in random_graph(rng, has_spaces=True)}
    text = by_tool(rng, {"vertex": list(known), "h": list(known.values())})
    return text, known, read_vertex_numbers


FORMATS = [board, flip, picture, grid_table, drawing, edge_table, edge_list, matrix]
FORMATS += [adjacency_list, structured, heuristic]
COUNTS = [40, pytest.param(600, marks=pytest.mark.slow)]


def damaged(rng, text):
    """Add a line that is no data, or spoil a cell so that it is none."""
    lines = text.rstrip("\n").split("\n")
    at = rng.randrange(1, len(lines) + 1)
    is_gml = text.startswith("graph [")  # There, # begins a comment.
    if (
        not is_gml
        and rng.random() < 0.3
        and (digits := [at for at, c in enumerate(text) if c.isdigit()])
    ):
        at = rng.choice(digits)
        return f"{text[:at]}#REF!{text[at + 1 :]}"
    extra = [
        "",
        ",,,",
        "# a note",
        "see the next page",
        "Total,,99",
        "-----",
        "Exported 2024-01-05 by me",
    ]
    return "\n".join([*lines[:at], rng.choice(extra), *lines[at:]])


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("write", FORMATS)
def test_what_is_written_is_read_back_equal(read, write, count):
    for seed in range(count):
        rng = random.Random(seed)
        text, known, reader = write(rng)
        top = rng.choice(["", "\n", "# by Zoë\n", "" if write is structured else "Week three\n"])
        saved = (top + text).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        try:
            assert read(reader, saved.encode(encoding)) == known, saved
        except bp.InputError as error:
            pytest.fail(f"{error}\n{saved}")


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("write", FORMATS)
def test_a_damaged_file_is_read_rightly_or_refused(read, write, count):
    for seed in range(count):
        rng = random.Random(seed)
        text, known, reader = write(rng)
        text = damaged(rng, text)
        try:
            found = read(reader, text)
        except bp.InputError:
            continue
        # Any text can be a name, so a spoilt name is rightly read as another.
        assert found == known or "#REF!" in str(found), text
