"""``check`` on a graph: answers as students type them, whole classes, and the scores."""

import csv
import json
import zipfile
from pathlib import Path
from unittest.mock import ANY

import pytest

from boardproof import InputError, check_answers
from boardproof.grading.findings import finding

GRAPH = "source,target,weight\nS,A,1\nS,B,4\nA,B,2\nA,G,9\nB,G,3\n"
H = "vertex,h\nS,5\nA,4\nB,2\nG,0\n"
ON_GRAPH = ["check", "g.csv", "--start", "S", "--goal", "G", "--heuristic", "h.csv"]
ASTAR = {"algorithms": ["astar"], "ask": ["order", "path"]}
ASKED = ["--algorithm", "astar", "--ask", "order,path"]
BOTH = [("astar", "order", True), ("astar", "path", True)]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.csv").write_text(GRAPH)
    Path("h.csv").write_text(H)


def mark(content, name="ada.txt", graph="g.csv", **settings):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    defaults = {"start": "S", "goal": "G", "heuristic": "h.csv" if graph == "g.csv" else None}
    return check_answers(graph, name, **defaults | settings)


def marks(report):
    return [(run.algorithm, run.part, run.passed) for run in report.expected]


def errors(report):
    return [finding for finding in report.findings if finding.severity == "error"]


@pytest.mark.parametrize(
    "typed",
    [
        "astar: S A B G\nastar path: S A B G",
        "A*: s->a->b->g\r\nA* Path = S → A → B → G\r\n",
        "a-star order: SAB\nA star path: sabg (cost 6)",
        "\ufeff1. A*: S, A, B, G.\n2) Path (A*): S \N{EN DASH} A \N{EN DASH} B \N{EN DASH} G = 6",
        "Sheet 2\nName: Ada\n\n(a) A* search\nOrder of expansion: S A B G\nPath: G <- B <- A <- S",
        "## A* search\n- **Expanded:** S(5) A(f=1+4=5) B[5] G\n- **Path:** `S-A-B-G`\n# a comment",
        "A* S A B G, path: S A B G, total cost: 6",
        "A* (f = g + h) from S to G: ['S', 'A', 'B', 'G']\nA* solution path: S then A to B and G",
        "A*:\n1. S\n2. A\n3. B\n4. G\nA* path: S A\n  B G",
        "A\N{ASTERISK OPERATOR}: (S,5) (A,5) (B,5) (G,6)\nShortest path: S A B G (goal)",
        "Q1\nA*: S 5, A 5, B 5, G 6\nc)\nA* path: a) S-A-B-G\nb)\nThanks!",
        "A*: S A B G\nA* path: S-1-A-2-B-3-G\nWhy A* is better: it uses g",
        "A* with reopening: S A B G\npath: S A B G\nA* without reopening: S G\npath: S G",
        "A*:\nStep 1: S\nStep 2: A\nStep 3: B\nA* path: SABG",
        "A* quiz\nPart A\nA*: S A B G\nPart B\nA* path: S A B G\n(c)\nDFS, A* and others",
        "Q1: A*: S A B G\nAlgorithm: A*\nPath: S A B G",
        'astar,S,A,B,G\n"astar path","S, A, B, G",,,',
        "1.\tA*\tS A B G\n2.\tA* path\tS \xe0 A \xe0 B \xe0 G".encode("cp1252"),
        "astar: S A B G\nastar path: S A B G\nastar cost: 6".encode("utf-16"),
        "| Algorithm | Order | Path |\n|---|---|---|\n| A* | S A B G | S, A, B, G |",
        "sep=;\nName;A* order;A* path\nAda;S,A,B,G;SABG\n;;\n",
    ],
)
def test_any_way_of_typing_is_the_same_answer(typed):
    (report,) = mark(typed, **ASTAR)
    assert marks(report) == BOTH and report.passed, report.findings
    assert [(run.searched in (3, 4), run.moves) for run in report.runs] == [
        (True, None),
        (False, 3),
    ]


