import json

import networkx as nx
import pytest


@pytest.fixture
def towns(root):
    h = root / "inputs" / "towns-to-elm.csv"
    return [root / "inputs" / "towns.csv", "--start", "Ash", "--goal", "Elm", "--heuristic", h]


def test_json(cli, towns):
    data = cli("search", *towns, "--json").data
    assert (data["optimum"], data["proof"]) == (10, "dijkstra")
    assert [(run["algorithm"], run["cost"], run["verdict"]) for run in data["runs"]] == [
        ("dfs", 13, "longer"),
        ("bfs", 13, "longer"),
        ("astar", 10, "optimal"),
    ]
    assert data["runs"][2]["path"] == ["Ash", "Cedar", "Dale", "Elm"]
    assert data["runs"][2]["value"] is None


def test_steps_read_like_an_exam_answer(cli, towns):
    lines = cli("search", *towns, "--algorithm", "astar", "--steps").stdout.splitlines()
    assert (
        lines[0] == "An undirected graph of 5 vertices and 6 edges (costs from km), from Ash to Elm"
    )
    assert lines[7:12] == [
        "   1  Ash     8   0  8  open: Birch [9], Cedar [9] | closed: Ash",
        "   2  Birch   9   4  5  open: Cedar [9], Elm [13] | closed: Ash, Birch",
        "   3  Cedar   9   3  6  open: Dale [10], Elm [13] | closed: Ash, Birch, Cedar",
        "   4  Dale   10   7  3  open: Elm [10] | closed: Ash, Birch, Cedar, Dale",
        "   5  Elm    10  10  0  open: none | closed: Ash, Birch, Cedar, Dale, Elm",
    ]


def test_long_lists_are_cut_with_a_count(cli):
    flags = ["search", "-", "--algorithm", "breadth", "--steps"]
    last = cli(*flags, "--json", stdin="4 1 12 " + "1" * 16).data["runs"][0]["steps"][-1]
    assert (len(last["open"]), len(last["closed"]), last["closed_count"]) == (10, 10, 12)
    text = cli(*flags, stdin="4 1 12 " + "1" * 16).stdout
    assert f"and {last['open_count'] - 10} more | closed: 2 earlier, " in text


@pytest.mark.parametrize("index", range(5))
@pytest.mark.parametrize("folder", ["dfs", "ones"])
def test_a_flip_file_gives_the_golden_lines(cli, root, tmp_path, index, folder):
    golden = root / "tests" / "golden"
    flags = ["dfs"] if folder == "dfs" else ["best-first,astar", "--heuristic", folder]
    cli("search", golden / "input.txt", "--index", index, "--out", "out", "--algorithm", *flags)
    assert {f"{index}_{file.name}": file.read_bytes() for file in (tmp_path / "out").iterdir()} == {
        file.name: file.read_bytes() for file in (golden / folder).glob(f"{index}_*")
    }


def test_several_heuristics_do_not_share_a_file(cli, root, tmp_path):
    maze = root / "inputs" / "maze.py"
    flags = ["--algorithm", "astar,ucs", "--heuristic", f"own,{maze}:manhattan", "--out", "."]
    assert "h overestimates at" in cli("search", f"{maze}:Maze", *flags).stdout
    assert {file.name for file in tmp_path.glob("*_search.txt")} == {
        "astar_own_search.txt",
        "astar_manhattan_search.txt",
        "ucs_search.txt",
    }


def test_a_board_has_values(cli, root):
    data = cli("search", root / "inputs" / "board.txt", "--algorithm", "astar", "--json").data
    (run,) = data["runs"]
    assert (data["optimum"], data["proof"]) == (19, "cpsat")
    assert (run["heuristic"], run["value"], run["cost"]) == ("priced", 19, 36 - 19)


def test_a_posthoc_trace(cli, towns, tmp_path):
    cli("search", *towns, "--algorithm", "astar,dfs", "--trace", "run.trace.json")
    trace = json.loads((tmp_path / "run.trace.json").read_text())
    assert trace["version"] == "1.4.0"
    assert trace["events"][0] == {
        "type": "source",
        "id": "Ash",
        "pId": None,
        "f": 8,
        "g": 0,
        "h": 8,
    }
    taken = [
        (event["pId"], event["id"]) for event in trace["events"] if event["type"] == "expanding"
    ]
    assert taken[1:] == [("Ash", "Birch"), ("Ash", "Cedar"), ("Cedar", "Dale"), ("Dale", "Elm")]


