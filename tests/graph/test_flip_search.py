import math
import weakref
import zlib

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import all_distances, children, move_of, plain_best_first, scrambled, touched
from strategies import any_tokens, solvable_tokens

from boardproof import FlipPuzzle, SearchOptions, solve_flip
from boardproof.graph.flip.search import search
from boardproof.graph.problems.flip import FlipProblem
from boardproof.models.flip.kernels.distance import distances
from boardproof.models.flip.xor_model import prove_fewest_presses
from boardproof.solve.usercode.flip_heuristics import BUILT_IN, flip_heuristic


def puzzle_of(tokens, max_d=1, max_l=10**22):
    return FlipPuzzle(math.isqrt(len(tokens)), max_d, max_l, tokens)


def run(puzzle, algorithm, heuristic="pattern", **options):
    settings = SearchOptions(**options)
    return solve_flip(puzzle, algorithms=[algorithm], heuristic=heuristic, options=settings).runs[0]


def erratic(rows):
    """Inconsistent, so that boards are opened again."""
    return zlib.crc32(b"".join(map(bytes, map(list, rows)))) % 7


def fractional(rows):
    return erratic(rows) / 4 - 0.5


def sometimes_infinite(rows):
    return math.inf if erratic(rows) < 4 else 1


@pytest.mark.parametrize("folder", ["dfs", "fifths", "lookahead", "ones", "sum"])
def test_golden_files(cli, root, tmp_path, folder):
    golden = root / "tests" / "golden"
    flags = ["dfs"] if folder == "dfs" else ["bfs,astar", "--heuristic", folder]
    cli("flip", golden / "input.txt", "--algorithm", *flags)
    written = {file.name: file.read_bytes() for file in (tmp_path / "output").iterdir()}
    assert written == {file.name: file.read_bytes() for file in (golden / folder).iterdir()}


@pytest.mark.parametrize("heuristic", [*BUILT_IN, erratic, fractional, sometimes_infinite])
@given(
    tokens=any_tokens(sizes=(2, 3, 4, 5)),
    limit=st.integers(0, 150),
    mode=st.sampled_from([("bfs", "board"), ("astar", "board"), ("astar", "h")]),
)
def test_trace_and_path_are_those_of_a_plain_heap(heuristic, tokens, limit, mode):
    (algorithm, tie_break), puzzle, lines = mode, puzzle_of(tokens, max_l=limit), []
    bound = flip_heuristic(heuristic, puzzle.size).tuned
    rules = SearchOptions(tie_break="h" if tie_break == "h" else "state", max_l=limit)

    def trace(nodes, boards):
        lines.extend((*node[1:4], board) for node, board in zip(nodes, boards, strict=True))

    found = search(FlipProblem(puzzle), algorithm, rules, bound, trace)
    expected_lines, expected_path = plain_best_first(
        tokens,
        lambda t: bound.estimate(int(t, 2)),
        limit,
        int(algorithm == "astar"),
        tie_break == "h",
    )
    assert lines == expected_lines
    assert (found.path and list(found.path)) == expected_path


@pytest.mark.parametrize("heuristic", ["fifths", "zero", erratic])
@pytest.mark.parametrize("tokens", ["1110100111000111", "1" * 25, "1" * 64])
def test_long_traces_are_those_of_a_plain_heap(monkeypatch, heuristic, tokens):
    monkeypatch.setattr("boardproof.graph.flip.family._FAMILIES_AT_ONCE", 100)
    limit = 1500 if len(tokens) < 64 else 200
    found = run(puzzle_of(tokens, max_l=limit), "astar", heuristic)
    bound = flip_heuristic(heuristic, math.isqrt(len(tokens))).tuned
    lines, _ = plain_best_first(tokens, lambda t: bound.estimate(int(t, 2)), limit)
    assert list(found.graph.nodes(data="g")) == list({t: g for _, g, _, t in lines}.items())


def test_cpsat_equals_breadth_first_distance_on_every_3x3_board():
    expected = all_distances(3)
    assert len(expected) == 512
    for tokens, distance in expected.items():
        assert len(prove_fewest_presses(int(tokens, 2), 3)) == distance


def test_elimination_equals_breadth_first_distance_on_every_4x4_board():
    for board in range(1 << 16):
        assert distances(4).distance(board) == all_distances(4).get(f"{board:016b}")


@pytest.mark.parametrize(("size", "optimum"), [(9, 25), (10, 44), (11, 55), (14, 56), (16, 104)])
def test_both_cpsat_models_give_published_optima(size, optimum):
    assert solve_flip(puzzle_of("1" * size * size, max_l=0)).optimum == optimum


@pytest.mark.parametrize("size", [4, 9, 11, 16])
def test_both_cpsat_models_prove_unsolvability(size):
    assert solve_flip(puzzle_of("1".ljust(size * size, "0"), max_l=0)).optimum is None


@pytest.fixture(scope="module")
def whole_3x3_graph():
    return nx.Graph((tokens, child) for tokens in all_distances(3) for child in children(tokens))


@given(tokens=any_tokens(sizes=(3,)), heuristic=st.sampled_from(["fifths", "pattern", "exact"]))
def test_astar_equals_networkx(whole_3x3_graph, tokens, heuristic):
    found = run(puzzle_of(tokens), "astar", heuristic)
    assert found.moves == nx.shortest_path_length(whole_3x3_graph, tokens, "0" * 9)
    assert nx.is_path(whole_3x3_graph, found.path)