@pytest.mark.parametrize(
    ("caption", "algorithm"),
    [
        ("Depth-First Search (DFS)", "dfs"),
        ("Breadth first search (BFS)", "breadth"),
        ("Uniform cost", "ucs"),
        ("Dijkstra's algorithm", "ucs"),
        ("Greedy BFS", "bfs"),
        ("Q3b) best_first", "bfs"),
        ("Weighted A*", "wastar"),
        ("Iterative-deepening A*", "idastar"),
        ("iterative deepening DFS", "ids"),
    ],
)
def test_a_search_has_many_names(caption, algorithm):
    for colon in (":", ""):
        assert [run.algorithm for run in mark(f"{caption}{colon} S A G")[0].runs] == [algorithm]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("astar: S A X G", "found 'X'; the graph has A, B, G, S"),
        ("astar: SA8G", "found 'SA8G'"),
        ("astar: S A B ?", "found '?'"),
        ("astar: S A B\nX G", "found 'X'"),
        ("astar: S A B G\nastar: S B G", "step 2 takes B"),
        ("astar: no idea", "found 'no'"),
        ("astar: S A B G\n" * 101, "at most 100 answers"),
        ("astar: " + "SA" * 10_001, "at most 20,000 vertices"),
        ("astr: S A B G", "expected a line such as"),
        ("astar:", "expected an answer"),
        ("# astar: S A B G", "expected an answer"),
        ("S A B G", "expected a line such as"),
        ("DFS and A*: S A B G", "expected a line such as"),
        ("", "expected an answer"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_read_does_not_score(typed, words):
    (report,) = mark(typed, algorithms=["astar"], ask=["order"])
    assert report.score == 0 and words in errors(report)[0].message, report.findings


@pytest.mark.parametrize("lines", ["astr path: SABG", "Hill climbing:\nPath: S A B G"])
def test_an_unknown_search_lends_no_path_to_the_one_above(lines):
    (report,) = mark(f"ucs: S A B G\n{lines}", algorithms=["ucs"], ask=["order", "path"])
    assert marks(report) == [("ucs", "order", True), ("ucs", "path", False)]


def test_only_the_first_unreadable_lines_are_listed():
    (report,) = mark("astar: SABG\n" + "astr: S A G\n" * 500)
    assert len(report.findings) == 10


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\0\1\2", "A*: " + "S A " * 1_900_000, "A*:\n" + "S\n" * 30_000, "name,A*\nAda,S,A,G"],
    ids=["picture", "long line", "many lines", "broken row"],
)
def test_there_is_no_score_while_an_answer_may_be_unread(content):
    (report,) = mark(content, **ASTAR)
    assert report.score is None and not report.passed
    assert [found.code for found in report.findings] == ["extra-file", "unchecked", "unchecked"]


def test_nothing_at_all_is_no_pass(cli):
    Path("ada.txt").write_text("\n")
    (folder,) = cli(*ON_GRAPH, "ada.txt", "--json", code=1).data["folders"]
    assert [found["code"] for found in folder["findings"]] == ["missing-answer"]


@pytest.mark.parametrize("settings", [{}, {"algorithms": ["astar"]}, {"ask": ["order"]}])
def test_there_is_no_score_without_the_questions(settings):
    ada, cy = mark("name,A*,DFS,A* path\nAda,SABG,,\nCy,SBG,SAG,SABG", "c.csv", **settings)
    assert (ada.score, cy.score) == (None, None) and ada.warnings
    assert not ada.findings and [found.code for found in errors(cy)] == ["wrong-order"]


@pytest.mark.parametrize(
    ("names", "typed", "words"),
    [
        (["Arad", "Rimnicu Vilcea", "Iași"], "arad -> RIMNICU  vilcea, Iași", None),
        (["Arad", "Sibiu", "Iasi"], "Arad Sibui Iasi", "has Arad, Iasi, Sibiu"),
        (["a", "A", "b"], "a A B", None),
        (["1", "2", "3"], "123", None),
        (["1", "2", "12"], "1212", "found '1212'"),
        (["<b>", "=1+1", "path"], "<b> =1+1 path", None),
    ],
)
def test_names_of_any_form(names, typed, words):
    graph = {names[0]: [names[1]], names[1]: [names[2]]}
    (report,) = mark(f"dfs: {typed}", graph=graph, start=names[0], goal=names[2])
    assert report.passed == (words is None)
    assert words is None or words in errors(report)[0].message


@pytest.mark.parametrize(
    ("typed", "settings", "meaning"),
    [
        ("BFS: S A B G\ngreedy: S B G", {}, "breadth"),
        ("bfs: S B G\nbreadth: S A B G", {}, "bfs"),
        ("BFS: S A B G", {"heuristic": None}, "breadth"),
        ("BFS: S A B G", {"algorithms": ["breadth"]}, "breadth"),
        ("bfs: S B G", {"algorithms": ["greedy"]}, "bfs"),
        ("BFS: S A B G", {}, None),
        ("BFS: S B G", {"algorithms": ["greedy", "breadth"]}, None),
    ],
)
def test_bfs_gets_the_one_meaning_that_is_left(typed, settings, meaning):
    (report,) = mark(typed, **settings)
    if meaning is None:
        assert not report.runs and "write breadth or greedy" in errors(report)[0].message
    else:
        assert report.passed and report.runs[0].algorithm == meaning


