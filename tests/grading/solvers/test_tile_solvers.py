"""Solvers of the sliding puzzle, in the forms in which people write them."""

import shlex

import pytest

from boardproof import InputError, verify_solver

FILE = """
import heapq
from itertools import count

GOAL = {goal}
FLAT = tuple(sum(map(list, GOAL), []) if hasattr(GOAL[0], "index") else GOAL)
SIDE = int(len(FLAT) ** 0.5)
STEPS = dict(Up=-SIDE, Down=SIDE, Left=-1, Right=1)

def far(a, b):
    return abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE)

def rows(tiles):
    return [list(tiles[at : at + SIDE]) for at in range(0, SIDE * SIDE, SIDE)]

def find(start, weight=1, blank=False):
    '''A* on flat tuples. Each step is the blank's move, the tile that slid, and the state.'''
    def sign(t):
        swaps = sum(a > b for i, a in enumerate(t) for b in t[i:])
        return (swaps + far(0, t.index(0))) % 2
    if sign(start) != sign(FLAT):
        return None
    waiting, closed, tickets = [(0, 0, [(None, None, start)])], set(), count(1)
    while waiting:
        *_, steps = heapq.heappop(waiting)
        tiles = steps[-1][2]
        if tiles == FLAT:
            return steps
        if tiles in closed:
            continue
        closed.add(tiles)
        gap = tiles.index(0)
        for name, step in STEPS.items():
            if 0 <= gap + step < len(tiles) and far(gap, gap + step) == 1:
                after = list(tiles)
                after[gap], after[gap + step] = after[gap + step], 0
                h = sum(far(at, FLAT.index(tile)) for at, tile in enumerate(after) if tile or blank)
                longer = [*steps, (name, after[gap], tuple(after))]
                heapq.heappush(waiting, (len(steps) + weight * h, next(tickets), longer))

def states(start):
    return (steps := find(start)) and [step[2] for step in steps]

def in_rows(board):
    return (steps := find(tuple(board[0] + board[1] + board[2]))) and [rows(s[2]) for s in steps]

def of_a_list(initial, goal):
    return [initial] if initial == GOAL else states(tuple(initial)) if goal == GOAL else None

def moves(start):
    return (steps := find(start)) and [step[0] for step in steps[1:]]

def letters_of_tiles(start):
    opposite = dict(Up="D", Down="U", Left="R", Right="L")
    return (steps := find(start)) and "".join(opposite[step[0]] for step in steps[1:])

def slid(start):
    return (steps := find(start)) and [step[1] for step in steps[1:]]

def number(start):
    return len(find(start) or ()) - 1

def pairs(start):
    return (steps := find(start)) and [(step[0], step[2]) for step in steps]

def prints(start):
    print("No solution" if not find(start) else "Solution:")
    for at, tiles in enumerate(states(start) or ()):
        print("Step", at)
        print(*rows(tiles), sep="\\n")

class Node:
    def __init__(self, board, parent):
        self.board, self.parent = board, parent

class Puzzle:
    def __init__(self, tiles):
        self.tiles = tiles

    def solve(self):
        node = None
        for tiles in states(self.tiles) or ():
            node = Node(rows(tiles), node)
        return node

def with_its_blank(initial, empty_tile_pos, final):
    row, column = empty_tile_pos
    return in_rows(initial) if initial[row][column] == 0 else None

def of_a_node(node):
    return states(node.board)

def inflated(start):
    return (steps := find(start, weight=4)) and [step[2] for step in steps]

def counts_the_blank(start):
    return (steps := find(start, blank=True)) and [step[2] for step in steps]

def skips(start):
    path = states(start)
    return path and (path if len(path) < 13 else path[:3] + path[4:])

def tires(start):
    while len(find(start) or ()) > 12:
        pass
    return states(start)

def never_gives_up(start):
    while not find(start):
        pass
    return states(start)

def hopeful(start):
    return states(start) or [start, FLAT]
"""
USUAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


@pytest.fixture
def solver(tmp_path):
    def named(name, goal=USUAL):
        (tmp_path / "slide.py").write_text(FILE.format(goal=goal))
        return f"{tmp_path / 'slide.py'}:{name}"

    return named


