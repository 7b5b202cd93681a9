"""The report of a comparison in a real browser: its controls, its game, a phone and user text."""

import re

import networkx as nx
import pytest
from reference import move_of, touched

from boardproof import (
    FlipPuzzle,
    InputError,
    compare_problems,
    search_problem,
    solve_exact,
    solve_flip,
    write_report,
)

HOSTILE = "</script><img src=x onerror=alert(1)>{{7*7}}$^$"
PUZZLES = [
    FlipPuzzle(5, 9, 60, touched(touched(touched("0" * 25, 6), 12), 23)),
    FlipPuzzle(4, 3, 0, "1110100111000111"),
    FlipPuzzle(16, 1, 3, "1" * 256),
]
FOCUSED = "() => document.activeElement.querySelector('.picture').dataset.state"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    def failing(rows):
        raise ValueError(HOSTILE)

    failing.__name__ = HOSTILE
    file = tmp_path_factory.mktemp("report") / "report.html"
    comparison = compare_problems(
        PUZZLES, algorithms=["astar"], heuristics=[failing, "zero", "fifths"], replays=True
    )
    write_report(comparison, file, title=HOSTILE)
    return file


@pytest.fixture
def page(browser, report):
    browser.open(report).js("() => sessionStorage.clear()")  # It keeps the game.
    return browser.open(report)


def current(page):
    return page.each(".card .picture", "e.dataset.state")[0]


def played(page):
    return "".join(page.each("#play-board .token", "e.classList.contains('black') ? '1' : '0'"))


@pytest.mark.slow
def test_stepping_shows_the_search_file(page, tmp_path):
    (run,) = solve_flip(PUZZLES[0], algorithms=["astar"], heuristic="fifths", out=tmp_path).runs
    for line in (tmp_path / "0_astar_search.txt").read_text().splitlines()[:3]:
        assert " ".join([*(page.text(f"dd.{name}") for name in "fgh"), current(page)]) == line
        distance = solve_exact(FlipPuzzle(5, 0, 0, current(page))).moves
        assert int(page.text("dd.distance")) == distance
        page.click("#step")
    assert page.texts("dd.number")[1] == "4 of 60"
    page.click("#last")
    assert current(page) == "0" * 25
    assert page.texts(".pane:first-child .node.solution .caption") == list(run.solution[-2:])
    assert f"That is optimal. Its own moves: {', '.join(run.solution)}." in page.text(".result")


@pytest.mark.slow
def test_playing_and_pausing(page):
    page.set("#speed", "value", "40")
    page.click("#toggle")
    page.until("() => parseInt(document.querySelector('dd.number').textContent) > 2")
    page.js("() => toggle.textContent === 'Pause' && toggle.click()")
    paused = page.texts("dd.number")
    page.js("() => { setTimeout(() => { window.waited = true }, 150) }")
    page.until("() => window.waited")
    assert (page.texts("dd.number"), page.text("#toggle")) == (paused, "Play")


@pytest.mark.slow
def test_the_tree_by_mouse_and_by_keys(page):
    path = solve_flip(PUZZLES[0], algorithms=["astar"], heuristic="fifths").runs[0].path
    page.click(".pane .node.next")
    assert page.text("dd.number").startswith("2 of")
    second = current(page)
    page.press("ArrowUp")
    assert page.js(FOCUSED) == current(page) == path[0]
    page.press("ArrowDown")
    assert page.js(FOCUSED) == current(page) == second
    page.press("ArrowRight")
    assert page.js(FOCUSED) != second == current(page)
    page.press("ArrowUp")
    for board in path[1:]:
        page.press("s")
        assert page.js(FOCUSED) == current(page) == board