def test_classmates_do_not_decide_what_bfs_means():
    Path("bob.txt").write_text("BFS: S A B G\ngreedy: S B G")
    (alone,) = mark("BFS: S A B G")
    ada, _ = check_answers("g.csv", ["ada.txt", "bob.txt"], start="S", goal="G", heuristic="h.csv")
    assert ada == alone and not ada.passed


def test_only_the_stated_rule_of_reopening_is_marked():
    (report,) = mark("A* with reopening: S G\nA* (no reopening): S A B G", reopen=False)
    assert report.passed and [run.searched for run in report.runs] == [4]


def test_several_exercises_are_not_marked_on_one_graph():
    with pytest.raises(InputError, match="several exercises"):
        mark("name,exercise,dfs\nAda,0,SAG\nBob,1,SAG", name="class.csv")
    assert mark("Exercise 3\ndfs: SAG")[0].passed


def test_files_are_merged_only_for_one_author(cli):
    Path("class").mkdir()
    for name, text in {"ann": "astar: SABG", "ben": "astar path: SABG", "di": ""}.items():
        Path(f"class/{name}.txt").write_text(text)
    folders = cli(*ON_GRAPH, "class", *ASKED, "--json", code=1).data["folders"]
    assert [(f["author"], f["score"]) for f in folders] == [("ann", 0.5), ("ben", 0.5), ("di", 0)]
    cli(*ON_GRAPH, "class", *ASKED, "--gradescope", "r.json")
    assert json.loads(Path("r.json").read_text())["score"] == 2


def test_a_folder_of_several_authors_gets_no_joint_score():
    for name in ("monday/ann", "monday/ben", "friday/cy"):
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", f"{name}.txt").write_text("dfs: SAG")
    reports = check_answers("g.csv", "class", start="S", goal="G", algorithms="dfs", ask="order")
    assert {report.author: report.score for report in reports} == {"friday": 1, "monday": None}


@pytest.mark.parametrize("search", ["greedy", "astar"])
def test_no_search_that_needs_h_is_judged_without_it(search):
    (report,) = mark(f"{search}: S A G", heuristic=None)
    assert errors(report)[0].code == "unchecked"
    with pytest.raises(InputError, match="heuristic="):
        mark(f"{search}: S A G", heuristic=None, algorithms=[search], ask=["order"])


CLASS = "name,A* order,A* path\nAda,S A B G,SABG\nBob,S A G,SABG\nCy,,\n"


@pytest.mark.parametrize(
    "table",
    [
        CLASS,
        CLASS + "Total,2,2\n",
        CLASS + ",,\nClass average,0.5,100%\n,2,2\n",
        CLASS + "Average,,\n",
        CLASS.replace("Ada", "    Points Possible,1.00,1.00\nAda"),
        CLASS + "Exported on Monday\n",
        CLASS.replace("Bob", "name,A* order,A* path\nBob"),
        "Quiz 2, week 5\n\n" + CLASS.upper().replace(",", ";"),
        CLASS.replace(",", "\t").replace("S A ", "S, A, "),
        CLASS.replace("S A B G", '"S;\nA; B; G"').replace("\n", "\r\n").encode("utf-16"),
        CLASS.replace("name", "pupil"),
        "name,algorithm,order,path\nAda,A*,SABG,\nBob,A*,SAG,SABG\nAda,A*,,SABG\nCy,A*,,\n",
    ],
)
def test_any_way_of_saving_a_table_is_the_same_class(table):
    reports = mark(table, "class.csv", **ASTAR)
    assert [(r.author.title(), r.score) for r in reports] == [("Ada", 1), ("Bob", 0.5), ("Cy", 0)]


def test_a_name_is_not_taken_for_a_row_of_numbers():
    reports = mark(CLASS + "Max,,\nMin Li,SABG,?\nMax,1,1\n", "class.csv", **ASTAR)
    assert [report.author for report in reports] == ["Ada", "Bob", "Cy", "Max", "Min Li"]