def slow(*names):
    return [pytest.param(name, marks=pytest.mark.slow) for name in names]


@pytest.mark.parametrize(
    "name",
    [
        *("states", "in_rows", "moves"),
        *slow("letters_of_tiles", "slid", "number", "pairs", "prints", "Puzzle.solve"),
        *slow("with_its_blank"),
    ],
)
def test_a_right_solver_passes_in_each_form(solver, name):
    report = verify_solver("search", solver(name), tiles=3, cases=15)
    assert report.passed, str(report)
    assert report.properties["no-path"] and report.properties["start-is-goal"]


def test_a_solver_that_merely_runs_on_tuples_gets_lists(solver):
    name = solver("of_a_list", "list(range(9))")
    report = verify_solver("search", name, tiles=3, goal=range(9), cases=5)
    assert report.passed
    assert "in the form [0, 1, 2, " in str(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "flags"),
    [
        (USUAL, ["--tiles", "3"]),
        ("(*range(1, 9), 0)", ["--tiles", "3"]),
        ([[1, 2, 3], [8, 0, 4], [7, 6, 5]], ["--tiles", "3", "--goal", "1,2,3,8,0,4,7,6,5"]),
        ((*range(1, 16), 0), ["--tiles", "4"]),
    ],
)
def test_without_the_flag_the_suggested_command_passes(solver, cli, goal, flags):
    name = solver("states", goal)
    with pytest.raises(InputError) as refusal:
        verify_solver("search", name)
    words = shlex.split(str(refusal.value).rpartition(": boardproof ")[2])
    assert words == ["test", "search", name, *flags]
    assert cli(*words, "--cases", "15", "--json").data["passed"] == 15


@pytest.mark.slow
def test_a_solver_of_nodes_has_no_verdict_until_its_call_is_stated(solver):
    with pytest.raises(InputError, match=r"no easy case.*--call"):
        verify_solver("search", solver("of_a_node"), tiles=3)
    call = "of_a_node(Node(start, None))"
    assert verify_solver("search", solver("of_a_node"), tiles=3, call=call, cases=9).passed


def test_another_goal_in_the_file_needs_its_flag(solver):
    with pytest.raises(InputError, match="--goal 0,1,2,3,4,5,6,7,8"):
        verify_solver("search", solver("states", (*range(9),)), tiles=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "code", "broken"),
    [
        ("inflated", "not-optimal", "best"),
        ("counts_the_blank", "not-optimal", "best"),
        ("skips", "illegal", "legal"),
        ("hopeful", "illegal", "no-path"),
    ],
)
def test_a_wrong_solver_fails_with_a_case_that_replays(solver, cli, tmp_path, name, code, broken):
    report = verify_solver("search", solver(name), tiles=3, cases=60, out=tmp_path / "out")
    (failure,) = report.failures
    assert (failure.code, report.properties[broken]) == (code, False)
    replayed = cli(*shlex.split(failure.replay)[1:], "--json")
    assert replayed.data["optimum"] == failure.expected


@pytest.mark.slow
def test_slow_is_not_wrong(solver):
    report = verify_solver("search", solver("tires"), tiles=3, timeout=1)
    assert report.is_cut_short and not report.found_fault
    report = verify_solver("search", solver("never_gives_up"), tiles=3, timeout=1, cases=10)
    assert report.passed and report.properties["no-path"] is None


def test_a_file_of_tiles_gives_the_cases(solver, tmp_path):
    (tmp_path / "mine.txt").write_text("1 2 3 4 5 6 0 7 8\n4 1 3 7 2 6 0 5 8\n")
    report = verify_solver("search", solver("moves"), tiles=3, on=tmp_path / "mine.txt")
    assert (report.passed, report.cases) == (True, 2)


@pytest.mark.parametrize(
    "flags", [{"tiles": 2}, {"tiles": 3, "goal": "1,2"}, {"goal": "A"}, {"tiles": 3, "grid": True}]
)
def test_flags_that_make_no_puzzle_are_refused(solver, flags):
    with pytest.raises(InputError, match=r"tiles|goal"):
        verify_solver("search", solver("states"), **flags)
