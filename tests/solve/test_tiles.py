"""The sliding puzzle: its exact model, its heuristics, its generator and its commands."""

import random
from functools import cache
from itertools import pairwise
from math import isqrt

import pytest

from boardproof import (
    ContradictionError,
    InputError,
    Interrupted,
    SlidingPuzzle,
    generate_tiles,
    read_tiles,
    search_problem,
    solve_exact,
)
from boardproof.graph.problems.tiles import HEURISTICS
from boardproof.models.tiles import deepening

USUAL, SPIRAL = (1, 2, 3, 4, 5, 6, 7, 8, 0), (1, 2, 3, 8, 0, 4, 7, 6, 5)
HARD_24 = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"
BLANK_FIRST_24 = ",".join(map(str, range(25)))


def slides(tiles):
    """Each tile beside the blank, with the state after it slides. This is no product code."""
    side, blank = isqrt(len(tiles)), tiles.index(0)
    for cell, tile in enumerate(tiles):
        if abs(cell // side - blank // side) + abs(cell % side - blank % side) == 1:
            yield tile, tuple({0: tile, tile: 0}.get(own, own) for own in tiles)


@cache
def breadth_first(goal, depth=99):
    distances, queue = {goal: 0}, [goal]
    for tiles in queue:
        for _, moved in slides(tiles) if distances[tiles] < depth else ():
            if moved not in distances:
                distances[moved] = distances[tiles] + 1
                queue.append(moved)
    return distances


def proved_moves(tiles, goal):
    result = solve_exact(SlidingPuzzle(tiles, goal))
    for tile in result.solution:
        tiles = dict(slides(tiles))[tile]
    assert (result.status, tiles, len(result.solution)) == ("optimal", goal, result.moves)
    return result.moves


def goal_with_blank(side, blank):
    tiles = random.Random(blank).sample(range(1, side * side), side * side - 1)
    return (*tiles[:blank], 0, *tiles[blank:])


@pytest.mark.parametrize(
    ("side", "blank"), [*((3, cell) for cell in range(9)), (4, 0), (4, 7), (4, 9), (4, 13)]
)
def test_any_goal_has_the_optima_of_breadth_first_search(side, blank):
    goal = goal_with_blank(side, blank)
    distances = breadth_first(goal, 14 if side == 3 else 9)
    for tiles in [goal, *random.Random(0).sample(list(distances), 15)]:
        assert proved_moves(tiles, goal) == distances[tiles]


@pytest.mark.slow
@pytest.mark.parametrize("blank", range(9))
def test_every_8_puzzle_has_the_optimum_of_breadth_first_search(blank):
    for tiles, distance in breadth_first(USUAL).items():
        if tiles[blank] == 0:
            assert solve_exact(SlidingPuzzle(tiles)).moves == distance


@pytest.mark.slow
@pytest.mark.parametrize(("side", "blank"), [(4, 2), (4, 10), (5, 12), (5, 8), (5, 22), (5, 24)])
def test_larger_puzzles_have_the_optima_of_textbook_a_star(side, blank, monkeypatch):
    monkeypatch.setattr(deepening, "_built", {})
    monkeypatch.setattr(deepening, "_STATES_BEFORE_LARGE_GROUPS", 0)
    monkeypatch.setattr(deepening, "_BATCH", 300)
    for puzzle in generate_tiles(
        side, optimum=[21, 34], count=3, goal=goal_with_blank(side, blank)
    ):
        run = search_problem(puzzle, algorithms="astar", heuristics="conflict").runs[0]
        assert run.moves == proved_moves(puzzle.tiles, puzzle.goal)
        assert run.moves in (21, 34)


@pytest.mark.slow
def test_korfs_hundred_have_their_published_optima(cases):
    puzzles = read_tiles(cases / "problems" / "korf-100.csv", 4, goal=range(16))
    assert len(puzzles) == 100
    assert all(proved_moves(one.tiles, one.goal) == one.published for one in puzzles)


@pytest.mark.parametrize("side", [3, 4, 5])
def test_two_swapped_tiles_are_unsolvable_by_parity(side):
    puzzle = SlidingPuzzle([2, 1, *range(3, side * side), 0])
    result = solve_exact(puzzle)
    assert (result.status, result.moves, result.solution) == ("unsolvable", None, None)
    assert "parity" in str(result)
    searched = search_problem(puzzle, algorithms="astar", max_nodes=10)
    assert (searched.proof, searched.runs[0].verdict) == ("parity", "unsolvable")


@pytest.mark.parametrize("wrong", [[1, 8], [7], [7, 8, 8, 8]])
def test_a_wrong_solution_fails_the_replay(wrong, monkeypatch):
    monkeypatch.setattr(deepening.TileSolver, "_search", lambda *_: (0, wrong))
    with pytest.raises(ContradictionError):
        solve_exact(SlidingPuzzle([1, 2, 3, 4, 5, 6, 0, 7, 8]))


def test_ctrl_c_keeps_the_bound():
    def stop(task, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        solve_exact(SlidingPuzzle("8 6 7 2 5 4 3 0 1"), progress=stop)
    assert stopped.value.partial.status == "unchecked"
    assert 21 <= stopped.value.partial.bound <= 31


def test_a_24_puzzle_that_is_not_finished_is_unchecked(cli):
    flags = "-", "--tiles", 5, "--goal", BLANK_FIRST_24, "--json"
    (puzzle,) = cli("exact", *flags, "--time-limit", 0, stdin=HARD_24, code=3).data["puzzles"]
    assert (puzzle["status"], puzzle["moves"], puzzle["solution"]) == ("unchecked", None, None)
    limits = "--max-states", 100, "--algorithm", "wastar", "--max-nodes", 10
    assert cli("search", *flags, *limits, stdin=HARD_24, code=3).data["proof"] is None


def check_heuristics(goal, distances):
    estimates = [make(goal) for make in HEURISTICS.values()]
    for tiles, distance in distances.items():
        misplaced, manhattan, conflict, pattern = values = [h(tiles) for h in estimates]
        assert misplaced <= manhattan <= min(conflict, pattern) <= max(values) <= distance
        for _, moved in slides(tiles):
            assert all(h(moved) + 1 >= own for h, own in zip(estimates, values, strict=True))


def test_the_heuristics_are_admissible_and_consistent_near_the_goal():
    check_heuristics(SPIRAL, breadth_first(SPIRAL, 12))


@pytest.mark.slow
@pytest.mark.parametrize(("side", "depth"), [(3, 99), (4, 13), (5, 10)])
def test_the_heuristics_are_admissible_and_consistent(side, depth):
    goal = goal_with_blank(side, 4)
    check_heuristics(goal, breadth_first(goal, depth))


def test_the_heuristics_have_the_textbooks_values():
    misplaced, manhattan, conflict, pattern = HEURISTICS.values()
    start, goal = (7, 2, 4, 5, 0, 6, 8, 3, 1), tuple(range(9))
    assert (misplaced(goal)(start), manhattan(goal)(start)) == (8, 18)
    reversed_row = (3, 2, 1, 4, 5, 6, 7, 8, 0)  # Three pairs conflict, but two tiles step aside.
    assert conflict(USUAL)(reversed_row) == 4 + 2 * 2
    assert pattern(USUAL)(reversed_row) >= 8


@pytest.mark.parametrize(
    "arguments",
    [
        [5],
        [range(10)],
        [[1] * 9],
        ["a b"],
        [[[1, 2], [3, 0]]],
        [[*USUAL[:8], 0.0]],
        [USUAL, range(16)],
    ],
)
def test_a_bad_puzzle_is_refused(arguments):
    with pytest.raises(InputError, match="expected"):
        SlidingPuzzle(*arguments)


def test_generated_puzzles_have_their_optima_and_repeat_only_when_they_must():
    puzzles = generate_tiles(4, optimum=[1, 15], count=4, seed=1)
    assert [solve_exact(puzzle).moves for puzzle in puzzles] == [1] * 4 + [15] * 4
    assert len(set(puzzles)) == 2 + 4
    assert puzzles == generate_tiles(4, optimum=[1, 15], count=4, seed=1)
    assert all(one.is_solvable(one.tiles) for one in generate_tiles(5, count=20))


@pytest.mark.parametrize(("size", "optimum"), [(3, 32), (4, 81), (3, -1), (2, 1)])
def test_an_impossible_request_is_refused(size, optimum):
    with pytest.raises(InputError):
        generate_tiles(size, optimum=optimum)


def test_generated_puzzles_are_compared_and_solved(cli):
    text = cli("generate", "tiles", "--size", 3, "--optimum", "4,31", "--count", 2).stdout
    solved = cli("exact", "-", "--tiles", 3, "--json", stdin=text).data["puzzles"]
    assert [(one["index"], one["moves"]) for one in solved] == [(0, 4), (1, 4), (2, 31), (3, 31)]
    flags = "--algorithm", "astar", "--heuristic", "conflict,pattern", "--json"
    runs = cli("compare", "-", "--tiles", 3, *flags, stdin=text).data["runs"]
    assert [run["verdict"] for run in runs] == ["optimal"] * 8


def test_the_default_searches_finish_an_easy_15_puzzle():
    result = search_problem(generate_tiles(4, optimum=12)[0])
    assert result
    assert (result.runs[-1].title, result.runs[-1].verdict) == ("A* with manhattan", "optimal")


def test_a_users_heuristic_gets_its_form_and_the_goal():
    def wrong_rows(rows, goal):
        return sum(row != home for row, home in zip(rows, goal, strict=True)) // 2

    puzzle = SlidingPuzzle([[2, 8, 3], [1, 6, 4], [7, 0, 5]], SPIRAL)
    (run,) = search_problem(puzzle, algorithms="astar", heuristics=wrong_rows, board_as="rows").runs
    assert (run.verdict, run.moves) == ("optimal", 5)
    assert all(after in dict(slides(tiles)).values() for tiles, after in pairwise(run.states))


@pytest.mark.parametrize("command", [["exact"], ["search", "--algorithm", "astar"]])
def test_a_published_optimum_is_held_against_the_proof(cli, command):
    table = "tiles,optimal\n1 2 3 4 5 6 0 7 8,{}\n"
    data = cli(*command, "-", "--tiles", 3, "--json", stdin=table.format(2)).data
    assert data.get("puzzles", [data])[0]["published"] == 2
    assert "we prove 2" in cli(*command, "-", "--tiles", 3, stdin=table.format(4), code=2).stderr


@pytest.mark.parametrize("flags", [["--torus"], ["--all"], ["--directed"], ["--out", "x"]])
def test_the_flags_of_lights_out_are_refused(cli, flags):
    refusal = cli("exact", "-", "--tiles", 3, *flags, stdin="1 2 3 4 5 6 7 8 0", code=2)
    assert flags[0] in refusal.stderr
