"""Searches of graphs as people write them: any signature, any answer, and a demo in the file."""

import shlex
import textwrap
from pathlib import Path

import pytest
from rows import rows

from boardproof import Board, InputError, solve_board, verify_solver

QUICK = 45
CORE = """
import heapq, math

def core(moves, start, is_goal, h=lambda v: 0, reopen=True):
    heap, g, parent, closed = [(0, 0, start)], {start: 0}, {start: None}, set()
    while heap:
        _, so_far, v = heapq.heappop(heap)
        if is_goal(v):
            path = [v]
            while parent[path[-1]] is not None:
                path.append(parent[path[-1]])
            return path[::-1], g, parent
        closed.add(v)
        for w, cost in moves(v) if so_far == g[v] else ():
            if so_far + cost < g.get(w, math.inf) and (reopen or w not in closed):
                g[w], parent[w] = so_far + cost, v
                heapq.heappush(heap, (g[w] + h(w), g[w], w))
    return None, g, parent

def way(graph, start, goal, h=lambda v: 0):
    return core(graph.__getitem__, start, goal.__eq__, h, REOPEN)[0]

REOPEN = True
"""
GRAPH_CLASS = """
class Graph:
    def __init__(self):
        self.out = __import__("collections").defaultdict(list)
    def add_edge(self, a, b, weight=1):
        self.out[a].append((b, weight))
    def f(self, src, dst):
        return way(self.out, src, dst)
"""
# The code, and words of the call or the notes that show how it was understood.
RIGHT = {
    "pairs": ("def f(graph, start, goal): return way(graph, start, goal)", "f(pairs, start, goal)"),
    "any order": (
        "def f(target, heuristics, adj, source): return way(adj, source, target, heuristics.get)",
        "f(goal, h, pairs, start)",
    ),
    "no telling names": ("def f(a, b, c): return way(a, b, c)", "f(pairs, start, goal)"),
    "another language": (
        "def f(mulai, tujuan, graf, kira): return way(graf, mulai, tujuan, lambda v: kira[v])",
        "f(start, goal, pairs, h)",
    ),
    "a letter would do for the list": (
        "def f(graph, s, goal): return core(graph.get, s, lambda v: v in [*goal])[0]",
        "[goal]",
    ),
    "a list for the goal": ("def f(graph, s, goal): return way(graph, s, goal.pop())", "[goal]"),
    "keywords": (
        "def f(G, *, s, t, heuristic=None): return way(G, s, t, lambda v: heuristic(t, v))",
        "f(pairs, s=start, t=goal, heuristic=estimate)",
    ),
    "dicts": (
        "def f(graph, start, end): return way({v: graph[v].items() for v in graph}, start, end)",
        "f(dicts, start, goal)",
    ),
    "cost first": (
        "def f(g, s, t): return way({v: [(w, c + 0) for c, w in g[v]] for v in g}, s, t)",
        "(cost, w)",
    ),
    "matrix": (
        "def f(matrix, n, src, dst):\n"
        " return way([[(w, r[w]) for w in range(n) if r[w] > 0] for r in matrix], src, dst)",
        "f(matrix, len(vertices), start, goal)",
    ),
    "callbacks": (
        "def f(start, is_goal, neighbors, cost, h):\n"
        " return core(lambda v: [(w, cost(v, w)) for w in neighbors(v)], start, is_goal, h)[0]",
        "lambda v: v in goals",
    ),
    "coordinates": (
        "def f(graph, pos, a, b): return way(graph, a, b, lambda v: math.dist(pos[v], pos[b]))",
        "(h[v], 0)",
    ),
    "parents": (
        "def f(graph, start, goal): return core(graph.get, start, goal.__eq__)[:0:-1]",
        "a map of parents with its cost",
    ),
    "all distances": (
        "def f(graph, source): return core(graph.get, source, lambda v: False)[1]",
        "the cost alone",
    ),
    "a list of distances": (
        "def f(V, adj, S):\n g = core(adj.get, S, lambda v: False)[1]\n"
        " return [g.get(v, 10**9) for v in range(V)]",
        "the cost alone",
    ),
    "a record": (
        "def f(graph, s, t):\n path, g, _ = core(graph.get, s, t.__eq__)\n"
        " return {'seen': len(g), 'path': path, 'cost': g[t]} if path else 'No route!'",
        "a path with its cost",
    ),
    "states with costs": (
        "def f(graph, s, t): return [(v, 0.5) for v in way(graph, s, t) or ()]",
        "read as a path",
    ),
    "printed": (
        "def f(graph, s, t):\n path, g, _ = core(graph.get, s, t.__eq__)\n"
        " [print('Visiting', v) for v in g]\n"
        " print(f'A path from {s} to {t}: {\" -> \".join(path)}\\nCost = {g[t]}' if path else '?')",
        "printed answer was read as a path with its cost",
    ),
    "printed backwards": (
        "def f(n, adj, s, t):\n [print('n =', v) for v in range(n)]\n"
        " print(*(way([adj[v] for v in range(n)], s, t) or ())[::-1], sep='<-')",
        "printed answer was read as a path backwards",
    ),
    "printed before quitting": (
        "def f(graph, s, t):\n if path := way(graph, s, t): print('Path:', path); quit()",
        "printed answer was read as a path",
    ),
    "nodes": (
        "from types import SimpleNamespace as N\ndef f(graph, s, t):\n node = None\n"
        " for v in way(graph, s, t) or (): node = N(state=v, parent=node, cost=1)\n return node",
        "read as a path",
    ),
    "a demo": (
        "def f(graph, s, t): return way(graph, s, t)\n"
        "def main():\n while True:\n  try: f({}, input(), input())\n  except: pass\n"
        "import no_such_module\ncount = int(input())\nprint(count)\nmain()",
        "run a demo or fail",
    ),
}


