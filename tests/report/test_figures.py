"""Figures are whole files, and in them and in the replay no part of a graph hides another."""

import random
import re
import shutil
import subprocess
from base64 import b64decode
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from matplotlib.image import imread

from boardproof import InputError, search_problem, write_figure, write_report

HOSTILE = r"<b>&$x^2_$ {\input} %#~"
# What the browser has drawn: the frames of the vertices and costs, and points along the edges.
DRAWN = """([vertices, words, edges]) => {
    const all = s => [...document.querySelector("svg.graph, :root:is(svg)").querySelectorAll(s)];
    const frame = e => (r => [r.left, r.top, r.right, r.bottom])(e.getBoundingClientRect());
    const points = e => Array.from({ length: 101 }, (_, at) => {
        const p = e.getPointAtLength(e.getTotalLength() * at / 100);
        return (({ x, y }) => [x, y])(p.matrixTransform(e.getScreenCTM()));
    });
    const costs = all(words).filter(e => /^[0-9.]+$/.test(e.textContent));
    return [all(vertices).map(frame), costs.map(frame), all(edges).flatMap(points)];
}"""


def overlap(one, other, slack=1):
    return all(min(one[k + 2], other[k + 2]) - max(one[k], other[k]) > slack for k in (0, 1))


def assert_nothing_is_hidden(browser, result, folder):
    graph = result.setup.instance.problem.graph
    write_figure(result, folder / "f.svg")
    write_report(result, folder / "f.html")
    for file, width, parts in [
        ("f.svg", 1280, ["rect[rx='9']", "text", "path[fill=none]"]),
        ("f.html", 1280, [".box", ".cost text", ".edge path"]),
        ("f.html", 768, [".box", ".cost text", ".edge path"]),
    ]:
        browser.resize(width, 720)
        boxes, costs, points = browser.open(folder / file).js(DRAWN, parts)
        assert (len(boxes), len(costs)) == (len(graph), graph.size())
        assert len(points) == 101 * graph.size()
        assert not any(overlap(*pair) for pair in combinations(boxes + costs, 2))
        inner = [(a + 3, b + 3, c - 3, d - 3) for a, b, c, d in boxes]
        assert not any(a < x < c and b < y < d for x, y in points for a, b, c, d in inner)


@pytest.mark.parametrize(
    "graph",
    [
        nx.wheel_graph(9),
        nx.gnm_random_graph(10, 22, seed=1, directed=True),
        pytest.param(nx.complete_graph(7), marks=pytest.mark.slow),
        pytest.param(nx.gnm_random_graph(30, 50, seed=2), marks=pytest.mark.slow),
        pytest.param(nx.gnm_random_graph(64, 200, seed=1), marks=pytest.mark.slow),
    ],
)
def test_no_edge_passes_behind_a_vertex_and_no_label_hides_another(browser, tmp_path, graph):
    rng, named = random.Random(0), nx.relabel_nodes(graph, "Town {}".format)
    nx.set_edge_attributes(named, {edge: rng.randint(2, 400) for edge in named.edges}, "weight")
    result = search_problem(named, start="Town 0", goal="Town 5", algorithms="ucs")
    assert_nothing_is_hidden(browser, result, tmp_path)


def test_the_crowded_map_shows_only_its_own_roads(browser, tmp_path, cases):
    result = search_problem(cases / "problems/crowded.csv", start="A", goal="C", algorithms="ucs")
    assert_nothing_is_hidden(browser, result, tmp_path)


