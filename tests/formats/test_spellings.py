"""A known puzzle or graph, written in many ways, reads back as itself or is refused."""

import csv
import io
import json
import random
import warnings

import networkx as nx
import pytest
from documents import decode, parse_board, parse_flip_puzzles, parse_graph, parse_lights

from boardproof import Board, FlipPuzzle, Grid, InputError, InputWarning

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
SEPARATORS = [" ", "  ", "\t", ",", ", ", ";"]
NAMES = [
    [str(number) for number in range(6)],
    list("abcuvw"),
    ["Arad", "Sibiu", "Zürich", "Köln", "Genève", "Saint-Denis"],
    ["New York", "Los Angeles", "Boston", "Paris, Texas", "O\u2019Hare", "C#"],
]


def saved(rng, lines):
    top = rng.choice([[], [], ["# by Zoë"], [""]])
    ending = rng.choice(["\n", "\r\n", "\r"])
    return (ending.join(top + lines) + rng.choice(["", ending])).encode(rng.choice(ENCODINGS))


def table(rng, columns, index=True):
    """Named columns in any order and case, as a spreadsheet, pandas or R would save them."""
    names = rng.sample(list(columns), len(columns))
    case = rng.choice([str.lower, str.upper, str.title])
    rows = [[*map(case, names)], *map(list, zip(*map(columns.get, names), strict=True))]
    if index and rng.random() < 0.4:
        first = rng.randint(0, 1)
        rows = [["", *rows[0]], *([at, *row] for at, row in enumerate(rows[1:], first))]
    out, quoting = io.StringIO(), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
    csv.writer(out, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return out.getvalue().splitlines()


def spell_board(rng):
    cells, least = rng.randint(1, 7), rng.choice([0, -9])
    values, weights = ([rng.randint(least, 200) for _ in range(cells)] for _ in "vw")
    board, gap = Board(rng.randint(0, 30), values, weights), rng.choice(SEPARATORS)
    parts = {"cells": [cells], "capacity": [board.capacity], "values": values, "weights": weights}
    text = {name: gap.join(map(str, numbers)) for name, numbers in parts.items()}
    form = rng.choice(["{}: {}", "{} = [{}]", "{1} {0}", "{}\n{}", "{},{}", '"{}": [{}],'])
    named = rng.sample(list(parts)[rng.randint(0, 1) :], 3)
    named += [name for name in list(parts)[1:] if name not in named]
    width = rng.randint(1, 4)
    wrapped = [
        gap.join(map(str, row[at : at + width]))
        for row in parts.values()
        for at in range(0, len(row), width)
    ]
    pairs = [f"{value}{gap}{weight}" for value, weight in zip(values, weights, strict=True)]
    return board, rng.choice(
        [
            ["My board", *text.values()],
            [form.format(rng.choice([name, name.upper()]), text[name]) for name in named],
            wrapped,
            [f"capacity: {board.capacity}", *table(rng, {"value": values, "weight": weights})],
            table(rng, {"value": values, "weight": weights, "capacity": parts["capacity"] * cells}),
            json.dumps({n: parts[n] for n in named}, indent=rng.choice([None, 2])).splitlines(),
            [text["cells"], text["capacity"], *pairs] if cells > 2 else wrapped,
        ]
    )


def spell_flip(rng):
    sizes = [rng.randint(1, 4) for _ in range(rng.randint(1, 3))]
    rows = [
        (n, rng.randint(0, 12), rng.choice([1, 10, 1000]), "".join(rng.choices("01", k=n * n)))
        for n in sizes
    ]
    names, gap = ("n", "max_d", "max_l", "tokens"), rng.choice(SEPARATORS)
    order = rng.sample(range(4), 4)
    return [FlipPuzzle(*row) for row in rows], rng.choice(
        [
            ["Puzzles", *(gap.join(map(str, row)) for row in rows)],
            [gap.join(map(str, [*row[:3], *row[3]])) for row in rows],
            [" ".join(f"{names[at]}={row[at]}" for at in order) for row in rows],
            [f"{n} {max_d} {max_l:,} {tokens}" for n, max_d, max_l, tokens in rows],
            table(rng, dict(zip(names, zip(*rows, strict=True), strict=True))),
        ]
    )


def spell_pictures(rng):
    height, width, gap = rng.randint(2, 4), rng.randint(2, 4), rng.choice(["", *SEPARATORS])
    boards = [
        [[rng.randint(0, 1) for _ in range(width)] for _ in range(height)]
        for _ in range(rng.randint(1, 2))
    ]
    # White may be an empty cell, but a whole side of empty cells is a sheet's padding.
    sides = [side for rows in boards for side in (rows[0], rows[-1], [row[-1] for row in rows])]
    white = "" if all(map(any, sides)) else "0"
    ending = [] if height == width else [""]  # A comment alone parts only square boards.
    spell = rng.choice(
        [
            lambda rows: [*(gap.join(map(str, row)) for row in rows), ""],
            lambda rows: ["# a board", *(gap.join(map(str, row)) for row in rows), *ending],
            lambda rows: [f"{height} {width}", *(gap.join(map(str, row)) for row in rows), ""],
            lambda rows: [f"board = {rows}", ""],
            lambda rows: [*json.dumps(rows, indent=1).splitlines(), ""],
            lambda rows: [str(["".join(map(str, row)) for row in rows]), ""],
            lambda rows: [*(" ".join(f"{bit:.18e}" for bit in row) for row in rows), ""],
            lambda rows: [*(",".join("1" if bit else white for bit in row) for row in rows), ""],
        ]
    )
    grids = [Grid.from_picture(["".join(map(str, row)) for row in rows]) for rows in boards]
    return grids, [line for rows in boards for line in spell(rows)]


def spell_graph(rng):
    names = rng.sample(rng.choice(NAMES), 6)
    graph = nx.relabel_nodes(nx.gnm_random_graph(6, rng.randint(5, 9), rng), dict(enumerate(names)))
    edges = [(tail, head, rng.choice([1, 7, 140, 2.5])) for tail, head in graph.edges]
    tails, heads, costs = zip(*edges, strict=True)
    tail, head = rng.choice([("source", "target"), ("from", "to"), ("city1", "city2")])
    form = rng.choice(
        ["{} {} {}", '"{}" "{}" {}', '"{}","{}",{}', "{};{};{}", "{}\t{}\t{}", "{} -- {} {}"]
    )
    weighted = nx.Graph([(u, v, {"weight": cost}) for u, v, cost in edges])
    return edges_of(weighted), rng.choice(
        [
            [form.format(*edge) for edge in edges],
            [form.format(*edge) for edge in [("here", "there", "km"), *edges]],
            table(rng, {tail: tails, head: heads, rng.choice(["weight", "km", "toll"]): costs}),
            [f"edges = {edges}"],
            list(nx.generate_edgelist(weighted)),
            list(nx.generate_gml(weighted)),
            list(nx.generate_graphml(weighted)),
            list(nx.generate_pajek(weighted)),
            [json.dumps(nx.node_link_data(weighted, edges="links"))],
        ]
    )


def edges_of(graph):
    return sorted(graph), sorted((*sorted(ends), w) for *ends, w in graph.edges(data="weight"))


KINDS = {
    "board": (spell_board, lambda data: parse_board(decode(data, "f"))),
    "flip": (spell_flip, lambda data: parse_flip_puzzles(decode(data, "f"))),
    "pictures": (spell_pictures, lambda data: parse_lights(decode(data, "f"))),
    "graph": (spell_graph, lambda data: edges_of(parse_graph(data, "f", "", with_costs=True))),
}


@pytest.mark.parametrize("count", [300, pytest.param(5000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_spelling_reads_back_or_is_refused(kind, count):
    spell, read = KINDS[kind]
    refused = 0
    for seed in range(count):
        rng = random.Random(seed)
        known, lines = spell(rng)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("error", ".*empty cells are taken for a margin")
                assert read(saved(rng, lines)) == known, lines
        except (InputError, InputWarning):
            refused += 1
    assert refused < count / 4  # Refusing everything would pass too.
