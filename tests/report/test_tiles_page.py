"""The replay draws a sliding puzzle as tiles."""

import pytest

from boardproof import SlidingPuzzle, search_problem, write_report

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("side", [3, 5])
def test_each_tile_is_drawn_and_those_at_home_are_marked(browser, tmp_path, side):
    last = side * side - 1
    puzzle = SlidingPuzzle([*range(1, last - 1), 0, last - 1, last])
    write_report(search_problem(puzzle, algorithms="astar"), tmp_path / "r.html")
    page = browser.open(tmp_path / "r.html", "#step=1")
    assert page.texts(".portrait .tile") == [str(tile) for tile in range(1, last + 1)]
    assert page.texts(".portrait .tile:not(.home)") == [str(last - 1), str(last)]