def write(folder, code, name="mine.py"):
    (folder / name).write_text(CORE + textwrap.dedent(code), encoding="utf-8")
    return str(folder / name)


@rows(RIGHT, "any order", "parents", "printed", "a demo")
def test_a_right_search_passes_in_its_own_form(tmp_path, name):
    code, words = RIGHT[name]
    report = verify_solver("search", write(tmp_path, code) + ":f", cases=QUICK)
    assert report.passed, str(report)
    assert words in " ".join([report.call, *report.notes])


@rows(["any order", "keywords", "coordinates"], "keywords")
def test_a_heuristic_reaches_the_search_in_each_form(tmp_path, name):
    file = write(tmp_path, RIGHT[name][0] + "\nREOPEN = False")
    (failure,) = verify_solver("search", f"{file}:f", cases=QUICK).failures
    assert failure.cause == "no-reopening"


@rows(RIGHT, "all distances")
def test_a_wrong_search_fails_in_each_form(tmp_path, name):
    file = Path(write(tmp_path, RIGHT[name][0]))
    file.write_text(file.read_text().replace("so_far + cost < g.get(w, math.inf)", "w not in g"))
    report = verify_solver("search", f"{file}:f", cases=12)
    assert [failure.code for failure in report.failures] == ["not-optimal"], str(report)


def test_a_graph_class_that_fills_itself_gets_a_call_to_start_from(cli, tmp_path):
    write(tmp_path, GRAPH_CLASS)
    refusal = cli("test", "search", "mine.py:Graph.f", code=2).stderr
    cli(*shlex.split(refusal.rpartition(": boardproof ")[2]), "--cases", QUICK)


