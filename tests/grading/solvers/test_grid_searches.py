"""Searches of grids: their rules are found, their mistakes named, and users' own files used."""

import heapq
import math
import random
import shlex
from dataclasses import replace
from functools import partial
from itertools import count, islice, pairwise, product
from pathlib import Path

import networkx as nx
import pytest
from rows import rows

from boardproof import Board, InputError, solve_board, verify_solver
from boardproof.grading.solvers.search.grids.cases import grids, simpler_grids

QUICK, ROOT_2 = 80, math.sqrt(2)


def octile(down, right, diagonal=ROOT_2):
    return max(down, right) + (diagonal - 1) * min(down, right)


def astar(maze, start, end, *, sides=None, diagonal=ROOT_2, wall=1, far=None, flaw="", give=None):
    """``sides`` is how many cells beside a diagonal must be free, or None for four moves."""
    rows, columns = len(maze), len(maze[0])
    if flaw == "swapped bounds":
        rows, columns = columns, rows

    def is_free(row, column):
        least = -math.inf if flaw == "no lower bound" else 0
        if not (least <= row < rows and least <= column < columns and min(row, column) > -2):
            return False
        return (maze[column][row] if flaw == "swapped index" else maze[row][column]) != wall

    heap, g, parent, order, ties = [(0, 0, start)], {start: 0}, {start: None}, [], count()
    while heap:
        here = heapq.heappop(heap)[2]
        order += [here] * (here not in order)
        if here == end:
            break
        for down, right in product((-1, 0, 1), repeat=2):
            there = here[0] + down, here[1] + right
            there = (there[0] % rows, there[1] % columns) if flaw == "modulo" else there
            beside = is_free(here[0], there[1]) + is_free(there[0], here[1])
            if is_free(*there) and not (down and right and (sides is None or beside < sides)):
                cost = g[here] + (diagonal if down and right else 1)
                if cost < g.get(there, math.inf) - 1e-9 and not (
                    flaw == "no update" and there in g
                ):
                    g[there], parent[there] = cost, here
                    apart = abs(there[0] - end[0]), abs(there[1] - end[1])
                    h = far(*apart) if far else octile(*apart, diagonal if sides is not None else 2)
                    heapq.heappush(heap, (cost + h, next(ties), there))
    if here != end and flaw != "partial":
        return None
    path = [here]
    while parent[path[-1]] is not None:
        path.append(parent[path[-1]])
    return order if flaw == "order" else give(path[::-1], g[here]) if give else path[::-1]


def by_columns(grid, start, goal):
    return astar([*zip(*grid, strict=True)], start, goal)


def parents_by_columns(grid, start, goal):
    path = by_columns(grid, start, goal) or [start]
    return dict(zip(path, [None, *path], strict=False))


def directions(path, cost):
    letters = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
    return "".join(letters[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path))


def on_an_array(grid, start, goal):
    return grid.shape and astar(grid, start, goal)


def manhattan(down, right):
    return down + right


RIGHT = {
    "four moves": (astar, "4 moves"),
    "wall 0": (partial(astar, wall=0), "A wall was 0"),
    "letters": (partial(astar, wall="#"), "letters"),
    "array": (on_an_array, "array"),
    "x and y": (by_columns, "start[::-1]"),
    "x and y, parents": (parents_by_columns, "a map of parents"),
    "directions": (partial(astar, give=directions), "without its start"),
    "eight": (partial(astar, sides=2), "never cut corners, with a diagonal of 1.41421"),
    "rounded": (partial(astar, sides=2, give=lambda p, g: round(g, 2)), "the cost alone"),
    "backwards": (partial(astar, give=lambda p, g: p[:0:-1]), "backwards without its start"),
}
WRONG = {
    "manhattan": ({"sides": 2, "far": manhattan}, "not-optimal", None),
    "squares": ({"far": lambda a, b: a * a + b * b}, "not-optimal", None),
    "no update": ({"sides": 2, "flaw": "no update"}, "not-optimal", None),
    "no update, 4": ({"flaw": "no update"}, "not-optimal", None),
    "weighted": ({"far": lambda a, b: 1.5 * (a + b)}, "not-optimal", None),
    "bounds": ({"flaw": "swapped bounds"}, None, "swaps-rows-and-columns"),
    "index": ({"flaw": "swapped index"}, None, "swaps-rows-and-columns"),
    "negative": ({"flaw": "no lower bound"}, "illegal", "wraps-around"),
    "modulo": ({"flaw": "modulo"}, "illegal", "wraps-around"),
    "partial": ({"flaw": "partial"}, "illegal", "partial-path"),
    "order": ({"flaw": "order"}, "illegal", "expansion-order"),
}


