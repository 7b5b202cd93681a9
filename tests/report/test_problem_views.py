"""The replay draws a grid, a board and a user's drawing as themselves."""

import pytest

from boardproof import Board, Interrupted, search_problem, write_report

pytestmark = pytest.mark.slow

# Each cell by the colour near its corner: wall, free, open or closed.
CELLS = """([width, height]) => {
    const canvas = document.querySelector(".terrain"), side = canvas.width / width;
    const marks = { 60: "#", 255: ".", 74: "o", 219: "c" };
    const at = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data;
    const mark = ([red, , blue]) => marks[red === 60 ? red : blue];
    return Array.from({ length: height }, (_, y) => Array.from(
        { length: width }, (_, x) => mark(at((x + 0.08) * side, (y + 0.08) * side))).join(""));
}"""


@pytest.fixture
def show(browser, tmp_path):
    def opened(result, step, width=1280):
        write_report(result, tmp_path / "r.html")
        browser.resize(width, 720)
        return browser.open(tmp_path / "r.html", f"#step={step}")

    return opened


@pytest.mark.parametrize("width", [1280, 768])
def test_a_grid_shows_its_walls_and_both_lists(show, width):
    rows = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]
    result = search_problem(rows, wall=1, start=(0, 0), goal=(3, 2), algorithms="ucs")
    page = show(result, 1, width)
    assert page.text(".changes") == "Adds 1,0; 0,1."
    page.press("ArrowRight")
    assert page.text(".why").endswith(
        "its row, or in the same row its column, has the smaller number."
    )
    page.press("ArrowRight")
    assert page.js(CELLS, [4, 3]) == ["cco.", "c##.", "o..."]


def test_the_last_step_on_a_large_grid_has_all_its_closed_cells(show):
    rows = [[int(x == 256 and y > 0) for x in range(512)] for y in range(512)]
    result = search_problem(rows, wall=1, start=(0, 511), goal=(511, 511), algorithms="astar")
    page = show(result, 10**6, 768)
    whole, close_up = page.each(".terrain", "e.ariaLabel")
    assert whole.endswith(f" {result.runs[0].searched:,} closed") and "around" in close_up
    assert page.js("() => document.documentElement.scrollWidth") <= 768


def test_a_board_shows_its_walk(show):
    board = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    page = show(search_problem(board, algorithms="astar"), 3)
    assert page.texts(".cells tr:nth-of-type(2) td") == list("594783")
    assert page.texts(".cells tr:last-child td") == ["", "here", "", "take", "", "take"]


class Corridor:
    start = 0

    def is_goal(self, place):
        return place == 3

    def successors(self, place):
        return [("on", place + 1, 1)]

    def show(self, place):
        return "\n".join([" ".join("@" if x == place else "." for x in range(10))] * 10)


def test_a_large_drawing_stays_readable(show):
    page = show(search_problem(Corridor(), algorithms="ucs"), 2, 768)
    assert page.each(".pane pre", "e.textContent")[0] == Corridor().show(1)
    assert min(page.each(".pane pre", "parseFloat(getComputedStyle(e).fontSize)")) >= 10


def test_a_page_after_an_interrupt_says_so(show):
    def h(_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        search_problem(Corridor(), algorithms=["ucs", "astar"], heuristics=h)
    assert show(stopped.value.partial, 1).text(".interrupted").startswith("Incomplete.")
    assert not show(search_problem(Corridor(), algorithms="ucs"), 1).texts(".interrupted")


def test_a_layout_is_drawn_with_row_0_at_the_bottom(show, tmp_path):
    (tmp_path / "a.lay").write_text("%%%%\n%P %\n%%.%\n%%%%\n")
    page = show(search_problem(tmp_path / "a.lay", algorithms="ucs"), 1)
    assert page.js(CELLS, [4, 4]) == ["####", "#co#", "##.#", "####"]
