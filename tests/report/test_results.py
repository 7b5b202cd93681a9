"""Results print as their commands do, and show in a notebook."""

import base64
import dataclasses
import pickle
import re
import shutil
import subprocess
import sys

import nbformat
import networkx as nx
import pytest
from nbclient import NotebookClient

import boardproof as bp
from boardproof.report import views
from boardproof.report.html.notebook import MOST_LINES

SETUP = """
import boardproof as bp
board, puzzles = bp.read_board("board.txt"), bp.read_flip_puzzles("one.txt")
bp.write_certificate(board, bp.solve_board(board), "proof.json")
_ = bp.solve_flip(puzzles[0], out="ann"), bp.solve_flip(puzzles[0], out="bob", algorithms="dfs")
towns = {"start": "Ash", "goal": "Elm"}
"""
TOWNS = "towns.csv --start Ash --goal Elm"
# A call, its command with that command's exit code, and the notebook's tables and pictures.
RESULTS = [
    ("bp.solve_board(board)", "board board.txt", 0, 0, 1),
    ("bp.confirm_certificate('proof.json')", "confirm proof.json", 0, 0, 0),
    ("bp.confirm_certificate('board.txt')", "confirm board.txt", 1, 0, 0),
    ("bp.solve_exact(puzzles[0])", "exact one.txt", 0, 0, 1),
    ("bp.solve_flip(puzzles[0])", "flip one.txt", 0, 1, 1),
    ("bp.search_problem(puzzles[0])", "search one.txt", 0, 1, 1),
    ("bp.search_problem(board)", "search board.txt", 0, 1, 1),
    ("bp.search_problem('towns.csv', steps=True, **towns)", f"search {TOWNS} --steps", 0, 1, 1),
    ("bp.search_problem('maze.py:Maze')", "search maze.py:Maze", 0, 1, 1),
    ("bp.compare_problems(puzzles)", "compare one.txt", 0, 1, 1),
    ("bp.compare_problems(board)", "compare board.txt", 0, 1, 1),
    ("bp.audit_heuristic('ones', 3)", "audit ones --size 3", 1, 1, 3),
    ("bp.audit_problem('towns.csv', 'exact', **towns)", f"audit exact --problem {TOWNS}", 0, 1, 0),
    ("bp.check_folders(puzzles, ['ann', 'bob'])", "check one.txt ann bob", 1, 3, 0),
    ("bp.check_folders(puzzles, ['bob'])[0]", "check one.txt bob", 1, 1, 0),
    (
        "bp.verify_solver('board', 'idle.py:solve', cases=5)",
        "test board idle.py:solve --cases 5",
        1,
        0,
        0,
    ),
]
HOSTILE = "<img src=x onerror=alert(1)> $a$ &amp; [bold]"


@pytest.fixture
def names(root, tmp_path, monkeypatch):
    """The names that SETUP makes, in a folder of inputs."""
    shutil.copytree(root / "inputs", tmp_path, dirs_exist_ok=True)
    (tmp_path / "one.txt").write_text("3 7 100 111001011\n")
    (tmp_path / "idle.py").write_text("def solve(values, weights, capacity):\n    return 0\n")
    monkeypatch.chdir(tmp_path)
    exec(SETUP, made := {})
    return made


def timeless(text):
    """Times differ from run to run, and the widths of their columns with them."""
    return re.sub(r"─+", "─", re.sub(r" +", " ", re.sub(r"[\d.]+ m?s\b", "TIME", text)))


def pictures(html):
    return [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)"', html)]


@pytest.mark.parametrize(("call", "command", "code"), [row[:3] for row in RESULTS])
def test_str_is_the_commands_text(cli, names, capsys, call, command, code):
    result = eval(call, names)
    printed = cli(*command.split(), code=code).stdout.partition("Wrote ")[0]
    assert timeless(str(result)) == timeless(printed.rstrip("\n"))
    assert capsys.readouterr().out == ""