@pytest.mark.parametrize("text", ["A*,A* path\nSABG,SABG", "Q1,A*,S A B G\nQ2,A* path,S A B G"])
def test_a_csv_file_needs_no_column_of_names(text):
    assert [report.score for report in mark(text, "ada.csv", **ASTAR)] == [1]


def test_a_caption_is_not_taken_for_vertices():
    graph = {"S": ["D"], "D": ["F"], "F": ["G"]}
    reports = mark("pupil,DFS\nAda,SDFG\npupil,DFS", "class.csv", graph)
    assert [(report.author, report.passed) for report in reports] == [("Ada", True)]


def test_one_endless_answer_does_not_stop_a_class():
    table = CLASS.replace("S A B G", '"' + "S, A, " * 500_000 + '"')
    assert [report.score for report in mark(table, "class.csv", **ASTAR)] == [None, 0.5, 0]


def test_a_column_that_names_no_search_costs_no_point():
    (report,) = mark("name,A* order,Astr path\nAda,SABG,SABG", "class.csv", **ASTAR)
    assert report.score is None and "Astr path" in report.findings[0].message


def test_a_table_is_a_class_and_no_row_stops_it(cli):
    Path("class.csv").write_text(
        "Timestamp,First name,Last name,1. In what order does A* expand the nodes?,A* path\n"
        '1,Ada,Li,"S, A, B, G",SABG\n'
        "2,=cmd,<b>,S A G,\n"
        "3,Cy,Wu,S,A,B,G,SABG\n"
        '4,Di,"Xu,SABG,SABG\n'
        "5,#1,Fan,S A B Q,S-A-B-G\n"
    )
    done = cli(
        *ON_GRAPH, "class.csv", *ASKED, "--csv", "b.csv", "--html", "f.html", "--json", code=1
    )
    assert [folder["score"] for folder in done.data["folders"]] == [1, 0, None, None, 0.5]
    wrong, missing = done.data["folders"][1]["findings"]
    assert (wrong["code"], wrong["line"], wrong["cause"]) == ("wrong-order", 3, "early-goal-test")
    assert missing["code"] == "missing-answer"
    rows = list(csv.DictReader(Path("b.csv").read_text().splitlines()))
    assert [row["author"] for row in rows] == ["Ada Li", "'=cmd <b>", "Cy Wu", ANY, "#1 Fan"]
    assert [row["wrong-order"] for row in rows] == ["0", "1", "0", "0", "0"]
    page = Path("f-cmd-b.html").read_text()
    assert "&lt;b&gt;" in page and "B comes next" in page and "Ada" not in page


def test_who_is_an_author():
    right, wrong = "astar: S A B G", "astar: S G"
    Path("class").mkdir()
    Path("class/ada.txt").write_text(right)
    Path("class/bob.txt").write_text(wrong)
    Path("class/cy.pdf").write_text("%PDF")
    Path("class/dee").mkdir()
    Path("class/dee/1.txt").write_text(right)
    Path("class/dee/2.txt").write_text("astar cost: 6")
    Path("one").mkdir()
    Path("one/1.txt").write_text(right)
    with zipfile.ZipFile("lms.zip", "w") as download:
        page = "<p>A*: S -&gt; A -&gt; B</p><p>A* cost: <b>6</b></p>"
        download.writestr("Di Xu_12_assignsubmission_onlinetext/onlinetext.html", page)
        download.writestr("evewu_123_456_answers.csv", f"name,astar\nAda,{wrong[7:]}\nEve,SABG")
    sources = ["class", "one", "lms.zip", "absent.txt"]
    reports = check_answers(
        "g.csv", sources, start="S", goal="G", heuristic="h.csv", algorithms="astar", ask="order"
    )
    assert [(report.author or report.folder, report.score) for report in reports] == [
        ("ada", 1),
        ("bob", 0),
        ("cy", None),
        ("dee", 1),
        ("one", 1),
        ("Di Xu", 1),
        ("evewu", 0),
        ("absent.txt", 0),
    ]


def test_a_wrapping_folder_and_a_table_hide_nobody():
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("week 2/ada.txt", "dfs: S A G")
        archive.writestr("week 2/bob.txt", "dfs: S G")
    Path("forms").mkdir()
    Path("forms/class.csv").write_text("name,dfs\nCy,SAG")
    Path("forms/late.txt").write_text("dsf: S A G")
    reports = check_answers(
        "g.csv", ["all.zip", "forms"], start="S", goal="G", algorithms="dfs", ask="order"
    )
    scores = [(report.author, report.score) for report in reports]
    assert scores == [("ada", 1), ("bob", 0), ("Cy", 1), ("late", 0)]


