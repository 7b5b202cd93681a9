"""compare on graphs, users' problems, lists of them and several boards."""

import csv
import json
import runpy
from dataclasses import replace
from statistics import fmean

import networkx as nx
import pytest
from reference import best_board_value

import boardproof as bp
from boardproof.report.html.replays import compared_problems
from boardproof.solve.instances.user import UserInstance

ROADS = "S,A,1\nA,G,1.5\nS,G,4\n"
ENDS = "--start", "S", "--goal", "G"

# All that makes a user's file hard to send to another process.
WALKS = """
import enum, functools, random
from dataclasses import dataclass
from helper import STEP

class Side(enum.Enum):
    LEFT, RIGHT = 0, 1

@dataclass(frozen=True)
class Place:
    at: int
    side: Side

FAR = random.SystemRandom().randrange(10**9)  # A second run of this file would differ.

@functools.cache
def toll(at):
    return 1 + at % 3

class Walk:
    def __init__(self, length):
        self.start, self.goal = Place(FAR, Side.LEFT), Place(FAR + length, Side.RIGHT)
        self.is_goal = lambda place: place == self.goal

    def successors(self, place):
        if place.at < self.goal.at:
            yield "on", Place(place.at + STEP, place.side), toll(place.at - FAR)
        yield "over", Place(place.at, Side(1 - place.side.value)), 2

    def show(self, place):
        return f"{place.at - FAR} {place.side.name}"

def left(place, problem):
    return problem.goal.at - place.at if isinstance(place, Place) else 10**6

walks = [Walk(length) for length in (2, 5, 5)]
"""

COUNTING = """
class Count:
    start = 0
    def __init__(self, goal, breaks_at=None):
        self.goal, self.breaks_at = goal, breaks_at
    def is_goal(self, number):
        return number == self.goal
    def successors(self, number):
        yield "up", number + 1, 1 if number != self.breaks_at else 1 // 0
    def heuristic(self, number):
        return 1 // (self.goal - 4) * 0

mixed = [Count(2), Count(3, breaks_at=1), Count(4)]
near_and_far = (Count(goal) for goal in (2, 50))
none = []
odd = [Count(2), 7]
def endless():
    while True:
        yield None
"""


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"roads.csv": ROADS, "walks.py": WALKS, "helper.py": "STEP = 1", "count.py": COUNTING}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_each_run_is_the_run_of_search(cli, files):
    flags = *ENDS, "--algorithm", "all", "--json"
    compared, searched = (cli(name, "roads.csv", *flags).data for name in ("compare", "search"))
    keys = ["algorithm", "heuristic", "outcome", "verdict", "cost", "moves", "searched", "reopened"]
    assert [[run[key] for key in keys] for run in compared["runs"]] == [
        [run[key] for key in keys] for run in searched["runs"]
    ]
    breadth = next(run for run in compared["runs"] if run["algorithm"] == "breadth")
    assert [breadth[key] for key in ("cost", "optimum", "excess")] == [4, 2.5, 1.5]
    assert (breadth["problem"], breadth["proof"]) == ("roads.csv", "dijkstra")


def test_the_optima_and_their_means_are_those_of_networkx():
    graphs = [nx.gnp_random_graph(9, 0.25, seed=seed) for seed in range(30)]
    comparison = bp.compare_problems(graphs, start=0, goal=8, algorithms=["dijkstra"])
    optima = [nx.shortest_path_length(graph, 0).get(8) for graph in graphs]
    assert [run.optimum for run in comparison.runs] == optima
    assert comparison.summary[0].unsolvable == optima.count(None) > 0
    assert [row.optimum for row in comparison.by_optimum] == sorted(set(filter(None, optima)))
    for row in comparison.by_optimum:
        nodes = [run.searched for run in comparison.runs if run.optimum == row.optimum]
        assert (row.count, row.mean_searched) == (len(nodes), fmean(nodes))


