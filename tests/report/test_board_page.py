"""The board page: every walk in full, and where the methods differ."""

import random

import pytest

from boardproof import Board, compare_problems, write_report


def random_board(cells):
    rng = random.Random(cells)
    values, weights = ([rng.randint(1, 99) for _ in range(cells)] for _ in range(2))
    return Board(8 * cells, values, weights)


def cells_with(browser, look, row):
    return browser.js(
        """([look, row]) => [...document.querySelectorAll("#cells .walk")[row]
            .querySelectorAll(look)].map(e => +e.dataset.cell)""",
        [look, row],
    )


def test_a_small_board_is_drawn_whole(browser, tmp_path):
    comparison = compare_problems(
        Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1]), algorithms=["dp"]
    )
    write_report(comparison, tmp_path / "board.html")
    browser.open(tmp_path / "board.html")
    assert cells_with(browser, ".taken", 0) == [1, 3, 5]
    assert len(browser.texts(".walk .move")) == 3
    assert "value 19 from 3 items, weight 9 of the capacity 9" in browser.text(".strip")


@pytest.mark.parametrize("cells", [500, pytest.param(100_000, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_any_cell_of_a_long_walk_is_on_demand(browser, tmp_path, cells):
    comparison = compare_problems(random_board(cells), algorithms=["presolve", "greedy"])
    write_report(comparison, tmp_path / "board.html")
    walks = [run.walk for run in comparison.runs]
    differing = sorted(set(walks[0].taken) ^ set(walks[1].taken), reverse=True)
    browser.open(tmp_path / "board.html")
    assert f"differ on {len(differing):,} items" in browser.text("#agreement")
    for cell in [cell for cell in differing if cell < cells - 1][:3]:
        browser.click("#next-difference")
        assert browser.texts(".chosen.differs .index") == [str(cell)]
    browser.resize(390, 720)
    for cell in (cells // 2, 0):
        browser.set("#cell", "value", cell)
        browser.reload()
        shown = set(map(int, browser.texts(".index")))
        assert cell in shown and browser.js("() => document.documentElement.scrollWidth") <= 390
        for row, walk in enumerate(walks):
            assert set(cells_with(browser, ".taken", row)) == shown & set(walk.taken)
            assert set(cells_with(browser, ".skipped", row)) == shown - set(walk.path)


@pytest.mark.slow
def test_an_infeasible_board_gets_a_sentence(browser, tmp_path):
    write_report(compare_problems(Board(-1, [1], [1]), algorithms=["dp"]), tmp_path / "board.html")
    sentence = browser.open(tmp_path / "board.html").text("#missing")
    assert sentence.endswith("every walk weighs more than the capacity, -1.")


@pytest.mark.slow
def test_a_phone_breaks_no_number_of_the_table(browser, tmp_path):
    comparison = compare_problems(Board(9, [123_456_789], [1]), algorithms=["dp"])
    write_report(comparison, tmp_path / "board.html")
    browser.resize(390, 720)
    lines = browser.open(tmp_path / "board.html").js(
        """() => [...document.querySelectorAll(".summary td")].map(cell => {
            const text = new Range();
            text.selectNodeContents(cell);
            return text.getClientRects().length;
        })"""
    )
    assert "123,456,789" in browser.texts(".summary td") and set(lines) == {1}