NEEDS_A_FLAG = {
    "two-way edges": (
        "def f(graph, s, t):\n"
        " back = lambda v: [(u, c) for u in graph for w, c in graph[u] if w == v]\n"
        " return way({v: graph[v] + back(v) for v in graph}, s, t)",
        "f",
        "--undirected",
    ),
    "no costs": (
        "def f(graph, s, t): return core(lambda v: [(w, 1) for w in graph[v]], s, t.__eq__)[0]",
        "f",
        "--algorithm breadth",
    ),
    "bfs with h": (
        "def bfs(graph, h, s, t):\n"
        " return core(lambda v: [(w, 0) for w, _ in graph[v]], s, t.__eq__, h)[0]",
        "bfs",
        "--algorithm greedy",
    ),
    "a count from a method": (
        "class Graph:\n def __init__(self, adj): self.a = adj\n"
        " def f(self, s, t): return way(self.a, s, t), 3",
        "Graph.f",
        "--call",
    ),
    "a count": ("def f(graph, s, t): return (p := way(graph, s, t)) and (3, p)", "f", "--call"),
    "a count, or -1": (
        "def f(graph, s, t): return [p, 3] if (p := way(graph, s, t)) else -1",
        "f",
        "--call",
    ),
    "a wrong cost and a count": (
        "def f(graph, s, t):\n p, g, _ = core(graph.get, s, t.__eq__)\n"
        " return p, p and g[t] + 1, 3",
        "f",
        "--call",
    ),
}


@rows(NEEDS_A_FLAG, "two-way edges", "no costs", "bfs with h")
def test_no_mistake_wins_easier_cases_and_the_suggested_command_passes(cli, tmp_path, name):
    code, function, flag = NEEDS_A_FLAG[name]
    write(tmp_path, code)
    refusal = cli("test", "search", f"mine.py:{function}", code=2).stderr
    command = shlex.split(refusal.rpartition(": boardproof ")[2])
    assert flag in " ".join(command)
    cli(*command, "--cases", QUICK)


@pytest.mark.parametrize("path", ["[t]", "[s, t]"])
def test_a_wrong_path_does_not_pass_for_the_right_cost_beside_it(tmp_path, path):
    code = "def f(graph, s, t):\n p, g, _ = core(graph.get, s, t.__eq__)\n"
    code += f" return p and ({path}, g[t])"
    report = verify_solver("search", write(tmp_path, code) + ":f", cases=4)
    assert "illegal" in [failure.code for failure in report.failures]


def test_a_failure_stands_where_other_answers_cannot_be_read(tmp_path):
    code = (
        "REOPEN = False\ndef f(graph, h, s, t): return 'Easy!' if s == t else way(graph, s, t, h)"
    )
    report = verify_solver("search", write(tmp_path, code) + ":f", cases=9)
    assert (report.failures[0].cause, report.cases) == ("no-reopening", 8)


@rows(["astar_path", "dijkstra_path_length", "bidirectional_dijkstra"])
def test_networkx_passes(name):
    report = verify_solver("search", f"networkx:{name}", cases=QUICK)
    assert report.passed, str(report)
    assert "raising NetworkXNoPath" in str(report.notes)


@pytest.mark.slow
def test_several_goals_are_posed_where_the_signature_allows(tmp_path):
    file = write(tmp_path, "def f(graph, start, goals): return way(graph, start, goals[0])")
    report = verify_solver("search", f"{file}:f", cases=QUICK)
    assert {failure.cause for failure in report.failures} == {"several-goals"}
    assert len(report.failures[0].case["goals"]) == 2


OWN = {
    "graph and h": (
        "ROADS = {'S': [('G', 1)]}\ndef heuristic(v): return {'S': 1, 'G': 0}[v]\n"
        "def f(start, goal): return way(ROADS, start, goal, heuristic)",
        "f",
    ),
    "an h that never fails": (
        "H = {'A': 99}\ndef f(graph, s, t): return way(graph, s, t, lambda v: H.get(v, 0))",
        "f",
    ),
    "a method": (
        "class Graph:\n def __init__(self, adjacency): self.a = adjacency\n"
        " def h(self, v): return ord(v[0])\n def f(self, s, t): return way(self.a, s, t, self.h)",
        "Graph.f",
    ),
    "as a program": (
        "def f(s, t): return way(graph, s, t)\nif __name__ == '__main__':\n graph = {}",
        "f",
    ),
    "beside a problem": (
        "def heuristic(v): return len(v) * 99\ndef f(problem):\n"
        " moves = lambda v: [move[1:] for move in problem.successors(v)]\n"
        " return core(moves, problem.start, problem.is_goal, heuristic)[0]",
        "f",
    ),
    "from input": ("graph = eval(input())\ndef f(s, t): return way(graph, s, t)", "f"),
}


