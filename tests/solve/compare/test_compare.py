import csv
import dataclasses
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import all_distances, best_board_value, touched
from strategies import boards, solvable_tokens

from boardproof import (
    Board,
    FlipPuzzle,
    SearchOptions,
    compare_problems,
    generate_flip,
    solve_flip,
)
from boardproof.graph.flip.search import search
from boardproof.puzzles.board import replay
from boardproof.solve.compare.greedy import greedy_walk

FILE = "3 7 200 111001011\n3 2 2 111011011\n4 3 20 1110100111000111\n"


@given(solvable_tokens(sizes=(2, 3)), st.sampled_from(["fifths", "pattern"]), st.floats(1, 5))
def test_the_other_searches_keep_their_guarantees(tokens, heuristic, weight):
    size = {4: 2, 9: 3}[len(tokens)]
    *exact, weighted = solve_flip(
        FlipPuzzle(size, 0, 10**6, tokens),
        algorithms=["breadth", "ids", "idastar", "wastar"],
        heuristic=heuristic,
        options=SearchOptions(weight=weight),
    ).runs
    optimum = all_distances(size)[tokens]
    assert [run.moves for run in exact] == [optimum] * 3
    assert optimum <= weighted.moves <= weight * optimum


@pytest.mark.parametrize("algorithm", ["breadth", "ids", "idastar", "wastar"])
def test_the_other_searches_end_on_an_unsolvable_board(algorithm):
    (run,) = solve_flip(FlipPuzzle(4, 0, 10**6, "1" + "0" * 15), algorithms=[algorithm]).runs
    assert (run.outcome, run.searched - run.reopened) == ("exhausted", 4096)


def test_weighted_astar_is_held_to_its_bound(cli, monkeypatch):
    def padded(*arguments, **keywords):
        found = search(*arguments, **keywords)
        there_and_back = [touched(found.path[-1], 0), found.path[-1]]
        return dataclasses.replace(found, path=found.path + there_and_back * 3)

    monkeypatch.setattr("boardproof.solve.instances.flip.search", padded)
    flags = "compare", "-", "--algorithm", "wastar", "--json", "--heuristic"
    assert "bug" in cli(*flags, "pattern", stdin="3 7 200 111001011", code=70).stderr
    assert cli(*flags, "ones", stdin="3 7 200 111001011").data["runs"][0]["within_bound"] is False


def test_rows_equal_the_flip_command_and_averages_show_who_gave_up(cli):
    data = cli("compare", "-", "--heuristic", "fifths", "--json", stdin=FILE).data
    flipped = cli("flip", "-", "--heuristic", "fifths", "--json", stdin=FILE).data["puzzles"]
    expected = [
        {key: run[key] for key in run if key != "value"}
        | {"index": puzzle["index"], "optimum": puzzle["optimum"], "seconds": None}
        for puzzle in flipped
        for run in puzzle["runs"]
    ]
    assert [
        {k: run[k] for k in expected[0]} | {"seconds": None} for run in data["runs"]
    ] == expected
    dfs = data["summary"][0]
    assert (dfs["solved_share"], dfs["gave_up"], dfs["unsolvable"]) == (0.5, 1, 1)
    assert dfs["mean_searched"] == (670 + 10) / 2
    branching = data["runs"][0]["branching"]
    assert sum(branching**level for level in range(6)) == pytest.approx(670, rel=1e-3)
    assert ">340" in cli("compare", "-", stdin=FILE).stdout


