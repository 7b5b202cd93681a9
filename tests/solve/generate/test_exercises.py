"""``generate graph``: each promise is checked on the files, with no code of the product."""

import csv
import json
import re
import shutil
import subprocess
from itertools import combinations, pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from all_ties import all_runs, by_priority

from boardproof import (
    ContradictionError,
    InputError,
    check_answers,
    generate_graph,
    search_problem,
    write_gradebook,
)
from boardproof.solve.generate.lessons import Trial

RELEASED = Path(__file__).parent / "released"  # As an earlier version wrote them, with no settings.
ALL = {"algorithms": ["dfs", "breadth", "ucs", "greedy", "astar"], "ask": ["order", "path"]}
LESSONS = ("differ", "reopening", "overestimate", "early-goal")
POSSIBLE = [
    shows
    for count in (1, 2, 3)
    for shows in combinations(LESSONS, count)
    if not {"reopening", "overestimate"} <= set(shows)
]
TITLES = {
    "DFS": "dfs",
    "breadth-first": "breadth",
    "uniform-cost": "ucs",
    "best-first": "bfs",
    "A*": "astar",
}


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def key_answers(folder):
    return re.findall(
        r"^(\S+) (order|path): ([A-Z ]+[A-Z])", (folder / "key.txt").read_text(), re.M
    )


def key_sheet(folder):
    return "".join(f"{name} {part}: {text}\n" for name, part, text in key_answers(folder))


def without_reopening(graph, h):
    g, closed = {"S": 0}, set()
    while (vertex := min(g.keys() - closed, key=lambda v: g[v] + h[v])) != "G":
        closed.add(vertex)
        for near in graph[vertex].keys() - closed:
            g[near] = min(g.get(near, 999), g[vertex] + graph[vertex][near])
    return g["G"]


def hold_to_its_promises(folder, vertices, shows, directed):
    network = nx.DiGraph() if directed else nx.Graph()
    edges = [
        (row["source"], row["target"], int(row["weight"])) for row in rows(folder / "graph.csv")
    ]
    network.add_weighted_edges_from(edges)
    graph = {v: {w: edge["weight"] for w, edge in network[v].items()} for v in network}
    h = {row["vertex"]: int(row["h"]) for row in rows(folder / "h.csv")}
    far = dict(nx.shortest_path_length(network, target="G", weight="weight"))
    assert len(h) == len(far) == vertices and h["G"] == 0
    assert all(1 <= cost <= 9 for *_, cost in edges)

    def cost(path):
        return sum(graph[tail][head] for tail, head in pairwise(path))

    key = {(TITLES[name], part): tuple(text.split()) for name, part, text in key_answers(folder)}
    for algorithm in TITLES.values():
        runs, answer = (
            all_runs(graph, h, algorithm),
            (key[algorithm, "order"], key[algorithm, "path"]),
        )
        assert answer in runs and (len(runs) == 1 or algorithm in ("dfs", "breadth"))
    assert len(set(key["dfs", "order"])) == len(key["dfs", "order"])
    too_high = [vertex for vertex in h if h[vertex] > far[vertex]]
    is_consistent = all(h[v] <= graph[v][w] + h[w] for v in graph for w in graph[v])
    assert len(too_high) == ("overestimate" in shows)
    assert is_consistent == {"reopening", "overestimate"}.isdisjoint(shows)
    assert (cost(key["astar", "path"]) > far["S"]) == ("overestimate" in shows)
    if "differ" in shows:
        assert len({key[algorithm, "order"] for algorithm in TITLES.values()}) == 5
        assert cost(key["bfs", "path"]) > far["S"]
    if "reopening" in shows:
        assert without_reopening(graph, h) > far["S"]
    if "early-goal" in shows:
        ((_, path),) = by_priority(graph, lambda path, g: g + h[path[-1]], True, early=True)
        assert cost(path) > cost(key["astar", "path"])
    hold_figure_to(folder, edges, h, directed)


