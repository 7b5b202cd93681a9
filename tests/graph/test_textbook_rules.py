"""The rules that courses differ on: when the goal is tested, and ties in the file's order."""

import random
from collections import deque

import networkx as nx
import pytest

from boardproof import FlipPuzzle, InputError, compare_problems, search_problem, write_report

DETOUR = {"S": {"A": 1, "G": 9, "B": 1}, "A": {"G": 2}, "B": {}, "G": {}}


def taken(run):
    return "".join(str(step["state"]) for step in run.steps)


@pytest.mark.parametrize("algorithm", ["dfs", "breadth", "ucs", "astar", "best-first"])
def test_ties_follow_the_file(cli, tmp_path, algorithm):
    (tmp_path / "g.csv").write_text("source,target,weight\nA,B,1\nA,G,1\nA,D,1\n")
    words = ["search", "g.csv", "--start", "A", "--goal", "G", "--algorithm", algorithm, "--steps"]
    for flags, order in [([], "ABDG"), (["--tie-break", "order"], "ABG")]:
        (run,) = cli(*words, *flags, "--json").data["runs"]
        assert "".join(step["state"] for step in run["steps"]) == order


@pytest.mark.parametrize("seed", range(20))
def test_breadth_first_in_the_files_order_is_a_plain_queue(seed, tmp_path):
    draw = random.Random(seed)
    edges = [draw.sample(edge, 2) for edge in nx.gnm_random_graph(9, 16, seed).edges]
    draw.shuffle(edges)
    edges += [edges[0]] * (seed % 2)  # A parallel edge takes another way through the reader.
    (tmp_path / "g.csv").write_text("".join(f"v{a},v{b},1\n" for a, b in edges))
    start, goal = edges[0][0], edges[-2][1]
    queue, order = deque([start]), []
    while queue and goal not in order:
        order.append(vertex := queue.popleft())
        for near in (a + b - vertex for a, b in edges if vertex in (a, b)):
            queue += [near] * (near not in order and near not in queue)
    ends = {"start": f"v{start}", "goal": f"v{goal}"}
    result = search_problem(
        tmp_path / "g.csv", **ends, algorithms=["breadth"], tie_break="order", steps=True
    )
    assert taken(result.runs[0]) == "".join(f"v{vertex}" for vertex in order)


def test_an_early_goal_test_ends_each_search_and_is_blamed_for_the_cost(tmp_path):
    result = search_problem(
        DETOUR, start="S", goal="G", algorithms="all", goal_test="generated", steps=True
    )
    runs = {run.algorithm: run for run in result.runs}
    assert runs.pop("idastar").verdict == "optimal"  # Its bound keeps the dear goal out.
    assert taken(runs.pop("ids")) == "SSG"
    assert {(taken(run), run.cost) for run in runs.values()} == {("SG", 9)}
    blamed = [name for name, run in runs.items() if "generated" in (run.why or "")]
    assert blamed == ["astar", "wastar", "ucs"]
    assert [entry["state"] for entry in runs["ucs"].steps[0]["open"]] == ["G", "A"]
    write_report(result, tmp_path / "replay.html")


def test_tuned_loops_give_way_to_these_rules():
    row = {"wall": 1, "start": (1, 0), "goal": (2, 0), "algorithms": ["ucs"]}
    assert search_problem([[0, 0, 0]], **row).runs[0].searched == 3
    assert search_problem([[0, 0, 0]], **row, goal_test="generated").runs[0].searched == 2
    puzzle = FlipPuzzle(3, 7, 1000, "111001011")
    for rules in ({"goal_test": "generated"}, {"tie_break": "order"}):
        settings = {"algorithms": ["astar"], "heuristics": ["fifths"], **rules}
        (plain,) = search_problem(puzzle, **settings).runs
        assert (
            compare_problems([puzzle], replays=True, **settings).runs[0].searched == plain.searched
        )


def test_an_unknown_goal_test_is_refused():
    with pytest.raises(InputError, match="goal-test: expected one of taken, generated"):
        search_problem(DETOUR, start="S", goal="G", goal_test="early")


def test_all_keeps_its_place_among_the_names():
    runs = search_problem(DETOUR, start="S", goal="G", algorithms=["dijkstra", "all"]).runs
    assert [run.algorithm for run in runs[:2]] == ["ucs", "dfs"] and len(runs) == 8