def test_gradescope_has_a_point_for_each_question(cli):
    Path("ada.txt").write_text("astar: S A B G\nastar path: S B G\ndfs: S A G\nwhat: S A")
    flags = ["--algorithm", "astar,ucs", "--ask", "order,path", "--gradescope", "r.json"]
    cli(*ON_GRAPH, "ada.txt", *flags, code=1)
    results = json.loads(Path("r.json").read_text())
    tests = {test["name"]: (test["score"], test["output"]) for test in results["tests"]}
    assert list(tests) == ["A* order", "A* path", "uniform-cost order", "uniform-cost path"]
    assert tests["A* order"][0] == 1 and results["score"] == 1
    assert "wrong-path" in tests["A* path"][1] and "missing-answer" in tests["uniform-cost path"][1]
    assert "what: S A" in results["output"] and "not marked" in results["output"]


def test_rule_flags_narrow_what_passes(cli):
    for typed, flags in [
        ("dfs: S B G", ["--tie-break", "state"]),
        ("dfs: S B G", ["--tie-break", "order"]),
        ("breadth: S A G", ["--goal-test", "taken"]),
        ("astar: S A B G", ["--goal-test", "generated"]),
        ("dfs: S A G", ["--max-depth", "2"]),
    ]:
        Path("ada.txt").write_text(typed)
        cli(*ON_GRAPH, "ada.txt")
        cli(*ON_GRAPH, "ada.txt", *flags, code=1)


@pytest.mark.parametrize(
    "problem",
    [
        ON_GRAPH[1:],
        ["maze.txt", "--moves", "8"],
        ["maze.txt"],
        ["towns.csv", "--start", "Old Town", "--goal", "New Town", "--heuristic", "zero"],
    ],
)
def test_what_search_wrote_passes(cli, problem):
    Path("maze.txt").write_text("######\n#S...#\n#.#..#\n#...G#\n######\n")
    Path("towns.csv").write_text("source,target\nOld Town,Mid Way\nMid Way,New Town\n")
    searches = ["--algorithm", "dfs,breadth,ucs,greedy,astar,wastar,ids,idastar"]
    cli("search", *problem, *searches, "--out", "out")
    check = ["check", *problem, *searches, "--ask", "order,path", "out", "--json"]
    assert cli(*check).data["folders"][0]["score"] == 1
    Path("out/ucs_search.txt").write_text(Path("out/dfs_search.txt").read_text().splitlines()[0])
    assert cli(*check, code=1).data["folders"][0]["score"] == 15 / 16


def test_cells_are_typed_as_pairs(cli):
    Path("maze.txt").write_text("#####\n#S..#\n#.#G#\n#####\n")
    Path("ada.txt").write_text("A* path: (1, 1) -> (2, 1) -> (3,1) -> 3,2")
    cli("check", "maze.txt", "ada.txt")


def test_what_cannot_be_marked_is_refused(cli, root):
    Path("ada.txt").write_text("dfs: S A G")
    for words, message in [
        (["check", "g.csv", "ada.txt"], "--start and --goal"),
        ([*ON_GRAPH, "nobody.txt"], "found none"),
        ([*ON_GRAPH, "ada.txt", "--algorithm", "bfs"], "breadth or best-first"),
        ([*ON_GRAPH, "ada.txt", "--strides", "2"], "--strides does not apply to a graph"),
        ([*ON_GRAPH, "ada.txt", "--csv", "h.csv"], "input"),
        (["check", ".", "ada.txt"], "a folder that 'generate graph' wrote"),
        (["check", root / "inputs/flip.txt", ".", "--no-reopen"], "reopen does not apply"),
    ]:
        assert message in " ".join(cli(*words, code=2).output.split())
    with pytest.raises(InputError, match="up to 1,000 vertices"):
        check_answers({n: [n + 1] for n in range(1000)}, "ada.txt", start=0, goal=1)
    with pytest.raises(InputError, match="ask: expected one of order, path"):
        mark("", ask=["cost"])


def test_a_finding_about_no_one_file_is_about_the_work():
    assert finding(".", "missing-answer", "").place == "the work"
    assert finding("a.txt", "unreadable", "").place == "a.txt"
    assert finding("a.txt", "wrong-order", "", 3).place == "a.txt:3"