def hold_figure_to(folder, edges, h, directed):
    """The figure shows this graph and nothing more, in black and white, and nothing overlaps."""
    svg = ElementTree.parse(folder / "figure.svg").getroot()
    assert {e.get(key) for e in svg for key in ("fill", "stroke")} <= {
        "#000000",
        "#ffffff",
        "none",
        None,
    }
    texts = [(e.text, complex(float(e.get("x")), float(e.get("y")) - 4)) for e in svg if e.text]
    places = {text: at + 8j for text, at in texts if text in h}

    def nearest(point):
        return min(places, key=lambda vertex: abs(places[vertex] - point))

    assert {nearest(at): int(text[2:]) for text, at in texts if text[:2] == "h="} == h
    costs = [(int(text), at) for text, at in texts if text.isdigit()]
    assert len(texts) == 2 * len(h) + len(edges)
    strokes = [re.findall(r"[\d.]+", e.get("d")) for e in svg if e.get("fill") == "none"][1:]
    lines = [(complex(float(a), float(b)), complex(float(c), float(d))) for a, b, c, d in strokes]
    drawn = [
        (nearest(a), nearest(b), min(costs, key=lambda c: abs(c[1] - (a + b) / 2))[0])
        for a, b in lines
    ]
    assert sorted(drawn) == edges
    assert sum(e.get("fill") == "#000000" and not e.text for e in svg) == 1 + directed * len(edges)
    assert all(abs(one - other) > 22 for (_, one), (_, other) in combinations(costs, 2))
    assert all(abs(at - places[nearest(at)]) > 34 for _, at in costs)

    def parts(line, other):
        sides = [((end - line[0]) / (line[1] - line[0])).imag for end in other]
        return sides[0] * sides[1] < 0

    assert not any(parts(a, b) and parts(b, a) for a, b in combinations(lines, 2))


@pytest.mark.parametrize("shows", POSSIBLE)
def test_each_lesson_is_shown(shows, tmp_path):
    for vertices, directed in [(7, False), (9, True)]:
        (folder,) = generate_graph(tmp_path, vertices=vertices, shows=shows, directed=directed)
        hold_to_its_promises(folder, vertices, shows, directed)


@pytest.mark.slow
@pytest.mark.parametrize("shows", POSSIBLE)
def test_each_lesson_exists_at_each_size(shows, tmp_path):
    for vertices, directed in product(range(6, 13), (False, True)):
        (folder,) = generate_graph(tmp_path, vertices=vertices, shows=shows, directed=directed)
        hold_to_its_promises(folder, vertices, shows, directed)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_seed_gives_the_same_exercises_which_differ_but_are_about_equally_long(cli):
    cli("generate", "graph", "--out", "many", "--count", 12, "--seed", 5)
    folders = [Path("many", str(number)) for number in range(12)]
    assert set(contents(folders[0])) == {
        "exercise.json",
        "graph.csv",
        "h.csv",
        "figure.svg",
        "figure.tex",
        "key.txt",
    }
    assert contents(generate_graph("two", count=2, seed=5)[1]) == contents(folders[1])
    assert contents(generate_graph("other", seed=6)[0]) != contents(folders[0])
    assert len({contents(folder)["graph.csv"] for folder in folders}) == 12
    assert len({tuple(key_answers(folder)) for folder in folders}) == 12
    for answers in list(zip(*map(key_answers, folders), strict=True))[::2]:
        lengths = [len(text.split()) for *_, text in answers]
        assert max(lengths) - min(lengths) <= 2
    assert "left from an earlier call" in cli("generate", "graph", "--out", "many").stderr


@pytest.mark.parametrize(
    ("number", "settings"),
    [(0, {"shows": ["differ", "early-goal"], "seed": 1}), (19, {"directed": True})],
)
def test_a_seed_gives_the_graph_and_key_that_it_always_gave(number, settings, tmp_path):
    new, old = generate_graph(tmp_path, count=number + 1, **settings)[-1], RELEASED / str(number)
    assert re.sub(rb",\w+\n", b"\n", contents(new)["graph.csv"]) == contents(old)["graph.csv"]
    assert all(contents(new)[name] == contents(old)[name] for name in ("h.csv", "key.txt"))