@given(tokens=solvable_tokens() | any_tokens(), max_d=st.integers(0, 7))
def test_dfs_finds_a_solution_exactly_when_one_fits(tokens, max_d):
    puzzle = puzzle_of(tokens, max_d)
    found = run(puzzle, "dfs")
    assert (found.moves is not None) == (all_distances(puzzle.size).get(tokens, 99) < max_d)
    assert found.moves is None or found.moves < max_d


def test_a_closed_list_loses_a_solution():
    puzzle = FlipPuzzle(3, 7, 100, "111001011")
    revisit, closed = run(puzzle, "dfs"), run(puzzle, "dfs", dfs_rule="closed")
    assert (revisit.moves, revisit.searched) == (5, 670)
    assert (closed.outcome, closed.verdict, closed.searched) == ("exhausted", "missed", 323)


def test_the_first_example_of_the_course_is_unsolvable():
    result = solve_flip(FlipPuzzle(4, 9, 50, "1110100111000111"))
    assert (result.optimum, result.presses) == (None, None)
    assert {run.verdict for run in result.runs} == {"unsolvable"}


@pytest.mark.parametrize(
    ("algorithm", "max_l", "options", "outcome", "searched"),
    [
        ("astar", 0, {}, "limit", 0),
        ("astar", 4095, {}, "limit", 4095),
        ("astar", 4096, {}, "exhausted", 4096),
        ("bfs", 10**22, {}, "exhausted", 4096),
        ("bfs", 9, {"max_nodes": 9}, "limit", 9),
        ("bfs", 9, {"max_nodes": 8}, "budget", 8),
        ("dfs", 9, {"max_nodes": 20}, "budget", 20),
        ("dfs", 9, {"dfs_max_l": True}, "limit", 9),
    ],
)
def test_limits(algorithm, max_l, options, outcome, searched):
    found = run(FlipPuzzle(4, 10**22, max_l, "1110100111000111"), algorithm, **options)
    assert (found.outcome, found.searched) == (outcome, searched)


@pytest.mark.parametrize("algorithm", ["dfs", "bfs", "astar"])
def test_the_graph_describes_the_search(algorithm):
    found = run(FlipPuzzle(3, 7, 500, "111101110"), algorithm, "ones")
    graph = found.graph
    rebuilt = nx.DiGraph(graph.edges(data=True))
    assert (graph.adj, graph.succ, graph.pred) == (rebuilt.adj, rebuilt.succ, rebuilt.pred)
    assert nx.is_arborescence(graph)
    assert len(graph) == found.searched - found.reopened
    for tokens, node in graph.nodes(data=True):
        assert node["f"] == node["g"] + node["h"]
        assert node["h"] == (0 if algorithm == "dfs" else tokens.count("1"))
        assert node["children"] == tuple(graph.successors(tokens))
        assert node["parent"] == next(graph.predecessors(tokens), None)
    for parent, child, move in graph.edges(data="move"):
        assert touched(parent, move_of(move, 3)) == child


@pytest.mark.parametrize("name", BUILT_IN)
@given(tokens=any_tokens(sizes=(1, 3, 4, 5, 6, 9, 10, 13, 16)))
def test_children_are_estimated_as_single_boards(name, tokens):
    heuristic, board = BUILT_IN[name](math.isqrt(len(tokens))), int(tokens, 2)
    expected = [heuristic.estimate(board ^ touch) for touch in heuristic.touches]
    assert list(heuristic.estimate_children(board)) == expected


@given(tokens=any_tokens(sizes=(1, 2, 3, 5, 7)))
def test_counting_heuristics_follow_their_definitions(tokens):
    ones = tokens.count("1")
    lookahead = sum(
        (before, after) == ("1", "0")
        for child in children(tokens)
        for before, after in zip(tokens, child, strict=True)
    )
    expected = {"ones": ones, "lookahead": lookahead, "sum": ones + lookahead}
    for name, value in {**expected, "fifths": math.ceil(ones / 5), "zero": 0}.items():
        assert BUILT_IN[name](math.isqrt(len(tokens))).estimate(int(tokens, 2)) == value


@given(tokens=solvable_tokens(sizes=(6, 9, 10, 11, 16), most_moves=40))
def test_pattern_is_a_consistent_bound_on_large_boards(tokens):
    size, board = math.isqrt(len(tokens)), int(tokens, 2)
    pattern = BUILT_IN["pattern"](size)
    h = pattern.estimate(board)
    assert math.ceil(tokens.count("1") / 5) <= h <= distances(size).distance(board)
    assert set(pattern.estimate_children(board)) <= {h - 1, h + 1}


def test_exact_with_ties_by_h_walks_straight_to_the_goal():
    found = run(puzzle_of(scrambled(12, range(0, 144, 3))), "astar", "exact", tie_break="h")
    assert (found.moves, found.searched) == (48, 49)


def test_a_dropped_graph_is_freed_at_once():
    found = run(FlipPuzzle(3, 7, 500, "111101110"), "astar")
    graph = weakref.ref(found.graph)
    del found
    assert graph() is None
