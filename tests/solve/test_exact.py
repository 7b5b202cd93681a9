import json
import random
from itertools import product

import networkx as nx
import pytest
from documents import decode, parse_graph, parse_lights
from hypothesis import given, settings
from hypothesis import strategies as st

from boardproof import Grid, InputError, Interrupted, Network, solve_exact
from boardproof.models.cpsat import CpSatRun
from boardproof.models.deadline import Deadline, OutOfTime
from boardproof.models.flip.kernels import class_pairs, lightest, walsh
from boardproof.models.flip.xor_model import PressModel
from boardproof.puzzles.flip import label

# OEIS A075464 and A159257
FEWEST = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224]
FEWEST += [245, 276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761]
FEWEST += [772, 561, 696]
NULLITY = [0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16]
GAME_ID = "3x3:d074191345d1644c17058,798"
KERNELS = {
    "walsh": {"PAIRS_FROM": 99},
    "pairs": {"PAIRS_FROM": 0},
    "descent first": {"_QUICK_RANK": 0, "_FIRST_ROUNDS": 3},
    "cp-sat": {"PAIRS_FROM": 99, "WALSH_UP_TO": 0},
}


def solve_with(kernel, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in KERNELS[kernel].items():
            patch.setattr(lightest, name, value)
        return solve_exact(puzzle, time_limit=None)


def all_black(size):
    return Grid.from_picture(["1" * size] * size)


def grid_rules(height, width, torus):
    """What each touch flips, by networkx's own idea of a grid."""
    graph = nx.grid_2d_graph(height, width, periodic=torus)
    name = {(row, column): label(row * width + column, width) for row, column in graph}
    return {name[own]: {name[other] for other in {own, *graph[own]}} for own in graph}


def flipped(rules, presses):
    tokens = set()
    for press in presses:
        tokens ^= rules[press]
    return tokens


def grid_of(black, height, width, torus):
    picture = [
        "".join("01"[label(row * width + column, width) in black] for column in range(width))
        for row in range(height)
    ]
    return Grid.from_picture(picture, torus=torus)


def brute_force(rules, black):
    fewest = {frozenset(): 0}
    for tokens in rules.values():
        for state, count in list(fewest.items()):
            fewest[state ^ tokens] = min(fewest.get(state ^ tokens, 99), count + 1)
    return fewest.get(frozenset(black))


def assert_certified(result, rules, black):
    if result.status == "unsolvable":
        witness = set(result.witness)
        assert len(witness & black) % 2 == 1
        assert not any(len(witness & tokens) % 2 for tokens in rules.values())
    else:
        assert (flipped(rules, result.presses), len(result.presses)) == (black, result.moves)


def test_published_all_black_boards():
    results = [solve_exact(all_black(size)) for size in [*range(1, 41), 61]]
    assert [(r.status, r.moves) for r in results] == [("optimal", m) for m in [*FEWEST, 1629]]
    assert [result.nullity for result in results[:19]] == NULLITY


@pytest.mark.parametrize("kernel", KERNELS)
def test_every_small_shape_agrees_with_brute_force(kernel):
    rng = random.Random(0)
    for height, width, torus in product(range(1, 13), range(1, 13), (False, True)):
        if height * width <= 12:
            rules = grid_rules(height, width, torus)
            some = {name for name in rules if rng.random() < 0.5}
            for black in (some, flipped(rules, some)):
                result = solve_with(kernel, grid_of(black, height, width, torus))
                assert result.moves == result.bound == brute_force(rules, black)
                assert_certified(result, rules, black)


@given(st.integers(1, 30), st.integers(1, 30), st.booleans(), st.booleans(), st.integers(0, 99))
@settings(max_examples=200)
def test_the_chase_agrees_with_elimination(height, width, torus, solvable, seed):
    rng, rules = random.Random(seed), grid_rules(height, width, torus)
    black = {name for name in rules if rng.random() < 0.5}
    black = flipped(rules, black) if solvable else black
    grid = grid_of(black, height, width, torus)
    chased, eliminated = (solve_exact(p, time_limit=0) for p in (grid, grid.as_network()))
    if eliminated.status != "unknown":
        assert chased.nullity == eliminated.nullity
        assert (chased.witness is None) == (eliminated.witness is None)
    if chased.status != "unknown":
        assert_certified(chased, rules, black)


@pytest.mark.parametrize(
    "shape", [(4, 4, 0), (5, 5, 0), (9, 9, 0), (5, 11, 0), (9, 4, 0), (6, 6, 1), (5, 5, 1)]
)
def test_every_kernel_agrees_with_the_plain_cpsat_model(shape):
    rng, rules = random.Random(1), grid_rules(*shape[:2], bool(shape[2]))
    for _ in range(3):
        grid = grid_of(flipped(rules, [n for n in rules if rng.random() < 0.5]), *shape)
        network = grid.as_network()
        model = PressModel(range(len(network.names)))
        model.every_token_ends_white(network.touches, network.lit)
        run = CpSatRun(model.model)
        run.solve(Deadline())
        found = {solve_with(kernel, p).moves for kernel in KERNELS for p in (grid, network)}
        assert found == {len(run.chosen(model.press))}


@pytest.mark.parametrize("shape", [(19, 19, 0), (29, 29, 0), (30, 30, 0), (62, 62, 0), (12, 12, 1)])
@pytest.mark.parametrize("listed", [1 << 23, 64])
def test_class_pairs_agree_with_the_full_transform(monkeypatch, shape, listed):
    rng, rules = random.Random(2), grid_rules(*shape[:2], bool(shape[2]))
    grid = grid_of(flipped(rules, [n for n in rules if rng.random() < 0.5]), *shape)
    expected, searches = solve_with("walsh", grid).moves, []

    def spy(*arguments):
        searches.append(class_pairs.search_class_pairs(*arguments))

    monkeypatch.setattr(class_pairs, "_LISTED_PATTERNS", listed)
    monkeypatch.setattr(walsh, "_CHUNK", 100)
    monkeypatch.setattr(lightest, "search_class_pairs", spy)
    assert solve_with("pairs", grid).moves == expected
    assert searches


@pytest.mark.parametrize("kernel", KERNELS)
@given(st.integers(1, 10), st.floats(0, 1), st.booleans(), st.integers(0, 999))
def test_graphs_agree_with_brute_force(kernel, vertices, density, directed, seed):
    graph, rng = nx.gnp_random_graph(vertices, density, seed, directed), random.Random(seed)
    rules = {str(own): {str(other) for other in {own, *graph[own]}} for own in graph}
    some = {name for name in rules if rng.random() < 0.5}
    for black in (some, flipped(rules, some)):
        result = solve_with(kernel, Network.from_graph(graph, map(int, black)))
        assert result.moves == result.bound == brute_force(rules, black)
        assert_certified(result, rules, black)


def test_large_null_spaces_that_fall_apart_are_proved():
    graph = nx.disjoint_union_all([nx.grid_2d_graph(5, 5)] * 40 + [nx.complete_graph(200)])
    result = solve_exact(Network.from_graph(graph))
    assert (result.status, result.moves, result.nullity) == ("optimal", 40 * 15 + 1, 279)


@pytest.mark.parametrize("stop", [OutOfTime, KeyboardInterrupt])
@pytest.mark.parametrize("checks", [0, 35, 44, 60, 200])
def test_stopping_anywhere_leaves_a_true_bound(monkeypatch, stop, checks):
    left = iter(range(checks))

    def check(self):
        if next(left, None) is None:
            raise stop

    monkeypatch.setattr(Deadline, "check", check)
    try:
        result = solve_exact(all_black(61))
    except Interrupted as interrupted:
        result = interrupted.partial
    assert result.status == "feasible"
    assert result.bound <= 1629 <= result.moves


def test_a_null_space_that_is_too_large(cli):
    result = cli(
        "exact", "-", "--json", "--time-limit", 0.5, stdin=("1" * 159 + "\n") * 159, code=3
    )
    (puzzle,) = result.data["puzzles"]
    assert (puzzle["status"], puzzle["nullity"]) == ("feasible", 128)
    assert 159**2 / 5 <= puzzle["bound"] < puzzle["moves"] == len(puzzle["presses"])
    assert "--time-limit" in result.stderr


def test_above_a_million_tokens_the_picture_is_the_answer(cli, tmp_path):
    board = ("1" * 1001 + "\n") * 1000
    (puzzle,) = cli("exact", "-", "--json", "--out", "p.txt", stdin=board).data["puzzles"]
    presses = Grid.from_picture((tmp_path / "p.txt").read_text().split())
    assert (puzzle["status"], puzzle["presses"]) == ("optimal", None)
    assert set(presses.flipped_by(presses.rows)) == {2**1001 - 1}


def test_the_example_file(cli, root, tmp_path):
    file = root / "inputs" / "exact.txt"
    puzzles = cli("exact", file, "--json", "--out", "p.txt").data["puzzles"]
    assert [(p["index"], p["rows"], p["columns"], p["moves"]) for p in puzzles] == [
        (0, 3, 7, 16),
        (1, 5, 5, None),
        (2, 9, 9, 25),
        (3, 3, 3, 3),
    ]
    assert (tmp_path / "p.txt").read_text().endswith("\n\n010\n100\n010\n")
    assert "Witness: A1 A2 A4" in cli("exact", file).stdout


def lights_of(text, **keywords):
    return parse_lights(decode(text.encode(), "f.txt"), **keywords)


def test_game_ids():
    (network,) = lights_of(GAME_ID)
    assert network == Grid.from_picture(["011", "110", "011"]).as_network()
    # Two columns: touching the first flips both, and touching the second flips only itself.
    assert solve_exact(lights_of("2x1r:d,8")[0]).presses == ("A1", "A2")
    assert solve_exact(lights_of("2x1c:d,4")[0]).presses == ("A2",)


@pytest.mark.parametrize(
    ("text", "pictures"),
    [
        ("My boards\n\n01\n10\n\n\n1", [["01", "10"], ["1"]]),
        ("0,1,1,0\n1,0,0,1", [["0110", "1001"]]),
        ("1\n0\n1\n1", [["1", "0", "1", "1"]]),
        ("1 1 1 0\n2 1 1 0110", [["0"], ["01", "10"]]),
        ("1 10 100 1", [["1"]]),
        ("10 10 10 " + "1" * 100, [["1" * 10] * 10]),
    ],
)
def test_pictures_and_lines(text, pictures):
    assert lights_of(text) == [Grid.from_picture(picture) for picture in pictures]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a puzzle"),
        ("011\n01", "line 2: expected 3 cells"),
        ("0l1\n011", "line 1: expected 0 or 1"),
        ("1" * 10_001, "from 1 to 10,000"),
        ("1\n" * 10_001, "from 1 to 10,000"),
        ("10 10 10 " + "1" * 99, "expected 100 tokens"),
        ("3 7 111001011", "four fields"),
        (GAME_ID[:-1], "grid: expected 9 bits"),
        (GAME_ID[:-1] + "9", "grid: expected 9 bits"),
        ("3x3:xyz", "expected a game ID"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=f"^f.txt.*{message}"):
        lights_of(text)


@given(
    st.binary(max_size=40) | st.text('011 2\n\nx:,c."{<', max_size=30).map(str.encode),
    st.sampled_from(["", ".graphml", ".gml", ".json", ".g6", ".net", ".adjlist", ".gexf"]),
)
@settings(max_examples=1000)
def test_no_bytes_crash_a_reader(data, suffix):
    for read in (lambda: parse_lights(decode(data, "f")), lambda: parse_graph(data, "f", suffix)):
        try:
            assert read() is not None
        except InputError as error:
            assert str(error).startswith("f")


WRITERS = {
    "edges": nx.write_edgelist,
    "adjlist": nx.write_adjlist,
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "g6": nx.write_graph6,
    "net": nx.write_pajek,
    "json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
    "csv": lambda g, path: path.write_text(
        "My graph\n\nsource,target\n" + "".join(f"{a},{b}\n" for a, b in g.edges)
    ),
}


@pytest.mark.parametrize("suffix", WRITERS)
def test_graph_files(cli, tmp_path, suffix):
    WRITERS[suffix](nx.path_graph(4), tmp_path / f"g.{suffix}")
    (puzzle,) = cli("exact", f"g.{suffix}", "--graph", "--lit", "0,1,2", "--json").data["puzzles"]
    assert (puzzle["presses"], puzzle["rows"]) == (["1"], None)
    assert "found '9'" in cli("exact", f"g.{suffix}", "--graph", "--lit", 9, code=2).stderr


def test_lit_vertices_from_an_attribute(cli):
    graph = nx.path_graph(4)
    nx.set_node_attributes(graph, {0: True, 1: True, 2: False}, "lit")
    text = "\n".join(nx.generate_graphml(graph))
    assert cli("exact", "-", "--graph", "--json", stdin=text).data["puzzles"][0]["presses"] == ["0"]
