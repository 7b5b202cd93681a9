"""``generate graph``: each promise is checked on the files, with no code of the product."""

import csv
import re
import shutil
import subprocess
from itertools import combinations, pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from all_ties import all_runs, by_priority

from boardproof import ContradictionError, InputError
from boardproof.generate.finished import checked_trial
from boardproof.marking.answers import check_answers
from boardproof.report.exports.exercises import generate_graph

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
    again = ["generate", "graph", "--out", "many", "--seed"]
    same, other = (cli(*again, seed).output for seed in (5, 6))
    assert "left from an earlier call" in same and "replaced" not in same and "replaced" in other


def test_each_student_is_marked_on_their_own_exercise(tmp_path):
    folders = generate_graph(tmp_path / "set", count=3, directed=True, shows=["reopening"])
    keys = ["".join(f"{a} {b}: {c}\n" for a, b, c in key_answers(folder)) for folder in folders]
    sheets = {"own": f"Exercise 2\n{keys[2]}", "copied": f"exercise: 1\n{keys[2]}", "none": keys[0]}
    for name, text in sheets.items():
        (tmp_path / name).write_text(text)
    own, copied, none = check_answers(tmp_path / "set", [tmp_path / name for name in sheets])
    assert (own.points, none.points) == (10, 0) and copied.points < 10
    assert "'exercise: N'" in none.findings[0].message
    table = tmp_path / "class.csv"
    path = keys[2].split(": ")[-1]
    table.write_text(f"```csv\nname,exercise,A* path\nAda,2.0,{path}Bob,-2,{path}```\n")
    assert [report.points for report in check_answers(tmp_path / "set", table)] == [1, 0]
    for ties in ("state", "order"):
        assert check_answers(folders[0], tmp_path / "none", tie_break=ties)[0].points == 10
    ends = {"start": "S", "goal": "G", "heuristic": folders[0] / "h.csv"}
    with pytest.warns(match="is read as directed"):
        assert check_answers(folders[0] / "graph.csv", tmp_path / "none", **ends)[0].points == 10


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"shows": ["reopening", "overestimate"]}, "needs an admissible h"),
        ({"shows": ["ties"]}, "expected one of differ"),
        ({"shows": []}, "expected one of differ"),
        ({"vertices": 13}, "from 6 to 12"),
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


def test_a_missing_key_is_warned_of(cli):
    (folder,) = generate_graph("quiz", directed=True)
    (folder / "key.txt").unlink()
    Path("ada.txt").write_text("dfs: S G")
    assert "--directed" in cli("check", folder, "ada.txt", code=1).stderr


def test_files_that_lost_their_lesson_are_caught(tmp_path):
    (folder,) = generate_graph(tmp_path)
    (folder / "h.csv").write_text(re.sub(r"\d+", "0", (folder / "h.csv").read_text()))
    with pytest.raises(ContradictionError, match="do not show differ"):
        checked_trial(folder, False, ["differ"])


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