@pytest.mark.parametrize(
    ("problem", "words"),
    [
        ("towns.csv --start Ash --goal Elm --heuristic towns-to-elm.csv", ["Ash", "h=8"]),
        ("courtyard.txt", ["cost 13, optimal, 23 nodes"]),
        ("board.txt", ["value 19, optimal"]),
        ("flip.txt", ["The framed tokens"]),
        ("maze.py:Maze", ["(0, 0)"]),
    ],
)
def test_each_kind_of_problem_in_each_format(cli, root, tmp_path, problem, words):
    shutil.copytree(root / "inputs", tmp_path, dirs_exist_ok=True)
    for kind, start in ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<svg"):
        cli("search", *problem.split(), "--algorithm", "astar", "--figure", f"f.{kind}")
        assert (tmp_path / f"f.{kind}").read_bytes().startswith(start)
    text = " ".join(re.findall(r">([^<]*)</text>", (tmp_path / "f.svg").read_text()))
    assert [word for word in words if word not in text] == []


def grid_figure(problem, folder, **details):
    """The SVG's numbers above the grid, those beside it from the top, and its pixels."""
    write_figure(search_problem(problem, algorithms="ucs", **details), folder / "f.svg")
    svg = ElementTree.parse(folder / "f.svg").getroot()
    (image,) = svg.findall("{*}image")
    left, top = float(image.get("x")), float(image.get("y"))
    numbers = [(float(e.get("y")), float(e.get("x")), e.text) for e in svg.findall("{*}text")]
    numbers = [(y, x, int(text)) for y, x, text in sorted(numbers) if text.isdigit()]
    pixels = imread(BytesIO(b64decode(image.get("href").partition(",")[2])))
    return [n for y, _, n in numbers if y < top], [n for _, x, n in numbers if x < left], pixels


@pytest.mark.parametrize(("width", "height", "step"), [(1, 1, 1), (12, 3, 1), (40, 130, 10)])
def test_a_grid_is_numbered_and_its_searched_cells_are_tinted(tmp_path, width, height, step):
    grid = [[0] * width] * height
    columns, rows, pixels = grid_figure(grid, tmp_path, wall=1, start=(0, 0), goal=(0, 0))
    assert (columns, rows) == (list(range(0, width, step)), list(range(0, height, step)))
    assert pixels[2, 2].min() < 1 and (width == 1 or pixels[-2, -2].min() == 1)


def test_a_layout_is_numbered_from_the_bottom(tmp_path):
    (tmp_path / "a.lay").write_text("%%%%\n%P.%\n%%%%\n")
    assert grid_figure(tmp_path / "a.lay", tmp_path)[:2] == ([0, 1, 2, 3], [2, 1, 0])


@pytest.fixture
def hostile():
    return search_problem({HOSTILE: {"G": 2}, "G": {}}, start=HOSTILE, goal="G", algorithms="ucs")


def test_a_name_stays_text(browser, hostile, tmp_path):
    for kind in "svg", "png", "tex":
        write_figure(hostile, tmp_path / f"f.{kind}")
    assert HOSTILE[:12] in "".join(browser.open(tmp_path / "f.svg").texts("text"))
    tex = (tmp_path / "f.tex").read_text()
    assert "$" not in tex and r"\input" not in tex and tex.count("{") == tex.count("}")


def test_latex_compiles_the_picture(hostile, tmp_path):
    if not shutil.which("pdflatex") or subprocess.call(["kpsewhich", "standalone.cls"]):
        pytest.skip("no pdflatex with the class standalone was found")
    write_figure(hostile, tmp_path / "f.tex")
    done = subprocess.run(["pdflatex", "-halt-on-error", "f.tex"], cwd=tmp_path, input=b"")
    assert done.returncode == 0


def test_what_cannot_be_drawn_is_refused(hostile, tmp_path):
    large = search_problem(nx.path_graph(65), start=0, goal=1)
    grid = search_problem([[0, 0]], wall=1, start=(0, 0), goal=(1, 0))
    for result, name, words in [
        (hostile, "f.gif", "one of .svg, .pdf, .png, .tex"),
        (large, "f.svg", "up to 64 vertices"),
        (grid, "f.tex", "only a graph"),
    ]:
        with pytest.raises(InputError, match=words):
            write_figure(result, tmp_path / name)
    assert not list(tmp_path.iterdir())
