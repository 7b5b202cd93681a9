"""No figure of a table or a plot may flatter a run."""

from dataclasses import replace
from itertools import pairwise

from boardproof import Board, FlipPuzzle, compare_problems
from boardproof.report.figures.plots import heuristics_plot, length_plot, make_plots, nodes_plot
from boardproof.report.text.comparison import overviews


def fails_on_large_boards(rows):
    return sum(map(sum, rows)) / (len(rows) < 4)


def test_one_miss_among_many_still_shows():
    comparison = compare_problems(
        [FlipPuzzle(2, 3, 9, "0111")], algorithms=["astar"], heuristics=["zero"]
    )
    (run,) = comparison.runs
    longer = replace(run, verdict="longer", excess=2, reopened=1)
    (row,) = overviews(replace(comparison, runs=(run,) * 499 + (longer,)))[0].rows
    assert (row[1], row[2], row[4], row[6]) == ("500/500", "499/500", "<0.01", "<1")


def test_failed_runs_are_marked_and_missing_curves_are_explained():
    puzzles = [FlipPuzzle(2, 3, 9, "0111"), FlipPuzzle(4, 3, 9, "1100100000010011")]
    comparison = compare_problems(puzzles, algorithms=["astar"], heuristics=[fails_on_large_boards])
    table = overviews(comparison)[0]
    assert table.rows[0][1:4] == ["1/2", "1/2", "0, 1 failed"]
    assert table.rows[0][5].startswith(">") and any("failed" in note for note in table.notes)
    figure = nodes_plot(comparison).figure
    assert "at the top: all runs failed" in [text.get_text() for text in figure.legends[0].texts]
    assert [list(x.get_xdata()) for x in figure.axes[0].lines if x.get_marker() == "x"] == [[2]]
    small, large = (axes.texts[0].get_text() for axes in heuristics_plot(comparison).figure.axes)
    assert not small and "no curve for fails_on_large_boards" in large


def test_puzzles_of_one_optimum_still_get_the_band():
    comparison = compare_problems([FlipPuzzle(3, 7, 99, "111001011")], algorithms=["astar"])
    (axes,) = length_plot(comparison).figure.axes
    assert [list(line.get_ydata()) for line in axes.lines if len(line.get_xdata()) > 1] == [[5, 5]]


def test_the_heuristics_plot_has_every_size():
    puzzles = [FlipPuzzle(size, 1, 1, "0" * size**2) for size in range(2, 7)]
    plot = heuristics_plot(compare_problems(puzzles, algorithms=["bfs"], heuristics=["zero"]))
    assert [axes.get_title() for axes in plot.figure.axes] == [f"{n} x {n}" for n in range(2, 7)]


def test_the_ticks_of_a_quick_board_do_not_overlap():
    comparison = compare_problems(Board(9, [5, 9, 4], [2, 4, 3]), algorithms=["dp"])
    (plot,) = make_plots(replace(comparison, runs=(replace(comparison.runs[0], seconds=0.0011),)))
    plot.figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in plot.figure.axes[1].get_xticklabels()]
    assert len(boxes) > 2 and all(left.x1 + 5 < right.x0 for left, right in pairwise(boxes))


def test_a_failure_on_an_unsolvable_puzzle_is_left_out_of_the_table_with_it():
    tokens = ["1100100000010011", "1110100111000111"]
    puzzles = [FlipPuzzle(4, 3, 9, board) for board in tokens]
    comparison = compare_problems(puzzles, algorithms=["astar"], heuristics=[fails_on_large_boards])
    assert overviews(comparison)[0].rows[0][1:4] == ["0/1", "0/1", "0, 1 failed"]


def test_gaps_that_are_all_zero_get_whole_ticks():
    (plot,) = make_plots(compare_problems(Board(9, [5, 9, 4], [2, 4, 3]), algorithms=["dp"]))
    assert list(plot.figure.axes[0].get_xticks()) == [0, 1]
