"""The table of the methods on one board, or on several."""

from ...puzzles.board import Board, replay
from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison, BoardRow, MethodSummary
from .table import Table, figure, never_zero, out_of
from .terminal import duration

BOARD_METHOD_NAMES = {
    "presolve": "presolved solver",
    "cpsat": "CP-SAT",
    "dp": "dynamic programming",
    "greedy": "greedy",
    "astar": "A*, priced",
}


def methods_table(comparison: BoardComparison) -> Table:
    """A row for each method: its walk on one board, or its means on several."""
    return (_of_one_board if len(comparison.boards) == 1 else _of_several_boards)(comparison)


def _of_one_board(comparison: BoardComparison) -> Table:
    """Each method's value and gap."""
    (board,) = comparison.boards
    return Table(
        ["method", "status", "value", "bound", "gap to optimum", "weight", "time"],
        [_run_row(run, board) for run in comparison.runs],
        f"A board of {counted(board.cells, 'cell')}, with capacity {board.capacity:,}",
        [f"{run.algorithm}: {run.error}" for run in comparison.runs if run.error],
    )


def _run_row(run: BoardRow, board: Board) -> list[object]:
    """One method's figures on one board."""
    return [
        BOARD_METHOD_NAMES[run.algorithm],
        run.status,
        run.value,
        run.bound,
        _with_share(figure(run.gap), run.gap_share),
        f"{replay(board, run.walk)[1]:,} of {board.capacity:,}" if run.walk else "-",
        duration(run.seconds),
    ]


def _of_several_boards(comparison: BoardComparison) -> Table:
    """Each method's mean and worst gap."""
    runs = comparison.runs
    notes = [
        "A gap is the proved optimum minus the value found, and in brackets its share of the "
        "optimum. Only runs that found a walk have one. The worst gap and the worst share may be "
        "those of two boards."
    ]
    if infeasible := {run.index for run in runs if run.status == "infeasible"}:
        notes.append(f"No walk fits on {counted(len(infeasible), 'board')}.")
    if unproved := {run.index for run in runs if run.optimum is None} - infeasible:
        notes.append(f"No optimum is known, and so no gap, on {counted(len(unproved), 'board')}.")
    return Table(
        ["method", "found a walk", "optimal", "mean gap", "worst gap", "mean time"],
        [_summary_row(row) for row in comparison.summary],
        f"{counted(len(runs), 'run')} on {counted(len(comparison.boards), 'board')}",
        notes,
    )


def _summary_row(row: MethodSummary) -> list[object]:
    """One method's figures over all boards."""
    return [
        BOARD_METHOD_NAMES[row.algorithm],
        out_of(row.solved, row.boards),
        out_of(row.optimal, row.proved),
        _with_share(never_zero(row.mean_gap, 2), row.mean_gap_share),
        _with_share(figure(row.worst_gap), row.worst_gap_share),
        duration(row.mean_seconds),
    ]


def _with_share(gap: str, share: float | None) -> str:
    """A gap with its share of the optimum.

    >>> [_with_share("4", share) for share in (0, 1e-6, 4 / 19)]
    ['4', '4 (<0.01%)', '4 (21.05%)']
    """
    return f"{gap} ({never_zero(100 * share, 2)}%)" if share else gap
