"""Second names, named moves, lists of problems, steps and the flags that say how to read."""

import io
import itertools
from dataclasses import replace

import networkx as nx
import pytest

from boardproof import Board, FlipPuzzle, InputError, audit_problem, search_problem, solve_flip
from boardproof.graph.algorithms import ALGORITHMS, Algorithm
from boardproof.graph.best_first import best_first
from boardproof.report.text.search import show_search
from boardproof.report.text.terminal import Terminal
from boardproof.solve.instances import choose
from boardproof.solve.instances.instance import Instance

PUZZLE = "3 7 900 111001011"
ROADS = {"S": {"A": 1, "G": 4}, "A": {"G": 2}, "G": {}}
ENDS = {"start": "S", "goal": "G"}


def text_of(result):
    text = io.StringIO()
    Terminal(text, io.StringIO()).show(show_search(result))
    return text.getvalue()


def test_greedy_and_dijkstra_are_second_names(cli, tmp_path):
    result = search_problem(ROADS, algorithms=["greedy", "best-first", "dijkstra"], **ENDS)
    assert [(run.algorithm, run.cost) for run in result.runs] == [("bfs", 4), ("ucs", 3)]
    flags = "-", "--start", "S", "--goal", "G", "--algorithm", "greedy"
    text = cli("search", *flags, stdin="S G 4").stdout
    assert "\nbest-first (zero) " in text and "bfs" not in text
    text = cli("flip", "-", "--algorithm", "greedy,bfs", stdin=PUZZLE).stdout
    assert "bfs (pattern)" in text and "Wrote 2 files" in text
    assert (tmp_path / "output" / "0_bfs_search.txt").exists()
    breadth, ucs = solve_flip(FlipPuzzle(2, 1, 99, "1111"), algorithms=["breadth", "dijkstra"]).runs
    assert (ucs.algorithm, ucs.searched, ucs.verdict) == ("ucs", breadth.searched, "optimal")


def test_first_black_is_the_same_search_in_flip_and_in_search(cli, tmp_path):
    flags = "-", "--moves", "first-black", "--heuristic", "fifths", "--json"
    (tuned,) = cli("flip", *flags, stdin=PUZZLE).data["puzzles"]
    (every,) = cli("flip", "-", *flags[3:], stdin=PUZZLE).data["puzzles"]
    plain = cli("search", *flags, stdin=PUZZLE).data
    counts = [[run["searched"] for run in result["runs"]] for result in (tuned, plain, every)]
    assert counts[0] == counts[1] and counts[0][2] < counts[2][2]
    assert (plain["optimum"], tuned["presses"]) == (5, every["presses"])
    assert "first black" in plain["problem"]


def test_moves_are_refused_where_they_mean_nothing():
    with pytest.raises(InputError, match="moves= does not apply to a board"):
        search_problem(Board(1, [1], [1]), moves="first-black")
    with pytest.raises(InputError, match="expected one of all, first-black, found '8'"):
        search_problem(FlipPuzzle(1, 1, 1, "1"), moves="8")


def test_the_library_gives_the_steps_that_the_command_prints(cli, root):
    file, ends = root / "inputs" / "towns.csv", {"start": "Ash", "goal": "Elm"}
    flags = "search", file, "--start", "Ash", "--goal", "Elm", "--steps"
    result = search_problem(file, steps=True, keep_graphs=False, **ends)
    printed = cli(*flags, "--json").data["runs"]
    assert [run.steps for run in result.runs] == [run["steps"] for run in printed]
    assert [len(run.steps) for run in result.runs] == [run.searched for run in result.runs]
    assert text_of(result).split("algorithm ")[0] == cli(*flags).stdout.split("algorithm ")[0]
    without = search_problem(file, **ends)
    assert without.runs[0].steps is None and "open:" not in text_of(without)


def test_index_picks_one_of_a_list(monkeypatch):
    lines = [nx.path_graph([0, *range(2, length + 1), 1]) for length in (1, 2, 3)]
    result = search_problem(lambda: iter(lines), start=0, goal=1, index=2)
    assert result.optimum == 3 and "index=2" in result.problem
    monkeypatch.setattr(choose, "MOST_PROBLEMS", 5)
    with pytest.raises(InputError, match="5 problems"):
        search_problem(itertools.repeat(lines[0]), start=0, goal=1)


def test_reading_flags_and_readers_warnings_reach_the_result(cli, tmp_path):
    (tmp_path / "roads.csv").write_text("from,to,km,toll\nS,G,7,1\n")
    assert search_problem("roads.csv", cost="toll", **ENDS).optimum == 1
    assert audit_problem("roads.csv", {"S": 5, "G": 0}, cost="km", **ENDS).admissible
    flags = "roads.csv", "--start", "S", "--goal", "G", "--cost", "km", "--json"
    for command in ("search",), ("audit", "exact", "--problem"):
        done = cli(*command, *flags)
        assert sum("toll" in warning for warning in done.data["warnings"]) == 1
        assert done.stderr.count("toll") == 1
    (tmp_path / "items.csv").write_text("value,weight,colour\n5,2,red\n")
    board = search_problem("items.csv", capacity=3)
    assert board.optimum == 5 and "colour" in board.warnings[0]
    assert "Optimum: 5" in cli("flip", "-", "--skip", "1", stdin=f"1 1 1 1\n{PUZZLE}").stdout


def test_a_new_algorithm_is_a_loop_and_a_row(monkeypatch):
    def loop(problem, tree, h, tie, rules):
        return best_first(problem, tree, h, tie, replace(rules, goal_test="generated"))

    monkeypatch.setitem(ALGORITHMS, "cheap", Algorithm("cheapest-first", loop, f="g"))
    result = search_problem(ROADS, algorithms="cheap", steps=True, **ENDS)
    assert (result.runs[0].cost, result.runs[0].verdict) == (4, "longer")
    assert "cheapest-first:\n  S -> G" in text_of(result) and "order of f = g" in text_of(result)


def test_a_new_kind_of_problem_is_one_class(monkeypatch):
    class Countdown(Instance):
        kind = "a number"

        def __init__(self, start):
            self.problem, self.start, self.summary = self, start, f"From {start} to 0"

        def is_goal(self, number):
            return number == 0

        def successors(self, number):
            return [(step, number - step, 1) for step in (1, 2) if step <= number]

    monkeypatch.setattr(choose, "_of", lambda problem, details: Countdown(problem))
    assert search_problem(7, algorithms="astar", heuristics="exact").runs[0].cost == 4
    assert audit_problem(7, lambda number: number / 2).admissible
