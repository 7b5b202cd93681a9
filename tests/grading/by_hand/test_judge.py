"""The judge of orders and paths, against an enumeration of all ties and against our searches."""

import inspect
import random
import re
from itertools import permutations, product
from pathlib import Path

import networkx as nx
import pytest
from all_ties import all_runs

from boardproof import search_problem
from boardproof.grading.by_hand.exercises import read_exercises
from boardproof.grading.by_hand.judge import Judge
from boardproof.grading.by_hand.methods import right_methods
from boardproof.grading.by_hand.replay import follow
from boardproof.solve.instances.instance import Details

SEARCHES = ("dfs", "breadth", "ucs", "greedy", "astar", "wastar", "ids", "idastar")


def tied_graph(seed, names="SABCDG"):
    """Small costs make many ties. h may be anything, and G may be out of reach."""
    draw = random.Random(seed)
    graph = {vertex: {} for vertex in names}
    for tail, head in draw.sample(list(permutations(names, 2)), draw.randint(6, 13)):
        graph[tail][head] = draw.randint(seed % 5 > 0, 3)
        if seed % 2:
            graph[head][tail] = graph[tail][head]
    return graph, {vertex: draw.randint(0, 5) * (vertex != "G") for vertex in names}


def task_of(graph, h=None, start="S", goal="G"):
    return read_exercises(graph, Details(start=start, goal=goal), h)[0].task


def hold_against_all_ties(seed, names):
    graph, h = tied_graph(seed, names)
    task = task_of(graph, h)
    simple = {
        (),
        *map(tuple, nx.all_simple_paths(nx.DiGraph({v: list(graph[v]) for v in graph}), "S", "G")),
    }
    for algorithm in ("dfs", "breadth", "ucs", "bfs", "astar"):
        runs, methods = all_runs(graph, h, algorithm), right_methods(algorithm, {})
        orders = {order for order, _ in runs} | {order[:-1] for order, path in runs if path}
        # Any other order first goes wrong just after one of these beginnings.
        beginnings = {order[:end] for order in orders for end in range(len(order) + 1)}
        tried = {(*begun, vertex) for begun in beginnings for vertex in names}
        assert {o for o in tried if any(follow(task, m, o).is_right for m in methods)} == orders
        judge = Judge(task, algorithm, {})
        assert {path for path in simple if not judge.path(path, None)} == {p for _, p in runs}
        assert not any(judge.order(order, path) or judge.path(path, order) for order, path in runs)
        assert all(judge.order(order, None) for order in sorted(tried - orders)[::7])


@pytest.mark.parametrize("seed", range(40))
def test_exactly_the_answers_of_some_tie_pass(seed):
    hold_against_all_ties(seed, "SABCDG")


@pytest.mark.slow
def test_exactly_the_answers_of_some_tie_pass_on_more_graphs():
    for seed in range(40, 440):
        hold_against_all_ties(seed, "SABCDEG")


@pytest.mark.parametrize("seed", range(25))
def test_our_searches_pass_and_a_tie_flag_leaves_only_them(seed):
    graph, h = tied_graph(seed)
    task = task_of(graph, h)
    for ties, test, reopen in product(
        ("state", "h", "order"), ("taken", "generated"), (True, False)
    ):
        rules = {"goal_test": test, "reopen": reopen, "max_depth": 4 if seed % 3 == 0 else None}
        settings = {"algorithms": SEARCHES, "heuristics": h, "tie_break": ties, **rules}
        for run in search_problem(graph, start="S", goal="G", **settings).runs:
            order, path = tuple(node.state for node in run.found.tree.searched), run.path or ()
            for stated in (rules, {"tie_break": ties, **rules}):
                judge = Judge(task, run.algorithm, stated)
                assert not (judge.order(order, None) or judge.path(path, None)), run.algorithm
            if run.algorithm in ("ucs", "bfs", "astar") and test == "taken" and reopen:
                others = {own for own, _ in all_runs(graph, h, run.algorithm)} - {order}
                assert all(judge.order(other, None).cause == "other-ties" for other in others)