def test_a_vertex_attribute_is_a_heuristic(cli, tmp_path):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 3)])
    nx.set_node_attributes(graph, {"S": 0, "A": 4, "B": 0, "G": 0}, "guess")
    nx.write_graphml(graph, tmp_path / "trap.graphml")
    flags = ["--start", "S", "--goal", "G", "--heuristic", "guess", "--algorithm", "astar"]
    assert (
        "--no-reopen left it closed" in cli("search", "trap.graphml", *flags, "--no-reopen").stdout
    )


def test_direction(cli, towns):
    backwards = [towns[0], "--start", "Elm", "--goal", "Ash,Birch", "--json"]
    assert cli("search", *backwards).data["optimum"] == 9
    data = cli("search", *backwards, "--directed").data
    assert (data["optimum"], data["proof"]) == (None, "dijkstra")
    assert {run["verdict"] for run in data["runs"]} == {"unsolvable"}


@pytest.mark.parametrize(
    ("flag", "warning"),
    [("--max-nodes", "DFS was cut short"), ("--max-states", "no run is checked")],
)
def test_a_limit_is_reported(cli, towns, flag, warning):
    result = cli("search", *towns, flag, 2, code=3)
    assert warning in result.stderr
    assert "optimal" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["towns.csv"], "--start"),
        (["towns.csv", "--start", "Ash"], "needs both --start and --goal"),
        (["towns.csv", "--start", "Ash", "--goal", "Elmm"], "did you mean 'Elm'?"),
        (["tiles.py"], "tiles.py:NAME"),
        (["tiles.py:Tile"], "has nothing named 'Tile'"),
        (["tiles.py:Tiles", "--start", "A"], "--start does not apply"),
        (["board.txt", "--index", "1"], "--index does not apply to a board"),
        (["flip.txt", "--index", "99"], "--index: expected a whole number"),
    ],
)
def test_refusals(cli, root, arguments, message):
    assert message in cli("search", root / "inputs" / arguments[0], *arguments[1:], code=2).stderr


def test_a_word_that_names_no_input_protects_no_folder(cli, tmp_path, root):
    for _ in range(2):
        cli("export", "board", root / "inputs/board.txt", "--format", "lp", "--out", "board/a.lp")


@pytest.mark.parametrize(
    "command",
    [
        "search in.txt --html",
        "search other.txt --heuristic zero,in.txt --html",
        "compare other.txt in.txt:name --csv",
        "check other.txt in.txt --csv",
        "check other.txt answers --heuristic in.txt --csv",
        "board in.txt --certificate",
        "exact in.txt --out",
        "export board in.txt --format lp --out",
        "test search class --function a.py:b --on in.txt --csv",
    ],
)
def test_an_input_is_refused_as_an_output_before_it_is_read(cli, tmp_path, command):
    (tmp_path / "in.txt").write_text("nothing that can be read")
    assert "in.txt is a part of the input" in cli(*command.split(), "in.txt", code=2).stderr


def test_no_output_replaces_an_input(cli, tmp_path):
    (tmp_path / "dfs_search.txt").write_text("a b 1\n")
    for flags in (["--trace", "dfs_search.txt"], ["--out", "."]):
        cli("search", "dfs_search.txt", "--start", "a", "--goal", "b", *flags, code=2)
    assert (tmp_path / "dfs_search.txt").read_text() == "a b 1\n"


@pytest.mark.parametrize(
    "body",
    [
        "cost = int(Path('costs.csv').read_text())\n"
        " def successors(self, n): return [('up', 1, self.cost)]",
        "def successors(self, n): return [('up', 1, int(Path('costs.csv').read_text()))]",
    ],
)
def test_a_file_that_the_problem_reads_is_not_replaced(cli, tmp_path, body):
    (tmp_path / "costs.csv").write_text("3")
    head = "from pathlib import Path\nclass P:\n start = 0\n def is_goal(self, n): return n\n "
    (tmp_path / "p.py").write_text(head + body)
    cli("compare", "p.py:P", "--csv", "costs.csv", code=2)
    assert (tmp_path / "costs.csv").read_text() == "3"
    for _ in range(2):
        cli("compare", "p.py:P", "--csv", "runs.csv")