@pytest.mark.parametrize("number", ["0", "19"])
def test_an_earlier_folder_is_marked_as_its_key_says(number, tmp_path):
    folder, sheet = shutil.copytree(RELEASED / number, tmp_path / number), tmp_path / "ada.txt"
    sheet.write_text(f"exercise: {number}\n{key_sheet(folder)}")
    (folder / "key.txt").write_text("Week 5\n" + (folder / "key.txt").read_text())
    for source in (RELEASED, folder, folder / "graph.csv"):
        assert check_answers(source, sheet, **ALL)[0].score == 1
    (folder / "key.txt").unlink()
    with pytest.raises(InputError, match="directed=True"):
        check_answers(folder, sheet, **ALL)
    direction = {"directed": True} if number == "19" else {"undirected": True}
    assert check_answers(folder, sheet, **ALL, **direction)[0].score == 1


@pytest.mark.parametrize(
    ("typed", "other_rule"),
    [
        ("DFS: S E C F G", None),
        ("DFS path: S E C F G", None),
        ("breadth: S D E B C A G", {"goal_test": "generated"}),
    ],
)
def test_the_rules_of_the_key_apply(typed, other_rule, tmp_path):
    (new,) = generate_graph(tmp_path, shows=["differ", "early-goal"], seed=1)
    sheet, plain = tmp_path / "ada.txt", shutil.copy(new / "graph.csv", tmp_path / "own.csv")
    sheet.write_text(typed)
    assert check_answers(plain, sheet, start="S", goal="G")[0].passed
    for source in (new, RELEASED / "0"):
        assert check_answers(source, sheet)[0].found_fault
        assert not other_rule or check_answers(source, sheet, **other_rule)[0].passed


def test_the_graph_states_its_own_direction(tmp_path):
    folder = generate_graph(tmp_path, directed=True, count=20)[19]
    found = search_problem(folder / "graph.csv", start="S", goal="G", algorithms=["ucs"])
    assert found.runs[0].cost == 19  # It is 12 if edges go both ways.
    (tmp_path / "ada.txt").write_text(key_sheet(folder))
    (folder / "key.txt").unlink()
    assert check_answers(folder, tmp_path / "ada.txt", **ALL)[0].score == 1


def test_a_score_needs_the_questions_of_the_exercise_or_of_the_flags(cli):
    make = ["generate", "graph", "--shows", "differ,early-goal", "--seed", 1, "--out"]
    cli(*make, "open")
    cli(*make, "set", "--algorithm", "greedy,astar", "--ask", "order,path")
    Path("ada.txt").write_text("A*: S D E C F B A G")

    def score(*words, code):
        return cli("check", *words, "ada.txt", "--json", code=code).data["folders"][0]["score"]

    assert score("open", code=0) is None
    assert score("set", code=1) == 1 / 4
    assert score("set", "--algorithm", "astar", code=1) == 1 / 2
    assert "--ask" in cli("check", "open", "ada.txt", "--gradescope", "r.json", code=2).output
    cli("check", "set", "ada.txt", "--gradescope", "r.json", code=1)
    assert len(json.loads(Path("r.json").read_text())["tests"]) == 4


def test_each_student_is_marked_on_their_own_exercise_and_on_no_other(tmp_path):
    folders = generate_graph(tmp_path / "set", count=3, directed=True, shows=["reopening"], **ALL)
    keys = list(map(key_sheet, folders))
    sheets = {"own": f"Exercise 2\n{keys[2]}", "copied": f"exercise: 1\n{keys[2]}", "none": keys[0]}
    for name, text in sheets.items():
        (tmp_path / name).write_text(text)
    files = [tmp_path / name for name in sheets]
    own, copied, none = check_answers(tmp_path / "set", files)
    assert (own.score, none.score) == (1, None) and copied.score < 1
    for only in (folders[0], shutil.copytree(folders[0], tmp_path / "renamed")):
        own, _, none = check_answers(only, files)
        assert (own.score, own.runs, none.score) == (None, (), 1)
        assert "its exercise is 2" in own.findings[0].message
    table = tmp_path / "class.csv"
    path, asked = keys[2].split(": ")[-1], {"algorithms": ["astar"], "ask": ["path"]}
    table.write_text(f"```csv\nname,exercise,A* path\nAda,2.0E0,{path}Bob,-2,{path}```\n")
    assert [report.score for report in check_answers(tmp_path / "set", table, **asked)] == [1, None]
    table.write_text(f"Exercise 2\nname,A* path\nAda,{path}")
    assert [check_answers(one, table, **asked)[0].score for one in folders] == [None, None, 1]


