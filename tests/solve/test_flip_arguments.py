"""Each argument of the searches, audits, comparisons and their writers, given something wrong."""

import inspect

import pytest

import boardproof as bp

PUZZLE, BOARD = bp.FlipPuzzle(2, 3, 9, "1110"), bp.Board(1, [1], [1])
EMPTY = bp.BoardComparison((), (), (), (BOARD,))
SWITCHES = {
    "keep_graphs",
    "replays",
    "unsolvable",
    "force",
    "by_optimum",
    "keywords",
    "problems",
}  # Anything is true or false.
CALLS = [
    (bp.solve_flip, {"puzzle": PUZZLE}),
    (bp.compare_problems, {"problems": PUZZLE}),
    (bp.audit_heuristic, {"heuristic": "ones", "size": 2}),
    (bp.generate_flip, {"size": 2}),
    (bp.SearchOptions, {}),
    (bp.export_model, {"puzzle": BOARD, "path": "m", "format": "lp"}),
    (bp.write_report, {"comparison": EMPTY, "path": "r"}),
    (bp.write_plots, {"comparison": EMPTY, "folder": "p"}),
    (bp.write_comparison_csv, {"comparison": EMPTY, "path": "c"}),
]


@pytest.mark.parametrize(("function", "good"), CALLS)
@pytest.mark.parametrize("wrong", [object(), [BOARD, BOARD], [[]], 1j])
def test_a_wrong_argument_is_an_input_error(tmp_path, monkeypatch, function, good, wrong):
    monkeypatch.chdir(tmp_path)
    for name in inspect.signature(function).parameters.keys() - SWITCHES:
        with pytest.raises(bp.InputError):
            function(**good | {name: wrong})


def test_a_grid_is_no_flip_puzzle():
    with pytest.raises(bp.InputError, match="expected FlipPuzzle, found Grid"):
        bp.solve_flip(bp.Grid.from_picture(["1"]))