def test_a_failing_run_is_recorded_and_the_rest_go_on(cli, tmp_path):
    (tmp_path / "=h.py").write_text("def h(rows):\n    return 1 / (len(rows) - 4)")
    flags = "--heuristic", "=h.py:h,zero", "--algorithm", "astar", "--csv", "r.csv", "--plots", "p"
    assert "ZeroDivisionError" in cli("compare", "-", *flags, stdin=FILE, code=2).stderr
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text().splitlines()))
    assert [row["outcome"] == "failed" for row in rows] == [False] * 4 + [True, False]
    assert rows[0]["heuristic"] == "'=h.py:h"
    for name in ("nodes", "length", "heuristics"):
        assert (tmp_path / "p" / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert ElementTree.parse(tmp_path / "p" / f"{name}.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize("name", ["nodes.svg", "length.png", "heuristics.png", "methods.svg"])
def test_a_foreign_file_of_a_plots_name_is_refused_before_the_work(cli, tmp_path, name):
    (tmp_path / name).write_text("my own work")
    done = cli("compare", "-", "--plots", ".", stdin=FILE, code=2)
    assert done.stdout == "" and name in done.stderr and "--force" in done.stderr
    assert (tmp_path / name).read_text() == "my own work"


@pytest.mark.slow
def test_plots_replace_a_foreign_file_by_force_and_then_their_own(cli, tmp_path):
    (tmp_path / "nodes.png").write_text("my own work")
    command = "compare", "-", "--algorithm", "astar", "--plots", "."
    cli(*command, "--force", stdin="1 2 9 1")
    assert (tmp_path / "nodes.png").read_bytes().startswith(b"\x89PNG")
    cli(*command, stdin="2 3 9 1110")


def timeless(comparison):
    return [dataclasses.replace(run, seconds=None) for run in comparison.runs]


@pytest.fixture
def batch(root):
    heuristics = [
        "pattern",
        f"{root}/inputs/heuristics.py:rows_in_thirds",
        lambda r: 1 / (len(r) - 4),
    ]
    puzzles = generate_flip(3, count=4, max_l=60) + generate_flip(4, optimum=3)

    def run(**keywords):
        return timeless(compare_problems(puzzles, heuristics=heuristics, replays=True, **keywords))

    return run


def test_two_jobs_equal_one(batch):
    assert batch(jobs=2) == batch()


@pytest.mark.slow
def test_a_dask_cluster_equals_one_job(batch, cli):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        address = cluster.scheduler_address
        assert batch(scheduler=address) == batch()
        data = cli("compare", "-", "--scheduler", address, "--json", stdin="1\n1\n7\n1").data
        assert [run["value"] for run in data["runs"]] == [7] * 4


def test_a_bad_scheduler_address(cli):
    pytest.importorskip("distributed")
    assert "cannot reach" in cli("compare", "-", "--scheduler", "no://", stdin=FILE, code=2).stderr


@given(boards())
def test_greedy_is_legal_and_never_beats_the_optimum(board):
    walk = greedy_walk(board)
    assert walk is not None or board.capacity < 0
    assert walk is None or replay(board, walk)[0] <= best_board_value(board)


def test_a_board_file(cli, root):
    runs = cli("compare", root / "inputs" / "board.txt", "--json").data["runs"]
    assert {run["algorithm"]: (run["value"], run["gap"]) for run in runs} == {
        "presolve": (19, 0),
        "greedy": (15, 4),
        "cpsat": (19, 0),
        "dp": (19, 0),
    }


def test_greedy_makes_room_at_a_loss_only_while_it_must():
    board = Board(-3, [4, -1, -9, 0, -2], [1, -2, -2, -1, -2], strides=[1])
    assert greedy_walk(board).taken == [3, 1]


@given(boards(max_cells=5))
def test_greedy_alone_still_gets_its_gap(board):
    (run,) = compare_problems(board, algorithms=["greedy"]).runs
    assert run.optimum == best_board_value(board)


@pytest.mark.parametrize("flags", ["--algorithm cpsat", "--weight 0", "--jobs 0", "--html ."])
def test_refusals_come_before_the_work(cli, flags):
    assert cli("compare", "-", *flags.split(), stdin=FILE, code=2).stdout == ""


def test_the_json_of_a_board_has_each_walk(cli, root):
    runs = cli("compare", root / "inputs" / "board.txt", "--algorithm", "all", "--json").data[
        "runs"
    ]
    assert [run["taken"] for run in runs] == [[5, 3, 1], [5, 3, 0], *[[5, 3, 1]] * 3]
    assert runs[0]["path"] == [5, 3, 1]
    (none,) = cli("compare", "-", "--algorithm", "dp", "--json", stdin="1\n-1\n7\n1").data["runs"]
    assert (none["path"], none["taken"]) == (None, None)
