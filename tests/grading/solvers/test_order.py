"""A search's order of expansion, and its properties: right searches pass, and impostors fail."""

import re
import shlex
from pathlib import Path

import pytest
from rows import rows

from boardproof import InputError, verify_solver

FOLDER = Path(__file__).with_name("searches")
ORDERS = FOLDER / "orders.py"
RIGHT, UNSEEN, WRONG = (
    re.findall(r"(?m)^def ([a-z]\w+)", part)
    for part in re.split(r"(?m)^# The.*", ORDERS.read_text(encoding="utf-8"))
)
CAUSES = {
    "astar_takes_no_h": "ignores-h",
    "astar_h_times_0": "ignores-h",
    "astar_by_h_alone": "ignores-g",
    "astar_half_h": "underweights-h",
    "astar_double_h": "overweights-h",
    "astar_never_stops": "past-goal",
    "ucs_with_h": "adds-h",
    "greedy_with_g": "adds-g",
    "breadth_with_a_stack": "stack-for-queue",
    "dfs_with_a_queue": "queue-for-stack",
    "ida_star_without_h": "ignores-h",
}
TRAPS = 40  # The aimed cases, and a few more.


def verify(name, cases=TRAPS, **options):
    return verify_solver("search", f"{ORDERS}:{name}", cases=cases, **options)


def verdicts(report):
    """The properties that are not true."""
    return {name: holds for name, holds in report.properties.items() if holds is not True}


@rows(RIGHT, "astar_pathmax")
def test_a_right_search_passes_with_its_order(name):
    report = verify(name, cases=TRAPS if name == "astar_pathmax" else 300)
    assert report and report.properties["order"], str(report)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["astar_path", "dijkstra_path"])
def test_networkx_passes_with_its_order(name):
    report = verify_solver("search", f"networkx:{name}", cases=300)
    assert (bool(report), verdicts(report)) == (True, {})


@rows(UNSEEN, "astar_explores_the_problem_first")
def test_an_order_that_is_not_seen_is_not_blamed(name):
    report = verify(name)
    assert (bool(report), verdicts(report)) == (True, {"order": None}), str(report)


def test_an_unseen_order_is_unchecked_if_the_algorithm_was_stated(cli):
    words = ["test", "search", f"{ORDERS}:astar_on_a_deep_copy", "--algorithm", "astar"]
    assert "unchecked" in cli(*words, "--cases", 5, code=3).stdout


@rows(WRONG, "astar_half_h")
def test_an_impostor_fails_with_its_cause(name):
    report = verify(name, 80, algorithm="astar" if name == "astar_takes_no_h" else None)
    failure = report.failures[-1]
    assert (failure.code, failure.cause) == ("wrong-order", CAUSES[name]), str(report)
    assert (failure.shrunk, failure.properties) == (True, ("order",))


def test_a_wrong_order_is_shown_with_its_step_and_its_open_list(cli):
    words = ["test", "search", f"{ORDERS}:astar_h_times_0", "--cases", TRAPS, "--out", "saved"]
    data = cli(*words, "--json", code=1).data
    (failure,) = data["failures"]
    assert len(failure["case"]["edges"]) <= 3
    assert re.search(r"step \d takes \w.* by g \+ h, is \w \[\d\], \w \[", failure["message"])
    right = ["legal", "finds-a-path", "no-path", "start-is-goal", "best", "ends"]
    assert data["properties"] == dict.fromkeys(right, True) | {"order": False}
    cli(*shlex.split(failure["replay"])[1:])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "holds"), [("astar_pathmax", True), ("astar_h_times_0", False)])
def test_the_order_is_judged_on_a_graph_of_cells(name, holds):
    report = verify_solver(
        "search", str(ORDERS), call=f"{name}(pairs, h, start, goal)", grid=True, cases=TRAPS
    )
    assert report.properties["order"] is holds


@pytest.mark.slow
def test_a_search_is_not_held_to_what_it_does_not_promise():
    assert "best" not in verify("greedy_graph_search", 5).properties
    assert verify("astar_double_h", claims="complete").properties["order"] is None