@pytest.mark.slow
def test_the_keyboard_on_the_controls_and_the_game(page):
    page.focus("#step")
    page.press("Enter", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert page.text("dd.number").startswith("3 of")
    page.focus(".card:last-child select")
    page.press("Tab")
    assert page.js("() => document.activeElement.textContent") == "Show more"
    page.press("Tab")
    assert page.js(FOCUSED) == current(page)
    page.focus("#hint")
    page.press("Shift+Tab", "ArrowDown", "ArrowRight", "Space")
    assert played(page) == touched(PUZZLES[0].tokens, 6)


@pytest.mark.slow
def test_hints_lead_to_an_optimal_solution_even_after_a_slip(page):
    tokens = touched(PUZZLES[0].tokens, 0)
    page.click("#play-board .token")
    for _ in range(4):
        assert played(page) == tokens
        page.click("#hint")
        label = re.search(r"touch (\w+)", page.text("#play-status"))[1]
        page.click("#play-board .marked")
        tokens = touched(tokens, move_of(label, 5))
    assert page.text("#play-status") == "Solved in 5 moves. The optimum is 3."
    page.click("#reset")
    assert played(page) == PUZZLES[0].tokens


@pytest.mark.slow
def test_a_reload_keeps_the_game(page):
    page.click("#play-board .token")
    page.reload()
    assert played(page) == touched(PUZZLES[0].tokens, 0)


@pytest.mark.parametrize("width", [720, 768, 932])
@pytest.mark.slow
def test_a_tablet_shows_f_g_and_h_and_the_whole_name_of_a_run(page, width):
    page.resize(width, 900)
    inside = """(([own, card]) => own.width > 0 && own.right <= card.right
        && own.bottom <= card.bottom && e.scrollWidth <= e.clientWidth + 1)(
        [e, e.closest(".card")].map(part => part.getBoundingClientRect()))"""
    assert page.each(".card :is(dd.f, dd.g, dd.h, .menu)", inside) == [True] * 8
    assert page.each(".card .menu", "e.dataset.name") == ["A*, fifths", "A*, zero"]


@pytest.mark.slow
def test_the_address_keeps_the_puzzle_the_runs_and_the_step(page, report):
    page.set("#puzzle", "selectedIndex", 2)
    page.show_run(1)
    page.show_run(3, pane=1)
    page.click("#step")
    page.click("nav a[href='#plots']")
    page.until("() => location.hash === '#puzzle=2&run=1&beside=3&step=2'")
    page.reload()
    assert page.each("#puzzle, .run", "e.selectedIndex") == [2, 1, 3]
    assert page.texts("dd.number") == ["2 of 3"]
    page.open(report, "#puzzle=77&run=99&beside=x&step=99999")
    assert current(page) == "0" * 25


@pytest.mark.slow
def test_a_phone_keeps_the_controls_and_both_nodes_on_screen(page):
    page.resize(390, 720)
    assert page.js("() => innerWidth") == 390
    page.js("() => document.querySelector('.pane:last-child .tree').scrollIntoView(false)")
    inside = "(r => r.top >= 0 && r.bottom < 240 && r.right <= 390)(e.getBoundingClientRect())"
    assert page.each("#back, #step, #position, .card .picture, dd.f", inside) == [True] * 7
    assert all(page.each(".summary td", "e.getBoundingClientRect().right <= 390"))
    page.until("() => document.querySelector('.overflows')")
    cued = "e.scrollWidth <= e.clientWidth + 1 || e.nextElementSibling.offsetHeight > 0"
    assert all(page.each(".scroll", cued))


@pytest.mark.slow
def test_every_puzzle_and_run_fits_a_small_phone(page):
    page.resize(340, 700)
    for puzzle in range(3):
        page.set("#puzzle", "selectedIndex", puzzle)
        assert ("unsolvable" in page.text("#play-status")) == (puzzle == 1)
        for run in range(4):
            page.show_run(run, pane=1)
            page.js("() => document.getElementById('step').click()")
            assert page.js("() => document.documentElement.scrollWidth") <= 340


def test_user_text_stays_text(page, tmp_path):
    page.show_run(0)
    assert page.text("h1") == HOSTILE
    assert HOSTILE in page.text("tbody") and HOSTILE in page.text(".result")
    assert page.each("img", "e.naturalWidth > 0") == [True] * 3
    result = search_problem(nx.Graph([(HOSTILE, "<b>")]), start=HOSTILE, goal="<b>")
    write_report(result, tmp_path / "graph.html")
    page.open(tmp_path / "graph.html", "#step=2")
    assert page.texts(".pane:first-child .closed li") == [HOSTILE, "<b>"]
    assert page.texts("img, .pane b") == []


@pytest.mark.slow
def test_reports_without_replays(browser, tmp_path):
    write_report(
        search_problem(nx.path_graph(2), start=0, goal=1, keep_graphs=False), tmp_path / "bare.html"
    )
    assert browser.open(tmp_path / "bare.html").text(".now") == "No step to show."


def test_only_a_result_can_be_reported(tmp_path):
    with pytest.raises(InputError, match="SearchResult"):
        write_report(PUZZLES[0], tmp_path / "r.html")
