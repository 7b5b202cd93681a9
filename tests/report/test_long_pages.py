"""Pages of long runs and of many problems stay true, small and readable."""

import shlex

import pytest

from boardproof import Board, compare_problems, search_problem, write_report
from boardproof.report.figures.plots import heuristics_plot, length_plot, nodes_plot

slow = pytest.mark.slow


def roads(costs):
    graphs = [{"S": {"G": cost}, "G": {}} for cost in costs]
    return compare_problems(graphs, start="S", goal="G", algorithms="astar", by_optimum=True)


@pytest.fixture
def show(browser, tmp_path):
    def opened(result, step, width=1280):
        write_report(result, tmp_path / "r.html")
        browser.resize(width, 720)
        return browser.open(tmp_path / "r.html", f"#step={step}")

    return opened


def test_a_textbooks_depths_keep_a_row_each():
    rows = roads(range(1, 32)).by_optimum
    assert [(row.optimum, row.up_to) for row in rows] == [(depth, depth) for depth in range(1, 32)]


@pytest.mark.parametrize("unit", [0.5, 7])
def test_many_optima_are_grouped_into_ranges(unit):
    comparison = roads(unit * at for at in range(1, 61))
    rows = [(row.optimum, row.up_to, row.count) for row in comparison.by_optimum]
    assert rows == [(unit * at, unit * (at + 4), 5) for at in range(1, 61, 5)]
    assert f"{unit} to {unit * 5} " in str(comparison)


@slow
def test_each_plot_has_a_point_for_each_range():
    comparison = roads(at / 2 for at in range(1, 61))
    middles = [(at + 2) / 2 for at in range(1, 61, 5)]
    for plot in nodes_plot, length_plot:
        assert list(plot(comparison).figure.axes[0].lines[0].get_xdata()) == middles
    assert list(length_plot(comparison).figure.axes[0].lines[0].get_ydata()) == middles
    assert len(heuristics_plot(comparison).figure.axes[0].lines[0].get_xdata()) <= 12


@slow
@pytest.mark.parametrize("is_walled", [True, False])
def test_the_last_step_of_a_failed_search_is_on_no_solution(show, is_walled):
    rows = [[int(is_walled and x == 58) for x in range(60)] for _ in range(60)]
    rules = {"algorithms": "ucs", "max_nodes": 10_000 if is_walled else 2500}
    result = search_problem(rows, wall=1, start=(0, 0), goal=(59, 59), **rules)
    page = show(result, 10**6)
    assert page.text("dd.number") == ("3,480 of 3,480" if is_walled else "2,500 of 2,500")
    assert "the last node that was searched" in page.text(".why")
    assert "solution" not in page.text(".story") and "without a goal" in page.text(".story")


@slow
def test_many_scenarios_give_a_small_page_and_a_command_for_the_rest(browser, cli, tmp_path):
    name = "it's $HOME.scen"
    (tmp_path / "open.map").write_text(
        "type octile\nheight 60\nwidth 60\nmap\n" + ("." * 60 + "\n") * 60
    )
    trips = [f"0\topen.map\t60\t60\t0\t0\t59\t{y}\t{59 + y * (2**0.5 - 1):.8f}" for y in range(60)]
    (tmp_path / name).write_text("\n".join(["version 1", *trips]))
    flags = "--algorithm", "ucs,greedy", "--tie-break", "order", "--no-reopen", "--by-optimum"
    runs = cli("compare", name, *flags, "--html", "r.html", "--json").data["runs"]
    assert (tmp_path / "r.html").stat().st_size < 4_000_000
    page = browser.open(tmp_path / "r.html", "#puzzle=57&run=0&step=1500")
    assert page.each("#puzzle option", "Number(e.value)") == list(range(0, 60, 3))
    assert len(page.texts(".summary")) == 2 and len(page.texts(".summary tbody tr")) == 2 + 12
    gap = page.text(".gap")
    assert gap.startswith("Steps 1,501 to")
    program, *arguments, steps = shlex.split(gap.partition("them all: ")[2])
    assert (program, steps) == ("boardproof", "--steps")
    assert {"--tie-break=order", "--no-reopen"} < set(arguments)
    (again,) = cli(*arguments, "--json").data["runs"]
    assert (again["cost"], again["searched"]) == (runs[114]["cost"], runs[114]["searched"])


@slow
def test_making_a_page_shows_its_progress(tmp_path):
    heard = []
    write_report(roads([1, 2]), tmp_path / "r.html", progress=lambda *told: heard.append(told))
    assert [told[1:] for told in heard] == [(0, None), (1, 2), (2, 2)]


@slow
def test_the_lists_can_be_seen_in_full(show):
    star = {"S": {f"v{at}": at for at in range(1, 91)}, "v90": {"G": 1}, "G": {}}
    page = show(search_problem(star, start="S", goal="G", algorithms="ucs"), 30)
    assert len(page.texts(".open tbody tr")) == len(page.texts(".closed .picture")) == 8
    page.click(".show-more")
    page.click("#step")
    assert page.texts(".open tbody th") == [f"v{at}" for at in range(31, 91)]
    assert page.texts(".closed li") == ["S", *(f"v{at}" for at in range(1, 31))]
    page.click(".show-more")
    assert len(page.texts(".open tbody tr")) == 8


class Tall:
    """Each state is a drawing that is too large for a list."""

    start = 1

    def is_goal(self, state):
        return state == 200

    def successors(self, state):
        return [("push the box up left", 5 * state + at, 1) for at in range(5) if state < 200]

    def show(self, state):
        return f"{state}\n" * 6


@slow
@pytest.mark.parametrize("width", [1280, 390])
def test_a_states_number_stays_on_one_line(show, width):
    page = show(search_problem(Tall(), algorithms=["ucs", "astar"]), 10, width)
    lines = """(r => (r.selectNodeContents(e), r.getClientRects().length))(new Range())"""
    assert max(map(len, page.texts(".picture"))) >= 3
    assert set(page.each(".picture", lines)) == {1}


@slow
def test_a_phone_shows_a_board_of_six_cells(show):
    board = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    page = show(search_problem(board, algorithms="astar"), 1, 390)
    assert page.texts(".cells tr:first-of-type td") == list("012345")
    assert page.each(".map", "e.scrollWidth - e.clientWidth")[0] == 0


@slow
@pytest.mark.parametrize(("side", "width"), [(9, 1280), (9, 390), (50, 390)])
def test_a_grid_has_the_numbers_of_its_rows_and_columns(show, side, width):
    rows = [[0] * side] * side
    page = show(search_problem(rows, wall=1, start=(0, 0), goal=(3, 2), algorithms="ucs"), 1, width)
    (frame, *_) = page.each(".terrain", "e.getBoundingClientRect().toJSON()")
    for ruler, edge, size in ("columns", "left", "width"), ("rows", "top", "height"):
        selector = f".numbered:first-child .{ruler} span"
        boxes = page.each(selector, "e.getBoundingClientRect().toJSON()")
        cells = [(box[edge] + box[size] / 2 - frame[edge]) * side // frame[size] for box in boxes]
        assert list(map(int, page.texts(selector))) == cells and len(cells) >= 9
    assert page.each(".map", "e.scrollWidth - e.clientWidth")[0] == 0