def test_a_search_that_never_finds_a_path_earns_no_property():
    def breadth(problem):
        for _, state, _ in problem.successors(problem.start):
            problem.successors(state)

    report = verify_solver("search", breadth, cases=12)
    assert report.properties["finds-a-path"] is False
    assert True not in report.properties.values()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "broken"),
    [
        ("None if start == goal else path", {"start-is-goal"}),
        ("path or [start]", {"no-path"}),
        ("path or by_list(graph, start, goal)", {"no-path", "ends"}),
        ("None if 'G' in graph[start] and len(graph) == 2 else path", {"finds-a-path"}),
        ("path[1::-1] + path[2:] if path and 'D' in path else path", {"legal"}),
    ],
)
def test_each_mistake_costs_its_own_property(tmp_path, answer, broken):
    (tmp_path / "mine.py").write_text(
        f"{ORDERS.read_text(encoding='utf-8')}\n"
        "def by_list(graph, start, goal):\n"
        "    path = breadth_tests_the_goal_late(graph, start, goal)\n"
        "    if not path and 'S' not in graph:\n"
        "        return None\n"
        f"    return {answer}\n"
    )
    report = verify_solver("search", f"{tmp_path}/mine.py:by_list", algorithm="breadth", cases=60)
    assert {name for name, holds in report.properties.items() if holds is False} == broken


@pytest.mark.slow
def test_a_goal_that_is_compared_with_is_fails(tmp_path):
    code = (FOLDER / "counted.py").read_text().replace("v == goal", "v is goal")
    (tmp_path / "mine.py").write_text(code)
    report = verify_solver("search", f"{tmp_path}/mine.py:dijkstra", cases=TRAPS)
    assert report.failures[0].cause == "long-names"


def test_a_global_that_only_counts_is_no_input():
    assert verify_solver("search", f"{FOLDER}/counted.py:dijkstra", cases=5)


@pytest.mark.slow
def test_a_graph_object_gets_a_call_that_works(cli):
    with pytest.raises(InputError) as refusal:
        verify_solver("search", f"{FOLDER}/roads.py:dijkstra")
    command = shlex.split(str(refusal.value).rpartition(": boardproof ")[2])
    assert cli(*command, "--cases", TRAPS, "--json").data["properties"]["order"]


@pytest.mark.slow
def test_an_astar_without_costs_gets_a_call_that_works(cli, tmp_path):
    (tmp_path / "mine.py").write_text(
        f"{ORDERS.read_text(encoding='utf-8')}\n"
        "def astar(start, goal, successors, h):\n"
        "    class Graph(dict):\n"
        "        def __missing__(self, v): return [(w, 1) for w in successors(v)]\n"
        "    return _best_first(Graph(), start, goal, lambda g, v: g + h(v))\n"
    )
    refusal = cli("test", "search", "mine.py:astar", code=2).stderr
    command = shlex.split(refusal.rpartition(": boardproof ")[2])
    assert cli(*command, "--cases", 100, "--json").data["properties"]["order"]


@pytest.mark.slow
def test_the_advice_for_ida_star_is_about_its_bound():
    report = verify_solver("search", f"{FOLDER}/deepen.py:ida_goal_before_bound", cases=TRAPS)
    (failure,) = report.failures
    assert "bound" in failure.advice and "open list" not in failure.advice


@pytest.mark.slow
def test_a_search_from_both_ends_that_stops_at_first_contact_fails_an_aimed_case():
    report = verify_solver("search", f"{FOLDER}/meet.py:two_way_bfs", cases=36)
    assert verdicts(report) == {"best": False, "order": None}
    assert "both ends" in report.failures[0].advice


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "tools"), [("pkg", "pkg"), ("pkg/sub", "pkg"), ("pkg", "")])
def test_a_search_may_import_from_its_package(tmp_path, folder, tools):
    (tmp_path / "pkg/sub").mkdir(parents=True)
    for package in ("pkg", "pkg/sub"):
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "pkg/tools.py").write_text("import heapq\n")
    code = (FOLDER / "counted.py").read_text().replace("import", f"from {tools}.tools import")
    (tmp_path / folder / "find.py").write_text(code)
    assert verify_solver("search", f"{tmp_path / folder}/find.py:dijkstra", cases=5)