@rows(OWN, "an h that never fails")
def test_own_inputs_get_no_verdict_but_a_command_that_passes(cli, tmp_path, name):
    code, function = OWN[name]
    write(tmp_path, code)
    result = cli("test", "search", f"mine.py:{function}", code=2)
    assert result.stdout == ""
    command = shlex.split(result.stderr.partition("try: boardproof ")[2])
    assert "never asked" not in cli(*command, "--cases", QUICK).stdout


@pytest.mark.slow
def test_a_stated_call_leads_the_report(cli, tmp_path):
    write(tmp_path, OWN["a method"][0] + "\nGraph({}).f(1, 2)")
    call = "Graph(pairs).f(start, goal)"
    words = ["test", "search", "mine.py", "--call", call, "--set", "Graph.h=estimate", "--cases", 9]
    assert cli(*words).stdout.startswith(f"Called as: {call},")
    assert cli(*words, "--json").data["call"] == call


@pytest.mark.slow
def test_a_table_behind_a_heuristic_may_be_set(tmp_path):
    code = "H = {}\ndef h(v): return H[v]\ndef f(graph, s, t): return way(graph, s, t, h)"
    assert verify_solver("search", write(tmp_path, code) + ":f", sets={"H": "h"}, cases=9).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words", "message"),
    [
        ("def f(graph, s, t): pass", ["mine.py:f"], "gave None, where there is a path"),
        ("def f(graph): return way(graph, 'S', 'G')", ["mine.py:f"], "it takes no start"),
        (
            "def f(graph, s, t): print(*core(graph.get, s, t.__eq__)[1])",
            ["mine.py:f"],
            "no easy case was solved",
        ),
        ("def f(graph, s, t): return True", ["mine.py:f"], "gave True"),
        (
            "def f(graph, s, t): return 12",
            ["mine.py:f"],
            "gave 12, where there is a path of cost 121",
        ),
        ("def f(graph, s, t): 1 / 0", ["mine.py:f"], "ZeroDivisionError"),
        ("def f(graph, s, t): raise ValueError", ["mine.py:f"], "raised ValueError"),
        ("def f(a, b, c, d, x, y): pass", ["mine.py:f"], "estimate, None, None)'"),
        ("def f(maze): return 4", ["mine.py:f"], "it takes no start"),
        (
            "def f(graph, s, t): return 'Easy!' if s == t else way(graph, s, t)",
            ["mine.py:f"],
            "start is the goal",
        ),
        (
            "def dfs(graph, s, t): return core(graph.get, s, t.__eq__)[1].get(t)",
            ["mine.py:dfs"],
            "only a number",
        ),
        (
            "ONE = [1]\nONE.append(1 / 0)\ndef f(graph, s, t): return ONE and way(graph, s, t)",
            ["mine.py:f"],
            "it needs ONE",
        ),
        ("", ["mine.py:way", "--algorithm", "astar", "--claims", "complete"], "drop --claims"),
        ("def astar(): pass", ["mine.py"], "FILE.py:NAME"),
        ("def astar(): pass", ["mine.py:astr"], "nothing named 'astr'"),
        ("", ["mine.py", "--call", "way(dicts, start, goal)"], "way(dicts, start, goal): it rai"),
        ("", ["mine.py", "--call", "wya(pairs, start, goal)"], "NameError"),
        ("", ["mine.py", "--call", "way(pairs, start, goal)[:]"], "outside the solver"),
        ("", ["mine.py", "--call", "way(pairs"], "expected Python"),
        ("", ["mine.py", "--call", "x = 1"], "ends in a value"),
        ("", ["mine.py:way", "--set", "REOPNE=1"], "mine.py has nothing named"),
        ("", ["mine.py:way", "--set", "pairs"], "expected NAME=EXPR"),
        ("", ["mine.py:way", "--moves", "4", "--diagonal", "1"], "--diagonal needs"),
        ("", ["mine.py:way", "--diagonal", "nan"], "above 0"),
        ("", ["--set", "a=1", "--", "true"], "not for a search program"),
        (
            "def f(graph, s, t): return way(graph, s, t) if len(graph) < 9 else object()",
            ["mine.py:f"],
            "cannot read the answer",
        ),
        (
            "import no_such as x\ndef f(graph, s, t): return way(graph, s, t) or x.nothing",
            ["mine.py:f"],
            "it needs x, but line 24 of mine.py raised ModuleNotFoundError",
        ),
    ],
)
def test_what_cannot_be_called_or_read_gets_no_verdict(cli, tmp_path, code, words, message):
    write(tmp_path, code)
    result = cli("test", "search", *words, code=2)
    assert (result.stdout, message in result.stderr) == ("", True), result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "code", "cause"),
    [
        ("path or heapq.heappop([])", "crash", None),
        ("path or [t]", "illegal", "partial-path"),
        ("path and [*g][: [*g].index(t) + 1]", "illegal", "expansion-order"),
        ("path if len(g) < 7 else stop()", "crash", None),
        ("(path if len(g) < 7 else None) or stop()", "false-no-solution", None),
    ],
)
def test_only_a_deliberate_and_usual_exception_says_no_path(tmp_path, ending, code, cause):
    source = "def stop(): raise LookupError\ndef f(graph, s, t):\n"
    source += f" path, g, _ = core(graph.get, s, t.__eq__)\n return {ending}"
    report = verify_solver("search", write(tmp_path, source) + ":f", cases=QUICK)
    assert (report.failures[0].code, report.failures[0].cause) == (code, cause), str(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending",
    [
        "return path and {'path': path, 'cost': COST}",
        "path and print('Path:', path, 'Cost:', COST)",
        "return path and {'path': path, 'cost': str(COST)}",
        "path and print('Expanding', t, 'f =', g[t], '\\nPath:', *path, '\\nTotal cost:', COST)",
    ],
)
@pytest.mark.parametrize(("cost", "codes"), [("g[t] + 1", ["wrong-value"]), ("round(g[t], 1)", [])])
def test_a_number_that_is_called_the_cost_is_held_to_it(tmp_path, ending, cost, codes):
    code = "def f(graph, s, t):\n path, g, _ = core(graph.get, s, t.__eq__)\n "
    file = write(tmp_path, code + ending.replace("COST", cost))
    report = verify_solver("search", f"{file}:f", cases=QUICK)
    assert [failure.code for failure in report.failures[:1]] == codes, str(report)