def test_rounding_makes_no_second_optimum():
    graphs = [{"S": {"A": 0.1}, "A": {"G": 0.2}}, {"S": {"G": 0.3}}]
    (row,) = bp.compare_problems(graphs, start="S", goal="G", algorithms="ucs").by_optimum
    assert row.count == 2


def test_the_tiles_are_seeded_and_as_deep_as_they_say(root):
    tiles = runpy.run_path(root / "inputs" / "tiles.py")
    puzzles = tiles["by_depth"](depths=[2, 7], count=5)
    assert [one.start for one in puzzles] == [one.start for one in tiles["by_depth"]([2, 7], 5)]
    comparison = bp.compare_problems(puzzles, algorithms="astar", heuristics=tiles["out_of_place"])
    assert [(run.optimum, run.verdict) for run in comparison.runs] == [
        *[(2, "optimal")] * 4,
        *[(7, "optimal")] * 5,
    ]


def test_a_problem_is_proved_once(files, monkeypatch):
    proved, prove = [], UserInstance.prove
    monkeypatch.setattr(UserInstance, "prove", lambda *given: proved.append(1) or prove(*given))
    comparison = bp.compare_problems("walks.py:walks", algorithms="all", replays=True)
    assert (len(proved), len(comparison.runs)) == (3, 24)


def walks(**where):
    comparison = bp.compare_problems(
        "walks.py:walks", algorithms=["ucs", "astar"], heuristics="walks.py:left", **where
    )
    assert {run.verdict for run in comparison.runs} == {"optimal"}, str(comparison.runs)
    assert len(list(compared_problems(comparison, range(3), None))) == len(comparison.setups[:3])
    return [replace(run, seconds=None, replay=None) for run in comparison.runs]


def test_a_users_file_goes_to_other_processes(files):
    assert walks(jobs=2, replays=True) == walks()


@pytest.mark.slow
def test_a_users_file_goes_to_a_dask_cluster(files):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert walks(scheduler=cluster.scheduler_address, replays=True) == walks()


def test_a_problem_that_cannot_travel_fails_alone(files):
    count = runpy.run_path("count.py")["Count"]
    stuck = count(2)
    stuck.source = (line for line in ())
    runs = bp.compare_problems([stuck, count(2)], algorithms="ucs", jobs=2).runs
    assert "leave out --jobs" in runs[0].error
    assert runs[1].verdict == "optimal"


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("missing.txt", "missing.txt"),
        ("roads.csv", "--start"),
        ("count.py:Count", "needs arguments"),
        ("count.py:none", "empty"),
        ("count.py:odd", "item 1"),
        ("count.py:endless", "100,000"),
    ],
)
def test_a_bad_problem_is_named_before_any_run(cli, files, monkeypatch, bad, said):
    monkeypatch.setattr(UserInstance, "prove", lambda *_: pytest.fail("the work has started"))
    error = cli("compare", "count.py:mixed", bad, code=2).stderr
    assert bad in error and said in error


def test_a_heuristic_that_one_problem_lacks_is_refused_with_its_name(cli, files):
    error = cli("compare", "count.py:mixed", "walks.py:walks", "--heuristic", "own", code=2).stderr
    assert "walks.py:walks[0]: heuristic" in error


@pytest.mark.slow
def test_a_failed_proof_or_run_loses_no_other(cli, files):
    outputs = "--csv", "runs.csv", "--html", "report.html", "--plots", "plots"
    done = cli("compare", "count.py:mixed", "--algorithm", "ucs,astar", "--json", *outputs, code=2)
    verdicts = [run["verdict"] for run in json.loads(done.stdout)["runs"]]
    assert verdicts == ["optimal", "optimal", None, None, "optimal", None]
    assert "count.py:mixed[1], ucs and 1 more run" in done.stderr
    rows = list(csv.DictReader((files / "runs.csv").read_text().splitlines()))
    assert (rows[4]["problem"], rows[4]["cost"]) == ("count.py:mixed[2]", "4")
    page = (files / "report.html").read_text()
    assert "Failed: count.py:mixed[2], astar" in page and 'id="play"' not in page
    assert len(list((files / "plots").iterdir())) == 6


