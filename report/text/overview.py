"""The summary table of a comparison, which the terminal and the HTML page share."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from rich.table import Column

from ...experiments.compare import Comparison
from ...experiments.compare_board import BoardComparison, BoardRow
from ...experiments.rows import Row, Summary
from ...graph.algorithms import ALGORITHMS
from ...puzzles.board import Board, replay
from ...solve.run import Run
from .terminal import Terminal, counted, duration, make_table, numbers, words

AnyComparison = Comparison | BoardComparison
VERDICT_STYLES = {"optimal": "green", "longer": "yellow", "missed": "red", "unchecked": "yellow"}
BOARD_METHOD_NAMES = {
    "presolve": "presolved solver",
    "cpsat": "CP-SAT",
    "dp": "dynamic programming",
    "greedy": "greedy",
    "astar": "A*, priced",
}


class Overview(NamedTuple):
    """The table that the terminal and the HTML page share."""

    title: str
    headings: list[Column]
    rows: list[list[str]]
    notes: list[str]


def cut_runs(comparison: AnyComparison) -> int:
    """How many runs a limit of ours stopped, as opposed to a limit of the puzzle."""
    if isinstance(comparison, Comparison):
        return sum(run.outcome == "budget" for run in comparison.runs)
    exact = [run for run in comparison.runs if run.algorithm != "greedy"]
    return sum(run.status in ("feasible", "unknown") for run in exact)


def failures(comparison: AnyComparison) -> list[str]:
    """One message for each cause, however many runs it failed."""
    runs_by_error = defaultdict(list)
    for run in comparison.runs:
        if isinstance(run, BoardRow):
            if run.status == "failed":
                runs_by_error[run.error].append(run.algorithm)
        elif run.outcome == "failed":
            runs_by_error[run.error].append(f"puzzle {run.index}, {run.algorithm}")
    return [
        f"{first} and {counted(len(more), 'more run')}: {error}" if more else f"{first}: {error}"
        for error, (first, *more) in runs_by_error.items()
    ]


def setting_name(algorithm: str, heuristic: str | None) -> str:
    """An algorithm with its heuristic, such as "A*, pattern"."""
    return ALGORITHMS[algorithm].title + (f", {heuristic}" if heuristic else "")


def short_names(runs: Iterable[Run | Row]) -> dict[str | None, str | None]:
    """Each heuristic's name without its file's folder, unless that tells two of them apart."""
    short = {run.heuristic: run.heuristic and PurePath(run.heuristic).name for run in runs}
    shorts = list(short.values())
    return {name: own if shorts.count(own) == 1 else name for name, own in short.items()}


def show_comparison(terminal: Terminal, comparison: AnyComparison) -> None:
    """Print the table of a comparison."""
    title, headings, rows, notes = overview(comparison)
    terminal.show(title, "", make_table(headings, rows), "", *notes)


def overview(comparison: AnyComparison) -> Overview:
    """A row for each search, or for each method on a board."""
    if isinstance(comparison, BoardComparison):
        board = comparison.board
        return Overview(
            f"A board of {counted(board.cells, 'cell')}, with capacity {board.capacity:,}",
            [
                words("method"),
                words("status"),
                *numbers("value", "bound", "gap to optimum", "weight", "time"),
            ],
            [_board_row(run, board) for run in comparison.runs],
            [f"{run.algorithm}: {run.error}" for run in comparison.runs if run.error],
        )
    return Overview(
        f"{counted(len(comparison.runs), 'run')} on {counted(len(comparison.setups), 'puzzle')}",
        [
            words("search"),
            *numbers("solved", "optimal", "gave up", "excess", "nodes", "reopened", "b*", "time"),
        ],
        [_search_row(row) for row in comparison.summary],
        _search_notes(comparison),
    )


def _search_row(row: Summary) -> list[str]:
    """One search's counts and means."""
    at_least = ">" if row.solved < row.solvable else ""  # Some runs gave up or failed.
    failed = row.solvable - row.solved - row.gave_up  # ``row.failed`` counts unsolvable ones too.
    return [
        setting_name(row.algorithm, row.heuristic),
        f"{row.solved:,}/{row.solvable:,}" if row.solvable else "-",
        f"{row.optimal:,}/{row.solvable:,}" if row.solvable else "-",
        f"{row.gave_up:,}" + (f", {failed:,} failed" if failed else ""),
        _never_zero(row.mean_excess, 2),
        "-" if row.mean_searched is None else f"{at_least}{row.mean_searched:,.0f}",
        _never_zero(row.mean_reopened, 0),
        _number(row.mean_branching, ".2f"),
        "-" if row.mean_seconds is None else at_least + duration(row.mean_seconds),
    ]


def _search_notes(comparison: Comparison) -> list[str]:
    """How to read the table, and what it leaves out."""
    notes = [
        "Nodes, reopenings and time are means that include the runs that gave up (marked >).",
        "Excess moves and b*, the effective branching factor, are means over the solved runs.",
    ]
    if any(run.outcome == "failed" for run in comparison.runs):
        notes.insert(1, "A run that failed has no count, so a mean without it is marked > too.")
    if unsolvable := {run.index for run in comparison.runs if run.verdict == "unsolvable"}:
        notes.append(f"Left out of the table: {counted(len(unsolvable), 'unsolvable puzzle')}.")
    checks = [run.within_bound for run in comparison.runs if run.within_bound is not None]
    if checks:
        weight = float(comparison.setups[0].rules.weight)
        notes.append(
            f"Weighted A* stayed within {weight:g} times the optimum in "
            f"{sum(checks):,} of {counted(len(checks), 'solution')}"
            + ("." if all(checks) else "; the bound holds only for admissible heuristics.")
        )
    return notes


def _board_row(run: BoardRow, board: Board) -> list[str]:
    """One method's figures on one board."""
    gap = _number(run.gap, ",")
    if run.gap and run.optimum:
        gap += f" ({_percent(run.gap, abs(run.optimum))})"
    time = "-" if run.seconds is None else duration(run.seconds)
    figures = _number(run.value, ","), _number(run.bound, ",")
    weight = f"{replay(board, run.walk)[1]:,} of {board.capacity:,}" if run.walk else "-"
    return [BOARD_METHOD_NAMES[run.algorithm], run.status, *figures, gap, weight, time]


def _percent(part: int, whole: int) -> str:
    """A share that is never rounded to none or to all.

    >>> _percent(1, 10**6), _percent(4, 19), _percent(10**6 - 1, 10**6), _percent(7, 7)
    ('<0.01%', '21.05%', '>99.99%', '100.00%')
    """
    text = f"{part / whole:.2%}"
    if text == "100.00%" and part != whole:
        return ">99.99%" if part < whole else ">100%"
    return "<0.01%" if text == "0.00%" and part else text


def _never_zero(mean: float | None, decimals: int) -> str:
    """A mean that shows as 0 only if every run had 0."""
    least = 10**-decimals
    if mean and mean < least:
        return f"<{least:.{decimals}f}"
    return _number(mean, f",.{decimals}f")


def _number(value: float | None, layout: str) -> str:
    """A figure, or a dash where there is none."""
    return "-" if value is None else format(value, layout)