@rows(RIGHT, "wall 0")
def test_a_right_search_passes_under_the_standard_rules(name):
    search, words = RIGHT[name]
    report = verify_solver("search", search, cases=QUICK)
    assert report.passed, str(report)
    assert words in " ".join([report.call, *report.notes])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["four moves", "eight", "rounded"])
def test_a_right_search_passes_a_default_run(name):
    report = verify_solver("search", RIGHT[name][0], seed=len(name))
    assert report.passed, str(report)


@rows(WRONG, "negative")
def test_a_mistake_is_shrunk_and_named_only_if_it_fits(name):
    flaws, code, cause = WRONG[name]
    report = verify_solver("search", partial(astar, **flaws), cases=200 if code is None else QUICK)
    failure = report.failures[0]
    assert (failure.code, failure.cause) == (code or failure.code, cause), str(report)
    assert {other.cause for other in report.failures} <= {cause, None}, str(report)
    assert failure.case.keys() == {"grid", "start", "goal"}
    assert len("".join(failure.case["grid"])) <= (
        60 if name in ("weighted", "no update, 4") else 30
    )


OTHER_RULES = {
    "round one": ("sides=1", "--moves 8-round"),
    "cut": ("sides=0", "--moves 8-cut"),
    "king": ("sides=2, diagonal=1", "--moves 8 --diagonal 1"),
    "1.4": ("sides=2, diagonal=1.4, give=lambda *both: both", "--moves 8 --diagonal 1.4"),
    "cost alone": ("sides=0, diagonal=2, give=lambda p, g: g", "--moves 8-cut --diagonal 2"),
}


@rows(OTHER_RULES)
def test_other_rules_need_their_flag_and_pass_with_it(cli, name):
    settings, flags = OTHER_RULES[name]
    write_search(settings)
    command = cli("test", "search", "mine.py:f", code=2).stderr.partition("try: boardproof ")[2]
    assert command.strip().endswith(flags)
    cli(*shlex.split(command), "--cases", QUICK)


@pytest.mark.slow
@pytest.mark.parametrize("number", [lambda p, g: (p, len(p) - 1), lambda p, g: len(p)])
def test_a_count_is_not_taken_for_a_cost(number):
    with pytest.raises(InputError):
        verify_solver("search", partial(astar, sides=2, give=number))


@pytest.mark.slow
def test_a_number_of_cells_is_dropped_by_the_suggested_command(cli):
    write_search("sides=0, diagonal=1, give=lambda path, cost: len(path)")
    refusal = cli("test", "search", "mine.py:f", "--moves=8-cut", "--diagonal=1", code=2).stderr
    cli(*shlex.split(refusal.partition("try: boardproof ")[2]), "--cases", QUICK)


@pytest.mark.slow
def test_breadth_first_counts_a_diagonal_as_one_move():
    search = partial(astar, sides=2, diagonal=1)
    assert verify_solver("search", search, algorithm="breadth", cases=QUICK).passed
    assert verify_solver(
        "search", partial(astar, sides=2), algorithm="breadth", cases=QUICK
    ).failures