# A is first reached dearly, and G too. h is admissible, but drops steeply after B.
TRAPS = {
    "S": {"A": 5, "B": 1, "D": 2},
    "B": {"A": 1},
    "A": {"C": 1, "G": 9},
    "C": {"G": 5},
    "D": {"G": 20},
}
H = {"S": 2, "A": 1, "B": 7, "C": 1, "D": 11, "G": 0}


@pytest.mark.parametrize(
    ("algorithm", "order", "path", "cause"),
    [
        ("astar", "SACBACG", "SBACG", None),
        ("astar", "SAG", None, "early-goal-test"),
        ("astar", "SACBG", "SACG", "no-reopening"),
        ("astar", "SACBDG", "SAG", "no-update"),
        ("astar", "SBDACG", "SBACG", "ignores-h"),
        ("ucs", "SBDG", None, "early-goal-test"),
        ("ucs", "SACBACG", None, "adds-h"),
        ("ucs", "SBDACAG", None, "unknown"),
        ("ucs", "SBDACACG", None, "no-closed-list"),
        ("ucs", "SADBG", None, "ignores-costs"),
        ("ucs", "SBACG", None, "path-for-order"),
        ("bfs", "SBDACG", None, "ignores-h"),
        ("bfs", "SACBG", None, "adds-g"),
        ("dfs", "SBDG", None, "no-update"),
    ],
)
def test_a_known_mistake_is_named(algorithm, order, path, cause):
    judge = Judge(task_of(TRAPS, H), algorithm, {})
    found = judge.order(tuple(order), path and tuple(path))
    assert (found and (found.cause or "unknown")) == cause


def test_ignoring_g_is_named():
    graph = {"S": {"A": 9, "B": 1}, "A": {"G": 1}, "B": {"G": 2}}
    judge = Judge(task_of(graph, {"S": 3, "A": 1, "B": 2, "G": 0}), "astar", {})
    assert judge.order(tuple("SAG"), None).cause == "ignores-g"
    assert judge.path(tuple("SAG"), None).cause == "ignores-g"


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (
            "SBACG",
            "step 2 takes B, but A comes next. The open list, by g + h, is A [6], B [8], D [13]",
        ),
        ("SAA", "step 3 takes A, but C comes next"),
        ("SC", "step 2 takes C, but A comes next"),
        ("SAC", "step 4 is missing, but B comes next"),
        ("SACBACGD", "step 8 takes D, but the search has ended"),
    ],
)
def test_feedback_has_the_first_wrong_step(order, words):
    found = Judge(task_of(TRAPS, H), "astar", {}).order(tuple(order), None)
    assert words in found.message


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("GCABS", "begin at S"),
        ("SBG", "no edge leads from B to G"),
        ("SBA", "end at a goal"),
        ("SAGD", "end at a goal"),
        ("SAG", "S -> A -> G is not what this search finds"),
        ("", "'no path' is not what"),
    ],
)
def test_a_wrong_path_is_explained(path, words):
    assert words in Judge(task_of(TRAPS), "ucs", {}).path(tuple(path), None).message


def test_a_plateau_is_decided_by_the_guarantee_or_else_left_unchecked(monkeypatch):
    monkeypatch.setattr("boardproof.grading.by_hand.judge._TIE_WORK", 20_000)
    task = task_of(
        nx.relabel_nodes(nx.grid_2d_graph(7, 7), "{0[0]}{0[1]}".format), None, "00", "66"
    )
    rim = (*(f"0{at}" for at in range(7)), *(f"{at}6" for at in range(1, 7)))
    detour = ("00", "10", "11", *rim[1:])
    assert Judge(task, "ucs", {}).path(rim, None) is None
    assert Judge(task, "ucs", {}).path(detour, None).code == "wrong-path"
    assert Judge(task, "wastar", {}).path(detour, None).code == "unchecked"


def test_the_judge_imports_neither_the_searches_nor_the_readers():
    for name in ("open_list", "replay", "methods", "judge"):
        source = Path(inspect.getfile(Judge)).with_name(f"{name}.py").read_text()
        imported = set(re.findall(r"^from \.+([\w.]+)", source, re.M))
        shared = {"graph.options", "graph.costs", "puzzles.errors", "findings"}
        assert imported <= {"open_list", "replay", "methods", *shared}
