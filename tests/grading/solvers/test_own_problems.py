"""A user's search on the user's own problems: in ``test --on``, and as a row of ``compare``."""

import csv
import heapq
import math
from pathlib import Path

import networkx as nx
import pytest

from boardproof import InputError, compare_problems, verify_solver
from boardproof.puzzles.tiles import SlidingPuzzle

INPUTS = Path(__file__).parents[3] / "inputs"
ASTAR, TOWNS = f"{INPUTS}/searches.py:astar", INPUTS / "towns.csv"
NEVER_UPDATES = f"{INPUTS}/homework.py:a_star"
ROADS = {"S": {"A": 1, "B": 4, "C": 9}, "A": {"B": 2, "G": 9}, "B": {"G": 3}, "C": {}, "G": {}}
ENDS = {"start": "S", "goal": "G"}
COUNTING = """
class Counting:
    '''Its states never end.'''
    start = (1, [])
    def is_goal(self, state): return state[0] == 100
    def successors(self, state):
        return [("add", (state[0] + 1, []), 1), ("double", (state[0] * 2, []), 3)]

class Misled(Counting):
    def heuristic(self, state): return 100 - state[0]

class Locked(Counting):
    def __init__(self): self.lock = __import__("threading").Lock()

class Fragile(Counting):
    def heuristic(self, state): return 0 * (1 / (state[0] - 7))

class Alike(Counting):
    class State(int):
        def __repr__(self): return "a state"
    def successors(self, state):
        return [(m, (self.State(to[0]), []), c) for m, to, c in super().successors(state)]
"""


def ucs(graph, start, goal):
    waiting, closed = [(0, [start])], set()
    while waiting:
        cost, path = heapq.heappop(waiting)
        if path[-1] == goal:
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for vertex, step in graph[path[-1]]:
                heapq.heappush(waiting, (cost + step, [*path, vertex]))
    return None


def by_matrix(matrix, start, goal):
    moves = [[(to, cost) for to, cost in enumerate(row) if cost] for row in matrix]
    return ucs(moves, start, goal)


def fewest_moves(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in problem.successors(path[-1]):
            if state not in seen:
                seen.add(state)
                paths.append([*path, state])
    return None


def slides(start, goal):
    paths = {start: [start]}
    for tiles in (queue := [start]):
        if tiles == goal:
            return paths[tiles]
        for _, after, _ in SlidingPuzzle(goal).successors(tiles):
            if after not in paths:
                paths[after] = [*paths[tiles], after]
                queue.append(after)
    return None


def on_roads(mistake):
    """A search that is right on the easy cases, which have no vertex called S."""

    def mine(graph, start, goal):
        return mistake() if start == "S" else ucs(graph, start, goal)

    return mine


@pytest.fixture
def counting(tmp_path):
    (tmp_path / "counting.py").write_text(COUNTING)
    return f"{tmp_path}/counting.py"


def test_a_graph_without_ends_gets_random_trips():
    report = verify_solver("search", ASTAR, on=TOWNS)
    assert report.passed and report.cases > 10 and report.properties["order"]


def test_a_failure_on_a_graph_is_shrunk(tmp_path):
    rows = [f"Old {v},Old {w},{cost}\n" for v in ROADS for w, cost in ROADS[v].items()]
    (file := tmp_path / "roads.csv").write_text("from,to,cost\n" + "".join(rows))
    report = verify_solver("search", NEVER_UPDATES, on=file, start="Old S", goal="Old G")
    failure = next(one for one in report.failures if one.code == "not-optimal")
    assert report.cases == 1 and len(failure.case["edges"]) < len(rows)


@pytest.mark.slow
def test_a_problem_without_end_is_searched_as_it_unfolds(counting):
    assert verify_solver("search", ASTAR, on=f"{counting}:Counting").properties["order"]
    assert verify_solver("search", fewest_moves, algorithm="breadth", on=f"{counting}:Counting")
    report = verify_solver("search", fewest_moves, algorithm="ucs", on=f"{counting}:Counting")
    assert "wrong-order" in [failure.code for failure in report.failures]
    with pytest.raises(InputError, match="not consistent"):
        verify_solver("search", ASTAR, on=f"{counting}:Misled")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"), [("Locked", "cannot be sent"), ("Fragile", "Zero"), ("Alike", "__repr__")]
)
def test_a_fault_of_the_problem_is_not_blamed_on_the_search(counting, name, words):
    with pytest.raises(InputError, match=words):
        verify_solver("search", ASTAR, on=f"{counting}:{name}")


@pytest.mark.slow
def test_a_search_of_problems_is_judged_on_tiles_by_its_order_too():
    report = verify_solver("search", ASTAR, tiles=3, cases=20, claims="optimal", timeout=1)
    assert report.passed and report.properties["order"]