@pytest.mark.slow
def test_an_order_that_is_printed_as_the_path_is_judged(tmp_path):
    code = "def f(graph, s, t):\n path, g, _ = core(graph.get, s, t.__eq__)\n"
    code += " print('Path:', *[*g][: [*g].index(t) + 1]) if path else print('No path')"
    report = verify_solver("search", write(tmp_path, code) + ":f", cases=QUICK)
    assert report.failures[0].cause == "expansion-order"


def test_a_wrong_guess_leaves_no_trace_in_the_code(tmp_path):
    code = """
        calls = []
        def f(graph, s, t):
            calls.append(type(graph[s]))
            assert set(calls) == {dict}
            return way({v: graph[v].items() for v in graph}, s, t)
    """
    assert verify_solver("search", write(tmp_path, code) + ":f", cases=9).passed


def test_a_board_solver_may_have_a_demo_too(tmp_path):
    (tmp_path / "mine.py").write_text("def f(v, w, c): return []\nprint(f(input(), 0, 0))")
    report = verify_solver("board", f"{tmp_path}/mine.py:f", claims="complete", cases=3)
    assert (report.passed, ": 2." in report.notes[0]) == (True, True)


def test_a_board_function_may_name_its_arguments_in_any_order():
    def best(max_weight, weights, values):
        return solve_board(Board(max_weight, values, weights), method="dp").value

    report = verify_solver("board", best, cases=20)
    assert report.passed and "(capacity, weights, values)" in report.notes[0]


def test_flags_of_a_search_are_refused_elsewhere():
    with pytest.raises(InputError, match="not for a board function"):
        verify_solver("board", print, grid=True)
