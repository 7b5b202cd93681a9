"""The replay shows the lists that the search had, and the reasons that follow from them."""

import re
from itertools import combinations, pairwise

import networkx as nx
import pytest

from boardproof import FlipPuzzle, SearchOptions, compare_problems, search_problem, write_report

HEAD = 8
READ_STEPS = """most => {
    const pane = document.querySelector(".pane"), card = document.querySelector(".card");
    const all = (root, s) => [...root.querySelectorAll(s)];
    const node = root => ({
        state: root.querySelector(".picture").dataset.state,
        ...Object.fromEntries(["f", "g", "h", "distance"].map(
            key => [key, root.querySelector("." + key)?.textContent ?? null])),
    });
    const text = s => pane.querySelector(s)?.textContent;
    const steps = [];
    document.getElementById("first").click();
    while (steps.length < most) {
        const number = card.querySelector(".number").textContent;
        if (number === steps.at(-1)?.number) break;
        steps.push({
            number, ...node(card), why: text(".why"), changes: text(".changes"), gap: text(".gap"),
            open: all(pane, ".open tbody tr").map(node),
            tags: all(pane, ".open .tags").map(cell => all(cell, ".tag").map(e => e.textContent)),
            closed: all(pane, ".closed .picture").map(e => e.dataset.state),
            counts: [text(".open-count"), text(".closed-count")],
            next: pane.querySelector(".tree .next .picture")?.dataset.state ?? null,
            waiting: all(pane, ".tree .waiting .picture").map(e => e.dataset.state),
            map: Object.fromEntries(
                all(pane, ".vertex").map(e => [e.dataset.state, e.classList[1]])),
        });
        document.getElementById("step").click();
    }
    return steps;
}"""
# h never overestimates but is not consistent, so A* reopens C. It also finds a better way to G.
TRAP = "from,to,weight\nS,A,1\nS,B,1\nA,C,1\nB,C,2\nC,G,3\nS,D,2\nD,S,1\nB,D,1.5\nB,E,9\n"
OTHER_RULES = "--no-reopen --tie-break h --weight 1.5 --max-depth 3"
TRAP_H = "vertex,h\nS,2\nA,4\nB,1\nC,1\nD,3\nE,0\nG,0\n"


def steps_of(browser, run, most=40):
    browser.show_run(run)
    return browser.js(READ_STEPS, most)


def number(text):
    return None if text is None else float(text.lstrip("▲"))


def assert_same_steps(shown, printed):
    assert len(shown) == len(printed)
    for page, row in zip(shown, printed, strict=True):
        assert [page["state"], *(number(page[key]) for key in "fgh")] == [
            row[key] for key in ("state", *"fgh")
        ]
        for entry, true in zip(page["open"], row["open"][:HEAD], strict=True):
            assert entry["state"] == true["state"]
            assert all(number(entry[key]) in (None, true[key]) for key in "fgh")
            assert entry["g"] is not None and (entry["h"] is None) == (true["h"] is None)
        assert page["closed"] == row["closed"][-HEAD:]
        counts = [int(re.sub(r"\D", "", text)) for text in page["counts"]]
        assert counts == [row["open_count"], row["closed_count"]]
    for (before, row_before), (page, row) in pairwise(zip(shown, printed, strict=True)):
        assert before["next"] == row["state"]
        assert_true_reason(page["why"], row, row_before)


def assert_true_reason(why, row, before):
    waiting = before["open"]
    assert ("the start again" in why) == (not waiting)
    assert ("the only node" in why) == (len(waiting) == 1)
    if "smallest of" in why:
        tied = sum(entry["f"] == row["f"] for entry in waiting)
        assert f"{row['f']:g} is the smallest of the {before['open_count']:,} waiting" in why
        assert ("it ties with" in why) == (tied > 1)
        assert tied > 1 or why.endswith(f"came second with {waiting[1]['f']:g}.")
        assert tied in (1, 2, len(waiting)) or f"ties with {tied - 1} others" in why
    else:
        assert len(waiting) < 2 or "top of the stack" in why


@pytest.fixture
def trap(cli, tmp_path):
    (tmp_path / "trap.csv").write_text(TRAP)
    (tmp_path / "h.csv").write_text(TRAP_H)
    problem = "trap.csv --directed --start S --goal G --heuristic h.csv"

    def search(flags):
        return cli("search", *f"{problem} {flags} --steps --json --html r.html".split()).data

    return search