@pytest.mark.slow
@pytest.mark.parametrize("give", [None, lambda path, cost: cost])
def test_a_stated_rule_is_held_to(give):
    report = verify_solver("search", partial(astar, sides=0, give=give), moves=8, cases=QUICK)
    failure = report.failures[0]
    assert (failure.code, failure.cause) == ("illegal", "cuts-corners"), str(report)
    assert {other.cause for other in report.failures} == {"cuts-corners"}, str(report)
    assert len("".join(failure.case["grid"])) == 4


@pytest.mark.slow
def test_a_missing_diagonal_is_not_blamed_on_corners():
    def never_down_and_left(grid, start, goal):
        path = astar(grid, start, goal, sides=0) or []
        is_used = any((b[0] - a[0], b[1] - a[1]) == (1, -1) for a, b in pairwise(path))
        return astar(grid, start, goal) if is_used else path

    report = verify_solver("search", never_down_and_left, moves="8-cut", cases=QUICK)
    assert not report.passed and "cuts-corners" not in str(report)


@pytest.mark.slow
def test_cells_written_together_are_confused_on_some_grid():
    def joined_keys(grid, start, goal):
        path = astar(grid, start, goal) or []
        return path if len({f"{row}{column}" for row, column in path}) == len(path) else None

    assert verify_solver("search", joined_keys, cases=QUICK).failures[0].code == "false-no-solution"


@pytest.mark.slow
def test_a_grid_of_costs_gets_no_verdict():
    def dear_walls(grid, start, goal):
        return astar(grid, start, goal) or astar(grid, start, goal, wall=None)

    with pytest.raises(InputError, match="goes through a wall"):
        verify_solver("search", dear_walls)
    with pytest.raises(InputError, match="that is a wall"):
        verify_solver("search", partial(astar, wall=None))


@pytest.mark.slow
def test_a_graph_search_may_be_given_grids():
    report = verify_solver("search", "networkx:astar_path", moves="8", cases=30)
    assert (report.passed, "8 moves" in str(report)) == (True, True)


@pytest.mark.parametrize(
    ("moves", "diagonal"), [("4", 1), ("8", ROOT_2), ("8-round", 1), ("8-cut", 2)]
)
def test_the_exact_model_agrees_with_the_moves_that_paths_are_held_to(moves, diagonal):
    cases = list(islice(grids(random.Random(3)), 60, 100))
    for plain in cases + list(simpler_grids(cases[-1]))[:10]:
        case = replace(plain, moves=moves, diagonal=diagonal)
        graph = nx.DiGraph()
        graph.add_node(case.start)
        graph.add_weighted_edges_from(edge for cell in case.states for edge in case.leaving(cell))
        expected = nx.single_source_dijkstra_path_length(graph, case.start).get(case.goal)
        assert case.optimum == pytest.approx(expected)


def test_the_heuristic_takes_cells_as_the_search_writes_them():
    def by_x_and_y(grid, start, goal, h):
        assert h(goal) == 0
        return by_columns(grid, start, goal)

    assert verify_solver("search", by_x_and_y, cases=20)


def write_search(settings=""):
    lines = ["import runpy", f"astar = runpy.run_path({__file__!r})['astar']"]
    lines.append(f"def f(grid, start, goal): return astar(grid, start, goal, {settings})")
    Path("mine.py").write_text("\n".join(lines))


@pytest.mark.slow
@pytest.mark.parametrize("flaw", ["order", "partial", "modulo"])
def test_a_saved_grid_replays_and_both_paths_are_drawn(cli, flaw):
    write_search(f"flaw={flaw!r}")
    data = cli("test", "search", "mine.py:f", "--cases", 20, "--out", "o", "--json", code=1).data
    failure = data["failures"][0]
    assert (failure["cause"] == "wraps-around") == (flaw == "modulo")
    assert ["yours", "optimal"] in [line.split() for line in failure["drawing"].splitlines()]
    assert cli(*shlex.split(failure["replay"])[1:], "--json").data["optimum"] == failure["expected"]


