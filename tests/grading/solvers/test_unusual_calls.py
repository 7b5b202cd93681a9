"""A search that no usual call fits is told a command, which judges it as it is printed."""

import shlex
import textwrap

import pytest
from rows import rows

from boardproof import InputError, verify_solver

CORE = """
from collections import deque

def way(moves, start, goal, seen=None):
    waiting, parent = deque([start]), {start: None}
    while waiting:
        state = waiting.popleft()
        if state == goal:
            path = [state]
            while parent[path[-1]] is not None:
                path.append(parent[path[-1]])
            return path[::-1]
        if seen:
            seen(state)
        for child in moves(state):
            if child not in parent:
                parent[child] = state
                waiting.append(child)

def steps(is_free):
    around = lambda r, c: [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    return lambda cell: [other for other in around(*cell) if is_free(*other)]

def inside(maze, r, c):
    return 0 <= r < len(maze) and 0 <= c < len(maze[0])

def slides(tiles, blank=0):
    gap = tiles.index(blank)
    for at in range(9):
        if abs(at // 3 - gap // 3) + abs(at % 3 - gap % 3) == 1:
            swap = {blank: tiles[at], tiles[at]: blank}
            yield tuple(swap.get(tile, tile) for tile in tiles)
"""
# The code, the function, and words of the last command.
UNUSUAL = {
    "a limit and a set": (
        """
        def bfs(graph, start, goal, visited, max_depth):
            path = way(graph.__getitem__, start, goal, visited.add)
            return path if path and len(path) <= max_depth else None
        """,
        "bfs",
        "set(), len(vertices) + 1)",
    ),
    "a limit on its steps": (
        """
        def bfs(graph, start, goal, max_steps):
            path = way(graph.__getitem__, start, goal)
            return path if sum(map(len, graph.values())) <= max_steps else None
        """,
        "bfs",
        "10**6)",
    ),
    "true or false, from an object that holds the graph": (
        """
        class Graph:
            def __init__(self, vertices):
                self.V, self.graph = vertices, {}
            def bfs(self, start, goal):
                return bool(way(self.graph.__getitem__, start, goal))
        """,
        "Graph.bfs",
        "--claims reachable",
    ),
    "a graph that asks for its edges": (
        """
        class Graph:
            def __init__(self, n):
                self.out = [[] for _ in range(n)]
            def addEdge(self, u, v):
                self.out[u].append(v)
        def bfs(graph, start, goal):
            return way(graph.out.__getitem__, start, goal)
        """,
        "bfs",
        "g.addEdge(v, w)",
    ),
    "a graph in its object": (
        """
        class Map:
            def __init__(self):
                self.roads = {"A": ["B"], "B": []}
            def bfs(self, start, goal):
                return way(self.roads.__getitem__, start, goal)
        """,
        "Map.bfs",
        "g.roads = ",
    ),
    "rows and columns apart": (
        """
        def bfs(maze, start_x, start_y, end_x, end_y):
            is_free = lambda r, c: inside(maze, r, c) and maze[r][c] == 0
            return way(steps(is_free), (start_x, start_y), (end_x, end_y))
        """,
        "bfs",
        "start[0], start[1], goal[0], goal[1]",
    ),
    "a set of walls": (
        """
        def bfs(start, goal, size, obstacles):
            is_free = lambda r, c: 0 <= r < size and 0 <= c < size and (r, c) not in obstacles
            return way(steps(is_free), start, goal)
        """,
        "bfs",
        "{*vertices}",
    ),
    "its own letters": (
        """
        def bfs(maze, start, end):
            is_free = lambda r, c: inside(maze, r, c) and maze[r][c] != "X"
            return way(steps(is_free), start, end)
        """,
        "bfs",
        '" X"[cell]',
    ),
    "another blank": (
        """
        GOAL = (1, 2, 3, 4, 5, 6, 7, 8, "_")
        def bfs(start):
            return way(lambda tiles: slides(tiles, "_"), start, GOAL)
        """,
        "bfs",
        "--tiles 3",
    ),
    "tiles as text": (
        """
        def bfs(start):
            moves = lambda text: map("".join, slides(text, "0"))
            return way(moves, start + "", "123456780")
        """,
        "bfs",
        "--tiles 3",
    ),
    "a method with short names": (
        """
        class Graph:
            def __init__(self):
                self.graph = {}
            def bfs(self, s, d):
                return bool(way(self.graph.__getitem__, s, d))
        """,
        "Graph.bfs",
        "g.bfs(start, goal)",
    ),
    "true or false": (
        "def bfs(graph, start, goal): return bool(way(graph.__getitem__, start, goal))",
        "bfs",
        "--claims reachable",
    ),
}


def follow(cli, tmp_path, code, function, *flags):
    """The last command that was suggested, and what it gave."""
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    words = ["test", "search", f"mine.py:{function}", *flags]
    for _ in range(3):
        result = cli(*words, "--cases", 35, "--timeout", 20, "--json", code=None)
        if "boardproof test" not in result.stderr:
            return " ".join(words), result.data
        words = shlex.split(result.stderr.rpartition(": boardproof ")[2])
    raise AssertionError(result.stderr)


@rows(UNUSUAL, "a limit and a set", "true or false")
def test_a_right_search_passes_under_the_suggested_command(cli, tmp_path, name):
    code, function, words = UNUSUAL[name]
    command, report = follow(cli, tmp_path, CORE + textwrap.dedent(code), function)
    assert words in command
    assert (report["passed"], report["failures"]) == (35, [])