@pytest.mark.parametrize("flags", ["", pytest.param(OTHER_RULES, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_graph_has_the_lists_of_search_steps(browser, trap, tmp_path, flags):
    runs = trap(f"--algorithm all {flags}")["runs"]
    browser.open(tmp_path / "r.html").show_run(len(runs), pane=1)
    for at, run in enumerate(runs):
        shown = steps_of(browser, at)
        assert_same_steps(shown, run["steps"])
        for page, row in zip(shown, run["steps"], strict=True):
            waiting = [entry["state"] for entry in row["open"]]
            marks = dict.fromkeys("SABCDEG", "unseen") | dict.fromkeys(row["closed"], "searched")
            marks |= dict.fromkeys(waiting, "waiting") | {row["state"]: "current"}
            assert page["map"] == marks
            assert set(page["waiting"]) <= set(waiting)


@pytest.mark.parametrize(
    ("line", "flags", "most"),
    [
        ("3 4 40 111001011", "--heuristic fifths --weight 1.5", 6),
        pytest.param("3 4 999 111001011", "--heuristic fifths", 50, marks=pytest.mark.slow),
        pytest.param(
            "4 9 99 1110100111000111", "--tie-break h --heuristic ones", 20, marks=pytest.mark.slow
        ),
    ],
)
@pytest.mark.slow
def test_a_flip_comparison_has_the_lists_of_search_steps(browser, cli, tmp_path, line, flags, most):
    shared = [
        "p.txt",
        "--algorithm",
        "all",
        *flags.split(),
        "--max-nodes",
        most,
    ]
    (tmp_path / "p.txt").write_text(line)
    cli("compare", *shared, "--html", "r.html", code=3)
    runs = cli("search", *shared, "--steps", "--json", code=3).data["runs"]
    browser.open(tmp_path / "r.html").show_run(len(runs), pane=1)
    for at, run in enumerate(runs):
        assert_same_steps(steps_of(browser, at, most), run["steps"])


def test_the_sentences_of_astar(browser, trap, tmp_path):
    trap("--algorithm astar,wastar,dfs")
    browser.open(tmp_path / "r.html").show_run(3, pane=1)
    steps = steps_of(browser, 0)
    assert [step["state"] for step in steps] == list("SBCACDG")
    assert steps[1]["why"] == (
        "Takes B: its f = g + h = 1 + 1 = 2 is the smallest of the 3 waiting, "
        "and A came second with 5."
    )
    assert steps[3]["why"].endswith("it ties with D, and goes first because its name sorts first.")
    assert steps[3]["changes"] == "Reopens C: closed, but now reached more cheaply."
    assert steps[3]["tags"][0] == ["next", "reopened"]
    assert steps[4]["changes"].startswith("Improves G") and ["improved"] in steps[4]["tags"]
    assert [step["distance"] for step in steps] == list("5534360")
    assert steps[1]["open"][-1]["distance"] == "∞"
    assert "f = g + 2 × h = 1 + 2 × 1 = 3" in steps_of(browser, 1)[1]["why"]  # noqa: RUF001
    assert {(step["f"], step["h"]) for step in steps_of(browser, 2)} == {(None, None)}


@pytest.mark.slow
def test_children_that_are_cut_off_or_discarded_are_named(browser, trap, tmp_path):
    trap("--algorithm astar,idastar --no-reopen")
    browser.open(tmp_path / "r.html").show_run(2, pane=1)
    assert "Discards a cheaper way to C (g = 2)" in steps_of(browser, 0)[3]["changes"]
    assert "Cuts off A (f = 5), D (f = 5), as" in steps_of(browser, 1)[0]["changes"]


@pytest.mark.slow
def test_a_tie_between_boards_names_what_decided_it(browser, tmp_path):
    puzzle = FlipPuzzle(3, 7, 30, "111001011")
    write_report(search_problem(puzzle, algorithms="astar", heuristics="zero"), tmp_path / "r.html")
    steps = steps_of(browser.open(tmp_path / "r.html"), 0, 9)
    for before, step in pairwise(steps):
        if len(before["open"]) > 1 and before["open"][0]["f"] == before["open"][1]["f"]:
            own, rival = (entry["state"] for entry in before["open"][:2])
            first = next(at for at in range(9) if own[at] != rival[at])
            assert own[first] == "0" and "white at the first token where" in step["why"]
    assert "ties with" in steps[1]["why"]


@pytest.mark.slow
def test_f_is_the_search_s_own_and_a_high_h_is_marked(browser, tmp_path):
    graph = nx.DiGraph([("S", "A", {"weight": 0.5}), ("A", "G", {"weight": 1})])
    h = {"S": 0, "A": 4 / 3, "G": 0}
    result = search_problem(graph, start="S", goal="G", algorithms="wastar", heuristics=h, weight=3)
    write_report(result, tmp_path / "r.html")
    browser.open(tmp_path / "r.html", "#step=2")
    assert [browser.text(f".card dd.{key}") for key in "fgh"] == ["4.5", "0.5", "▲1.333"]
    assert "it says 1.333, and the true distance is 1." in browser.text(".overestimate")


class Line:
    """Endless, without a tie_key, and with two ways whose costs differ only by rounding."""

    start = 0

    def is_goal(self, state):
        return state == 5

    def successors(self, state):
        if state == 0:
            return [("a", -1, 0.1 + 0.2), ("b", 1, 0.3), ("c", -50, 1), ("d", -70, 1)]
        return [("on", state + (1 if state > 0 else -1), 2)]


@pytest.mark.slow
def test_ties_without_a_key_and_distances_that_are_unknown(browser, tmp_path):
    write_report(search_problem(Line(), algorithms="ucs", max_states=99), tmp_path / "r.html")
    browser.open(tmp_path / "r.html")
    steps = steps_of(browser, 0)
    assert "only the rounding of floats" in steps[1]["why"]
    assert steps[3]["why"].endswith("because it was generated earlier.")
    assert [step["distance"] for step in steps[:3]] == ["8.3", "8", "?"]
    assert "unknown" in browser.text("#problem-note")


@pytest.mark.slow
def test_a_cut_replay_keeps_the_solution_and_claims_no_lists(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("boardproof.solve.compare.recording.MOST_STEPS", 12)
    puzzle, options = FlipPuzzle(3, 7, 999, "111001011"), SearchOptions()
    comparison = compare_problems(
        [puzzle], algorithms=["astar"], heuristics=["fifths"], **vars(options), replays=True
    )
    write_report(comparison, tmp_path / "r.html")
    (run,) = search_problem(puzzle, algorithms="astar", heuristics="fifths").runs
    steps = steps_of(browser.open(tmp_path / "r.html"), 0)
    assert set(run.path) <= {step["state"] for step in steps} and len(steps) < 12 + len(run.path)
    assert steps[11]["gap"].startswith("Step 13 is left out") and "--steps" in steps[11]["gap"]
    last = steps[-1]
    assert (last["state"], last["number"]) == ("0" * 9, f"{run.searched} of {run.searched}")
    assert (last["open"], last["waiting"]) == ([], []) and "were not kept" in last["why"]


@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(nx.empty_graph(1), marks=pytest.mark.slow),
        nx.disjoint_union(nx.grid_2d_graph(7, 8), nx.star_graph(5)),
        pytest.param(nx.empty_graph(3), marks=pytest.mark.slow),
        pytest.param(nx.path_graph(27), marks=pytest.mark.slow),
        pytest.param(nx.star_graph(20), marks=pytest.mark.slow),
        pytest.param(nx.complete_graph(12, nx.DiGraph), marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_no_vertex_of_a_map_hides_another(browser, tmp_path, graph):
    result = search_problem(graph, start=0, goal=min(8, len(graph) - 1), algorithms="ucs")
    write_report(result, tmp_path / "r.html")
    for width in (1280, 390):
        browser.resize(width, 720)
        browser.open(tmp_path / "r.html", "#step=999")
        boxes = browser.each(".vertex .box", "e.getBoundingClientRect().toJSON()")
        assert len(boxes) == len(graph) and all(0 < b["left"] < b["right"] < width for b in boxes)
        for a, b in combinations(boxes, 2):
            apart = max(abs(a["x"] - b["x"]) / a["width"], abs(a["y"] - b["y"]) / a["height"])
            assert apart >= 1
        assert len(browser.texts(".edge.way")) == (result.runs[0].moves or 0)


@pytest.mark.slow
def test_a_stack_claims_no_tie_between_siblings(browser, trap, tmp_path):
    trap("--algorithm dfs")
    why = browser.open(tmp_path / "r.html", "#step=2").text(".why")
    assert why.endswith("it goes before its sibling, B, because its name sorts first.")


@pytest.mark.slow
def test_the_page_opens_on_runs_that_did_not_fail_and_spells_out_long_names(browser, tmp_path):
    def counts_nothing_at_all(_):
        return 0

    def fails(rows):
        raise ValueError(rows)

    puzzles = [FlipPuzzle(2, 3, 9, f"{board:04b}") for board in range(1, 8)]
    heuristics = ["ones", counts_nothing_at_all, fails]
    comparison = compare_problems(
        puzzles, algorithms=["astar"], heuristics=heuristics, replays=True
    )
    write_report(comparison, tmp_path / "r.html")
    browser.open(tmp_path / "r.html")
    shown = browser.each(".card .menu", "e.dataset.name")
    assert shown[0].endswith("counts_nothing_at_all") and shown[1] == "A*, ones"
    assert browser.texts("#results .note")[-1].startswith("Failed: 2 more errors")
