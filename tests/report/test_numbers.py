"""No figure of a table or a plot may flatter a run."""

from dataclasses import replace

from boardproof import Board, FlipPuzzle, compare_problems
from boardproof.report.figures.plots import heuristics_plot, length_plot, make_plots, nodes_plot
from boardproof.report.text.comparison import tables


def fails_on_large_boards(rows):
    return sum(map(sum, rows)) / (len(rows) < 4)


def test_one_miss_among_many_still_shows():
    comparison = compare_problems(
        [FlipPuzzle(2, 3, 9, "0111")], algorithms=["astar"], heuristics=["zero"]
    )
    (run,) = comparison.runs
    longer = replace(run, verdict="longer", excess=2, reopened=1)
    (row,) = tables(replace(comparison, runs=(run,) * 499 + (longer,)))[0].rows
    assert (row[1], row[2], row[4], row[6]) == ("500/500", "499/500", "<0.01", "<1")


def test_failed_runs_are_marked_and_missing_curves_are_explained():
    puzzles = [FlipPuzzle(2, 3, 9, "0111"), FlipPuzzle(4, 3, 9, "1100100000010011")]
    comparison = compare_problems(puzzles, algorithms=["astar"], heuristics=[fails_on_large_boards])
    table = tables(comparison)[0]
    assert table.rows[0][1:4] == ["1/2", "1/2", "0, 1 failed"]
    assert table.rows[0][5].startswith(">") and any("failed" in note for note in table.notes)
    figure = nodes_plot(comparison).figure
    assert " at the top: no figure" in [text.get_text() for text in figure.legends[0].texts]
    assert [list(x.get_xdata()) for x in figure.axes[0].lines if x.get_marker() == "x"] == [[2]]
    small, large = (axes.texts[0].get_text() for axes in heuristics_plot(comparison).figure.axes)
    assert not small and "no curve for fails_on_large_boards" in large


def test_puzzles_of_one_optimum_still_get_the_band():
    comparison = compare_problems([FlipPuzzle(3, 7, 99, "111001011")], algorithms=["astar"])
    (axes,) = length_plot(comparison).figure.axes
    assert [list(line.get_ydata()) for line in axes.lines if line.get_zorder() == 0] == [[5]]


def test_the_heuristics_plot_has_every_size():
    puzzles = [FlipPuzzle(size, 1, 1, "0" * size**2) for size in range(2, 7)]
    plot = heuristics_plot(compare_problems(puzzles, algorithms=["bfs"], heuristics=["zero"]))
    assert [axes.get_title() for axes in plot.figure.axes] == [
        f"random boards, {n} x {n}" for n in range(2, 7)
    ]


def test_a_failure_on_an_unsolvable_puzzle_is_left_out_of_the_table_with_it():
    tokens = ["1100100000010011", "1110100111000111"]
    puzzles = [FlipPuzzle(4, 3, 9, board) for board in tokens]
    comparison = compare_problems(puzzles, algorithms=["astar"], heuristics=[fails_on_large_boards])
    assert tables(comparison)[0].rows[0][1:4] == ["0/1", "0/1", "0, 1 failed"]


def test_each_method_has_its_gap_beside_its_bar():
    board = Board(9, [5, 9, 4, 7, 8, 3], [2, 4, 3, 4, 1, 1])
    (plot,) = make_plots(compare_problems(board, algorithms=["dp", "greedy"]))
    assert [text.get_text() for text in plot.figure.axes[0].texts] == ["4", "0"]