OWN_SIZES = {
    "named": ("ROW, COL = 9, 10", "ROW, COL"),
    "n and m": ("N, M = 9, 10", "N, M"),
    "a pair": ("SIZE = 9, 10", "SIZE"),
    "in another file": ("import settings", "settings.H, settings.W"),
}
WITHIN = "\ndef within(grid, s, t, h, w): return f([row[:w] for row in grid[:h]], s, t)\n"


@rows(OWN_SIZES)
def test_the_sizes_of_its_own_grid_get_no_verdict(cli, name):
    definition, sizes = OWN_SIZES[name]
    write_search()
    Path("settings.py").write_text("H = W = 9")
    with Path("mine.py").open("a") as file:
        file.write(
            f"{WITHIN}{definition}\ndef g(grid, s, t): return within(grid, s, t, *({sizes}))"
        )
    command = cli("test", "search", "mine.py:g", code=2).stderr.partition("try: boardproof ")[2]
    cli(*shlex.split(command), "--cases", QUICK)


@pytest.mark.slow
def test_sizes_that_have_defaults_are_filled(cli):
    write_search()
    with Path("mine.py").open("a") as file:
        file.write(f"{WITHIN}def g(grid, s, t, h=9, w=9): return within(grid, s, t, h, w)")
    cli("test", "search", "mine.py:g", "--cases", QUICK)


@pytest.mark.slow
def test_own_grids_replace_the_generated_ones(cli):
    write_search("sides=2")
    Path("maze.txt").write_text("S.#.\n..#G\n....\n")
    Path("m.map").write_text(
        "type octile\nheight 3\nwidth 9\nmap\n.@.....W.\n.@.T.@.W.\n.....@...\n"
    )
    Path("m.scen").write_text("version 1\n0 m.map 9 3 0 0 8 0 14\n0 m.map 9 3 0 0 0 2 2\n")
    Path("table.csv").write_text("0,0,1\n0,0,0\n")
    words = ["test", "search", "mine.py:f", "--json"]
    assert cli(*words, "--on", "maze.txt", "--on", "m.scen").data["cases"] == 3
    assert cli(*words, "--on", "m.map", "--cases", 7).data["cases"] == 7
    assert cli(*words, "--on", "table.csv", "--wall", 1).data["passed"] > 5
    assert "--wall" in cli(*words, "--on", "table.csv", code=2).stderr
    write_search("sides=2, flaw='order'")
    data = cli(*words, "--on", "m.scen", code=1).data
    assert data["notes"][0] == "It failed on m.scen --index 0."
    assert len("".join(data["failures"][0]["case"]["grid"])) < 12


def test_a_grid_with_costs_is_refused(tmp_path):
    (tmp_path / "costs.csv").write_text("1,5\n0,1\n")
    with pytest.raises(InputError, match="cells with costs"):
        verify_solver("search", astar, on=tmp_path / "costs.csv", wall=0)


@pytest.mark.slow
@pytest.mark.parametrize("answer", [lambda cell, value: [cell], lambda cell, value: value])
def test_a_greedy_solvers_gap_is_measured_on_own_boards(tmp_path, answer):
    rng, files, gaps = random.Random(0), [], []
    for cells in (6, 300):
        values, weights = ([rng.randint(1, 999) for _ in range(cells)] for _ in range(2))
        files.append(tmp_path / f"{cells}.txt")
        rows = [[cells], [9000], values, weights]
        files[-1].write_text("\n".join(" ".join(map(str, row)) for row in rows))
        gaps.append(1 - values[-1] / solve_board(Board(9000, values, weights)).value)

    def first_only(values, weights, capacity):
        return answer(len(values) - 1, values[-1])

    report = verify_solver("board", first_only, on=files, claims="complete")
    assert (report.passed, report.gaps) == (True, pytest.approx(gaps))
    assert report.notes[0] == f"Its worst gap is on {files[1]}."
    assert len(verify_solver("board", first_only, on=files[1]).failures[0].case["values"]) < 9
