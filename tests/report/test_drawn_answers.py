"""Feedback draws an answer that was worked by hand, and the walk that a board program printed."""

import pytest

pytestmark = pytest.mark.slow

HOSTILE = "<img/src=x>"
EDGES = f"from,to,cost\nS,A,1\nS,B,4\nA,B,2\nA,{HOSTILE},9\nB,G,3\n"
H = f"vertex,h\nS,5\nA,4\nB,2\n{HOSTILE},7\nG,0\n"
GRAPH = "g.csv", "--start", "S", "--goal", "G", "--heuristic", "h.csv", "--directed"


@pytest.fixture
def marked(browser, cli, tmp_path):
    (tmp_path / "g.csv").write_text(EDGES)
    (tmp_path / "h.csv").write_text(H)

    def opened(answer, problem=GRAPH, width=1280, code=1):
        (tmp_path / "ann.txt").write_text(answer)
        cli("check", problem[0], "ann.txt", *problem[1:], "--html", "fb.html", code=code)
        browser.resize(width, 720)
        return browser.open(tmp_path / "fb.html")

    return opened


def vertices(page, status):
    return page.each(f".vertex.{status}", "e.dataset.state")


@pytest.mark.parametrize("width", [1280, 390])
def test_an_order_is_replayed_on_its_graph_up_to_the_wrong_step(marked, width):
    page = marked("astar: S A G B", width=width)
    assert page.texts(".answer li") == ["S", "A", "✗ G", "B"]
    assert page.text(".why") == "Step 3 takes G, but B comes next. G is not in the open list."
    assert sorted(page.texts(".cost")) == ["1", "2", "3", "4", "9"]
    names = dict(zip(page.texts(".vertex .name"), page.texts(".vertex .key"), strict=True))
    assert names == {"S": "h=5", "A": "h=4", "B": "h=2", HOSTILE: "h=7", "G": "h=0"}
    assert (vertices(page, "wrong"), vertices(page, "next")) == (["G"], ["B"])
    assert page.texts(".open .next > *") == ["B", "A", "3", "2", "5", "next"]
    assert not page.texts("img") and page.js("() => document.documentElement.scrollWidth") <= width
    page.click(".worked .buttons :first-child")
    page.click(".worked .buttons :nth-child(3)")
    assert page.text(".why") == "Step 2 takes A, which is right."
    assert page.texts(".open tbody th") == ["A", "B"] and vertices(page, "searched") == ["S"]


@pytest.mark.parametrize(
    ("answer", "wrong", "words"),
    [
        ("astar: A S", "A", "Step 1 takes A, but S comes next."),
        ("astar: S A", "(missing)", "Step 3 is missing, but B comes next."),
        ("astar: S A B G A", "A", "Step 5 takes A, but the search ended on taking the goal, G."),
        ("idastar: S A B G", "G", "Step 4 takes G, but S comes next."),
        ("astar path: S A G", "G", "No edge leads from A to G."),
        ("astar path: A B G", "A", "Your path begins at A, but the start is S."),
        ("astar path: S A B", "(missing)", "Your path ends at B, which is no goal."),
        ("astar path: S B G", None, "Your path reaches G at cost 7."),
        ("astar path: no path", None, "You answered that there is no path."),
    ],
)
def test_each_kind_of_wrong_answer_is_marked(marked, answer, wrong, words):
    page = marked(answer)
    assert page.texts(".answer .wrong") == ([f"✗ {wrong}"] if wrong else [])
    assert page.text(".why").startswith(words) and len(page.texts(".vertex")) == 5


def test_the_replay_on_a_grid_breaks_ties_as_the_author_did(marked, tmp_path):
    (tmp_path / "grid.txt").write_text("S...#\n.##..\n....G\n")
    page = marked("astar: 0,0 0,1 0,2 3,1", ["grid.txt"], 390)
    assert page.texts(".closed li") == ["0,0", "0,1", "0,2"]
    assert sorted(page.texts(".open .next th")) == ["1,0", "1,2"]
    assert page.texts(".columns span") == list("01234") and page.texts(".terrain")


def test_a_long_order_without_a_map_replays_its_last_steps(marked, tmp_path):
    (tmp_path / "g.csv").write_text("from,to\n" + "".join(f"v{n},v{n + 1}\n" for n in range(200)))
    order = " ".join(f"v{n}" for n in [*range(150), 160])
    page = marked(f"ucs: {order}", ["g.csv", "--start", "v0", "--goal", "v200", "--directed"])
    assert page.text(".why").startswith("Step 151 takes v160, but v150 comes next.")
    page.click(".worked .buttons :first-child")
    assert page.text(".why") == "Step 52 takes v51, which is right."
    assert page.texts(".open tbody th") == ["v51"]


def test_each_author_sees_only_their_own_answer(browser, cli, tmp_path, marked):
    (tmp_path / "class.csv").write_text("name,astar order\nAnn,S B G\nBob,S A G\nCy,S A B G\n")
    cli("check", GRAPH[0], "class.csv", *GRAPH[1:], "--html", "fb.html", code=1)
    for name, order in ("Ann", ["S", "✗ B", "G"]), ("Bob", ["S", "A", "✗ G"]), ("Cy", []):
        assert browser.open(tmp_path / f"fb-{name}.html").texts(".answer li") == order


STEP = "Now at cell index {}. TAKE the item here. MOVE 2 cells to the left.\n"


@pytest.mark.parametrize(
    ("cells", "own"), [([5, 3], [3, 5]), ([5, 99, -4], [5]), ([], None)], ids=str
)
def test_a_board_programs_walk_is_drawn_beside_a_best_one(marked, root, cells, own):
    printed = "The maximum value that could be taken is 10\n" + "".join(map(STEP.format, cells))
    page = marked(printed, [root / "inputs" / "board.txt"], 390)
    taken = page.each(
        "#cells .walk", "[...e.querySelectorAll('.taken')].map(cell => Number(cell.dataset.cell))"
    )
    assert taken == ([own, [1, 3, 5]] if own else [[1, 3, 5]])
    assert len(page.texts("#cells .index")) == 6 and bool(page.texts("#missing")) == (not own)