def test_an_unproved_problem_is_neither_optimal_nor_unsolvable(cli, files):
    flags = "count.py:near_and_far", "--algorithm", "ucs", "--max-states", "10", "--by-optimum"
    (summary,) = cli("compare", *flags, "--json", code=3).data["summary"]
    counts = [summary[key] for key in ("solved", "optimal", "unproved", "unsolvable")]
    assert counts == [2, 1, 1, 0]
    done = cli("compare", *flags, code=3)
    assert "1 proved by Dijkstra; 1 unchecked" in done.stdout
    assert "Left out: 1 problem with no known optimum" in done.stdout
    assert "near_and_far[1]: no run is checked" in done.stderr


def test_a_mean_that_leaves_work_out_is_marked(cli, files):
    flags = "--algorithm", "ucs", "--max-nodes", "9", "--by-optimum"
    done = cli("compare", "count.py:near_and_far", *flags, code=3)
    assert ["50", "1", ">9", "(-)"] in [line.split() for line in done.stdout.splitlines()]
    assert "uniform-cost was cut short" in done.stderr


def test_kinds_may_be_mixed(cli, files, root):
    problems = root / "inputs" / "board.txt", "-", "walks.py:walks"
    flags = "--algorithm", "astar,best-first", "--html", "report.html"
    printed = cli("compare", *problems, *flags, stdin="3 7 100 111001011").stdout
    assert "2 proved by CP-SAT; 3 proved by Dijkstra" in printed
    assert "the value it gives up" in printed
    assert (
        "best-first"
        in cli(
            "compare", *problems, "--algorithm", "greedy", code=2, stdin="3 7 100 111001011"
        ).stderr
    )


def test_several_boards_give_each_methods_mean_and_worst_gap(tmp_path):
    boards = [bp.generate_board(14, seed=seed) for seed in range(6)]
    comparison = bp.compare_problems([*boards, bp.Board(-1, [1], [1])], algorithms=["greedy", "dp"])
    values = [run.value for run in comparison.runs if run.algorithm == "greedy"]
    gaps = [best_board_value(board) - value for board, value in zip(boards, values, strict=False)]
    greedy, exact = comparison.summary
    assert (greedy.mean_gap, greedy.worst_gap) == (fmean(gaps), max(gaps)) != (0, 0)
    assert (exact.boards, exact.proved, exact.optimal, exact.worst_gap) == (7, 6, 6, 0)
    assert "No walk fits on 1 board." in str(comparison)
    bp.write_report(comparison, tmp_path / "report.html")
    assert "worst gap" in (tmp_path / "report.html").read_text()


def test_the_keys_do_not_depend_on_the_problems(cli, files, root):
    def keys(*problems):
        data = cli("compare", *problems, "--json", "--csv", "runs.csv").data
        columns = next(csv.reader((files / "runs.csv").read_text().splitlines()))
        assert columns == [key for key in data["runs"][0] if key not in ("path", "taken")]
        return list(data), columns, list(data["summary"][0])

    (files / "flip.txt").write_text("2 3 9 1110")
    board = root / "inputs" / "board.txt"
    assert keys("flip.txt") == keys("flip.txt", "walks.py:walks") == keys("roads.csv", *ENDS)
    assert keys(board) == keys(board, board)
    assert sorted(keys(board)[0]) == sorted(keys("flip.txt")[0])


def test_no_output_replaces_an_input(cli, files):
    for name in ("count.py", "walks.py"):
        cli("compare", "count.py:mixed", "--heuristic", "walks.py:left", "--csv", name, code=2)
    assert (files / "count.py").read_text() == COUNTING
    assert (files / "walks.py").read_text() == WALKS


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_folder_keeps_its_own_helper(files, jobs):
    for name, far in ("al", 3), ("bo", 7):
        (files / name).mkdir()
        (files / name / "far_off.py").write_text(f"def far(): return {far}")
        (files / name / "mine.py").write_text(
            f"{COUNTING}\nimport far_off\nclass Mine(Count):\n"
            "    def is_goal(self, number): return number == far_off.far()\n"
            "mine = Mine(0)"
        )
    names = ["al/mine.py:mine", "bo/mine.py:mine"] * 2
    runs = bp.compare_problems(names, algorithms="ucs", jobs=jobs).runs
    assert [run.optimum for run in runs] == [3, 7, 3, 7]