def test_a_solver_of_grids_gets_no_graph():
    with pytest.raises(InputError, match="takes grids"):
        verify_solver("search", f"{INPUTS}/searches.py:grid_astar", on=TOWNS)


def test_the_same_search_has_the_same_figures_as_ours():
    theirs, ours = compare_problems([ROADS], algorithms=[ucs, "ucs"], **ENDS).runs
    assert (theirs.algorithm, theirs.verdict, theirs.cost) == ("your ucs", "optimal", 6)
    for figure in ("searched", "generated", "reopened", "branching", "moves"):
        assert getattr(theirs, figure) == getattr(ours, figure)


@pytest.mark.parametrize(
    ("mistake", "outcome", "verdict", "words"),
    [
        (lambda: ["S", "A", "G"], "solved", "longer", None),
        (lambda: None, "exhausted", "missed", None),
        (lambda: ["S", "G"], "failed", None, "no such move"),
        (lambda: ["S", "A"], "failed", None, "ends with the goal"),
        (lambda: 1 / 0, "failed", None, "ZeroDivisionError"),
    ],
)
def test_its_path_is_replayed_and_held_against_the_proof(mistake, outcome, verdict, words):
    (run,) = compare_problems([ROADS], algorithms=[on_roads(mistake)], **ENDS).runs
    assert (run.outcome, run.verdict) == (outcome, verdict)
    assert words in run.error if words else run.error is None


@pytest.mark.slow
def test_a_search_that_never_ends_is_cut_short():
    mine = on_roads(lambda: all(iter(lambda: 1, 0)))
    comparison = compare_problems([ROADS], algorithms=[mine], time_limit=1, **ENDS)
    assert comparison.runs[0].outcome == "budget" and comparison.is_cut_short


@pytest.mark.slow
@pytest.mark.parametrize(
    ("search", "problem", "details", "is_seen"),
    [
        (by_matrix, ROADS, ENDS, False),
        (nx.dijkstra_path, ROADS, ENDS, True),
        (slides, SlidingPuzzle([4, 1, 3, 7, 2, 6, 0, 5, 8]), {}, False),
        (fewest_moves, SlidingPuzzle([4, 1, 3, 7, 2, 6, 0, 5, 8]), {}, True),
        (ASTAR, INPUTS / "courtyard.txt", {}, True),
        (f"{INPUTS}/searches.py:grid_astar", INPUTS / "courtyard.txt", {"moves": "4"}, False),
        (ASTAR, INPUTS / "board.txt", {}, True),
    ],
)
def test_each_kind_of_search_has_a_row(search, problem, details, is_seen):
    (run,) = compare_problems([problem], algorithms=[search], **details).runs
    assert (run.verdict, run.searched is not None) == ("optimal", is_seen)


def cuts_corners(grid, start, goal):
    free = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if not cell]
    graph = nx.empty_graph(free)
    near = [(a, b, math.dist(a, b)) for a in free for b in free if math.dist(a, b) < 1.5]
    graph.add_weighted_edges_from(near)
    return nx.dijkstra_path(graph, start, goal) if nx.has_path(graph, start, goal) else None


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "outcome"), [("8-cut", "solved"), ("8", "failed")])
def test_its_path_on_a_grid_is_held_to_that_grids_moves(tmp_path, moves, outcome):
    (tmp_path / "maze.txt").write_text("S#.\n..G\n")
    (run,) = compare_problems([tmp_path / "maze.txt"], algorithms=[cuts_corners], moves=moves).runs
    assert run.outcome == outcome


def test_a_search_that_gives_no_path_to_replay_is_refused():
    with pytest.raises(InputError, match="must return a path"):
        compare_problems([ROADS], algorithms=[nx.dijkstra_path_length], **ENDS)


@pytest.mark.slow
def test_its_rows_are_in_every_file(cli):
    Path("tiles.txt").write_text("1 2 3 4 5 6 0 7 8\n4 1 3 7 2 6 0 5 8\n")
    words = ["compare", "tiles.txt", "--tiles", 3, "--heuristic", "misplaced,manhattan"]
    words += ["--algorithm", f"astar,{ASTAR},{__file__}:slides", "--jobs", 2, "--by-optimum"]
    files = ["--csv", "runs.csv", "--plots", "plots", "--html", "report.html"]
    assert "searches.py:astar" in cli(*words, *files).stdout
    with Path("runs.csv").open(encoding="utf-8-sig") as file:
        rows = [*csv.DictReader(file)]
    assert [row["verdict"] for row in rows] == ["optimal"] * 10
    assert [row["heuristic"] for row in rows[2:5]] == ["misplaced", "manhattan", ""]
    assert "searches.py:astar" in Path("plots/nodes.svg").read_text()
