"""Searches that a guess could pass or blame wrongly. Each is in searches/, under its fault."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest


@pytest.fixture
def run(cli):
    """Test a search in a copy of searches/."""
    shutil.copytree(Path(__file__).with_name("searches"), ".", dirs_exist_ok=True)
    return lambda *words, code=0: cli("test", "search", "--cases", 45, *words, code=code)


def suggested(result):
    return shlex.split(result.stderr.partition("try: boardproof test search ")[2])


def test_breadth_first_is_held_to_the_fewest_moves(run):
    run("breadth_first.py:bfs_right", "--algorithm", "breadth")
    result = run("breadth_first.py:bfs_wrong", "--algorithm", "breadth", "--json", code=1)
    assert "queue" in result.data["failures"][0]["advice"]


@pytest.mark.slow
def test_global_sizes_are_not_blamed_whatever_their_names(run):
    words = suggested(run("global_size.py:bfs", code=2))
    assert words[1:] == ["--set", "h=len(grid)", "--set", "w=len(grid[0])"]
    run(*words)


@pytest.mark.slow
def test_an_error_from_what_we_hand_over_is_no_verdict(run):
    run("own_state.py:ida_star", code=2)


def test_a_wrong_path_does_not_change_the_call_or_get_a_false_cause(run):
    data = run("start_last.py:bfs", "--json", code=1).data
    assert data["call"] == "bfs(grid, start, goal)"
    assert {failure["cause"] for failure in data["failures"]} == {None}
    assert any("the start last" in failure["message"] for failure in data["failures"])


@pytest.mark.parametrize(
    ("file", "flags"),
    [
        ("cuts_corners.py", ["--moves", "8-cut"]),
        pytest.param("king.py", ["--moves", "8-cut", "--diagonal", "1"], marks=pytest.mark.slow),
    ],
)
def test_cutting_corners_needs_its_flag(run, file, flags):
    words = suggested(run(f"{file}:astar", code=2))
    assert words[1:] == flags
    run(*words)


def test_a_search_overwrites_no_file(run):
    for name in ("results.txt", "output.txt"):
        Path(name).write_text("precious")
    run("writes_files.py:a_star")
    assert Path("results.txt").read_text() == Path("output.txt").read_text() == "precious"


def test_a_dijkstra_that_ignores_costs_fails(run):
    data = run("ignores_costs.py:dijkstra_dict_bug", "--json", code=1).data
    assert data["failures"][0]["cause"] == "ignores-costs"


def test_a_lone_number_that_is_not_the_cost_is_no_verdict(run):
    run(*suggested(run("wrong_cost.py:astar_cost_bug", code=2)))


@pytest.mark.slow
def test_the_error_named_is_that_of_the_call_that_got_furthest(run):
    assert "line 5" in run("wrong_line.py:a_star", code=2).stderr


def test_moves_may_cost_nothing_unless_a_flag_says_otherwise(run):
    data = run("free_moves.py:dijkstra", "--json", code=1).data
    assert {failure["cause"] for failure in data["failures"]} == {"free-moves"}
    run("free_moves.py:dijkstra", "--positive")


def test_a_flip_program_that_searches_nothing_fails(cli):
    program = Path(__file__).with_name("searches") / "flip_without_search.py"
    cli("test", "flip", "--cases", 7, "--", sys.executable, "-S", program, code=1)