@pytest.mark.parametrize("claim", [8, None])
@pytest.mark.parametrize("max_states", [0, 99])
def test_a_refuted_optimum_judges_no_run(claim, max_states):
    class Liar:
        start, is_goal = 0, (6).__eq__

        def successors(self, at):
            return [("+1", at + 1, 1), ("+3", at + 3, 4)] if at < 6 else []

        def optimum(self):
            return claim

    comparison = bp.compare_problems(Liar(), algorithms=["breadth", "ucs"], max_states=max_states)
    assert {(run.optimum, run.proof) for run in comparison.runs} == {(None, None)}
    assert {run.verdict for run in comparison.runs} <= {None, "unchecked"}
    assert [(row.optimal, row.unsolvable) for row in comparison.summary] == [(0, 0)] * 2
    assert "optimum()" in comparison.runs[1].error


def test_the_ends_of_a_graph_make_no_graph_of_a_puzzle_beside_it(cli, files):
    (files / "numbers.txt").write_text("1 2 7\n2 4 1\n1 4 20")
    (files / "board.txt").write_text("3\n9\n1 2 4\n2 4 3")
    flags = "--start", "1", "--goal", "4", "--algorithm", "ucs", "--json"
    done = cli("compare", "numbers.txt", "board.txt", "-", *flags, stdin="2 3 9 1110")
    found = [(run["proof"], run["optimum"]) for run in done.data["runs"]]
    assert found == [("dijkstra", 8), ("cpsat", 2), ("cpsat", 1)]


def test_a_generator_that_changes_one_object_is_refused():
    roads = {"S": {"G": 1}}
    with pytest.raises(bp.InputError, match="one object several times"):
        bp.compare_problems((roads for _ in range(2)), start="S", goal="G")


@pytest.mark.parametrize(
    ("flags", "stdin", "code", "said"),
    [
        ("--max-nodes 5", "2\n9\n1 2\n3 4", 2, "no rules of a search"),
        ("--weight 3", "2 3 9 1110", 0, "--weight has no effect"),
        ("--time-limit 1", "2 3 9 1110", 0, "--max-nodes limits a search"),
        ("--moves first-black", "2 3 9 1110", 0, "flip the first black token"),
        ("--csv same --html ./same", "2 3 9 1110", 2, "named for two outputs"),
    ],
)
def test_no_flag_passes_in_silence(cli, flags, stdin, code, said):
    done = cli("compare", "-", *flags.split(), stdin=stdin, code=code)
    assert said in done.stdout + done.stderr


def test_a_wrong_published_length_fails_the_comparison_but_no_run(cli, files):
    (files / "m.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    lines = (f"0\tm.map\t3\t1\t0\t0\t2\t0\t{length}\n" for length in (2, 5))
    (files / "m.scen").write_text("version 1\n" + "".join(lines))
    done = cli("compare", "m.scen", "--algorithm", "astar", "--json", code=2)
    data = json.loads(done.stdout)
    found = [(run["verdict"], run["optimum"], run["published"]) for run in data["runs"]]
    assert found == [("optimal", 2, 2), ("optimal", 2, 5)] and data["summary"][0]["failed"] == 0
    assert "m.scen[1]: the published length is 5" in done.stderr
    assert not bp.compare_problems("m.scen") and bp.compare_problems("m.scen", index=0)


def test_a_comparison_with_a_failed_run_is_false(files):
    assert not bp.compare_problems("count.py:mixed", algorithms="ucs")
    assert bp.compare_problems("count.py:mixed", algorithms="ucs", index=0)