def test_a_changed_file_stops_all_writing_unless_forced(cli):
    make = ["generate", "graph", "--out", "quiz", "--count", 2]
    cli(*make)
    cli(*make, "--seed", 1)
    Path("quiz/1/key.txt").write_text("my notes")
    before = [contents(folder) for folder in sorted(Path("quiz").iterdir())]
    assert "--force" in cli(*make, code=2).output
    assert [contents(folder) for folder in sorted(Path("quiz").iterdir())] == before
    cli(*make, "--force")
    assert "Answers" in Path("quiz/1/key.txt").read_text()


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"rule": 1}', '{"tie_break": "any"}', '{"ask": 3}', '{"number": "x"}']
)
def test_damaged_settings_are_refused(stored, tmp_path):
    folder = shutil.copytree(RELEASED / "0", tmp_path / "quiz")
    (folder / "exercise.json").write_text(stored)
    with pytest.raises(InputError):
        check_answers(folder, folder / "key.txt")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"shows": ["reopening", "overestimate"]}, "needs an admissible h"),
        ({"shows": ["ties"]}, "expected one of differ"),
        ({"shows": []}, "expected one of differ"),
        ({"vertices": 13}, "from 6 to 12"),
        ({"algorithms": ["bfs"]}, "breadth or best-first"),
        ({"algorithms": ["ids"]}, "a key has only"),
        ({"ask": ["cost"]}, "order, path"),
        ({"count": 0}, "from 1 to 2,000"),
    ],
)
def test_what_cannot_exist_is_refused(settings, words, tmp_path):
    with pytest.raises(InputError, match=words):
        generate_graph(tmp_path / "out", **settings)
    assert not list(tmp_path.iterdir())


def test_the_guide_shows_the_figure_that_its_command_makes(root, tmp_path):
    (folder,) = generate_graph(tmp_path, shows=["differ", "early-goal"], seed=1)
    assert (folder / "figure.svg").read_bytes() == (root / "docs" / "exercise.svg").read_bytes()


def test_a_key_with_a_wrong_optimum_is_not_written(tmp_path, monkeypatch):
    true_cost = Trial.cost
    monkeypatch.setattr(Trial, "cost", lambda *run: true_cost(*run) + (run[1] == "ucs"))
    with pytest.raises(ContradictionError):
        generate_graph(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_latex_compiles_the_figure_alone_and_in_a_paper(tmp_path):
    if not shutil.which("pdflatex") or subprocess.call(["kpsewhich", "standalone.cls"]):
        pytest.skip("no pdflatex with the class standalone was found")
    (folder,) = generate_graph(tmp_path, vertices=12, directed=True)
    (folder / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{tikz,standalone}\begin{document}"
        r"\noindent\resizebox{\linewidth}{!}{\input{figure}}\end{document}"
    )
    for name in ("figure", "paper"):
        subprocess.run(["pdflatex", "-halt-on-error", name], cwd=folder, input=b"", check=True)
        log = (folder / f"{name}.log").read_text(errors="replace")
        assert "(1 page" in log and "Overfull" not in log


def test_a_gradebook_never_replaces_the_key(tmp_path):
    (folder,) = generate_graph(tmp_path / "quiz")
    (tmp_path / "ada.txt").write_text("dfs: S G")
    with pytest.raises(InputError, match="input"):
        write_gradebook(check_answers(folder, tmp_path / "ada.txt"), folder / "key.txt")