@pytest.mark.slow
def test_a_real_kernel_shows_the_tables_and_the_pictures(names, tmp_path):
    cells = [SETUP, *(row[0] for row in RESULTS), "print(bp.audit_heuristic('ones', 3))"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    setup, *shown, printed = (cell.outputs for cell in notebook.cells)
    assert not setup
    for (call, _, _, tables, images), (output,) in zip(RESULTS, shown, strict=True):
        html = output.data["text/html"]
        assert (html.count("<table"), html.count("<img")) == (tables, images), call
        if not isinstance(result := eval(call, names), list):  # IPython prints lists itself.
            assert timeless(output.data["text/plain"]) == timeless(str(result)), call
    assert "".join(output.text for output in printed) == f"{bp.audit_heuristic('ones', 3)}\n"


def test_importing_the_package_loads_no_view():
    script = "import sys, boardproof; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"rich", "jinja2", "boardproof.report"} & set(loaded)


def test_users_text_stays_text_in_a_browser(browser, tmp_path):
    graph = nx.DiGraph([(HOSTILE, "G")])

    def h(vertex):
        return 5

    h.__name__ = HOSTILE
    (tmp_path / HOSTILE).mkdir()
    results = [
        bp.audit_problem(graph, h, start=HOSTILE, goal="G"),
        bp.search_problem(graph, heuristics=h, start=HOSTILE, goal="G", steps=True),
        bp.compare_problems([bp.FlipPuzzle(1, 2, 2, "1")], heuristics=[h]),
        bp.solve_exact(bp.Network.from_graph(graph)),
        bp.check_folders([bp.FlipPuzzle(1, 2, 2, "1")], [tmp_path / HOSTILE] * 2),
    ]
    for result in results:
        page = tmp_path / "cell.html"
        page.write_text(f"<meta charset=utf-8>{result._repr_html_()}", encoding="utf-8")
        assert HOSTILE in browser.open(page).text(".boardproof")
        assert all(browser.each("img", "e.naturalWidth > 0 && e.src.startsWith('data:')"))


def test_a_notebook_shows_the_warnings():
    puzzle = bp.FlipPuzzle(3, 7, 100, "111001011")
    result = bp.solve_flip(puzzle, heuristic=lambda rows: rows[0].count("X"))
    assert result.warnings and "every state that was tried" in result._repr_html_()


def test_a_long_result_is_cut_in_a_notebook_and_says_so():
    result = bp.solve_board(bp.generate_board(3000))
    assert str(result).count("\n") > 1000 and str(result).endswith("Done.")
    html, short = result._repr_html_(), views.as_short_text(result)
    assert html.count("Now at cell") == MOST_LINES - 1 and "print() gives the rest" in html
    assert "The last 100 of 3,000 cells" in html
    assert short.count("\n") == MOST_LINES and short.endswith("\n...")


def test_a_picture_marks_what_the_result_names():
    result = bp.solve_exact(bp.Grid.from_picture(["111", "001", "011"]))
    (svg,) = pictures(result._repr_html_())
    assert (svg.count('rx="8"'), svg.count('rx="4"')) == (9, result.moves)
    board = bp.Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    (svg,) = pictures(bp.solve_board(board)._repr_html_())
    assert re.findall(r'fill="(#\w+)" stroke', svg) == ["#ffffff", "#fde3cf"] * 3


def test_a_searchs_picture_marks_the_cheapest_path_that_a_run_found():
    roads = {"S": {"A": 2, "G": 10}, "A": {"S": 4, "G": 3}, "G": {}}
    html = bp.search_problem(
        roads, start="S", goal="G", algorithms=["breadth", "ucs"]
    )._repr_html_()
    (svg,) = pictures(html)
    assert re.findall(r'<path [^>]*"none" [^>]*stroke-width="(\d)"', svg) == ["1", "1", "3", "3"]
    assert re.findall(r">(\w+)</text>", svg) == ["2", "10", "4", "3", "S", "A", "G"]
    assert "The run is that of uniform-cost" in html
    board = bp.Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    assert pictures(bp.search_problem(board)._repr_html_()) == pictures(
        bp.solve_board(board)._repr_html_()
    )
    (svg,) = pictures(bp.search_problem(bp.FlipPuzzle(3, 7, 100, "111001011"))._repr_html_())
    assert svg.count('rx="4"') == 5


def test_a_long_path_is_cut_in_its_picture_and_says_so():
    html = bp.search_problem(nx.path_graph(100), start=0, goal=99)._repr_html_()
    assert pictures(html)[0].count('rx="4"') == 40 and "The first 40 of the 100 states" in html


def test_a_comparison_says_in_a_notebook_why_runs_failed():
    def h(rows):
        return 1 / (rows != ((1, 0, 1), (0, 0, 0), (0, 1, 0)))

    puzzle = bp.FlipPuzzle(3, 7, 100, "010010010")
    html = bp.compare_problems([puzzle], algorithms=["astar"], heuristics=[h])._repr_html_()
    assert "ZeroDivisionError" in html


def test_the_puzzle_that_a_result_keeps_is_no_field():
    result = bp.solve_board(bp.Board(1, [1], [1]))
    assert "puzzle" not in dataclasses.asdict(result)
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    copy = dataclasses.replace(result, seconds=0)
    assert str(copy) == repr(copy) and "BoardResult(" in copy._repr_html_()


@pytest.mark.parametrize(
    ("extend", "headline"),
    [
        (lambda m: m.model.add(sum(m.take) <= 2), "is 16, under the model's constraints"),
        (lambda m: m.model.add(sum(m.take) == 6), "No walk meets the model's constraints"),
        (lambda m: m.model.minimize(m.weight), "value 0, and is the best by the model's objective"),
    ],
)
def test_an_extended_model_claims_nothing_of_the_plain_board(extend, headline):
    extended = bp.board_model(bp.Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]))
    extend(extended)
    assert str(extended.solve()).split("\n")[0].endswith(headline)


def test_printing_a_result_gives_its_warnings(tmp_path):
    (tmp_path / "roads.csv").write_text("Our roads, in 2027.\nfrom,to,cost\nS,G,1\n")
    result = bp.search_problem(tmp_path / "roads.csv", start="S", goal="G", algorithms="ucs")
    with pytest.warns(bp.InputWarning, match="Our roads"):
        assert "Optimum: cost 1" in str(result)