@rows([name for name, (code, *_) in UNUSUAL.items() if "slides" not in code])
def test_a_stack_fails_under_the_suggested_command(cli, tmp_path, name):
    code, function, _ = UNUSUAL[name]
    wrong = CORE.replace("popleft()", "pop()")
    _, report = follow(cli, tmp_path, wrong + textwrap.dedent(code), function)
    assert False in (report["properties"].get("best"), report["properties"]["order"])


def says(answer):
    return lambda graph, start, goal: answer


@pytest.mark.parametrize("answer", [True, False])
def test_to_say_yes_or_no_without_a_search_gets_no_verdict(answer):
    with pytest.raises(InputError, match="no easy case was solved"):
        verify_solver("search", says(answer), claims="reachable", algorithm="breadth")


def test_true_or_false_says_nothing_of_paths(tmp_path):
    properties = ["finds-a-path", "no-path", "start-is-goal", "order", "ends"]
    (tmp_path / "mine.py").write_text(CORE + UNUSUAL["true or false"][0])
    report = verify_solver("search", f"{tmp_path}/mine.py:bfs", claims="reachable", cases=20)
    assert report.properties == dict.fromkeys(properties, True)
    assert report.mean_gap is None


@pytest.mark.slow
def test_an_object_without_the_graph_is_not_taken_for_an_answer(cli, tmp_path):
    code = """
        class Graph:
            def __init__(self, vertices):
                self.V = vertices
            def bfs(self, start, goal):
                return "done"
    """
    (tmp_path / "mine.py").write_text(textwrap.dedent(code))
    assert "no easy case" in cli("test", "search", "mine.py:Graph.bfs", code=2).stderr


@pytest.mark.slow
def test_the_rows_of_a_board_are_not_read_as_moves():
    # From some start, the three tiles of a row slide in their order.
    def board(start):
        return [[*start[at : at + 3]] for at in (0, 3, 6)]

    with pytest.raises(InputError, match="no easy case"):
        verify_solver("search", board, tiles=3)


@pytest.mark.slow
def test_a_search_that_never_looks_at_our_start_gets_no_verdict(cli, tmp_path):
    code = "def bfs(graph, goal, costs): return way(graph.__getitem__, next(iter(graph)), goal)"
    (tmp_path / "mine.py").write_text(CORE + code)
    assert "no easy case" in cli("test", "search", "mine.py:bfs", code=2).stderr


@pytest.mark.parametrize(
    ("kind", "solver", "flags", "message"),
    [
        ("board", print, {"claims": "reachable"}, "not for a board function"),
        ("search", ["true"], {"claims": "reachable"}, "not for a search program"),
        ("search", print, {"tiles": 3, "call": "print(pairs, start)"}, "has no pairs"),
    ],
)
def test_what_a_kind_of_case_does_not_have_is_refused(kind, solver, flags, message):
    with pytest.raises(InputError, match=message):
        verify_solver(kind, solver, **flags)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "flags", "message"),
    [
        (
            "def bfs(graph, start):\n seen = []\n way(graph.get, start, None, seen.append)\n"
            " return len(seen) == len(graph)",
            {"claims": "reachable", "call": "bfs(neighbours, start)"},
            "no easy case was solved",
        ),
        (
            "def bfs(graph, start, goal): return way(graph.get, start, goal)",
            {"call": "[1 / (len(edges) - 1) for _ in edges]; bfs(neighbours, start, goal)"},
            "ZeroDivisionError.*outside the solver",
        ),
        (
            "class Node:\n def __init__(self, state): pass\ndef bfs(graph, start, goal): pass",
            {},
            r"solved by bfs\(pairs, start, goal\): it gave None",
        ),
        (
            "graph = {}\ndef bfs(start, goal): return graph and None",
            {"sets": ["graph=pairs"]},
            "no easy case was solved",
        ),
        (
            "import math\ndef bfs(graph, pos, start, goal):\n"
            " by_length = lambda v: sorted(graph[v], key=lambda w: math.dist(pos[v], pos[w]))\n"
            " return way(by_length, start, goal)",
            {"algorithm": "astar"},
            "takes its costs from places",
        ),
    ],
)
def test_a_search_that_we_would_misread_gets_no_verdict(tmp_path, code, flags, message):
    (tmp_path / "mine.py").write_text(CORE + code)
    with pytest.raises(InputError, match=message):
        verify_solver("search", f"{tmp_path}/mine.py:bfs", cases=5, **flags)


@pytest.mark.slow
def test_a_search_without_costs_is_asked_what_it_is_before_a_call_is_suggested(cli, tmp_path):
    code = "def find(graph, start, goal, depth): return depth > 0 and way(graph.get, start, goal)"
    command, report = follow(cli, tmp_path, CORE + code, "find")
    assert "--algorithm breadth" in command and not report["failures"]


@pytest.mark.slow
def test_a_refusal_shows_the_answer_of_the_call_that_found_one(tmp_path):
    code = """
        def bfs(maze, start, goal):
            path = way(steps(lambda r, c: inside(maze, r, c) and maze[r][c] == 0), start, goal)
            return len(path) if path else -1
    """
    (tmp_path / "mine.py").write_text(CORE + textwrap.dedent(code))
    with pytest.raises(InputError, match="it gave 8, where there is a path of 7 moves"):
        verify_solver("search", f"{tmp_path}/mine.py:bfs")


@pytest.mark.slow
def test_a_graph_class_may_come_from_the_file_beside_the_search(cli, tmp_path):
    code, function, _ = UNUSUAL["a graph that asks for its edges"]
    graph, search = textwrap.dedent(code).split("def bfs")
    (tmp_path / "graphs.py").write_text(graph)
    code = f"from graphs import Graph\n{CORE}\ndef bfs{search}"
    command, report = follow(cli, tmp_path, code, function)
    assert "g.addEdge(v, w)" in command and report["passed"]
